// The squares of a board, and how they are written.

import { entries } from "./fields.js";

/** @typedef {number} Place A square, whatever it is called: `y * LARGEST_SIDE + x`, from the bottom left. */
/**
 * @typedef {object} Geometry
 * @property {number} width
 * @property {number} height
 * @property {boolean} usesPairs Whether squares are written as `2,1` and not as `b1`.
 * @property {number} origin
 * @property {string} axes
 */

export const LARGEST_SIDE = 64;
const FILES = "abcdefghijklmnopqrstuvwxyz";
export const WIDEST_WITH_NAMES = FILES.length;

/** @type {Geometry} */
export const CHESSBOARD = { width: 8, height: 8, usesPairs: false, origin: 1, axes: "x_y" };

/** @type {(x: number, y: number) => Place} */
export const placeAt = (x, y) => y * LARGEST_SIDE + x;
/** @type {(place: Place) => number} */
export const xOf = (place) => place % LARGEST_SIDE;
/** @type {(place: Place) => number} */
export const yOf = (place) => Math.floor(place / LARGEST_SIDE);

/**
 * @param {Geometry} geometry
 * @returns {boolean}
 */
export function isChessboard({ width, height }) {
  return width === 8 && height === 8;
}

/**
 * @param {Geometry} geometry
 * @returns {Place[][]} Top row first, as White sees them.
 */
export function rowsOf({ width, height }) {
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, x) => placeAt(x, height - 1 - row)),
  );
}

/**
 * @param {Geometry} geometry
 * @param {Place} place
 * @returns {Place} The nearest one on the board.
 */
export function movedIn({ width, height }, place) {
  return placeAt(Math.min(xOf(place), width - 1), Math.min(yOf(place), height - 1));
}

/**
 * @param {Geometry} geometry
 * @param {Place} place
 * @returns {string}
 */
export function spell({ height, usesPairs, origin, axes }, place) {
  if (!usesPairs) return `${FILES[xOf(place)]}${yOf(place) + 1}`;
  const pair =
    axes === "row_col" ? [height - 1 - yOf(place), xOf(place)] : [xOf(place), yOf(place)];
  return pair.map((index) => index + origin).join();
}

/**
 * @param {string} text
 * @returns {boolean} Whether the first square of this list is a pair.
 */
export function startsWithPair(text) {
  return entries(text).at(0)?.includes(",") ?? false;
}

/**
 * @param {Geometry} geometry
 * @param {string} text A name or a pair.
 * @returns {[number, number] | undefined} Its x and y, which may be off the board.
 */
function coordinatesOf({ height, origin, axes }, text) {
  if (/^[a-z]\d+$/i.test(text))
    return [FILES.indexOf(text[0].toLowerCase()), Number(text.slice(1)) - 1];
  if (!text.includes(",")) return undefined;
  const [first, second] = text.split(",").map((index) => Number(index) - origin);
  return axes === "row_col" ? [second, height - 1 - first] : [first, second];
}

/**
 * @param {Geometry} geometry
 * @param {string} text A list of squares.
 * @returns {{places: Place[], problem?: string}} Those on the board, and what is wrong with the first other one.
 */
export function readSquares(geometry, text) {
  const { width, height } = geometry;
  const places = [];
  let problem;
  for (const entry of entries(text)) {
    const [x, y] = coordinatesOf(geometry, entry) ?? [];
    if (x === undefined || y === undefined) {
      problem ??= `“${entry}” is not a square. Write one like ${spell(geometry, placeAt(0, 0))}.`;
    } else if (x < 0 || x >= width || y < 0 || y >= height) {
      problem ??= `“${entry}” is off the ${width} x ${height} board.`;
    } else {
      places.push(placeAt(x, y));
    }
  }
  return { places, problem };
}

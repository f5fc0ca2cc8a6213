// Changes to a board. Each gives a new one, or throws a `Refusal` that says why there is none.

import { Refusal } from "../refusal.js";
import { WIDEST_WITH_NAMES, isChessboard, movedIn, rowsOf, spell } from "../squares.js";
import { NO_RULES, hasSeveralMovers, moverOf, moverPlaces, piecesOf } from "./board.js";
import { EMPTY_POSITION, fenOf, letterOf, sideToMove } from "./position.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./position.js").Piece} Piece */
/** @typedef {import("../squares.js").Place} Place */

/** @type {(places: Place[], others: Place[]) => Place[]} */
const except = (places, others) => places.filter((place) => !others.includes(place));

/** @type {(places: Place[], place: Place) => Place[]} */
const toggled = (places, place) =>
  places.includes(place) ? except(places, [place]) : [...places, place];

/**
 * @param {Board} board
 * @param {Place[]} places
 * @returns {Board}
 */
export function removeWalls(board, places) {
  return { ...board, walls: except(board.walls, places) };
}

/**
 * @param {Board} board
 * @param {Place[]} stars
 * @returns {Board}
 */
function setStars(board, stars) {
  const order = board.order === "targets" && stars.length < 2 ? "to" : board.order;
  return { ...board, stars, order };
}

/**
 * @param {Board} board
 * @param {string} what Names the cause, if the board cannot have a position.
 * @returns {Board & {position: Position}}
 */
function withPosition(board, what) {
  if (!isChessboard(board.geometry))
    throw new Refusal(`${what} needs a board of 8 x 8. Change the width and the height first.`);
  return {
    ...board,
    geometry: { ...board.geometry, usesPairs: false },
    position: board.position ?? EMPTY_POSITION,
  };
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {string} letter Empty to take a piece off.
 * @returns {Board}
 */
function setLetter(board, place, letter) {
  const edited = withPosition(removeWalls(board, [place]), "A position");
  const letters = new Map(edited.position.letters);
  if (letter) letters.set(place, letter);
  else letters.delete(place);
  const movers = letter || board.movers === "all" ? board.movers : except(board.movers, [place]);
  return { ...edited, movers, position: { ...edited.position, letters } };
}

/**
 * @param {Board} board
 * @param {Place} place
 * @returns {Board} Without the topmost thing on that square.
 */
function erase(board, place) {
  if (board.position?.letters.has(place)) return setLetter(board, place, "");
  if (moverPlaces(board).includes(place))
    return { ...board, movers: except(moverPlaces(board), [place]) };
  if (board.walls.includes(place)) return removeWalls(board, [place]);
  return board.rules.goal ? board : setStars(board, except(board.stars, [place]));
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {string} tool Its name, or the letter of a piece.
 * @returns {Board}
 */
export function useTool(board, place, tool) {
  const seekingStars = { ...removeWalls(board, [place]), rules: { ...board.rules, goal: "" } };
  switch (tool) {
    case "from":
      return { ...removeWalls(board, [place]), movers: [place] };
    case "to":
      return setStars(seekingStars, [place]);
    case "star":
      return setStars(seekingStars, toggled(board.stars, place));
    case "erase":
      return erase(board, place);
    case "wall":
      if (piecesOf(board).has(place) && !board.walls.includes(place)) {
        throw new Refusal(
          `A wall cannot go on ${spell(board.geometry, place)}, where a piece stands.`,
        );
      }
      return { ...board, walls: toggled(board.walls, place) };
    default:
      return setLetter(board, place, board.position?.letters.get(place) === tool ? "" : tool);
  }
}

/**
 * Walls beyond the new edges go, and the start and the stars move in.
 * @param {Board} board
 * @param {{width?: number, height?: number}} sides
 * @returns {Board}
 */
export function resize(board, sides) {
  const prefersPairs = board.geometry.usesPairs && board.geometry.width <= WIDEST_WITH_NAMES;
  const geometry = { ...board.geometry, ...sides };
  geometry.usesPairs = prefersPairs || geometry.width > WIDEST_WITH_NAMES;
  /** @type {(places: Place[]) => Place[]} */
  const allMovedIn = (places) => places.map((place) => movedIn(geometry, place));
  const movers = board.movers === "all" ? board.movers : allMovedIn(board.movers);
  const stars =
    board.order === "ordered" ? allMovedIn(board.stars) : [...new Set(allMovedIn(board.stars))];
  const walls = board.walls.filter((wall) => movedIn(geometry, wall) === wall);
  const resized = { ...board, geometry, movers, stars, walls };
  return removeWalls(resized, [...moverPlaces(resized), ...except(stars, board.stars)]);
}

/**
 * Makes such a piece the mover: one of the position's, or else one placed on a free square.
 * @param {Board} board
 * @param {Piece} placed
 * @returns {Board}
 */
function chooseMover(board, placed) {
  const letters = board.position?.letters ?? new Map();
  const candidates = [
    ...(hasSeveralMovers(board) ? [] : moverPlaces(board)),
    ...rowsOf(board.geometry).reverse().flat(),
  ];
  const own = candidates.find((place) => letters.get(place) === letterOf(placed));
  const free = candidates.find((place) => !letters.has(place) && !board.walls.includes(place));
  const start = own ?? free;
  return { ...board, placed, movers: start === undefined ? [] : [start] };
}

/**
 * @param {Board} board
 * @param {string} piece A kind of piece, or "all".
 * @returns {Board}
 */
export function setPiece(board, piece) {
  const { color } = moverOf(board);
  if (piece !== "all")
    return chooseMover(piece === "pawn" ? withPosition(board, "A pawn") : board, { piece, color });
  if (!board.position) throw new Refusal("Put pieces on the board or paste a FEN first.");
  return { ...board, movers: "all", placed: { ...board.placed, color } };
}

/**
 * @param {Board} board
 * @param {import("../report.js").Side} color
 * @returns {Board}
 */
export function setColor(board, color) {
  if (hasSeveralMovers(board))
    return { ...board, movers: "all", placed: { ...board.placed, color } };
  return chooseMover(board, { piece: moverOf(board).piece, color });
}

/**
 * The user's kind of piece stays the mover, and another spelling of the same pieces changes nothing else.
 * @param {Board} board
 * @param {Position} position
 * @returns {Board}
 */
export function setPosition(board, position) {
  if (board.position && fenOf({ ...board.position, rest: position.rest }) === fenOf(position))
    return { ...board, position };
  const before = isChessboard(board.geometry) ? board.before : { ...board, typed: {} };
  const resized = withPosition(resize(board, { width: 8, height: 8 }), "A position");
  const edited = removeWalls({ ...resized, position, before }, [...position.letters.keys()]);
  const color = sideToMove(position);
  if (hasSeveralMovers(board)) return setColor(edited, color);
  return chooseMover(edited, { piece: moverOf(board).piece, color });
}

/**
 * @param {Board} board
 * @returns {Board} Without its position, and without the rules that need one.
 */
export function clearPosition(board) {
  if (!board.position) return board;
  const mover = moverOf(board);
  const placed = mover.piece === "pawn" ? { ...mover, piece: "knight" } : mover;
  const rest = board.before ?? { ...board, movers: moverPlaces(board).slice(0, 1) };
  return {
    ...rest,
    position: undefined,
    placed,
    rules: { ...NO_RULES, max_moves: board.rules.max_moves },
    typed: board.typed,
  };
}

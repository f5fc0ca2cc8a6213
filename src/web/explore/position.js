// The pieces on a chessboard, and their FEN.

import { ask, orProblem } from "../api.js";
import { fieldsOf } from "../fields.js";
import { Problem } from "../refusal.js";
import { placeAt } from "../squares.js";
import { LETTERS_OF_PIECES } from "../words.js";

/** @typedef {import("../squares.js").Place} Place */
/** @typedef {import("../report.js").Side} Side */
/**
 * @typedef {object} Position
 * @property {ReadonlyMap<Place, string>} letters
 * @property {string} rest What follows the ranks in its FEN.
 */
/** @typedef {{piece: string, color: Side}} Piece */

/** @type {Position} */
export const EMPTY_POSITION = { letters: new Map(), rest: "" };
const PLAIN_FEN = /^([kqrbnpKQRBNP1-8/]+)( [wb](?: [KQkq-]+)?(?: (?:[a-h][36]|-))?(?: \d+){0,2})?$/;

/**
 * @param {string} letter
 * @returns {Piece}
 */
export function pieceOf(letter) {
  const [piece = ""] =
    [...LETTERS_OF_PIECES].find(([, known]) => known === letter.toLowerCase()) ?? [];
  return { piece, color: letter === letter.toLowerCase() ? "black" : "white" };
}

/**
 * @param {Piece} piece
 * @returns {string} Empty for a piece that chess does not have.
 */
export function letterOf({ piece, color }) {
  const letter = LETTERS_OF_PIECES.get(piece) ?? "";
  return color === "white" ? letter.toUpperCase() : letter;
}

/**
 * @param {Piece} piece
 * @returns {string} Its sign in Unicode.
 */
export function signOf(piece) {
  const index = "KQRBNPkqrbnp".indexOf(letterOf(piece) || "?");
  // The variation selector keeps a phone from showing the pawn as an emoji.
  return index < 0 ? "●" : `${"♔♕♖♗♘♙♚♛♜♝♞♟"[index]}\uFE0E`;
}

/**
 * @param {Position | undefined} position
 * @returns {Side}
 */
export function sideToMove(position) {
  return position?.rest.startsWith(" b") ? "black" : "white";
}

/**
 * @param {Position} position
 * @param {string} color
 * @returns {Place[]} Row by row from a1.
 */
export function placesOfSide({ letters }, color) {
  const own = [...letters].filter(([, letter]) => pieceOf(letter).color === color);
  return own.map(([place]) => place).sort((a, b) => a - b);
}

/**
 * @param {Position} position
 * @param {string} color The side to move.
 * @param {string} [kind] A kind of piece, if one was named.
 * @returns {Place | undefined} The piece that moves, if only one could be meant.
 */
export function soleCandidate(position, color, kind) {
  const { letters } = position;
  const own = placesOfSide(position, color);
  const candidates = (own.length ? own : [...letters.keys()]).filter(
    (place) => !kind || pieceOf(letters.get(place) ?? "").piece === kind.toLowerCase(),
  );
  return candidates.length === 1 ? candidates[0] : undefined;
}

/**
 * @param {Position} position
 * @returns {string}
 */
export function fenOf({ letters, rest }) {
  const indices = [0, 1, 2, 3, 4, 5, 6, 7];
  const ranks = indices.map((row) =>
    indices.map((x) => letters.get(placeAt(x, 7 - row)) ?? "1").join(""),
  );
  return ranks.join("/").replace(/1+/g, (run) => String(run.length)) + rest;
}

/**
 * Reads what `fenOf` writes, with any pieces at all.
 * @param {string} text
 * @returns {Position | undefined}
 */
export function readPlainFen(text) {
  const [, placement = "", rest = ""] = text.match(PLAIN_FEN) ?? [];
  const ranks = placement
    .split("/")
    .map((rank) => rank.replace(/\d/g, (gap) => ".".repeat(Number(gap))));
  if (ranks.length !== 8 || ranks.some((rank) => rank.length !== 8)) return undefined;
  const letters = new Map();
  for (const [row, rank] of ranks.entries()) {
    for (const [x, letter] of [...rank].entries()) {
      if (letter !== ".") letters.set(placeAt(x, 7 - row), letter);
    }
  }
  return { letters, rest };
}

/**
 * Reads any spelling that the service does, such as a lichess address.
 * @param {string} fen
 * @returns {Promise<Position | Problem>}
 */
export async function readFen(fen) {
  const plain = readPlainFen(fen);
  if (plain) return plain;
  // The service describes only a question with a mover, so a side without pieces gives way to the other.
  for (const color of ["white", "black"]) {
    const answer = await orProblem(
      ask(
        "min-steps",
        fieldsOf({
          fen,
          color,
          movers: "all",
          goal: "any_move",
          describe: true,
        }),
      ),
    );
    if (!(answer instanceof Problem))
      return readPlainFen(answer.puzzle.query.fen) ?? EMPTY_POSITION;
    if (answer.field !== "movers") return answer;
  }
  return EMPTY_POSITION;
}

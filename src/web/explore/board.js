// The board that the user sets up. It may be anything, also what the service refuses.

import { fieldsOf } from "../fields.js";
import { isChessboard, spell } from "../squares.js";
import { fenOf, letterOf, pieceOf, placesOfSide, sideToMove, soleCandidate } from "./position.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("../squares.js").Place} Place */
/** @typedef {import("./position.js").Piece} Piece */
/** @typedef {"fen" | "width" | "height" | "from" | "targets" | "blocked" | "max_moves"} BoxId */
/** @typedef {{goal: string, captures: string, safety: string, max_moves: string, special_moves: boolean}} Rules Empty for the default. */
/**
 * @typedef {object} Board
 * @property {import("../squares.js").Geometry} geometry
 * @property {import("./position.js").Position} [position]
 * @property {Place[] | "all"} movers As they were chosen. `moversOf` adds those that need no choosing.
 * @property {Piece} placed What stands on the start if there is no position, or if chess has no such piece. "all" is of its colour.
 * @property {Place[]} stars They are kept, unused, while there is a goal.
 * @property {"to" | "targets" | "ordered" | "to_any"} order How the stars are asked for.
 * @property {Place[]} walls
 * @property {Rules} rules
 * @property {Partial<Record<BoxId, string>>} typed The texts of boxes that do not fit the board, or have yet to be applied.
 * @property {Board} [before] The board of another size that the position replaced.
 */

/** @type {BoxId[]} In the order in which their texts are applied. */
export const BOX_IDS = ["fen", "width", "height", "from", "targets", "blocked", "max_moves"];
/** @type {Rules} */
export const NO_RULES = { goal: "", captures: "", safety: "", max_moves: "", special_moves: true };

/**
 * @param {Board} board
 * @returns {Place[] | "all"} If none is chosen, the one piece that could be meant, or for a goal the whole side.
 */
export function moversOf({ movers, position, placed, rules }) {
  if (movers === "all" || movers.length || !position) return movers;
  const sole = soleCandidate(position, placed.color);
  if (sole !== undefined) return [sole];
  return rules.goal ? "all" : [];
}

/**
 * @param {Board} board
 * @returns {Place[]}
 */
export function moverPlaces(board) {
  const movers = moversOf(board);
  if (movers !== "all") return movers;
  return board.position ? placesOfSide(board.position, board.placed.color) : [];
}

/**
 * @param {Board} board
 * @returns {boolean}
 */
export function hasSeveralMovers(board) {
  const movers = moversOf(board);
  return movers === "all" || movers.length > 1;
}

/**
 * @param {Board} board
 * @returns {Piece} The one that moves, or the first of several.
 */
export function moverOf(board) {
  const letter = board.position?.letters.get(moverPlaces(board)[0]);
  return letter ? pieceOf(letter) : board.placed;
}

/**
 * @param {Board} board
 * @returns {Map<Place, Piece>} Those of the position, and a placed one.
 */
export function piecesOf(board) {
  const pieces = new Map(
    [...(board.position?.letters ?? [])].map(([place, letter]) => [place, pieceOf(letter)]),
  );
  const [start] = moverPlaces(board);
  if (start !== undefined && !hasSeveralMovers(board)) pieces.set(start, moverOf(board));
  return pieces;
}

/**
 * @param {Board} board
 * @returns {import("./position.js").Position | undefined} All its chess pieces, if it is a chessboard with any.
 */
export function wholePosition(board) {
  const [start] = moverPlaces(board);
  const letter = letterOf(board.placed);
  if (board.position || !isChessboard(board.geometry) || start === undefined || !letter)
    return board.position;
  return { letters: new Map([[start, letter]]), rest: board.placed.color === "black" ? " b" : "" };
}

/**
 * @param {Board} board
 * @param {Place[]} places
 * @returns {string[]}
 */
export function spellAll({ geometry }, places) {
  return places.map((place) => spell(geometry, place));
}

/**
 * @param {Board} board
 * @returns {Record<BoxId, string>} What each box shows if nothing is typed in it.
 */
export function boxTexts(board) {
  const { geometry, stars, walls, rules } = board;
  const position = wholePosition(board);
  const movers = moversOf(board);
  return {
    fen: position ? fenOf(position) : "",
    width: String(geometry.width),
    height: String(geometry.height),
    from: movers === "all" ? movers : spellAll(board, movers).join(" "),
    targets: spellAll(board, stars).join(" "),
    blocked: spellAll(board, walls).join(" "),
    max_moves: rules.max_moves,
  };
}

/**
 * @param {Board} board
 * @returns {Fields} Its size and its kind of coordinates, as short as they can be written.
 */
export function geometryFields({ geometry: { width, height, origin, axes } }) {
  const oblong = axes === "row_col" ? { width, height } : `${width}x${height}`;
  const square = width === 8 ? undefined : width;
  return fieldsOf({
    board: width === height ? square : oblong,
    origin: origin === 1 ? undefined : origin,
    axes: axes === "x_y" ? undefined : axes,
  });
}

/**
 * @param {Board} board
 * @returns {Fields} Who moves, among what, and by which rules.
 */
export function setupFields(board) {
  const { position, placed, walls, rules } = board;
  const movers = moversOf(board);
  const isSeveral = hasSeveralMovers(board);
  const squares = movers === "all" ? movers : spellAll(board, movers);
  const isPlaced =
    !position || (!isSeveral && squares.length > 0 && !position.letters.has(moverPlaces(board)[0]));
  const needsPiece = isPlaced && (position !== undefined || placed.piece !== "knight");
  const needsColor = (isPlaced || movers === "all") && placed.color !== sideToMove(position);
  return fieldsOf(geometryFields(board), {
    fen: position && fenOf(position),
    [isSeveral ? "movers" : "from"]: squares,
    piece: needsPiece && placed.piece,
    color: needsColor && placed.color,
    blocked: spellAll(board, walls),
    captures: rules.captures,
    safety: rules.safety,
    special_moves: !rules.special_moves && "false",
  });
}

/**
 * @param {Board} board
 * @returns {Fields} The field of the stars is there even if it is empty.
 */
export function starFields(board) {
  const { stars, order } = board;
  const isList = order === "ordered" || (order === "to" && stars.length > 1);
  const name = isList ? "targets" : order;
  const fields = fieldsOf({ [name]: spellAll(board, stars), ordered: order === "ordered" });
  if (!stars.length) fields.set(name, "");
  return fields;
}

/**
 * @param {Board} board
 * @returns {Fields} For `/min-steps` and `/review`.
 */
export function questionOf(board) {
  const { goal, max_moves } = board.rules;
  return fieldsOf(setupFields(board), goal ? { goal } : starFields(board), { max_moves });
}

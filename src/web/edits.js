// Changes to the explorer's question. Each starts from the question as the service understood it.

import { ENDS, LETTERS, drop, only, replace, rowsOf, set } from "./address.js";
import { ask } from "./api.js";
import { answerOf, boardOf, starsOf } from "./explore.js";
import { Refusal } from "./page.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {import("./address.js").Query} Query */
/** @typedef {import("./api.js").Piece} Piece */
/** @typedef {(state: State, query: Query, value: string) => Promise<void>} Edit */

export const PIECES = { king: "k", queen: "q", rook: "r", bishop: "b", knight: "n", pawn: "p" };
const PLACES = ["board", "origin", "axes", "from", "blocked", "to", "to_any", "targets", "ordered"];

/** The stars that a goal has replaced, and the other board that a position has, until they are wanted back. */
export const putAside = { stars: new URLSearchParams(), board: new URLSearchParams() };

/**
 * Writes the squares of a question out in full, so that they can be changed one by one.
 * @param {State} state One that the service refuses gives way to the first example.
 * @returns {Promise<Query>}
 */
export async function spellOut(state) {
  const { puzzle } = await answerOf(state).catch((error) => (error instanceof Refusal ? answerOf(replace(state, only(state, ["view"]))) : Promise.reject(error)));
  const { from, to, to_any, targets, blocked } = puzzle.query;
  set(state, { grid: undefined, board: boardOf(puzzle.query), from, to, to_any, targets, blocked });
  return puzzle.query;
}

/**
 * @param {string | undefined} fen
 * @returns {Promise<Piece[]>} Those of the side to move are the movers.
 */
async function piecesOf(fen) {
  // The service describes only a question with a mover, so a side without pieces gives way to the other.
  for (const color of fen ? [undefined, "white", "black"] : []) {
    const answer = await ask("min-steps", new URLSearchParams(), { fen, color, movers: "all", goal: "any_move", describe: true }).catch((error) => (error.field === "movers" ? undefined : Promise.reject(error)));
    if (answer) return answer.puzzle.pieces.map((/** @type {Piece} */ piece) => ({ ...piece, is_mover: piece.is_mover && !color }));
  }
  return [];
}

/** @type {(state: State, query: Query, squares: unknown[]) => State} */
const removeWalls = (state, query, squares) => set(state, { blocked: query.blocked.filter((wall) => !squares.includes(String(wall))) });

/** @type {(squares: string[], square: string) => string[]} */
const toggled = (squares, square) => (squares.includes(square) ? squares.filter((other) => other !== square) : [...squares, square]);

/** @type {(query: Query, what: string) => void} */
function needChessboard({ board, from }, what) {
  if (board.width !== 8 || board.height !== 8) throw new Refusal(`${what} needs a board of 8 x 8. Change the width and the height first.`);
  if (Array.isArray(from)) throw new Refusal(`${what} needs squares with names. Type a start such as b1 first.`);
}

/** @type {Edit} A piece of the position becomes the mover. On a free square, one of the mover's kind is placed. */
export async function setStart(state, query, square) {
  const isTaken = (await piecesOf(query.fen)).some((piece) => piece.square === square.toLowerCase());
  if (isTaken) drop(state, ["piece", "color"]);
  else if (query.fen) set(state, { piece: query.piece, color: query.color });
  set(removeWalls(state, query, [square]), { from: square, movers: undefined });
}

/** @type {(state: State, query: Query, squares: string[]) => void} */
export function setStars(state, query, squares) {
  if (!squares.length) throw new Refusal("A route needs at least one star.");
  const several = query.to_any ? { to_any: squares } : { targets: squares, ordered: state.get("ordered") };
  removeWalls(set(drop(state, ENDS), squares.length > 1 ? several : { to: squares }), query, squares);
}

/** @type {(state: State, query: Query, square: string, letter: string) => Promise<void>} With no letter, a piece is taken off. */
async function setOnSquare(state, query, square, letter) {
  needChessboard(query, "A position");
  const letters = new Map((await piecesOf(query.fen)).map(({ square, piece, color }) => {
    const letter = Reflect.get(PIECES, String(piece));
    return [square, color === "white" ? letter.toUpperCase() : letter];
  }));
  const isSame = letters.get(square) === letter;
  letters.set(square, isSame ? "" : letter);
  const ranks = rowsOf(query).reverse().map((row) => row.map((name) => letters.get(name) || "1").join("").replace(/1+/g, (run) => String(run.length)));
  set(removeWalls(state, query, [square]), { fen: [ranks.join("/"), ...(query.fen?.split(" ").slice(1) ?? [])].join(" ") });
  // A mover that is not in the FEN is placed by `piece`.
  if (query.from) set(state, letters.get(String(query.from)) ? { piece: undefined, color: undefined } : { piece: query.piece, color: state.get("color") ?? (square === query.from ? query.color : undefined) });
}

/** @type {(state: State, query: Query, square: string, tool: string) => Promise<unknown>} */
export async function useTool(state, query, square, tool) {
  const [stars, walls] = [starsOf(query), query.blocked.map(String)];
  if (tool === "from") return setStart(state, query, square);
  if (tool === "to") return setStars(state, query, [square]);
  if (tool === "star") return setStars(state, query, toggled(stars, square));
  if (tool.length === 1) return setOnSquare(state, query, square, tool);
  const isPiece = (await piecesOf(query.fen)).some((piece) => piece.square === square);
  if (tool === "wall" && (isPiece || square === String(query.from))) throw new Refusal(`A wall cannot go on ${square}, where a piece stands.`);
  if (tool === "wall" || walls.includes(square)) return set(state, { blocked: toggled(walls, square) });
  if (square === String(query.from)) throw new Refusal("The piece that moves stays on the board. Move it with Start.");
  if (isPiece) return setOnSquare(state, query, square, "");
  return stars.includes(square) && setStars(state, query, toggled(stars, square));
}

/**
 * Walls beyond the new edges go, and the start and the stars move in.
 * @param {State} state
 * @param {Query} query
 * @param {{width?: number, height?: number}} sides
 * @returns {Query} The question as it is then.
 */
export function resize(state, query, sides) {
  const board = { ...query.board, ...sides };
  if (query.fen && (board.width !== 8 || board.height !== 8)) throw new Refusal("A position is 8 x 8. Clear the FEN first.");
  const [before, after] = [rowsOf(query), rowsOf({ ...query, board, from: board.width > LETTERS.length ? [1, 1] : "a1" })];
  const places = new Map(before.flatMap((row, y) => row.map((name, x) => [name, { x, y }])));
  /** @type {(square: unknown) => {x: number, y: number}} */
  const placeOf = (square) => places.get(String(square)) ?? { x: 0, y: 0 };
  /** @type {(place: {x: number, y: number}) => string} */
  const movedIn = ({ x, y }) => after[Math.min(y, board.height - 1)][Math.min(x, board.width - 1)];
  const [from, stars] = [query.from && movedIn(placeOf(query.from)), starsOf(query).map(placeOf).map(movedIn)];
  const blocked = query.blocked.map(placeOf).flatMap(({ x, y }) => after[y]?.[x] ?? []).filter((wall) => wall !== from);
  const resized = { ...query, board, from, blocked };
  set(state, { board: boardOf(resized), from, blocked });
  if (stars.length) setStars(state, resized, stars);
  return resized;
}

/**
 * Makes a `kind` the mover: one of the position's, or else one placed on a free square.
 * @param {State} state
 * @param {Query} query
 * @param {unknown} kind
 * @param {Piece[]} pieces
 * @param {string} [color] By default, the side to move.
 * @returns {void}
 */
function chooseMover(state, query, kind, pieces, color) {
  const own = pieces.filter((piece) => piece.piece === kind && (color ? piece.color === color : piece.is_mover));
  const taken = [...pieces.map(({ square }) => square), ...query.blocked.map(String)];
  const free = [query.from ?? [], ...rowsOf(query)].flat().find((square) => !taken.includes(String(square)));
  drop(state, ["from", "piece", "color", "movers"]);
  if (kind === "all") set(state, { movers: "all", color });
  else if (own.length) set(state, { from: (own.find(({ square }) => square === query.from) ?? own[0]).square });
  else set(state, { from: pieces.length ? free : query.from, piece: kind, color });
}

/** @type {Edit} */
export async function setPiece(state, query, kind) {
  if (kind === "all" && !query.fen) throw new Refusal("Put pieces on the board or paste a FEN first.");
  if (kind === "pawn" && !query.fen) needChessboard(query, "A pawn");
  if (kind === "pawn" && !query.fen) set(state, { fen: "8/8/8/8/8/8/8/8" });
  chooseMover(state, query, kind, await piecesOf(query.fen), query.fen && query.color);
}

/** @type {Edit} The piece stays the user's, and another spelling of the same position changes nothing else. */
export async function setFen(state, query, fen) {
  const [before, pieces] = [await piecesOf(query.fen), await piecesOf(fen)];
  if (!fen) {
    if (query.goal) setGoal(state, query, "");
    set(drop(state, ["fen", "movers", "color", "captures", "safety", "special_moves"]), { from: query.from ?? query.movers?.[0], piece: query.piece === "pawn" ? undefined : query.piece });
    if (putAside.board.size) replace(state, new URLSearchParams([...drop(state, PLACES), ...putAside.board]));
    putAside.board = new URLSearchParams();
  } else if (!query.fen || JSON.stringify(pieces) !== JSON.stringify(before)) {
    if (!query.fen) putAside.board = only(state, state.has("board") ? PLACES : []);
    const resized = resize(state, query, { width: 8, height: 8 });
    const kept = [...pieces.map(({ square }) => square), ...starsOf(query)];
    chooseMover(removeWalls(state, resized, kept), resized, query.piece ?? "all", pieces);
  }
  set(state, { fen });
}

/** @type {(state: State, query: Query, goal: string) => void} */
export function setGoal(state, query, goal) {
  if (!query.goal) putAside.stars = only(state, ENDS);
  replace(state, new URLSearchParams([...drop(state, ENDS), ...(goal ? [["goal", goal]] : putAside.stars)]));
}

// Changes to the question. Each leaves it whole: no wall under a piece, and no square off the board.

import { ENDS, drop, list, normal, pairOf, questionOf, set, sizeOf, spell } from "./address.js";
import { Problem, draw, thingsIn } from "./api.js";
import { Refusal } from "./page.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {{square: string, color: string, kind: string, isToMove: boolean}} Piece */

const LARGEST_SIDE = 64;
const POSITION_ONLY = ["movers", "color", "goal", "captures", "safety"];

/**
 * The pieces of a FEN, as the service reads and draws them.
 * @param {string | null} fen
 * @returns {Promise<Piece[]>}
 */
async function piecesOf(fen) {
  // A side without pieces cannot move, so then the other is asked to.
  for (const color of fen ? [undefined, "white", "black"] : []) {
    try {
      const picture = await draw("min-steps", new URLSearchParams(), { fen, color, movers: "all", to: "a1", solution: false });
      return thingsIn(picture).filter(({ isPiece }) => isPiece).map(({ what, on, isMover }) => {
        const [side, kind] = what.split(" ");
        return { square: on[0], color: side, kind, isToMove: isMover && !color };
      });
    } catch (error) {
      if (!(error instanceof Problem && error.field === "movers")) throw error;
    }
  }
  return [];
}

/**
 * @param {State} state
 * @param {string} name
 * @returns {string[]}
 */
function squaresOf(state, name) {
  return list(state, name).map((square) => normal(state, square));
}

/**
 * @param {State} state
 * @param {string[]} squares
 * @returns {void}
 */
function removeWalls(state, squares) {
  set(state, { blocked: squaresOf(state, "blocked").filter((wall) => !squares.includes(wall)) });
}

/**
 * @param {State} state
 * @param {Piece[]} pieces
 * @returns {string} What moves: a kind of piece, or `all`.
 */
function moverOf(state, pieces) {
  const from = normal(state, questionOf(state).get("from"));
  return state.has("movers") ? "all" : (pieces.find(({ square }) => square === from)?.kind ?? state.get("piece") ?? "knight");
}

/**
 * @param {State} state
 * @param {string} square
 * @returns {Promise<void>}
 */
export async function setStart(state, square) {
  const pieces = await piecesOf(state.get("fen"));
  const [kind, from] = [moverOf(state, pieces), normal(state, state.get("from"))];
  const color = pieces.find((piece) => piece.square === from)?.color ?? state.get("color");
  if (pieces.some((piece) => piece.square === square)) drop(state, ["piece", "color"]);
  else if (state.has("fen")) set(state, { piece: kind === "all" ? "knight" : kind, color });
  removeWalls(set(state, { from: square, movers: undefined }), [square]);
}

/**
 * @param {State} state
 * @param {string[]} squares
 * @returns {void}
 */
export function setTargets(state, squares) {
  const several = state.has("to_any") ? { to_any: squares } : { targets: squares, ordered: state.get("ordered") };
  set(drop(state, ENDS), squares.length > 1 ? several : { to: squares });
  removeWalls(state, squares);
}

/**
 * @param {State} state
 * @param {string[]} walls
 * @param {string} [control]
 * @returns {Promise<void>}
 */
export async function setWalls(state, walls, control) {
  const taken = [...squaresOf(questionOf(state), "from"), ...(await piecesOf(state.get("fen"))).map(({ square }) => square)];
  const clash = walls.find((wall) => taken.includes(wall));
  if (clash) throw new Refusal(`A wall cannot go on ${clash}, where a piece stands.`, control);
  set(state, { blocked: walls });
}

/**
 * @param {State} state
 * @param {string} square
 * @returns {Promise<void>}
 */
export function toggleWall(state, square) {
  const walls = squaresOf(state, "blocked");
  return setWalls(state, walls.includes(square) ? walls.filter((wall) => wall !== square) : [...walls, square]);
}

/**
 * @param {State} state
 * @param {string} text
 * @param {string} control
 * @returns {string[]}
 */
export function typedSquares(state, text, control) {
  const squares = list(new URLSearchParams({ text }), "text");
  const stray = squares.find((square) => !pairOf(state, square));
  if (stray) throw new Refusal(`${stray} is no square of this board, which runs from ${spell(state, [1, 1])} to ${spell(state, sizeOf(state))}.`, control);
  return squares.map((square) => normal(state, square));
}

/**
 * @param {string} text
 * @param {string} control
 * @param {number} most
 * @returns {number}
 */
export function typedNumber(text, control, most) {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new Refusal(`Give a whole number from 1 to ${most}.`, control);
}

/**
 * Walls beyond the new edges go, and the start and the targets move in.
 * @param {State} state
 * @param {import("./address.js").Pair} size
 * @returns {void}
 */
export function resize(state, [width, height]) {
  const [before, question] = [new URLSearchParams(state), questionOf(state)];
  const board = width === height ? width : `${width}x${height}`;
  set(drop(state, ["grid", "origin", "axes"]), { board: board === 8 ? undefined : board });
  for (const name of ["from", "to", "targets", "to_any", "blocked"]) {
    const pairs = list(question, name).flatMap((square) => [pairOf(before, square) ?? []]).filter((pair) => pair.length === 2);
    const kept = pairs.filter(([x, y]) => name !== "blocked" || (x <= width && y <= height));
    const squares = kept.map(([x, y]) => spell(state, [Math.min(x, width), Math.min(y, height)]));
    set(state, { [name]: name === "targets" && state.get("ordered") === "true" ? squares : [...new Set(squares)] });
  }
  removeWalls(state, ["from", "to", "targets"].flatMap((name) => squaresOf(state, name)));
}

/**
 * @param {State} state
 * @param {"width" | "height"} side
 * @param {string} text
 * @returns {void}
 */
export function setSide(state, side, text) {
  const size = sizeOf(state);
  size[side === "width" ? 0 : 1] = typedNumber(text, side, LARGEST_SIDE);
  resize(state, size);
}

/**
 * Puts a new mover on the start, or if that is taken on the first free square.
 * @param {State} state
 * @param {string} kind
 * @param {Piece[]} pieces
 * @returns {void}
 */
function place(state, kind, pieces) {
  const taken = [...pieces.map(({ square }) => square), ...squaresOf(state, "blocked")];
  const squares = Array.from({ length: 64 }, (_, index) => spell(state, [(index % 8) + 1, Math.floor(index / 8) + 1]));
  set(state, { piece: kind, from: [...squaresOf(questionOf(state), "from"), ...squares].find((square) => !taken.includes(square)) });
}

/**
 * Makes a `kind` the mover: one of the position's, or else one placed on a free square.
 * @param {State} state
 * @param {string} kind
 * @returns {Promise<void>}
 */
export async function setPiece(state, kind) {
  if (kind === "pawn" && !state.has("fen")) await setFen(state, "8/8/8/8/8/8/8/8");
  const [pieces, from] = [await piecesOf(state.get("fen")), normal(state, questionOf(state).get("from"))];
  const side = pieces.find(({ square }) => square === from)?.color ?? state.get("color") ?? pieces.find(({ isToMove }) => isToMove)?.color;
  const own = pieces.filter((piece) => piece.color === side && (piece.kind === kind || kind === "all"));
  drop(state, ["piece", "color", "movers"]);
  if (kind === "all") {
    if (!own.length) throw new Refusal("This side has no pieces. Paste a position first.", "piece");
    set(state, { movers: "all", color: side, from: undefined });
  } else if (own.length) {
    set(state, { from: (own.find(({ square }) => square === from) ?? own[0]).square });
  } else {
    place(set(state, { color: side }), kind, pieces);
  }
}

/**
 * Makes one of several movers the only one.
 * @param {State} state
 * @returns {Promise<void>}
 */
export async function setOneMover(state) {
  const pieces = await piecesOf(state.get("fen"));
  const mover = pieces.find(({ color, isToMove }) => (state.has("color") ? color === state.get("color") : isToMove));
  await setStart(state, squaresOf(state, "movers").find((square) => square !== "all") ?? mover?.square ?? "a1");
}

/**
 * Another spelling of the same position changes nothing else.
 * @param {State} state
 * @param {string} fen
 * @returns {Promise<void>}
 */
export async function setFen(state, fen) {
  const before = await piecesOf(state.get("fen")).catch(() => []);
  const [pieces, kind] = [await piecesOf(fen), moverOf(state, before)];
  const isSame = state.has("fen") === Boolean(fen) && JSON.stringify(pieces) === JSON.stringify(before);
  const from = normal(state, questionOf(state).get("from"));
  set(state, { fen });
  if (isSame) return;
  if (!fen) {
    set(drop(state, POSITION_ONLY), { from, piece: ["all", "pawn", "knight"].includes(kind) ? undefined : kind });
    return;
  }
  resize(state, [8, 8]);
  removeWalls(state, pieces.map(({ square }) => square));
  const movers = pieces.filter(({ isToMove }) => isToMove);
  const mover = movers.find(({ square }) => square === from) ?? movers.find((piece) => piece.kind === kind) ?? movers.find((piece) => !["pawn", "king"].includes(piece.kind)) ?? movers[0];
  drop(state, ["piece", "color", "movers"]);
  if (mover) {
    set(state, { from: mover.square });
  } else {
    // The side to move has no piece, so one is placed for it.
    place(state, kind === "all" ? "knight" : kind, pieces);
  }
}

// What the pupil does on the board. The service has listed the moves that chess allows.

import { entries } from "../fields.js";
import { withMoves } from "./model.js";

/** @typedef {import("./model.js").Drill} Drill */
/** @typedef {import("../api.js").Square} Square */
/** @typedef {{from?: Square, to: Square, move?: string, promotion?: string, verdict?: string, message?: string, remaining?: number, blocker?: Square}} Move */
/**
 * @typedef {object} Review
 * @property {string} status
 * @property {number} distance
 * @property {number} remaining
 * @property {number} [extra]
 * @property {Square} at
 * @property {Move[]} played
 * @property {Move[]} next
 * @property {Move[]} playable
 * @property {import("../api.js").Puzzle} puzzle
 */
/**
 * @typedef {object} Answer
 * @property {string} key Equal for the same attempt.
 * @property {string} puzzle Equal for the same puzzle.
 * @property {Review} review Without the `miss`.
 * @property {Move} [miss] A last move that had to solve the puzzle, and did not.
 * @property {import("../diagram.js").Diagram} diagram
 */

/**
 * @param {Review} review
 * @returns {Move[]}
 */
export function legalMoves({ played }) {
  return played.filter(({ verdict }) => verdict !== "illegal");
}

/**
 * @param {Review} review
 * @returns {Move | undefined} The last move, if it had to solve the puzzle and leaves no other to make.
 */
export function missOf({ status, played, playable, distance }) {
  const wasOneToGo = (played.at(-2)?.remaining ?? distance) === 1;
  return status === "stuck" && wasOneToGo && !playable.length ? played.at(-1) : undefined;
}

/**
 * @param {Move} move
 * @returns {string}
 */
export function textOf({ move, to }) {
  return move ?? String(to);
}

/**
 * @param {Review} review
 * @returns {string[]} The squares of the pieces that can be picked up.
 */
export function moversOf({ puzzle, remaining }) {
  const movers = remaining === 0 ? [] : puzzle.pieces.filter(({ is_mover }) => is_mover);
  return movers.map(({ square }) => String(square));
}

/**
 * @param {Review} review
 * @param {string | undefined} square
 * @returns {Move[]}
 */
export function movesFrom({ playable, at }, square) {
  return playable.filter(({ from = at }) => String(from) === square);
}

/**
 * @param {Drill} drill
 * @param {Answer | undefined} answer
 * @returns {string[]} Without a last move that was illegal or got no answer.
 */
function movesThatStand(drill, answer) {
  return answer
    ? legalMoves(answer.review).map(textOf)
    : drill.played.flatMap(entries).slice(0, -1);
}

/**
 * @param {Review} review
 * @param {string | undefined} square
 * @returns {import("../api.js").Puzzle["pieces"][number] | undefined}
 */
export function pieceOn({ puzzle }, square) {
  return puzzle.pieces.find((piece) => String(piece.square) === square);
}

/**
 * @param {Review} review
 * @param {string | undefined} king
 * @param {string} rook
 * @returns {boolean} Whether taps on these two ask to castle, and do not just pick up another piece.
 */
export function asksToCastle(review, king, rook) {
  if (!king || pieceOn(review, king)?.piece !== "king" || pieceOn(review, rook)?.piece !== "rook")
    return false;
  const castling = rook > king ? /^O-O[+#]?$/ : /^O-O-O/;
  const isOffered = movesFrom(review, king).some(({ move = "" }) => castling.test(move));
  return (
    /^e[18][ah][18]$/.test(king + rook) &&
    king[1] === rook[1] &&
    (isOffered || review.puzzle.query.goal === "castle")
  );
}

/**
 * @param {Review} review
 * @param {string | undefined} selected
 * @param {string} square
 * @returns {boolean} Whether a tap on it picks a piece up, and is no move onto it.
 */
function picksUp(review, selected, square) {
  const piece = pieceOn(review, square);
  if (!piece) return false;
  if (piece.color === review.puzzle.query.color) return !asksToCastle(review, selected, square);
  const movers = moversOf(review);
  if (selected) return !movers.includes(selected);
  return movers.length > 1 || !movesFrom(review, movers[0]).some(({ to }) => String(to) === square);
}

/**
 * Picks a piece up, or moves one. A lone mover need not be picked up, unless another piece has been.
 * @param {Drill} drill
 * @param {Answer} answer
 * @param {string} square
 * @param {string} [draggedFrom]
 * @returns {Drill | undefined}
 */
export function chooseSquare(drill, answer, square, draggedFrom) {
  const { selected, showsHint } = drill.gesture;
  const movers = moversOf(answer.review);
  if (!movers.length) return undefined;
  if (!draggedFrom && picksUp(answer.review, selected, square))
    return { ...drill, gesture: { showsHint, selected: square } };
  const from = draggedFrom ?? selected ?? (movers.length === 1 ? movers[0] : undefined);
  if (!from || !movers.includes(from)) return undefined;
  const move = square.includes(",") ? square : from + square;
  const isPromotion = movesFrom(answer.review, from).some(
    ({ to, promotion }) => String(to) === square && promotion,
  );
  if (isPromotion)
    return {
      ...drill,
      gesture: { ...drill.gesture, promotion: { move, since: performance.now() } },
    };
  return withMoves(drill, [...movesThatStand(drill, answer), move]);
}

/**
 * @param {Drill} drill
 * @param {Answer | undefined} answer
 * @param {string} letter Empty if the pupil backs out.
 * @returns {Drill}
 */
export function promote(drill, answer, letter) {
  const { promotion, ...gesture } = drill.gesture;
  return promotion && letter
    ? withMoves(drill, [...movesThatStand(drill, answer), promotion.move + letter])
    : { ...drill, gesture };
}

/**
 * @param {Drill} drill
 * @param {string} text
 * @param {Answer} [answer]
 * @returns {Drill}
 */
export function typeMove(drill, text, answer) {
  const played = text && answer ? movesThatStand(drill, answer) : drill.played;
  return { ...withMoves(drill, played), typedMove: text };
}

/**
 * Takes back the last move tried, be it legal, illegal, unreadable or without an answer.
 * @param {Drill} drill
 * @param {Answer} [answer]
 * @returns {Drill}
 */
export function undo(drill, answer) {
  if (drill.typedMove) return withMoves(drill, drill.played);
  const moves = movesThatStand(drill, answer);
  const wasLegal = answer !== undefined && answer.review.status !== "illegal" && !answer.miss;
  return withMoves(drill, wasLegal ? moves.slice(0, -1) : moves);
}

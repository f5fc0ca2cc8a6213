// What the pupil does on the board. The service has listed the moves that chess allows.

import { entries } from "../fields.js";
import { withMoves } from "./model.js";

/** @typedef {import("./model.js").Drill} Drill */
/** @typedef {import("../api.js").Square} Square */
/** @typedef {{from?: Square, to: Square, move?: string, promotion?: string, verdict?: string, message?: string, blocker?: Square}} Move */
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
 * @property {Review} review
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
 * Picks a piece up, or moves one. A lone mover need not be picked up.
 * @param {Drill} drill
 * @param {Answer} answer
 * @param {string} square
 * @param {string} [draggedFrom]
 * @returns {Drill | undefined}
 */
export function chooseSquare(drill, answer, square, draggedFrom) {
  const movers = moversOf(answer.review);
  if (!draggedFrom && movers.includes(square))
    return { ...drill, gesture: { showsHint: drill.gesture.showsHint, selected: square } };
  const from = draggedFrom ?? (movers.length === 1 ? movers[0] : drill.gesture.selected);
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
 * Takes back the last move tried, be it legal, illegal or without an answer.
 * @param {Drill} drill
 * @param {Answer} [answer]
 * @returns {Drill}
 */
export function undo(drill, answer) {
  if (!answer && drill.typedMove) return withMoves(drill, drill.played);
  const moves = movesThatStand(drill, answer);
  const wasLegal = answer !== undefined && answer.review.status !== "illegal";
  return withMoves(drill, wasLegal ? moves.slice(0, -1) : moves);
}

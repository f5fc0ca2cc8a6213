// A drill: set by /drills, and judged move by move by /review.

import * as board from "./board.js";

/** @typedef {{to: string, verdict: string, fault?: string, attackers?: string[], captured?: boolean}} Graded */
/**
 * @typedef {object} Review
 * @property {string} status
 * @property {number} distance
 * @property {number} remaining
 * @property {number} [extra]
 * @property {string} at
 * @property {Graded[]} played
 * @property {{to: string, remaining: number}[]} next
 */
/** @typedef {{query: import("./api.js").Query, played: string[], review?: Review}} Drill */

/** @type {Record<string, string | undefined>} */
const FAULTS = {
  already_solved: "the drill is solved already",
  not_a_move: "the piece does not move so",
  blocked: "the way is blocked",
  capture_not_allowed: "that piece may not be captured",
  king_exposed: "the king would be attacked",
  attacked: "that square is attacked",
};

/**
 * @param {number} count
 * @returns {string}
 */
function moves(count) {
  return count === 1 ? "1 move" : `${count} moves`;
}

/**
 * @param {Drill} drill
 * @param {Review} review
 * @returns {string}
 */
function comment({ query }, { status, distance, remaining, extra, played }) {
  const last = played.at(-1);
  if (!last) return `Go from ${query.from} to ${query.to}. Par is ${moves(distance)}.`;
  if (status === "illegal") {
    const from = last.attackers ? ` from ${last.attackers.join(" and ")}` : "";
    return `Not ${last.to}: ${FAULTS[last.fault ?? ""] ?? last.fault}${from}.`;
  }
  if (status === "solved") return `Solved in ${moves(played.length)}: ${extra ? `${extra} over par` : "par"}.`;
  if (status === "stuck") return `There is no way on from ${last.to}. Undo that move.`;
  return `${last.to} is ${last.verdict === "best" ? "a best move" : "slow"}. ${moves(remaining)} to go.`;
}

/**
 * Keeps the legal moves of `review`, and shows the board after them.
 * @param {Drill} drill
 * @param {Review} review
 * @returns {string} What to tell the pupil.
 */
export function show(drill, review) {
  const legal = review.played.filter(({ verdict }) => verdict !== "illegal");
  drill.played = legal.map(({ to }) => to);
  drill.review = review;
  const captured = legal.filter((move) => move.captured).map(({ to }) => board.pairOf(to));
  board.move(board.pairOf(review.at), captured);
  const left = [String(drill.query.from), ...drill.played].filter((square) => square !== review.at);
  board.mark("played", left.map(board.pairOf));
  board.mark("hint", []);
  return comment(drill, review);
}

/**
 * Marks the best next moves.
 * @param {Review} review
 * @returns {string} What to tell the pupil.
 */
export function hint({ next, remaining }) {
  const best = next.filter((move) => move.remaining === remaining - 1).map(({ to }) => to);
  board.mark("hint", best.map(board.pairOf));
  return best.length > 0 ? `Try ${best.join(" or ")}.` : "There is no move to suggest.";
}

// Playing: the pupil moves, and the service grades and explains.

import { only, set } from "./address.js";
import { askInSan, draw } from "./api.js";
import * as board from "./board.js";
import { fill } from "./boxes.js";
import { setNewDrill } from "./exercises.js";
import { questionOf } from "./explore.js";
import { byId, counted, find, say } from "./page.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {{from?: unknown, to: unknown, move?: string, promotion?: string, verdict?: string, message?: string, blocker?: unknown}} Move */
/** @typedef {{status: string, distance: number, remaining: number, extra?: number, at: unknown, played: Move[], next: Move[], playable: Move[], puzzle: import("./api.js").Puzzle}} Review */

/** A second tap within this time was meant for the board, not for the dialog that opened under it. */
const DOUBLE_TAP_MS = 500;

/** @type {{review: Review, played: string} | undefined} The last answer, and the moves that it was for. */
let shown;
let selected = "";

/** @type {(review: Review) => Move[]} */
const legalMoves = ({ played }) => played.filter(({ verdict }) => verdict !== "illegal");

/** @type {(review: Review) => string[]} */
const textsOf = (review) => legalMoves(review).map(({ move, to }) => move ?? String(to));

/** @type {(review: Review) => string[]} */
const moversOf = ({ puzzle, remaining }) => (remaining === 0 ? [] : puzzle.pieces.flatMap(({ square, is_mover }) => (is_mover ? [String(square)] : [])));

/**
 * @param {Review} review
 * @returns {[string, string?]} The message and its tone.
 */
function grade({ played, distance, remaining, extra, status }) {
  const last = played.at(-1);
  if (status === "solved") return [`Solved in ${counted(played.length, "move")}: ${extra ? `${extra} more than the shortest way. Try again?` : "that is the shortest way!"}`, status];
  if (!last) return [distance < 0 ? "This puzzle has no solution." : `It can be done in ${counted(distance, "move")}. Drag the framed piece, or tap it and then a square.`];
  const advice = { illegal: " Try another move.", dead_end: " Press Undo." }[last.verdict ?? ""] ?? "";
  return [(last.message ?? `Good move. ${counted(remaining, "move")} to go.`) + advice, last.verdict];
}

/**
 * @param {State} state
 * @returns {Promise<() => void>} The way to show the answer.
 */
export async function load(state) {
  if (state.has("exercise") && !state.has("from")) await setNewDrill(state);
  const [attempt, orientation] = [new URLSearchParams([...(await questionOf(state)), ...only(state, ["played"])]), state.get("orientation")];
  /** @type {[SVGSVGElement, Review]} */
  const [picture, review] = await Promise.all([draw("review", attempt, { orientation }), askInSan("review", attempt, { describe: true })]);
  return () => {
    const [{ task, query }, made] = [review.puzzle, legalMoves(review)];
    [shown, selected] = [{ review, played: String(state.getAll("played")) }, ""];
    board.show(picture, query, orientation);
    board.mark("movable", moversOf(review));
    board.mark("blocker", [String(review.played.at(-1)?.blocker)]);
    say(...grade(review));
    byId("task").textContent = task;
    byId("score").textContent = `Par: ${review.distance < 0 ? "none" : review.distance} · Moves so far: ${made.length}`;
    byId("route").textContent = textsOf(review).map((text, index) => `${index + 1}. ${text}${made[index].verdict === "best" ? "" : "?"}`).join("  ");
    fill({ "drill-piece": query.piece, distance: state.get("distance") });
    byId("new-drill").classList.toggle("main", review.status === "solved");
    find("#hint", HTMLButtonElement).disabled = review.remaining <= 0;
    for (const id of ["#undo", "#restart"]) find(id, HTMLButtonElement).disabled = !review.played.length;
  };
}

/** @returns {Promise<string>} The letter of the piece, or nothing if the pupil backs out. */
function choosePromotion() {
  const [dialog, opened] = [find("#promotion", HTMLDialogElement), performance.now()];
  dialog.returnValue = "";
  dialog.onclick = (event) => event.detail === 0 || event.timeStamp - opened > DOUBLE_TAP_MS;
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Picks a mover up, or moves one. A lone mover need not be picked up.
 * @param {State} state
 * @param {string} square
 * @param {string} [draggedFrom]
 * @returns {Promise<boolean>} Whether the board is to be drawn again.
 */
export async function choose(state, square, draggedFrom) {
  if (!shown) return false;
  const [{ playable }, movers] = [shown.review, moversOf(shown.review)];
  const from = draggedFrom ?? (movers.includes(square) ? square : movers.length === 1 ? movers[0] : selected);
  const moves = playable.filter((move) => String(move.from) === from);
  if (from === square) {
    selected = square;
    board.mark("selected", [square]);
    board.mark("playable", moves.map(({ to }) => String(to)));
  } else if (movers.includes(from)) {
    const isPromotion = moves.some(({ to, promotion }) => String(to) === square && promotion);
    const promotion = isPromotion ? await choosePromotion() : "";
    if (promotion || !isPromotion) play(state, square.includes(",") ? square : from + square + promotion);
    return true;
  }
  return Boolean(draggedFrom);
}

/**
 * @param {State} state
 * @param {string} move It takes the place of one that was illegal or got no answer.
 * @returns {void}
 */
export function play(state, move) {
  if (shown) set(state, { played: [...textsOf(shown.review), move] });
}

/**
 * Takes back the last move tried, be it legal, illegal or without an answer.
 * @param {State} state
 * @returns {void}
 */
export function undo(state) {
  if (!shown) return;
  const wasLegal = shown.review.status !== "illegal" && shown.played === String(state.getAll("played"));
  set(state, { played: textsOf(shown.review).slice(0, wasLegal ? -1 : undefined) });
}

/** @returns {false} */
export function hint() {
  if (!shown || shown.review.remaining <= 0) return false;
  const { from = shown.review.at, to, move = "" } = shown.review.next[0];
  const letter = move.match(/\d=?([qrbn])/i)?.[1].toLowerCase();
  const piece = letter ? `, and make it a ${find(`#promotion [value=${letter}]`, HTMLElement).textContent?.toLowerCase()}` : "";
  board.mark("hint", [String(from), String(to)]);
  say(`Hint: move from ${from} to ${to}${piece}.`);
  return false;
}

// The drill view: the pupil moves, and the service grades.

import { normal, only, questionOf, set } from "./address.js";
import { ask, askInSan, draw } from "./api.js";
import * as board from "./board.js";
import { byId, find, say } from "./page.js";
import { FAULTS, moves, task } from "./words.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {{from?: unknown, to: unknown, move?: string, verdict?: string, fault?: string, attackers?: unknown[]}} Move */
/** @typedef {{status: string, distance: number, remaining: number, extra?: number, at: unknown, played: Move[], next: Move[], legal?: string[]}} Review */
/** @typedef {{from: string, to: string, text: string}} Choice */

/** What the service said of the board on show, and the piece that has been picked up on it. */
let shown = {
  /** @type {string[]} The legal moves so far. */
  made: [],
  /** @type {Choice[]} */
  legal: [],
  /** @type {Choice | undefined} */
  best: undefined,
  isSolved: false,
  endsIllegally: false,
  selected: "",
};

/**
 * @param {State} state
 * @returns {State}
 */
export function attemptOf(state) {
  return new URLSearchParams([...questionOf(state), ...only(state, ["played"])]);
}

/**
 * @param {State} question
 * @param {Review} review
 * @returns {[string, string]} The message and its tone.
 */
function grade(question, { status, played, distance, remaining, extra = 0 }) {
  const last = played.at(-1);
  if (status === "illegal") {
    const enemies = last?.attackers ? `, because of ${last.attackers.join(" and ")}` : "";
    return [`Illegal: ${FAULTS[last?.fault ?? ""]}${enemies}. Try another move.`, "illegal"];
  }
  if (status === "solved") return [`Solved in ${moves(played.length)}: ${extra ? `${extra} over par.` : "that is par!"}`, "solved"];
  if (!last) return [distance < 0 ? "This puzzle has no solution." : task(question), ""];
  if (status === "stuck") return ["Dead end: no route is left. Undo that move.", "dead_end"];
  return last.verdict === "best" ? [`Best move. ${moves(remaining)} to go.`, "best"] : [`Slow: there was a better move. ${moves(remaining)} to go.`, "slow"];
}

/**
 * @param {State} state
 * @returns {Promise<() => void>}
 */
export async function load(state) {
  const attempt = attemptOf(state);
  /** @type {[SVGSVGElement, Review, Review]} */
  const [picture, review, inSan] = await Promise.all([draw("review", attempt, { orientation: state.get("orientation") }), ask("review", attempt), askInSan("review", attempt)]);
  /** @type {(move: Move) => Choice} */
  const choice = ({ from = review.at, to, move }) => ({ from: normal(state, from), to: normal(state, to), text: move ?? String(to) });
  /** @type {(uci: string) => Choice} */
  const ofUci = (uci) => ({ from: uci.slice(0, 2), to: uci.slice(2, 4), text: uci });
  /** @type {(of: Review) => Move[]} */
  const made = (of) => of.played.filter(({ verdict }) => verdict !== "illegal");
  return () => {
    const [isSolved, best] = [review.remaining === 0, review.remaining > 0 ? choice(review.next[0]) : undefined];
    shown = { made: made(review).map((move) => choice(move).text), legal: review.legal?.map(ofUci) ?? review.next.map(choice), best, isSolved, endsIllegally: review.status === "illegal", selected: "" };
    board.show(state, picture);
    board.mark("movable", isSolved ? [] : movers(state));
    say(...grade(attempt, review));
    byId("score").textContent = `Par: ${review.distance < 0 ? "none" : review.distance} · Moves so far: ${shown.made.length}`;
    byId("route").textContent = made(inSan).map(({ move, to, verdict }, index) => `${index + 1}. ${move ?? to}${verdict === "best" ? "" : "?"}`).join("  ");
    find("#hint", HTMLButtonElement).disabled = !best;
    for (const id of ["#undo", "#restart"]) find(id, HTMLButtonElement).disabled = !review.played.length;
  };
}

/**
 * @param {State} state
 * @returns {string[]}
 */
function movers(state) {
  return board.things().flatMap(({ isMover, on }) => (isMover ? [normal(state, on[0])] : []));
}

/** @returns {Promise<string>} The letter of the piece, or nothing if the pupil backs out. */
function choosePromotion() {
  const dialog = find("#promotion", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Picks a mover up, or moves the one that is picked up. A lone mover need not be.
 * @param {State} state
 * @param {string} square
 * @returns {Promise<void>}
 */
export async function choose(state, square) {
  const [own, things] = [movers(state), board.things()];
  const side = things.find(({ isMover }) => isMover)?.what.split(" ")[0];
  const isOwn = things.some(({ what, on, isPiece }) => isPiece && normal(state, on[0]) === square && what.split(" ")[0] === side);
  const from = own.length === 1 ? own[0] : shown.selected;
  if (shown.isSolved) return;
  if (own.includes(square)) {
    shown.selected = square;
    board.mark("selected", [square]);
    board.mark("legal", shown.legal.filter((move) => move.from === square).map(({ to }) => to));
  } else if (from && !isOwn) {
    const choices = shown.legal.filter((move) => move.from === from && move.to === square);
    const isPromotion = choices.some(({ text }) => /\d[qrbn]$/.test(text));
    const promotion = isPromotion ? await choosePromotion() : "";
    if (promotion || !isPromotion) play(state, square.includes(",") ? square : from + square + promotion);
  }
}

/**
 * @param {State} state
 * @param {string} move It takes the place of an illegal one.
 * @returns {void}
 */
export function play(state, move) {
  set(state, { played: [...shown.made, move] });
}

/**
 * @param {State} state
 * @returns {void}
 */
export function undo(state) {
  set(state, { played: shown.made.slice(0, shown.endsIllegally ? undefined : -1) });
}

/** @returns {void} */
export function hint() {
  if (!shown.best) return;
  board.mark("hint", [shown.best.from, shown.best.to]);
  say(`Hint: move from ${shown.best.from} to ${shown.best.to}.`);
}

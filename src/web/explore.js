// Exploring: a route, a heat map or a tour for a question that the user edits.

import { ENDS, LETTERS, QUESTION, SETUP, only, set, viewOf } from "./address.js";
import { addressOf, ask, askInSan, draw, fetchBlob } from "./api.js";
import * as board from "./board.js";
import { fill } from "./boxes.js";
import { byId, element, find, say } from "./page.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {import("./address.js").Query} Query */
/** @typedef {{puzzle: import("./api.js").Puzzle, path?: unknown[], moves?: string[]}} Answer */

/** @type {{question: string, answer: Answer} | undefined} Each edit starts from the last answer. */
let last;

/**
 * @param {State} state
 * @returns {Promise<State>} Its question, with an example start and target where the address has none.
 */
export async function questionOf(state) {
  const question = only(state, viewOf(state) === "tour" ? ["board", "grid", "origin", "axes", "from"] : QUESTION);
  const [hasStart, hasEnd] = [["from", "movers"], ENDS].map((names) => only(question, names).size > 0);
  if (hasStart && hasEnd) return question;
  const sized = only(question, ["board", "grid", "axes"]);
  const described = sized.size ? await ask("min-steps", sized, { from: [1, 1], to: [1, 1], describe: true }).catch(() => undefined) : undefined;
  const { width = 8, height = 8 } = described?.puzzle.query.board ?? {};
  /** @type {(x: number, y: number) => string} */
  const near = (x, y) => (width > LETTERS.length ? `${x},` : LETTERS[Math.min(x, width) - 1]) + Math.min(y, height);
  return set(question, { ...(hasStart ? {} : { from: near(2, 1) }), ...(hasEnd ? {} : { to: near(6, 5) }) });
}

/**
 * @param {State} state
 * @returns {Promise<Answer>}
 */
export async function answerOf(state) {
  const question = await questionOf(state);
  if (last?.question !== String(question)) last = { question: String(question), answer: await askInSan("min-steps", question, { path: true, describe: true }) };
  return last.answer;
}

/**
 * @param {State} state
 * @returns {Promise<[string, State]>} The route that answers this view, and its fields.
 */
async function requestOf(state) {
  const [view, { query }] = [viewOf(state), (await answerOf(state)).puzzle];
  const from = query.from ?? query.movers?.[0];
  if (view === "heat") return ["distances", set(only(state, SETUP), { from })];
  if (view === "tour") return ["tour", set(only(state, ["origin", "axes", "closed"]), { board: boardOf(query), from })];
  return ["min-steps", set(await questionOf(state), { path: true })];
}

/**
 * @param {Query} query
 * @returns {unknown} Its size, as short as it can be written.
 */
export function boardOf({ board, axes }) {
  if (board.width === board.height) return board.width === 8 ? undefined : board.width;
  return axes === "row_col" ? board : `${board.width}x${board.height}`;
}

/**
 * @param {Query} query
 * @returns {string[]}
 */
export function starsOf({ to, to_any, targets }) {
  return (to ? [to] : (targets ?? to_any ?? [])).map(String);
}

/**
 * @param {State} state
 * @returns {Promise<() => void>} The way to show the answer.
 */
export async function load(state) {
  const [[route, fields], answer, orientation] = [await requestOf(state), await answerOf(state), state.get("orientation")];
  /** @type {[SVGSVGElement, Answer]} */
  const [picture, { path, moves = [] }] = await Promise.all([draw(route, fields, { orientation }), route === "tour" ? ask(route, fields) : answer]);
  const { query, task } = answer.puzzle;
  return () => {
    board.show(picture, query, orientation);
    say(picture.querySelector("title")?.textContent ?? "");
    const squares = path?.map((square) => (Array.isArray(square) ? `[${square}]` : square)).join(" → ");
    byId("route").textContent = [squares, moves.map((move, index) => `${index + 1}. ${move}`).join("  ")].filter(Boolean).join("\n");
    byId("rules-in-words").textContent = task;
    byId("curl").textContent = `curl '${new URL(addressOf(route, fields), document.baseURI)}'`;
    const { board: size, fen, goal, captures, safety } = query;
    const piece = query.movers ? "all" : typeof query.piece === "string" ? query.piece : "other";
    fill({ ...size, from: query.from, targets: starsOf(query).join(" "), blocked: query.blocked.join(" "), fen, piece, goal, captures, safety });
    byId("rules").hidden ||= !fen;
    find("#clear", HTMLButtonElement).disabled = !query.blocked.length;
    find("#closed", HTMLInputElement).checked = state.get("closed") === "true";
  };
}

/**
 * @param {State} state
 * @param {string} format
 * @returns {Promise<false>}
 */
export async function save(state, format) {
  const picture = await fetchBlob(addressOf(...(await requestOf(state)), { format, orientation: state.get("orientation") }));
  Object.assign(element("a", []), { href: URL.createObjectURL(picture), download: `knight-steps.${format}` }).click();
  return false;
}

// The page's one state is its address: the parameters of the service's GET forms, with `view`,
// `tool` and `exercise`. Everything is drawn from it, and every control only edits it.

/** @typedef {URLSearchParams} State */
/** @typedef {[number, number]} Pair Column and row from the bottom left, counted from 1. */

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const VIEWS = ["route", "heat", "tour", "drill", "worksheet"];
const PAIR = /^\[?\s*(-?\d+)\s*,\s*(-?\d+)\s*\]?$/;

export const SETUP = ["board", "grid", "origin", "axes", "fen", "piece", "color", "blocked", "captures", "safety"];
export const ENDS = ["to", "to_any", "targets", "ordered", "goal"];
export const QUESTION = [...SETUP, "from", "movers", ...ENDS];

/** @returns {State} */
export function current() {
  return withoutGrid(new URLSearchParams(location.search));
}

/**
 * @param {string} text One `grid` parameter.
 * @returns {string[]} Its rows, without the spaces that part cells.
 */
function gridRows(text) {
  let rows;
  try {
    /** @type {(string | string[])[]} */
    const entries = JSON.parse(text);
    rows = entries.map((row) => (Array.isArray(row) ? row.map((cell) => cell.trim() || "?").join("") : row.trim()));
  } catch {
    rows = text.trim().split(/\s*[,\r\n]\s*/);
  }
  return rows.map((row) => (/^\S(\s+\S)*$/.test(row) ? row.replace(/\s/g, "") : row));
}

/**
 * Makes a `grid` a size and walls, which the controls can edit. A faulty one is the service's to refuse.
 * @param {State} state
 * @returns {State}
 */
function withoutGrid(state) {
  const rows = state.getAll("grid").flatMap(gridRows);
  const [width, height] = [rows[0]?.length, rows.length];
  const isWhole = height > 0 && rows.every((row) => /^[.#]+$/.test(row) && row.length === width);
  if (!isWhole || state.has("fen") || (state.has("board") && String(sizeOf(state)) !== String([width, height]))) return state;
  set(state, { grid: undefined, board: { width, height } });
  const walls = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "#" ? [spell(state, [x + 1, height - y])] : [])));
  return set(state, { blocked: [...list(state, "blocked"), ...walls] });
}

/**
 * @param {State} state
 * @returns {string} The query, with the commas and slashes that people can read.
 */
export function queryOf(state) {
  return String(state).replaceAll("%2C", ",").replaceAll("%2F", "/");
}

/**
 * @param {State} state
 * @param {"pushState" | "replaceState"} [how]
 * @returns {void}
 */
export function go(state, how = "pushState") {
  if (String(state) !== String(current())) history[how](null, "", state.size ? `?${queryOf(state)}` : "./");
}

/**
 * @param {State} state
 * @returns {string}
 */
export function viewOf(state) {
  return VIEWS.find((view) => view === state.get("view")) ?? "route";
}

/**
 * @param {State} state
 * @returns {string} What a click on the board sets. The state keeps a tool that this view lacks.
 */
export function toolOf(state) {
  const [view, tool] = [viewOf(state), state.get("tool")];
  if (view === "tour") return "from";
  return tool === "wall" || tool === "from" ? tool : view === "heat" ? "from" : "to";
}

/**
 * @param {State} state
 * @param {string[]} names
 * @returns {State}
 */
export function only(state, names) {
  return new URLSearchParams([...state].filter(([name]) => names.includes(name)));
}

/**
 * @param {State} state
 * @param {string} name
 * @returns {string[]}
 */
export function list(state, name) {
  /** @type {(text: string) => string[]} */
  const entries = (text) => text.match(/-?\d+\s*,\s*-?\d+|[^\s,"[\]]+/g) ?? [];
  return state.getAll(name).flatMap(entries);
}

/**
 * Sets fields, as an answer of the service or an edit gives them. An empty one is removed.
 * @param {State} state
 * @param {Record<string, unknown>} fields
 * @returns {State}
 */
export function set(state, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const texts = [value ?? []].flat().map((one) => (typeof one === "object" ? JSON.stringify(one) : String(one)));
    // Names can share a parameter, and pairs cannot.
    const [first, ...rest] = texts.some((text) => text.includes(",")) ? texts : [texts.join()];
    if (rest.length || !first) state.delete(name);
    if (first) state.set(name, first);
    for (const text of rest) state.append(name, text);
  }
  return state;
}

/**
 * @param {State} state
 * @param {string[]} names
 * @returns {State}
 */
export function drop(state, names) {
  for (const name of names) state.delete(name);
  return state;
}

/**
 * @param {State} state
 * @returns {Pair} The width and the height.
 */
export function sizeOf(state) {
  const board = state.get("board") ?? "";
  const [width = 8, height = width] = board.match(/\d+/g)?.map(Number) ?? [];
  return board.indexOf("height") < board.indexOf("width") ? [height, width] : [width, height];
}

/**
 * @param {State} state
 * @returns {boolean}
 */
function isRowCol(state) {
  return state.get("axes")?.trim().toLowerCase() === "row_col";
}

/**
 * @param {State} state
 * @param {string} square A name, or a pair as the state counts it.
 * @returns {Pair | undefined} Nothing if the text is no square of the board.
 */
export function pairOf(state, square) {
  const [width, height] = sizeOf(state);
  const [name, pair] = [square.toLowerCase().match(/^([a-z])(\d+)$/), square.match(PAIR)];
  const [a, b] = (pair ?? []).slice(1).map((number) => Number(number) + (state.get("origin") === "0" ? 1 : 0));
  const [x, y] = name ? [LETTERS.indexOf(name[1]) + 1, Number(name[2])] : isRowCol(state) ? [b, height + 1 - a] : [a, b];
  return x >= 1 && y >= 1 && x <= width && y <= height ? [x, y] : undefined;
}

/**
 * @param {State} state
 * @param {Pair} pair
 * @returns {string} The name, where the board is narrow enough for names.
 */
export function spell(state, [x, y]) {
  const [width, height] = sizeOf(state);
  if (width <= LETTERS.length) return `${LETTERS[x - 1]}${y}`;
  const pair = isRowCol(state) ? [height + 1 - y, x] : [x, y];
  return pair.map((number) => number - (state.get("origin") === "0" ? 1 : 0)).join();
}

/**
 * @param {State} state
 * @param {unknown} square As the address, a picture or an answer has it.
 * @returns {string} Its one spelling, or the text as it came if it is no square.
 */
export function normal(state, square) {
  const pair = pairOf(state, String(square));
  return pair ? spell(state, pair) : String(square);
}

/**
 * @param {State} state
 * @returns {State} The question, with a start and a target where the address has none.
 */
export function questionOf(state) {
  const [question, [width, height]] = [only(state, QUESTION), sizeOf(state)];
  if (!question.has("from") && !question.has("movers")) question.set("from", spell(state, [Math.min(2, width), 1]));
  if (!ENDS.some((name) => question.has(name))) question.set("to", spell(state, [Math.min(6, width), Math.min(5, height)]));
  return question;
}

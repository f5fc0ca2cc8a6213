// The state of the view on show is its address: fields of the service's GET forms, and a few of the
// page's own. The page never reads a question itself; the service sends it back as a `Query`.

/** @typedef {URLSearchParams} State */
/** @typedef {string | [number, number]} Square */
/**
 * @typedef {object} Query
 * @property {{width: number, height: number}} board
 * @property {Square} [from]
 * @property {Square[]} [movers]
 * @property {Square} [to]
 * @property {Square[]} [to_any]
 * @property {Square[]} [targets]
 * @property {Square[]} blocked
 * @property {string | object} [piece]
 * @property {string} [fen]
 * @property {string} [goal]
 * @property {string} color
 * @property {string} captures
 * @property {string} safety
 * @property {string} axes
 * @property {number} origin
 */

export const LETTERS = "abcdefghijklmnopqrstuvwxyz";
export const SETUP = ["board", "grid", "origin", "axes", "fen", "piece", "color", "blocked", "captures", "safety", "special_moves"];
export const ENDS = ["to", "to_any", "targets", "ordered", "goal"];
export const QUESTION = [...SETUP, "from", "movers", ...ENDS];

/** @returns {State} */
export function current() {
  return new URLSearchParams(location.search);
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
 * @returns {string}
 */
export function viewOf(state) {
  return ["heat", "tour", "drill", "worksheet"].find((view) => view === state.get("view")) ?? "route";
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
 * Sets fields, as an answer of the service or an edit gives them. An empty one is removed.
 * @param {State} state
 * @param {object} fields
 * @returns {State}
 */
export function set(state, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const texts = [value ?? []].flat().map((one) => (typeof one === "object" && !Array.isArray(one) ? JSON.stringify(one) : String(one)));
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
 * @param {State} state It is changed in place.
 * @param {State} other
 * @returns {State}
 */
export function replace(state, other) {
  const entries = [...other];
  drop(state, [...state.keys()]);
  for (const [name, value] of entries) state.append(name, value);
  return state;
}

/**
 * @param {string} text
 * @returns {string[]} The names and pairs in a list.
 */
export function entries(text) {
  return text.match(/-?\d+\s*,\s*-?\d+|[^\s,"[\]]+/g) ?? [];
}

/**
 * @param {Query} query
 * @returns {string[][]} Every square as the service spells it for this question: `rows[y][x]`, from the bottom left.
 */
export function rowsOf({ board: { width, height }, from, axes, origin }) {
  /** @type {(x: number, y: number) => string} */
  const spell = (x, y) => (Array.isArray(from) ? (axes === "row_col" ? [height - 1 - y, x] : [x, y]).map((index) => index + origin).join() : `${LETTERS[x]}${y + 1}`);
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => spell(x, y)));
}

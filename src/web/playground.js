// Turns the controls into requests and shows the answers. The rules all live in the service.

import { ask, curl, draw } from "./api.js";
import * as board from "./board.js";
import * as drills from "./drill.js";
import { chosen, controls, find, say, showControls } from "./page.js";

/** @typedef {import("./api.js").Query} Query */
/** @typedef {import("./board.js").Pair} Pair */

/** @type {{from: Pair, to: Pair, walls: Pair[], drill?: drills.Drill}} */
const state = { from: [1, 1], to: [8, 8], walls: [] };
let queue = Promise.resolve();

/**
 * Runs actions one after another, so that a slow answer never overwrites a later one.
 * @param {() => Promise<void> | void} action
 * @returns {void}
 */
function act(action) {
  queue = queue.then(action).catch((error) => say(error.message, { error: true }));
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {void}
 */
function showCurl(route, query) {
  find("#curl", HTMLElement).textContent = curl(route, query);
}

/** @returns {{width: number, height: number}} */
function size() {
  if (controls.width.disabled) return { width: 8, height: 8 };
  return { width: Number(controls.width.value), height: Number(controls.height.value) };
}

/**
 * @param {Pair} pair
 * @returns {import("./api.js").Square} The nearest square on the board, as the service spells it.
 */
function square([x, y]) {
  const { width, height } = size();
  return board.spell([Math.max(1, Math.min(x, width)), Math.max(1, Math.min(y, height))], width);
}

/** @returns {Query} */
function place() {
  const { width, height } = size();
  return { board: width === height ? width : { width, height }, from: square(state.from) };
}

/**
 * @param {Query[]} queries
 * @returns {Promise<boolean[]>} For each, whether the service takes it.
 */
async function accepted(queries) {
  /** @type {{results: object[]}} */
  const { results } = await ask("min-steps/batch", { queries });
  return results.map((result) => !("error" in result));
}

/** @returns {Promise<Query>} */
async function setup() {
  const { width, height } = size();
  const walls = state.walls.filter(([x, y]) => x <= width && y <= height).map(square);
  const blocked = walls.length > 0 ? walls : undefined;
  const [fen, from, piece] = [controls.fen.value.trim(), square(state.from), controls.piece.value];
  if (!fen) return { ...place(), piece, blocked };
  // A FEN's own piece moves. Only an empty square gets the chosen one.
  const [hasPiece] = await accepted([{ fen, from, to: from }]);
  const rules = { captures: controls.captures.value, safety: controls.safety.value };
  return { fen, from, piece: hasPiece ? undefined : piece, blocked, ...rules };
}

/**
 * Moves the start to a piece of a new FEN, the chosen kind if it has one.
 * @returns {Promise<void>}
 */
async function startOnPiece() {
  const [fen, piece] = [controls.fen.value.trim(), controls.piece.value];
  if (!fen) return;
  /** @type {Pair[]} */
  const pairs = Array.from({ length: 64 }, (_, index) => [(index % 8) + 1, Math.floor(index / 8) + 1]);
  const queries = pairs.map((pair) => ({ fen, from: board.spell(pair, 8), to: board.spell(pair, 8) }));
  const movers = await accepted(queries);
  const ofKind = await accepted(queries.map((query) => ({ ...query, piece })));
  const start = pairs.find((_, index) => movers[index] && ofKind[index]) ?? pairs[movers.indexOf(true)];
  Object.assign(state, { from: start ?? state.from, walls: [] });
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<void>}
 */
async function showDiagram(route, query) {
  showCurl(route, query);
  const diagram = await draw(route, query);
  board.show(diagram);
  say(find("title", SVGTitleElement, diagram).textContent);
}

/**
 * @param {(played: string[]) => string[]} change
 * @returns {Promise<void>}
 */
async function play(change) {
  if (!state.drill) return;
  const query = { ...state.drill.query, played: change(state.drill.played) };
  showCurl("review", query);
  say(drills.show(state.drill, await ask("review", query)));
}

/** @returns {Promise<void>} */
async function newDrill() {
  const query = await setup();
  if (!query.fen) delete query.from;
  if (controls.par.value) query.distance = Number(controls.par.value);
  showCurl("drills", query);
  const [drill] = (await ask("drills", query)).drills;
  board.show(await draw("min-steps", drill.query), { unsolved: true });
  state.drill = { query: drill.query, played: [] };
  await play(() => []);
}

/** @returns {Promise<void>} */
async function refresh() {
  showControls();
  state.drill = undefined;
  switch (chosen("view")) {
    case "route":
      return showDiagram("min-steps", { ...(await setup()), to: square(state.to), path: true, count: true });
    case "heat":
      return showDiagram("distances", await setup());
    case "tour":
      return showDiagram("tour", { ...place(), closed: controls.closed.checked });
    default:
      return newDrill();
  }
}

/**
 * @param {Pair} pair
 * @param {string} tool
 * @returns {Promise<void>}
 */
function choose(pair, tool) {
  if (chosen("view") === "drill") return play((played) => [...played, String(square(pair))]);
  const otherWalls = state.walls.filter((wall) => String(wall) !== String(pair));
  const isNewWall = tool === "wall" && otherWalls.length === state.walls.length;
  state.walls = isNewWall ? [...otherWalls, pair] : otherWalls;
  if (tool === "from" || tool === "to") state[tool] = pair;
  return refresh();
}

/**
 * @param {string} selector
 * @param {string} event
 * @param {() => Promise<void> | void} action
 * @returns {void}
 */
function on(selector, event, action) {
  find(selector, HTMLElement).addEventListener(event, () => act(action));
}

board.listen((pair) => {
  const tool = chosen("view") === "tour" ? "from" : chosen("tool");
  act(() => choose(pair, tool));
});
for (const id of ["view", "width", "height", "piece", "par", "closed", "captures", "safety"]) {
  on(`#${id}`, "change", refresh);
}
on("#fen", "input", () => startOnPiece().then(refresh));
on("#new-drill", "click", refresh);
on("#undo", "click", () => play((played) => played.slice(0, -1)));
on("#hint", "click", () => state.drill?.review && say(drills.hint(state.drill.review)));
on("#clear", "click", () => {
  state.walls = [];
  return refresh();
});
act(refresh);

// Which drills a pupil or a worksheet gets.

import { QUESTION, SETUP, drop, entries, only, set } from "./address.js";
import { askInSan } from "./api.js";
import { Refusal } from "./page.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {{query: object, distance: number, path_count: string, task: string, moves: string[]}} Drill */

/** @type {Map<string, {title: string, fields: object}>} */
export const EXERCISES = new Map(Object.entries({
  routes: { title: "Routes", fields: { piece: "knight" } },
  stars: { title: "Stars", fields: { piece: "rook", random_targets: 5 } },
  safe: { title: "Safe routes", fields: { piece: "knight", safety: "always", captures: "none", random_enemies: "rbnpp", min_detour: 2 } },
  fork: { title: "Forks", fields: { piece: "knight", goal: "fork", safety: "always", random_enemies: "krq", unique: true, distance: { min: 1, max: 3 } } },
  maze: { title: "Mazes", fields: { piece: "bishop", goal: "check", safety: "untouchable", random_enemies: "krnnppp", unique: true, distance: { min: 4, max: 7 } } },
  mower: { title: "Capture all", fields: { piece: "rook", goal: "capture_all", captures: "always", random_enemies: "pppppppp", unique: true } },
}));

export const DRILL_FIELDS = ["distance", "unique", "random_blocked", "random_targets", "random_enemies", "min_detour"];

/**
 * @param {State} state
 * @returns {State} The fields for `/drills` that give more puzzles like its question.
 */
function likeQuestion(state) {
  const recipe = only(state, [...SETUP, "goal", "movers", ...DRILL_FIELDS]);
  if (state.has("targets")) set(recipe, { random_targets: state.getAll("targets").flatMap(entries).length });
  // The start of a single question is not that of all drills, unless it picks a position's mover.
  const isFixed = state.has("fen") || only(state, ["to", "to_any", "targets"]).size === 0;
  return set(recipe, { from: isFixed ? state.get("from") : undefined });
}

/**
 * @param {State} state
 * @returns {State} The fields for `/drills`: those of a named exercise, or of the `recipe` that set this drill.
 */
export function recipeOf(state) {
  const [named, kept] = [EXERCISES.get(state.get("exercise") ?? ""), state.get("recipe")];
  const recipe = named ? set(new URLSearchParams(), named.fields) : kept === null ? likeQuestion(state) : new URLSearchParams(kept);
  return set(recipe, Object.fromEntries(only(state, ["piece", "distance"])));
}

/**
 * @param {State} state
 * @returns {State} Just what says which exercise this is, to hand to another view.
 */
export function exerciseOf(state) {
  return EXERCISES.has(state.get("exercise") ?? "") ? only(state, ["exercise", "piece", "distance"]) : recipeOf(state);
}

/**
 * @param {State} state
 * @param {object} more
 * @returns {Promise<{seed: number, drills: Drill[]}>}
 */
export async function drillsOf(state, more) {
  const recipe = recipeOf(state);
  return askInSan("drills", recipe, more).catch(async (error) => {
    if (error.code !== "no_such_drill") throw error;
    // Only pars that have just been set are offered, so each of them works.
    /** @type {{drills: Drill[]} | undefined} */
    const others = state.has("distance") ? await askInSan("drills", recipe, { distance: undefined, how_many: 12 }).catch(() => undefined) : undefined;
    const pars = [...new Set(others?.drills.map(({ distance }) => distance))];
    throw new Refusal(pars.length ? `No puzzle with that par was found. Try ${pars.join(", ")}.` : "No puzzle of this kind was found. Try another piece or exercise.");
  });
}

/**
 * Replaces the question by a drill that differs from it.
 * @param {State} state
 * @returns {Promise<void>}
 */
export async function setNewDrill(state) {
  /** @type {(question: State) => string} */
  const essence = (question) => ["fen", "from", "to", "targets", "blocked"].map((name) => question.getAll(name)).join(" ");
  const { drills } = await drillsOf(state, { how_many: 2 });
  const others = drills.filter(({ query }) => essence(set(new URLSearchParams(), query)) !== essence(state));
  if (!others.length) throw new Refusal("This is the only puzzle of its kind. Choose another par or exercise.");
  // A drill's own board holds its random walls and enemies, so the next could not be set from it.
  if (!state.has("exercise") && !state.has("recipe")) state.set("recipe", String(drop(recipeOf(state), ["distance"])));
  set(drop(state, [...QUESTION, "played", ...DRILL_FIELDS.slice(1)]), { ...others[Math.floor(Math.random() * others.length)].query, notation: undefined });
}

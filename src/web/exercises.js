// Which drills the address asks for, and setting a new one.

import { QUESTION, SETUP, drop, only, questionOf, set } from "./address.js";
import { ask } from "./api.js";
import { Refusal } from "./page.js";

/** @typedef {import("./address.js").State} State */

/** @type {Map<string, {title: string, fields: Record<string, unknown>}>} */
export const EXERCISES = new Map(Object.entries({
  stars: { title: "Stars", fields: { piece: "rook", random_targets: 5 } },
  safe: { title: "Safe routes", fields: { piece: "knight", safety: "always", captures: "none", random_enemies: "rbnpp", min_detour: 2 } },
  maze: { title: "Mazes", fields: { piece: "bishop", goal: "check", safety: "untouchable", random_enemies: "krnnppp", unique: true, distance: { min: 4, max: 7 } } },
  mower: { title: "Capture them all", fields: { piece: "rook", goal: "capture_all", captures: "always", random_enemies: "pppppppp", unique: true } },
}));

export const DRILL_FIELDS = ["distance", "unique", "random_blocked", "random_targets", "random_enemies", "min_detour"];

/**
 * @param {State} state
 * @returns {State} The fields for `/drills`: those of the chosen exercise, or else of the board.
 */
export function recipeOf(state) {
  const exercise = EXERCISES.get(state.get("exercise") ?? "");
  if (exercise) return set(set(new URLSearchParams(), exercise.fields), Object.fromEntries(only(state, ["piece", "distance"])));
  const recipe = only(state, [...SETUP, "goal", ...DRILL_FIELDS]);
  // The start of a single question is not that of all drills, unless it picks a position's mover.
  const isFixed = state.has("fen") ? !state.has("random_enemies") || state.has("from") : state.has("from") && !state.has("to") && !state.has("targets");
  return set(recipe, { from: isFixed ? questionOf(state).get("from") : undefined });
}

/**
 * Replaces the question by a drill that differs from it.
 * @param {State} state
 * @returns {Promise<void>}
 */
export async function setNewDrill(state) {
  /** @type {(question: State) => string} */
  const essence = (question) => ["fen", "from", "to", "targets", "blocked"].map((name) => question.getAll(name)).join(" ");
  /** @type {{drills: {query: Record<string, unknown>}[]}} */
  const { drills } = await ask("drills", recipeOf(state), { how_many: 2 });
  const others = drills.filter(({ query }) => essence(set(new URLSearchParams(), query)) !== essence(questionOf(state)));
  if (!others.length) throw new Refusal("This is the only drill of its kind. Change the par or the board for another.");
  const { query } = others[Math.floor(Math.random() * others.length)];
  set(drop(state, [...QUESTION, "random_blocked", "random_enemies"]), query);
}

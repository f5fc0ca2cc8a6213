// Which drills a pupil or a worksheet gets. The service knows what makes each exercise.

import { ask, orProblem } from "./api.js";
import { QUESTION, fieldsOf, only, without } from "./fields.js";
import { Problem, Refusal, problemWithNumber } from "./refusal.js";

/** @typedef {import("./fields.js").Fields} Fields */
/**
 * @typedef {Fields} Exercise The fields for `/drills` that the user or a link has chosen. They stay so, even
 * if no puzzle fits them. There are none after a puzzle that was sent.
 */
/**
 * @typedef {object} Kind What the controls offer for a named exercise.
 * @property {string} title
 * @property {string[]} pieces
 * @property {boolean} [takesTurns] Whether the pieces do, unless one is chosen. Otherwise it is the first.
 * @property {boolean} [hasPars] Whether there is a choice of par.
 */

const LONGEST_PAR = 999;
export const ALL_BUT_PAWN = ["knight", "king", "queen", "rook", "bishop"];
const ALL_BUT_KING = ["queen", "rook", "bishop", "knight", "pawn"];
const ROOK_FIRST = ["rook", "king", "queen", "bishop", "knight", "pawn"];

/** @type {Record<string, Kind>} */
const KINDS_BY_NAME = {
  routes: { title: "Routes", pieces: ALL_BUT_PAWN, hasPars: true },
  stars: { title: "Stars", pieces: ROOK_FIRST, hasPars: true },
  safe: { title: "Safe routes", pieces: ALL_BUT_PAWN, hasPars: true },
  maze: { title: "Mazes", pieces: ["bishop", "rook", "knight"], hasPars: true },
  mower: { title: "Capture all", pieces: ROOK_FIRST, hasPars: true },
  win: { title: "Take a free piece", pieces: ALL_BUT_KING, takesTurns: true },
  save: { title: "Save your piece", pieces: ALL_BUT_PAWN, takesTurns: true },
  escape: { title: "Get out of check", pieces: [] },
  mate: { title: "Mate in one", pieces: ALL_BUT_KING, takesTurns: true },
  castle: { title: "Castling", pieces: [] },
  fork: { title: "Forks", pieces: ALL_BUT_KING, takesTurns: true, hasPars: true },
};
export const KINDS = new Map(Object.entries(KINDS_BY_NAME));

/** The fields that only `/drills` has. */
export const DRILL_FIELDS = [
  "exercise",
  "distance",
  "random_blocked",
  "random_targets",
  "random_enemies",
  "random_friends",
  "unique",
  "min_detour",
];
/** Stored links have `keep_piece`, which says that the puzzle's piece is the exercise's too. */
export const EXERCISE_PARAMETERS = [...DRILL_FIELDS, "recipe", "keep_piece", "seed"];

/**
 * @param {Fields} fields
 * @returns {Exercise}
 */
export function readExercise(fields) {
  // Stored links have `ordered`, which says something only of their own puzzles.
  return without(only(fields, [...DRILL_FIELDS, ...QUESTION]), ["ordered"]);
}

/**
 * @param {string} name
 * @returns {Exercise}
 */
export function exerciseNamed(name) {
  return fieldsOf({ exercise: name });
}

/**
 * @param {Exercise} exercise
 * @returns {string} In small letters, and empty if it has none.
 */
export function nameOf(exercise) {
  return (exercise.get("exercise") ?? "").trim().toLowerCase();
}

/** @returns {string} */
export function newSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/**
 * @param {{special_moves?: boolean}} query Of a drill.
 * @returns {Fields} `fieldsOf` alone would leave a `false` out, and this field is on by default.
 */
function puzzleOf(query) {
  return fieldsOf(query, query.special_moves === false ? { special_moves: "false" } : {});
}

/**
 * @param {Exercise} exercise
 * @param {number} howMany
 * @param {string} seed
 * @returns {Promise<{puzzles: Fields[], problems: import("./visit.js").Problems}>} No puzzles if the par or the piece is at fault.
 */
export async function findPuzzles(exercise, howMany, seed) {
  const par = exercise.get("distance");
  // A link may give a range, as JSON.
  const problem = par && !par.startsWith("{") ? problemWithNumber(par, 1, LONGEST_PAR) : undefined;
  if (problem) return { puzzles: [], problems: { distance: problem } };
  if (exercise.has("exercise") && !KINDS.has(nameOf(exercise)))
    throw new Refusal(`There is no exercise “${nameOf(exercise)}”. Choose one of those offered.`);

  /** @type {{drills: {query: {special_moves?: boolean}}[]} | Problem} */
  const answer = await orProblem(ask("drills", fieldsOf(exercise, { how_many: howMany, seed })));
  if (!(answer instanceof Problem))
    return { puzzles: answer.drills.map(({ query }) => puzzleOf(query)), problems: {} };
  if (answer.field === "piece") return { puzzles: [], problems: { "drill-piece": answer.message } };
  if (par && (answer.field === "distance" || answer.code === "no_such_drill"))
    return { puzzles: [], problems: { distance: answer.message } };
  throw answer;
}

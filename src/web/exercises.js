// Which drills a pupil or a worksheet gets.

import { ask, orProblem } from "./api.js";
import { SETUP, entries, fieldsOf, hasAny, isOn, only, without } from "./fields.js";
import { Problem, problemWithNumber } from "./refusal.js";

/** @typedef {import("./fields.js").Fields} Fields */
/**
 * @typedef {object} Exercise What the user has chosen. It stays so, even if no puzzle fits it.
 * @property {string} [name] A key of `KINDS`.
 * @property {Fields} recipe Without a name, the fields for `/drills`.
 * @property {string} piece Empty for the usual one.
 * @property {string} par As typed. Empty for any.
 */
/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {object} fields For `/drills`.
 * @property {Record<string, object>} pieces Those that it has puzzles for, the usual one first, each with fields of its own.
 */
/**
 * @typedef {object} Wanted
 * @property {number} howMany
 * @property {string} seed
 * @property {Fields} [besides] A puzzle that the user has already.
 */
/**
 * @typedef {object} Found
 * @property {Exercise} exercise The one that the puzzles are of.
 * @property {Fields[]} puzzles
 * @property {import("./visit.js").Problems} problems
 * @property {string} [remark]
 */

const LONGEST_PAR = 999;
const ANY_PIECE = { knight: {}, king: {}, queen: {}, rook: {}, bishop: {} };

/** @type {Record<string, Kind>} */
const KINDS_BY_NAME = {
  routes: { title: "Routes", fields: {}, pieces: ANY_PIECE },
  stars: {
    title: "Stars",
    fields: { random_targets: 5 },
    pieces: { rook: {}, king: {}, queen: {}, bishop: {}, knight: {} },
  },
  safe: {
    title: "Safe routes",
    fields: { safety: "always", captures: "none", random_enemies: "rbnpp", min_detour: 2 },
    pieces: ANY_PIECE,
  },
  fork: {
    title: "Forks",
    fields: { goal: "fork", safety: "always", unique: true, distance: { min: 1, max: 3 } },
    // A piece can safely fork only those that do not attack it back.
    pieces: {
      knight: { random_enemies: "krq" },
      queen: { random_enemies: "krnp" },
      rook: { random_enemies: "knbp" },
      bishop: { random_enemies: "krnp" },
      pawn: { random_enemies: "krrp" },
    },
  },
  maze: {
    title: "Mazes",
    fields: {
      goal: "check",
      safety: "untouchable",
      random_enemies: "krnnppp",
      unique: true,
      distance: { min: 4, max: 7 },
    },
    pieces: { bishop: {}, rook: {}, knight: {} },
  },
  mower: {
    title: "Capture all",
    fields: { goal: "capture_all", captures: "always", random_enemies: "pppppppp", unique: true },
    pieces: { rook: {}, king: {}, queen: {}, bishop: {}, knight: {} },
  },
  mate: {
    title: "Mate in one",
    fields: {
      goal: "mate",
      max_moves: 1,
      unique: true,
      fen: "8/8/5K2/8/8/8/8/8",
      random_enemies: "kpp",
    },
    pieces: { queen: {}, rook: {} },
  },
  save: {
    title: "Save your piece",
    fields: { goal: "any_move", safety: "always", random_enemies: "qrbnpp" },
    pieces: { rook: {}, king: {}, queen: {}, bishop: {}, knight: {} },
  },
};
export const KINDS = new Map(Object.entries(KINDS_BY_NAME));

/** The kind that is most like a single puzzle, by its goal. */
const KIND_OF_GOAL = new Map([
  ["fork", "fork"],
  ["check", "maze"],
  ["capture_all", "mower"],
  ["mate", "mate"],
  ["stalemate", "mate"],
  ["any_move", "save"],
]);

const RANDOM_FIELDS = ["random_blocked", "random_targets", "random_enemies"];
export const RECIPE_FIELDS = [...RANDOM_FIELDS, "unique", "min_detour"];
export const EXERCISE_PARAMETERS = [
  ...RECIPE_FIELDS,
  "exercise",
  "recipe",
  "distance",
  "keep_piece",
  "seed",
];

/**
 * @param {Exercise} exercise
 * @returns {string[]} The pieces to offer, the usual one first.
 */
export function piecesOf({ name, recipe }) {
  // A position has pieces of its own.
  if (!name && recipe.has("fen") && !recipe.has("random_enemies")) return [];
  return Object.keys(KINDS.get(name ?? "")?.pieces ?? ANY_PIECE);
}

/**
 * @param {Fields} question
 * @returns {Fields} The recipe for more puzzles like it.
 */
export function recipeLike(question) {
  const recipe = only(question, [
    ...SETUP,
    "goal",
    "movers",
    "ordered",
    "max_moves",
    ...RECIPE_FIELDS,
  ]);
  const targets = question.getAll("targets").flatMap(entries).length;
  // The start of a single question is not that of all drills, unless it picks a position's mover.
  const keepsStart = question.has("fen") || !hasAny(question, ["to", "to_any", "targets"]);
  return fieldsOf(
    without(recipe, ["piece"]),
    targets ? { random_targets: targets } : {},
    keepsStart ? only(question, ["from"]) : {},
  );
}

/**
 * @param {Fields} fields
 * @returns {Exercise}
 */
export function readExercise(fields) {
  const name = [...KINDS.keys()].find((known) => known === fields.get("exercise"));
  const kept = fields.get("recipe");
  const recipe = kept === null ? recipeLike(fields) : without(new URLSearchParams(kept), ["piece"]);
  const exercise = {
    name,
    recipe,
    piece: fields.get("piece") ?? "",
    par: fields.get("distance") ?? "",
  };
  // A puzzle names its piece too, so the usual one counts as chosen only if the address says so.
  const isUsual = name !== undefined && exercise.piece === piecesOf(exercise)[0];
  return isUsual && !isOn(fields, "keep_piece") ? { ...exercise, piece: "" } : exercise;
}

/**
 * @param {Exercise} exercise
 * @returns {Fields} All but its recipe.
 */
export function writeExercise(exercise) {
  const { name, piece, par } = exercise;
  return fieldsOf({
    exercise: name,
    piece,
    keep_piece: name !== undefined && piece === piecesOf(exercise)[0],
    distance: par,
  });
}

/**
 * @param {Exercise} exercise
 * @param {string} piece
 * @returns {Exercise}
 */
export function withPiece(exercise, piece) {
  return { ...exercise, piece, recipe: without(exercise.recipe, ["from", "movers"]) };
}

/** @returns {string} */
export function newSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/**
 * @param {Exercise} exercise
 * @returns {Fields} For `/drills`.
 */
function requestOf(exercise) {
  const kind = KINDS.get(exercise.name ?? "");
  const par = exercise.par ? { distance: exercise.par } : {};
  if (!kind) return fieldsOf(without(exercise.recipe, ["ordered"]), { piece: exercise.piece }, par);
  const piece = exercise.piece || piecesOf(exercise)[0];
  return fieldsOf(kind.fields, kind.pieces[piece] ?? Object.values(kind.pieces)[0], { piece }, par);
}

/**
 * @param {Exercise} exercise
 * @param {number} howMany
 * @param {string} seed
 * @returns {Promise<{query: object, distance: number}[]>} None if the service finds none.
 */
async function drillsOf(exercise, howMany, seed) {
  const answer = await orProblem(
    ask("drills", fieldsOf(requestOf(exercise), { how_many: howMany, seed })),
  );
  if (!(answer instanceof Problem)) return answer.drills;
  // A named exercise is sound, so only the chosen piece or par can be the cause.
  if (
    answer.code === "no_such_drill" ||
    (exercise.name && answer.field !== "seed") ||
    ["distance", "max_moves"].includes(answer.field)
  )
    return [];
  throw answer;
}

/**
 * @param {Exercise} exercise
 * @param {Fields} puzzle
 * @returns {string} What tells it from other puzzles of the exercise.
 */
function essenceOf(exercise, puzzle) {
  const names = [
    "from",
    "to",
    "targets",
    "blocked",
    ...(requestOf(exercise).has("random_enemies") ? ["fen"] : []),
  ];
  return names.map((name) => puzzle.getAll(name)).join(" ");
}

/**
 * @param {Exercise} exercise
 * @returns {boolean} Whether its recipe is a whole puzzle, which leaves nothing to choose.
 */
function isOnePuzzle({ name, recipe }) {
  return (
    !name &&
    recipe.has("goal") &&
    hasAny(recipe, ["from", "movers"]) &&
    !hasAny(recipe, RANDOM_FIELDS)
  );
}

/**
 * Finds puzzles of the exercise, or says what it takes instead.
 * @param {Exercise} exercise
 * @param {Wanted} wanted
 * @returns {Promise<Found>} No puzzles, and a problem with the par, if that is the cause.
 */
export async function findPuzzles(exercise, wanted) {
  const { howMany, seed, besides } = wanted;
  const { name, recipe, piece, par } = exercise;
  // A link may give a range, as JSON.
  const problem = par && !par.startsWith("{") ? problemWithNumber(par, 1, LONGEST_PAR) : undefined;
  if (problem) return { exercise, puzzles: [], problems: { distance: problem } };

  const drills = besides && isOnePuzzle(exercise) ? [] : await drillsOf(exercise, howMany, seed);
  const wantsOrder = !name && isOn(recipe, "ordered") && recipe.has("random_targets");
  // An order changes the par, and among pieces it can make a puzzle impossible.
  const ordered = wantsOrder && !par && !hasAny(recipe, ["fen", "random_enemies", "max_moves"]);
  const all = drills.map(({ query }) => fieldsOf(query, { ordered }));
  const puzzles = all.filter(
    (puzzle) => !besides || essenceOf(exercise, puzzle) !== essenceOf(exercise, besides),
  );
  if (puzzles.length) {
    const remark =
      wantsOrder && !ordered ? "In the new puzzles the stars may be collected in any order." : "";
    return { exercise, puzzles, problems: {}, remark };
  }
  if (name && piece && !piecesOf(exercise).includes(piece)) {
    const remark = `No puzzle was found for that piece, so this exercise takes a ${piecesOf(exercise)[0]}.`;
    return { ...(await findPuzzles({ ...exercise, piece: "" }, wanted)), remark };
  }
  if (!name && besides && (!par || isOnePuzzle(exercise))) {
    const similar = KIND_OF_GOAL.get(recipe.get("goal") ?? "") ?? "routes";
    const found = await findPuzzles({ ...exercise, name: similar }, wanted);
    const remark = `Your board has no other such puzzle, so the exercise is now “${KINDS.get(similar)?.title}”.`;
    return { ...found, remark: [remark, found.remark].filter(Boolean).join(" ") };
  }
  if (all.length) {
    return {
      exercise,
      puzzles: all,
      problems: {},
      remark: "No other puzzle of this kind was found.",
    };
  }
  return {
    exercise,
    puzzles,
    problems: par ? { distance: await adviceOnPar(exercise, seed) } : {},
  };
}

/**
 * @param {Exercise} exercise
 * @param {string} seed
 * @returns {Promise<string>} It offers only pars that have just been found, so each of them works.
 */
async function adviceOnPar(exercise, seed) {
  const others = await drillsOf({ ...exercise, par: "" }, 12, seed);
  const pars = [...new Set(others.map(({ distance }) => distance))];
  return `No puzzle with that par was found. ${pars.length ? `Try ${pars.join(", ")}.` : "Try another piece or exercise."}`;
}

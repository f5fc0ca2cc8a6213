// The model of Play: a puzzle, and the moves that the pupil has made.

import {
  EXERCISE_PARAMETERS,
  RECIPE_FIELDS,
  newSeed,
  readExercise,
  recipeLike,
  writeExercise,
} from "../exercises.js";
import { readBoard } from "../explore/address.js";
import { questionOf } from "../explore/board.js";
import {
  ENDS,
  QUESTION,
  fieldsOf,
  hasAny,
  only,
  pageAddress,
  queryOf,
  without,
} from "../fields.js";
import { orientationField, readOrientation } from "../report.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("../exercises.js").Exercise} Exercise */
/**
 * @typedef {object} Drill
 * @property {Exercise} exercise Where the next puzzle comes from.
 * @property {Fields} [puzzle] Absent until one is found.
 * @property {string} seed For finding it.
 * @property {Fields} [previous] The puzzle before, which the next must differ from.
 * @property {string[]} played
 * @property {string} typedMove One that could not be read, or has yet to be.
 * @property {import("../report.js").Side} orientation
 * @property {Gesture} gesture
 */
/**
 * @typedef {object} Gesture What lasts only until the next move, and is not in the address.
 * @property {string} [selected] The square of the piece that is picked up.
 * @property {boolean} [showsHint]
 * @property {{move: string, since: number}} [promotion] A move that waits for the choice of a piece.
 */

export const PARAMETERS = [
  ...QUESTION,
  ...EXERCISE_PARAMETERS,
  "view",
  "played",
  "typed_move",
  "orientation",
];

/**
 * @param {Fields} fields
 * @returns {Fields | undefined} Unless they only say what kind of puzzle is wanted.
 */
function readPuzzle(fields) {
  const question = only(fields, QUESTION);
  const hasStart = hasAny(fields, ["from", "movers"]);
  const hasEnd = hasAny(fields, ENDS);
  const hasTarget = hasAny(fields, ["to", "to_any", "targets"]);
  if (!hasTarget && hasAny(fields, RECIPE_FIELDS)) return undefined;
  if (hasStart && hasEnd) return question;
  if (!hasTarget && hasAny(fields, EXERCISE_PARAMETERS)) return undefined;
  // What a link leaves out is marked in its grid, or else taken from the example of Explore.
  const marks = fields.getAll("grid").join();
  const example = questionOf(readBoard(without(question, ["fen", "goal"])));
  return fieldsOf(
    question,
    hasStart || /[SK]/.test(marks) ? {} : only(example, ["from"]),
    hasEnd || /[ETG]/.test(marks) ? {} : only(example, ["to"]),
  );
}

/**
 * @param {Fields} fields
 * @returns {Drill}
 */
export function read(fields) {
  return {
    exercise: readExercise(fields),
    puzzle: readPuzzle(fields),
    seed: fields.get("seed") ?? newSeed(),
    played: fields.getAll("played"),
    typedMove: fields.get("typed_move") ?? "",
    orientation: readOrientation(fields),
    gesture: {},
  };
}

/**
 * @param {Drill} drill
 * @returns {string}
 */
export function write(drill) {
  const { exercise, puzzle, seed, played, typedMove } = drill;
  const fields = fieldsOf(
    { view: "drill" },
    writeExercise(exercise),
    puzzle ?? { seed },
    { played, typed_move: typedMove },
    orientationField(drill),
  );
  // A drill's own board holds its random walls and enemies, so the next could not be made from that.
  const needsRecipe =
    !exercise.name && String(exercise.recipe) !== String(recipeLike(puzzle ?? fieldsOf()));
  if (needsRecipe) fields.set("recipe", queryOf(exercise.recipe));
  return pageAddress(fields);
}

/**
 * @param {Exercise} exercise
 * @param {Fields | undefined} puzzle
 * @param {import("../report.js").Side} orientation
 * @returns {string} The address of that puzzle, unsolved.
 */
export function drillAddress(exercise, puzzle, orientation) {
  return write({
    exercise,
    puzzle,
    seed: newSeed(),
    played: [],
    typedMove: "",
    orientation,
    gesture: {},
  });
}

/**
 * @param {Drill} drill
 * @param {string[]} played
 * @returns {Drill}
 */
export function withMoves(drill, played) {
  return { ...drill, played, typedMove: "", gesture: {} };
}

/**
 * @param {Drill} drill
 * @param {Exercise} exercise
 * @returns {Drill} One that waits for a new puzzle.
 */
export function withNewPuzzle(drill, exercise) {
  return {
    ...withMoves(drill, []),
    exercise,
    puzzle: undefined,
    previous: drill.puzzle ?? drill.previous,
    seed: newSeed(),
  };
}

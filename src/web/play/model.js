// The model of Play: a puzzle, and the moves that the pupil has made.

import {
  DRILL_FIELDS,
  EXERCISE_PARAMETERS,
  exerciseNamed,
  newSeed,
  readExercise,
} from "../exercises.js";
import { readPlainFen, sideToMove, soleCandidate } from "../explore/position.js";
import {
  ENDS,
  QUESTION,
  fieldsOf,
  hasAny,
  isOn,
  only,
  pageAddress,
  queryOf,
  without,
} from "../fields.js";
import { fragmentOf, readFragment, withEssentialLast } from "../puzzle-links.js";
import { orientationField, readOrientation } from "../report.js";
import { CHESSBOARD, spell } from "../squares.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("../exercises.js").Exercise} Exercise */
/**
 * @typedef {object} Drill
 * @property {Exercise} exercise Where new puzzles come from.
 * @property {Fields} [puzzle] Absent until one is found.
 * @property {number} [number] Its place in a sheet that is being played.
 * @property {Fields[]} later The puzzles of that sheet after it.
 * @property {boolean} [isCut] Whether the link has lost some of those.
 * @property {string} seed For finding a puzzle.
 * @property {Fields} [previous] The puzzle before, which the next must differ from.
 * @property {string[]} played
 * @property {string} typedMove One that could not be read, or has yet to be.
 * @property {import("../report.js").Side} orientation
 * @property {Gesture} gesture
 */
/**
 * @typedef {object} Gesture What lasts only until the next move, and is not in the address.
 * @property {string} [selected] The square of the piece that is picked up, even if it may not move.
 * @property {boolean} [showsHint]
 * @property {boolean} [offersExercises]
 * @property {{move: string, since: number}} [promotion] A move that waits for the choice of a piece.
 */

export const PARAMETERS = [
  ...QUESTION,
  ...EXERCISE_PARAMETERS,
  "view",
  "number",
  "played",
  "typed_move",
  "orientation",
];

/**
 * @param {Fields} fields
 * @returns {boolean} Or else they only say what kind of puzzle is wanted.
 */
function hasPuzzle(fields) {
  const hasStart = hasAny(fields, ["from", "movers"]);
  if (hasAny(fields, ["to", "to_any", "targets"])) return true;
  if (hasAny(without(fields, ["exercise", "distance"]), DRILL_FIELDS)) return false;
  if (hasStart && fields.has("goal")) return true;
  const isCutOrWhole = hasStart || hasAny(fields, [...ENDS, "fen", "grid", "blocked"]);
  return isCutOrWhole && !hasAny(fields, EXERCISE_PARAMETERS);
}

/**
 * @param {Fields} puzzle
 * @returns {Fields} With a start, if it names none and just one piece of its position could be meant.
 */
function withObviousStart(puzzle) {
  const position = readPlainFen(puzzle.get("fen") ?? "");
  if (!position || hasAny(puzzle, ["from", "movers"])) return puzzle;
  const color = puzzle.get("color") ?? sideToMove(position);
  const place = soleCandidate(position, color, puzzle.get("piece") ?? undefined);
  return place === undefined ? puzzle : fieldsOf(puzzle, { from: spell(CHESSBOARD, place) });
}

/**
 * Beside a puzzle, the fields that the exercise shares with a question are in `recipe`.
 * @param {Fields} fields
 * @returns {Exercise}
 */
function exerciseBesidePuzzle(fields) {
  const own = ["exercise", "distance", ...(isOn(fields, "keep_piece") ? ["piece"] : [])];
  return fieldsOf(only(fields, own), readExercise(new URLSearchParams(fields.get("recipe") ?? "")));
}

/**
 * @param {Fields} fields
 * @param {string} fragment
 * @returns {Drill}
 */
export function read(fields, fragment) {
  const puzzle = hasPuzzle(fields) ? withObviousStart(only(fields, QUESTION)) : undefined;
  const exercise = fieldsOf(puzzle ? {} : readExercise(fields), exerciseBesidePuzzle(fields));
  const number = Number(fields.get("number")) || undefined;
  const { puzzles, isCut } = readFragment(number ? fragment : "");
  return {
    exercise: puzzle || exercise.size ? exercise : exerciseNamed("routes"),
    puzzle,
    number,
    later: puzzles,
    isCut,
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
  const { exercise, puzzle, number, later, seed, played, typedMove } = drill;
  const recipe = queryOf(without(exercise, ["exercise", "distance"]));
  const what = puzzle
    ? fieldsOf(withEssentialLast(puzzle), only(exercise, ["exercise", "distance"]), { number })
    : fieldsOf(exercise, { seed });
  if (puzzle && recipe) what.set("recipe", recipe);
  const fields = fieldsOf(
    { view: "drill" },
    what,
    { played, typed_move: typedMove },
    orientationField(drill),
  );
  return pageAddress(fields) + (drill.isCut ? location.hash : fragmentOf(later));
}

/**
 * @param {Exercise} exercise
 * @param {Fields[]} puzzles
 * @param {import("../report.js").Side} orientation
 * @returns {string} The address at which they are played in order.
 */
export function drillAddress(exercise, [puzzle, ...later], orientation) {
  const number = later.length ? 1 : undefined;
  const fresh = read(fieldsOf(), "");
  return write(puzzle ? { ...fresh, exercise, puzzle, number, later, orientation } : fresh);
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
    number: undefined,
    later: [],
    isCut: false,
    previous: drill.puzzle ?? drill.previous,
    seed: newSeed(),
  };
}

/**
 * @param {Drill} drill
 * @returns {Drill} The next of its sheet, or a new one of its exercise. Without either, the user is asked.
 */
export function next(drill) {
  const [puzzle, ...later] = drill.isCut ? [] : drill.later;
  if (puzzle) return { ...withMoves(drill, []), puzzle, later, number: (drill.number ?? 0) + 1 };
  if (drill.exercise.size) return withNewPuzzle(drill, drill.exercise);
  return { ...drill, gesture: { offersExercises: true } };
}

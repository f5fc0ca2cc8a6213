// The model of Worksheets: an exercise, and the puzzles that were found for it.

import { EXERCISE_PARAMETERS, newSeed, readExercise, writeExercise } from "../exercises.js";
import { QUESTION, fieldsOf, isOn, pageAddress, queryOf } from "../fields.js";
import { orientationField, readOrientation } from "../report.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("../exercises.js").Exercise} Exercise */
/**
 * @typedef {object} Sheet
 * @property {Exercise} exercise
 * @property {string} howMany As typed.
 * @property {Fields} [own] The user's own puzzle, which comes first.
 * @property {Fields[]} found The others. Empty until they are found.
 * @property {boolean} [wantsMore] Whether the number has changed since they were found.
 * @property {boolean} [hasLostOwn] Whether the user is yet to be told that `own` has gone.
 * @property {string} seed For finding them.
 * @property {boolean} showsAttacks
 * @property {import("../report.js").Side} orientation
 */

export const PARAMETERS = [
  ...QUESTION,
  ...EXERCISE_PARAMETERS,
  "view",
  "how_many",
  "more",
  "first",
  "attacks",
  "orientation",
];
export const PER_PAGE = 6;

/**
 * @param {Fields} fields
 * @param {string} fragment
 * @returns {Sheet}
 */
export function read(fields, fragment) {
  const own = fields.get("first");
  return {
    exercise: readExercise(fields),
    howMany: fields.get("how_many") || String(PER_PAGE),
    own: own === null ? undefined : new URLSearchParams(own),
    found: fragment
      .split(";")
      .filter((text) => text.includes("="))
      .map((text) => new URLSearchParams(text)),
    wantsMore: isOn(fields, "more"),
    seed: fields.get("seed") ?? newSeed(),
    showsAttacks: isOn(fields, "attacks"),
    orientation: readOrientation(fields),
  };
}

/**
 * A seed gives other puzzles in another release, so the address holds the puzzles themselves. They are
 * in its fragment, which no gateway sees and so none finds too long.
 * @param {Sheet} sheet
 * @returns {string}
 */
export function write(sheet) {
  const { exercise, howMany, own, found, seed, showsAttacks } = sheet;
  const fields = fieldsOf(
    { view: "worksheet" },
    exercise.name ? {} : exercise.recipe,
    writeExercise(exercise),
    {
      how_many: howMany === String(PER_PAGE) ? undefined : howMany,
      seed,
      more: sheet.wantsMore,
      first: own && queryOf(own),
      attacks: showsAttacks,
      ...orientationField(sheet),
    },
  );
  return pageAddress(fields) + (found.length ? `#${found.map(queryOf).join(";")}` : "");
}

/**
 * @param {Exercise} exercise
 * @param {Fields | undefined} own
 * @param {import("../report.js").Side} orientation
 * @returns {string} The address of a new sheet.
 */
export function sheetAddress(exercise, own, orientation) {
  return write({
    exercise,
    howMany: String(PER_PAGE),
    own,
    found: [],
    seed: newSeed(),
    showsAttacks: false,
    orientation,
  });
}

/**
 * @param {Sheet} sheet
 * @returns {Fields[]}
 */
export function puzzlesOf({ own, found }) {
  return own ? [own, ...found] : found;
}

/**
 * @param {Sheet} sheet
 * @param {Exercise} exercise
 * @returns {Sheet} One that waits for new puzzles.
 */
export function withNewPuzzles(sheet, exercise) {
  return {
    ...sheet,
    exercise,
    own: undefined,
    hasLostOwn: sheet.own !== undefined,
    found: [],
    seed: newSeed(),
  };
}

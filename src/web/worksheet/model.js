// The model of Worksheets: the user's own puzzles, and those that were found for an exercise.

import { EXERCISE_PARAMETERS, exerciseNamed, newSeed, readExercise } from "../exercises.js";
import { QUESTION, fieldsOf, isOn, pageAddress } from "../fields.js";
import { fragmentOf, readFragment } from "../puzzle-links.js";
import { orientationField, readOrientation } from "../report.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("../exercises.js").Exercise} Exercise */
/**
 * @typedef {object} Sheet
 * @property {Fields[]} own The user's own puzzles, which come first.
 * @property {Exercise} exercise Empty if the sheet has only those.
 * @property {string} howMany Of the exercise, as typed.
 * @property {Fields[]} found Its puzzles. Empty until they are found.
 * @property {string} seed For finding them.
 * @property {string} [cutLink] The address that it was read from, if that lacks some of its puzzles.
 * @property {boolean} showsAttacks
 * @property {import("../report.js").Side} orientation
 */

/** Stored links may have `first`, an own puzzle, and `more`, which changes nothing that they show. */
export const PARAMETERS = [
  ...QUESTION,
  ...EXERCISE_PARAMETERS,
  "view",
  "how_many",
  "own",
  "first",
  "more",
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
  const { puzzles, isCut } = readFragment(fragment);
  const ownCount = Number(fields.get("own")) || 0;
  const first = fields.getAll("first").map((text) => new URLSearchParams(text));
  const own = [...first, ...puzzles.slice(0, ownCount)];
  const exercise = readExercise(fields);
  const howMany = fields.get("how_many") || String(PER_PAGE);
  return {
    own,
    exercise: exercise.size || own.length ? exercise : exerciseNamed("routes"),
    howMany: first.length ? String(Number(howMany) - first.length) : howMany,
    found: puzzles.slice(ownCount),
    seed: fields.get("seed") ?? newSeed(),
    cutLink: isCut || ownCount > puzzles.length ? `${pageAddress(fields)}#${fragment}` : undefined,
    showsAttacks: isOn(fields, "attacks"),
    orientation: readOrientation(fields),
  };
}

/**
 * A seed gives other puzzles in another release, so the address holds the puzzles themselves.
 * @param {Sheet} sheet
 * @returns {string}
 */
export function write(sheet) {
  const { own, exercise, howMany, seed, cutLink, showsAttacks } = sheet;
  const fields = fieldsOf({ view: "worksheet", own: own.length || undefined }, exercise, {
    how_many: howMany === String(PER_PAGE) ? undefined : howMany,
    seed: exercise.size ? seed : undefined,
    attacks: showsAttacks,
    ...orientationField(sheet),
  });
  return cutLink ?? pageAddress(fields) + fragmentOf(puzzlesOf(sheet));
}

/**
 * @param {string | undefined} address
 * @returns {Sheet} The whole sheet at that address, or else one without puzzles.
 */
function sheetAt(address) {
  const { searchParams, hash } = new URL(address ?? "./", location.href);
  const last = read(searchParams, hash.slice(1));
  return address && !last.cutLink ? last : { ...read(fieldsOf(), ""), exercise: fieldsOf() };
}

/**
 * @param {string | undefined} address The last of Worksheets, if it has one.
 * @param {Exercise} exercise
 * @param {import("../report.js").Side} orientation
 * @returns {string} That of a new sheet, on which the user's own puzzles stay.
 */
export function sheetAddress(address, exercise, orientation) {
  return write({ ...read(exercise, ""), own: sheetAt(address).own, orientation });
}

/**
 * Puts a puzzle on the sheet that Worksheets last showed, or on a new one.
 * @template Model, Answer
 * @param {import("../visit.js").Visit<Model, Answer>} visit
 * @param {Fields} puzzle
 * @returns {void}
 */
export function addToSheet(visit, puzzle) {
  visit.amend("worksheet", (address) => {
    const sheet = sheetAt(address);
    const known = sheet.own.map(String).indexOf(String(puzzle));
    visit.remark =
      known < 0
        ? `This puzzle is now No. ${sheet.own.length + 1} under “Worksheets”.`
        : `This puzzle is already No. ${known + 1} under “Worksheets”.`;
    return write(known < 0 ? { ...sheet, own: [...sheet.own, puzzle] } : sheet);
  });
}

/**
 * @param {Sheet} sheet
 * @returns {Fields[]}
 */
export function puzzlesOf({ own, found }) {
  return [...own, ...found];
}

/**
 * @param {Sheet} sheet
 * @param {Exercise} exercise
 * @returns {Sheet} One that waits for new puzzles. The user's own stay.
 */
export function withNewPuzzles(sheet, exercise) {
  const howMany = sheet.howMany === "0" ? String(PER_PAGE) : sheet.howMany;
  const own = sheet.cutLink ? [] : sheet.own;
  return { ...sheet, own, exercise, howMany, found: [], seed: newSeed(), cutLink: undefined };
}

/**
 * @param {Sheet} sheet
 * @param {string} text
 * @returns {Sheet} Its puzzles are found afresh, since a part of a longer sheet would have only the easiest.
 */
export function withNumber(sheet, text) {
  const howMany = text || String(PER_PAGE);
  return howMany === sheet.howMany ? sheet : { ...sheet, howMany, found: [] };
}

/**
 * @param {Sheet} sheet
 * @param {Fields} puzzle One of the user's own.
 * @returns {Sheet}
 */
export function withoutOwn(sheet, puzzle) {
  const own = sheet.own.filter((other) => String(other) !== String(puzzle));
  const isEmpty = !own.length && (!sheet.exercise.size || sheet.howMany === "0");
  return isEmpty ? read(fieldsOf(), "") : { ...sheet, own };
}

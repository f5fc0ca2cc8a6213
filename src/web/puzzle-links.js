// Puzzles in links, written so that a link that is cut short can be told from a whole one.

import { fieldsOf, only, queryOf } from "./fields.js";
import { Problem, Refusal } from "./refusal.js";

/** @typedef {import("./fields.js").Fields} Fields */

const FIRST_WORD = "list";
const LAST_WORD = "end";
const INCOMPLETE = "This link is incomplete, or has been changed. Ask for the whole link again.";

/**
 * @param {Fields} puzzle
 * @returns {Fields} With a field last that it cannot do without. A position may imply its start, so it comes
 * just before that.
 */
export function withEssentialLast(puzzle) {
  const last = puzzle.has("goal") ? ["goal"] : ["from", "movers"];
  return fieldsOf(puzzle, only(puzzle, ["fen"]), only(puzzle, last));
}

/**
 * A list goes into the fragment, which no gateway sees and so none finds too long.
 * @param {Fields[]} puzzles
 * @returns {string}
 */
export function fragmentOf(puzzles) {
  return puzzles.length ? `#${[FIRST_WORD, ...puzzles.map(queryOf), LAST_WORD].join(";")}` : "";
}

/**
 * @param {string} fragment One that starts with a puzzle has no last word either.
 * @returns {{puzzles: Fields[], isCut: boolean}}
 */
export function readFragment(fragment) {
  const texts = fragment.split(";");
  const hasWords = fragment !== "" && !texts[0].includes("=");
  return {
    puzzles: texts.filter((text) => text.includes("=")).map((text) => new URLSearchParams(text)),
    isCut: hasWords && texts.at(-1) !== LAST_WORD,
  };
}

/** @returns {Refusal} */
export function incompleteLink() {
  return new Refusal(INCOMPLETE);
}

/**
 * @param {unknown} error From asking about a puzzle of a link.
 * @returns {never} A puzzle that the page wrote can be read, so one that cannot was damaged or written by hand.
 */
export function blameLink(error) {
  const isUnreadable = error instanceof Problem && error.code !== "limit_exceeded";
  throw isUnreadable ? new Refusal(`${INCOMPLETE} ${error.message}`) : error;
}

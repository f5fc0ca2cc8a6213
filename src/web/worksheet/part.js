// Worksheets: pages of puzzles, and pages of their answers.

import { askInSan, draw } from "../api.js";
import { findPuzzles } from "../exercises.js";
import { fieldsOf } from "../fields.js";
import { drillAddress } from "../play/model.js";
import { blameLink, incompleteLink } from "../puzzle-links.js";
import { Refusal, problemWithNumber } from "../refusal.js";
import { orientationField } from "../report.js";
import { PARAMETERS, puzzlesOf, read, write } from "./model.js";
import { view } from "./view.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {{route: import("../api.js").Route, unsolved: SVGSVGElement, solved: SVGSVGElement}} Figure */
/** @typedef {{key: string, sheet: Sheet, figures: Figure[]}} Answer The key is equal for the same sheet. */

const MOST_PUZZLES = 100;
/** No position has more moves. */
const MOST_MOVES = 256;

/** @type {import("../visit.js").Part<Sheet, Answer>} */
export const worksheet = {
  parameters: PARAMETERS,
  read,
  write,
  complete,
  ask: answerOf,
  view,
  firstLinkTo: (part, sheet) =>
    part === "drill" ? drillAddress(sheet.exercise, puzzlesOf(sheet), sheet.orientation) : "./",
};

/**
 * @param {Sheet} sheet
 * @returns {string | undefined}
 */
function problemWithHowMany({ exercise, howMany, own }) {
  return exercise.size ? problemWithNumber(howMany, own.length ? 0 : 1, MOST_PUZZLES) : undefined;
}

/**
 * @param {Sheet} sheet
 * @returns {boolean} Whether it has yet to get the puzzles of its exercise.
 */
function lacksPuzzles({ exercise, howMany, found }) {
  return exercise.size > 0 && Number(howMany) > 0 && !found.length;
}

/**
 * @param {Sheet} sheet
 * @returns {Promise<import("../visit.js").Completed<Sheet>>}
 */
async function complete(sheet) {
  if (sheet.cutLink) throw incompleteLink();
  const problem = problemWithHowMany(sheet);
  if (problem || !lacksPuzzles(sheet)) return { model: sheet, problems: { how_many: problem } };
  const { puzzles, problems } = await findPuzzles(
    sheet.exercise,
    Number(sheet.howMany),
    sheet.seed,
  );
  return { model: { ...sheet, found: puzzles }, problems };
}

/**
 * @param {Sheet} sheet
 * @param {Answer} [last]
 * @returns {Promise<Answer>}
 */
async function answerOf(sheet, last) {
  if (lacksPuzzles(sheet) || problemWithHowMany(sheet)) {
    throw new Refusal(
      "No sheet fits these choices. Change the par, the piece, the exercise or the number of puzzles.",
    );
  }
  const key = write(sheet);
  if (key === last?.key) return last;
  const figures = [];
  // One at a time, so that a long sheet does not fill the service's queue.
  for (const puzzle of puzzlesOf(sheet))
    figures.push(await figureOf(sheet, puzzle).catch(blameLink));
  return { key, sheet, figures };
}

/**
 * @param {Sheet} sheet
 * @param {import("../fields.js").Fields} puzzle
 * @returns {Promise<Figure>}
 */
async function figureOf(sheet, puzzle) {
  // Of several shortest routes, the same request always gets the same one, in words and in a picture.
  const request = fieldsOf(puzzle, { path: true, count: true });
  const style = fieldsOf({ attacks: String(sheet.showsAttacks) }, orientationField(sheet));
  style.set("caption", "");
  const [route, unsolved, solved] = await Promise.all([
    askInSan("min-steps", fieldsOf(request, { describe: true })),
    draw("min-steps", fieldsOf(puzzle, style, { solution: "false" })),
    draw("min-steps", fieldsOf(request, style)),
  ]);
  if (route.distance === 1 && route.path_count !== "1")
    route.paths = (await askInSan("min-steps", fieldsOf(puzzle, { max_paths: MOST_MOVES }))).paths;
  return { route, unsolved, solved };
}

// Worksheets: pages of puzzles, and pages of their answers.

import { askInSan, draw } from "../api.js";
import { findPuzzles } from "../exercises.js";
import { fieldsOf } from "../fields.js";
import { drillAddress } from "../play/model.js";
import { Refusal, problemWithNumber } from "../refusal.js";
import { orientationField } from "../report.js";
import { PARAMETERS, puzzlesOf, read, write } from "./model.js";
import { view } from "./view.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {{route: import("../api.js").Route, unsolved: SVGSVGElement, solved: SVGSVGElement}} Figure */
/** @typedef {{key: string, sheet: Sheet, figures: Figure[]}} Answer The key is equal for the same sheet. */

const MOST_PUZZLES = 100;

/** @type {import("../visit.js").Part<Sheet, Answer>} */
export const worksheet = {
  parameters: PARAMETERS,
  read,
  write,
  complete,
  ask: answerOf,
  view,
  firstLinkTo: (part, sheet) =>
    part === "drill"
      ? drillAddress(sheet.exercise, puzzlesOf(sheet).at(0), sheet.orientation)
      : "./",
};

/**
 * @param {Sheet} sheet
 * @returns {Promise<import("../visit.js").Completed<Sheet>>}
 */
async function complete(sheet) {
  const { own, seed } = sheet;
  const problem = problemWithNumber(sheet.howMany, 1, MOST_PUZZLES);
  if (problem) return { model: sheet, problems: { how_many: problem } };
  const howMany = Number(sheet.howMany);
  const others = own ? howMany - 1 : howMany;
  const kept = sheet.found.slice(0, others);
  const model = { ...sheet, found: kept, wantsMore: false, hasLostOwn: false };
  const isComplete = kept.length === others || (kept.length > 0 && !sheet.wantsMore);
  if (isComplete) return { model, problems: {} };

  const { exercise, puzzles, problems, remark } = await findPuzzles(sheet.exercise, {
    howMany,
    seed,
    besides: own,
  });
  const added = puzzles.filter((puzzle) => !kept.map(String).includes(String(puzzle)));
  const lost = sheet.hasLostOwn
    ? "Your own puzzle is not on this sheet; your browser's Back button restores it."
    : "";
  const found = [...kept, ...added].slice(0, others);
  return {
    model: { ...model, exercise, found },
    problems,
    remark: [remark, lost].filter(Boolean).join(" "),
  };
}

/**
 * @param {Sheet} sheet
 * @param {Answer} [last]
 * @returns {Promise<Answer>}
 */
async function answerOf(sheet, last) {
  const puzzles = puzzlesOf(sheet);
  if (!puzzles.length || problemWithNumber(sheet.howMany, 1, MOST_PUZZLES)) {
    throw new Refusal(
      "No sheet fits these choices. Change the par, the piece, the exercise or the number of puzzles.",
    );
  }
  const key = write(sheet);
  if (key === last?.key) return last;
  const figures = [];
  // One at a time, so that a long sheet does not fill the service's queue.
  for (const puzzle of puzzles) figures.push(await figureOf(sheet, puzzle));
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
  return { route, unsolved, solved };
}

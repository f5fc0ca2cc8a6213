// Play: the pupil moves, and the service grades and explains.

import { ask, askInSan, draw, orProblem } from "../api.js";
import { diagramOf } from "../diagram.js";
import { findPuzzles } from "../exercises.js";
import { fieldsOf, pageAddress } from "../fields.js";
import { blameLink, incompleteLink } from "../puzzle-links.js";
import { Problem, Refusal } from "../refusal.js";
import { orientationField } from "../report.js";
import { sheetAddress } from "../worksheet/model.js";
import { PARAMETERS, read, withMoves, write } from "./model.js";
import { legalMoves, missOf, textOf } from "./moves.js";
import { view } from "./view.js";

/** @typedef {import("./model.js").Drill} Drill */
/** @typedef {import("./moves.js").Answer} Answer */

/** @type {import("../visit.js").Part<Drill, Answer>} */
export const play = {
  parameters: PARAMETERS,
  read,
  write,
  complete,
  ask: answerOf,
  view,
  firstLinkTo: (part, { exercise, puzzle, orientation }) =>
    part === "worksheet"
      ? sheetAddress(undefined, exercise, orientation)
      : pageAddress(puzzle ?? fieldsOf()),
};

/**
 * @param {Drill} drill
 * @returns {Promise<import("../visit.js").Completed<Drill>>}
 */
async function complete(drill) {
  const { puzzle, seed, previous, typedMove } = drill;
  if (drill.isCut) throw incompleteLink();
  if (!puzzle) {
    // Of two, one differs from the puzzle before.
    const { puzzles, problems } = await findPuzzles(drill.exercise, 2, seed);
    const others = puzzles.filter((found) => !previous || !isSame(found, previous));
    const choice = others.length ? others : puzzles;
    const model = { ...withMoves(drill, []), puzzle: choice.at(Number(seed) % choice.length) };
    const isRepeat = puzzles.length > 0 && !others.length;
    return { model, problems, remark: isRepeat ? "No other puzzle of this kind was found." : "" };
  }
  if (!typedMove) return { model: drill, problems: {} };
  const played = [...drill.played, typedMove];
  const review = await orProblem(ask("review", fieldsOf(puzzle, { played })));
  if (review instanceof Problem) return { model: drill, problems: { move: review.message } };
  return { model: withMoves(drill, played), problems: {} };
}

/**
 * @param {import("../fields.js").Fields} one
 * @param {import("../fields.js").Fields} other
 * @returns {boolean} Whatever the order of their fields.
 */
function isSame(one, other) {
  return String([...one].sort()) === String([...other].sort());
}

/**
 * @param {Drill} drill
 * @param {Answer} [last]
 * @returns {Promise<Answer>}
 */
async function answerOf(drill, last) {
  const { puzzle, played, orientation } = drill;
  if (!puzzle)
    throw new Refusal("No puzzle fits these choices. Change the par, the piece or the exercise.");
  const key = `${fieldsOf(puzzle, { played })} ${orientation}`;
  if (key === last?.key) return last;
  /** @type {(moves: string[]) => Promise<[SVGSVGElement, import("./moves.js").Review]>} */
  const reviewOf = (moves) =>
    Promise.all([
      draw("review", fieldsOf(puzzle, { played: moves }, orientationField(drill))),
      askInSan("review", fieldsOf(puzzle, { played: moves, describe: true })),
    ]).catch((error) => blame(error, puzzle));
  let [picture, review] = await reviewOf(played);
  const miss = missOf(review);
  // No move can follow a miss, so its piece goes back for another try.
  if (miss) [picture, review] = await reviewOf(legalMoves(review).slice(0, -1).map(textOf));
  const { board, from, origin, axes } = review.puzzle.query;
  const diagram = diagramOf(
    picture,
    { ...board, usesPairs: Array.isArray(from), origin, axes },
    orientation,
  );
  return { key, puzzle: String(puzzle), review, miss, diagram };
}

/**
 * @param {unknown} error
 * @param {import("../fields.js").Fields} puzzle
 * @returns {never}
 */
function blame(error, puzzle) {
  const lacksStart = error instanceof Problem && error.field === "from" && !puzzle.has("from");
  if (lacksStart) throw new Refusal("This link is incomplete: it does not say which piece moves.");
  return blameLink(error);
}

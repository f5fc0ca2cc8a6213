// Play: the pupil moves, and the service grades and explains.

import { ask, askInSan, draw, orProblem } from "../api.js";
import { diagramOf } from "../diagram.js";
import { findPuzzles } from "../exercises.js";
import { fieldsOf, pageAddress } from "../fields.js";
import { Problem, Refusal } from "../refusal.js";
import { orientationField } from "../report.js";
import { sheetAddress } from "../worksheet/model.js";
import { PARAMETERS, read, withMoves, write } from "./model.js";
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
      ? sheetAddress(exercise, undefined, orientation)
      : pageAddress(puzzle ?? fieldsOf()),
};

/**
 * @param {Drill} drill
 * @returns {Promise<import("../visit.js").Completed<Drill>>}
 */
async function complete(drill) {
  const { puzzle, seed, previous, typedMove } = drill;
  if (!puzzle) {
    // Of two, one differs from the puzzle before.
    const { exercise, puzzles, problems, remark } = await findPuzzles(drill.exercise, {
      howMany: 2,
      seed,
      besides: previous,
    });
    return {
      model: {
        ...withMoves(drill, []),
        exercise,
        puzzle: puzzles.at(Number(seed) % puzzles.length),
      },
      problems,
      remark,
    };
  }
  if (!typedMove) return { model: drill, problems: {} };
  const played = [...drill.played, typedMove];
  const review = await orProblem(ask("review", fieldsOf(puzzle, { played })));
  if (review instanceof Problem) return { model: drill, problems: { move: review.message } };
  return { model: withMoves(drill, played), problems: {} };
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
  const attempt = fieldsOf(puzzle, { played });
  const key = `${attempt} ${orientation}`;
  if (key === last?.key) return last;
  /** @type {[SVGSVGElement, import("./moves.js").Review]} */
  const [picture, review] = await Promise.all([
    draw("review", fieldsOf(attempt, orientationField(drill))),
    askInSan("review", fieldsOf(attempt, { describe: true })),
  ]);
  const { board, from, origin, axes } = review.puzzle.query;
  const diagram = diagramOf(
    picture,
    { ...board, usesPairs: Array.isArray(from), origin, axes },
    orientation,
  );
  return { key, puzzle: String(puzzle), review, diagram };
}

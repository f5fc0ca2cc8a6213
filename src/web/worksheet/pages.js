// The pages of a worksheet. Each can be handed out alone.

import { legendOf } from "../diagram.js";
import { KINDS } from "../exercises.js";
import { task } from "../report.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { counted } from "../words.js";
import { PER_PAGE } from "./model.js";

/** @typedef {import("../visit.js").Template} Template */
/** @typedef {{aim?: string, rules: string[]}} Words */
/** @typedef {{picture: SVGSVGElement, heading: string, text: Template | string}} Item */

/**
 * @param {import("./part.js").Answer} answer
 * @returns {Template[]}
 */
export function pages({ sheet, figures }) {
  // The user's own puzzle may be of another kind than the rest.
  const kind = sheet.own ? undefined : KINDS.get(sheet.exercise.name ?? "");
  const title = kind?.title ?? "Puzzles";
  const puzzlePages = [];
  const answerPages = [];
  for (let first = 0; first < figures.length; first += PER_PAGE) {
    const some = figures.slice(first, first + PER_PAGE);
    const shared = sharedWords(some.map(({ route }) => route.puzzle));
    const puzzles = [];
    const answers = [];
    for (const [index, { route, unsolved, solved }] of some.entries()) {
      const par = route.distance < 0 ? "" : `, in ${counted(route.distance, "move")}`;
      const heading = `No. ${first + index + 1}${par}.`;
      const own = {
        aim: shared.aim ? undefined : route.puzzle.aim,
        rules: route.puzzle.rules.filter((rule) => !shared.rules.includes(rule)),
      };
      puzzles.push({ picture: unsolved, heading, text: task(own) });
      answers.push({ picture: solved, heading, text: solutionOf(route) });
    }
    puzzlePages.push(page(title, shared, puzzles, true));
    answerPages.push(page(`${title}: answers`, shared, answers, false));
  }
  return [...puzzlePages, ...answerPages];
}

/**
 * @param {import("../api.js").Puzzle[]} puzzles
 * @returns {Words} What they all say heads the page, and the rest of each stands under its picture.
 */
function sharedWords([first, ...others]) {
  return {
    aim: others.every(({ aim }) => aim === first.aim) ? first.aim : undefined,
    rules: first.rules.filter((rule) => others.every(({ rules }) => rules.includes(rule))),
  };
}

/**
 * @param {import("../api.js").Route} route
 * @returns {string}
 */
function solutionOf({ distance, moves, path = [], path_count }) {
  if (distance < 0) return "There is no solution.";
  const steps = moves ?? path.slice(1).map((square) => `[${square}]`);
  return steps.join(" ") + (path_count === "1" ? "" : ` (one of ${path_count} ways)`);
}

/**
 * @param {string} title
 * @param {Words} words
 * @param {Item[]} items
 * @param {boolean} isForPupil
 * @returns {Template}
 */
function page(title, words, items, isForPupil) {
  return html`<section class="sheet">
    <div class="heading">
      <h2>${title}</h2>
      ${isForPupil ? html`<p class="name">Name:</p>` : nothing}
    </div>
    <p>${task(words)}</p>
    <p class="note">${legendOf(items.map(({ picture }) => picture))}</p>
    <div class="figures">
      ${items.map(
        ({ picture, heading, text }) =>
          html`<figure>
            ${picture}
            <figcaption><b>${heading}</b> ${text}</figcaption>
          </figure>`,
      )}
    </div>
  </section>`;
}

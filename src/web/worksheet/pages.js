// The pages of a worksheet. Each can be handed out alone.

import { legendOf } from "../diagram.js";
import { KINDS, nameOf } from "../exercises.js";
import { task } from "../report.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { counted, listed } from "../words.js";
import { PER_PAGE } from "./model.js";

/** @typedef {import("../visit.js").Template} Template */
/** @typedef {{aim?: string, rules: string[]}} Words */
/** @typedef {{picture: SVGSVGElement, heading: string, text: Template | string, remove?: () => void}} Item */

/**
 * @param {import("./part.js").Answer} answer
 * @param {(puzzle: import("../fields.js").Fields) => void} removeOwn
 * @returns {Template[]}
 */
export function pages({ sheet, figures }, removeOwn) {
  // The user's own puzzles may be of another kind than the rest.
  const kind = sheet.own.length ? undefined : KINDS.get(nameOf(sheet.exercise));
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
      const added = sheet.own.at(first + index);
      const remove = added && (() => removeOwn(added));
      puzzles.push({ picture: unsolved, heading, text: task(own), remove });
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
function solutionOf(route) {
  const { distance, path_count, paths } = route;
  if (distance < 0) return "There is no solution.";
  if (paths) return listed(paths.map(movesOf), "or");
  return movesOf(route) + (path_count === "1" ? "" : ` (one of ${path_count} ways)`);
}

/**
 * @param {{path?: import("../api.js").Square[], moves?: string[]}} route
 * @returns {string}
 */
function movesOf({ moves, path = [] }) {
  return (moves ?? path.slice(1).map((square) => `[${square}]`)).join(" ");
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
        ({ picture, heading, text, remove }) =>
          html`<figure>
            ${picture}
            <figcaption><b>${heading}</b> ${text}</figcaption>
            ${remove ? html`<button class="remove" @click=${remove}>Remove</button>` : nothing}
          </figure>`,
      )}
    </div>
  </section>`;
}

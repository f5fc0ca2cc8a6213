// Worksheets on screen.

import { box, button, row, tick } from "../controls.js";
import { exerciseControls } from "../exercise-controls.js";
import { drillAddress } from "../play/model.js";
import { copyButton, report, turnButton } from "../report.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { counted } from "../words.js";
import { PER_PAGE, puzzlesOf, withNewPuzzles, write } from "./model.js";
import { pages } from "./pages.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {import("./part.js").Answer} Answer */
/** @typedef {import("../visit.js").Visit<Sheet, Answer>} Visit */

/**
 * @param {Visit} visit
 * @returns {import("../visit.js").Template}
 */
export function view(visit) {
  const { model, answer } = visit;
  const isReady = answer !== undefined && !visit.isBusy;
  const howMany = box(visit, {
    id: "how_many",
    label: "Puzzles",
    value: model.howMany,
    isNumber: true,
    change: (sheet, text) => ({
      ...sheet,
      howMany: text || String(PER_PAGE),
      wantsMore: true,
    }),
  });
  /** @type {(sheet: Sheet) => string} */
  const firstAsDrill = (sheet) =>
    drillAddress(sheet.exercise, puzzlesOf(sheet).at(0), sheet.orientation);
  return html`
    <section id="stage" aria-label="Answer">
      ${report(visit, summary, "?view=worksheet&exercise=routes")}
      ${row(visit, [
        button("print", "Print", () => printWhenReady(visit), { isMain: true, isOff: !isReady }),
        button("new-sheet", "New sheet", () =>
          visit.act((sheet) => withNewPuzzles(sheet, sheet.exercise)),
        ),
        button("play-these", "Play these", () => visit.leave(firstAsDrill)),
      ])}
    </section>
    <section id="controls" aria-label="Question">
      ${exerciseControls(visit, withNewPuzzles, answer?.figures.at(-1)?.route.puzzle, [howMany])}
      ${row(visit, [
        tick(visit, {
          id: "attacks",
          label: "Hatch attacked squares",
          isOn: model.showsAttacks,
          change: (sheet, showsAttacks) => ({ ...sheet, showsAttacks }),
        }),
      ])}
      ${row(visit, [turnButton(visit), copyButton(visit, write)])}
    </section>
    <section id="details" aria-label="Details">
      <div id="sheets" class=${isReady && !visit.unfinished.size ? "ready" : ""}>
        ${answer ? pages(answer) : nothing}
      </div>
    </section>
  `;
}

/**
 * @param {Answer} answer
 * @returns {import("../report.js").Message}
 */
function summary({ sheet, figures }) {
  const found = counted(figures.length, "puzzle");
  if (figures.length < Number(sheet.howMany))
    return {
      text: `You asked for ${sheet.howMany}, but only ${found} of this kind could be found.`,
    };
  return { text: `${found}, with the answers on pages of their own.` };
}

/**
 * Waits for the edits before it, and prints only if they have led to a sheet.
 * @param {Visit} visit
 * @returns {Promise<void>}
 */
async function printWhenReady(visit) {
  const asked = await new Promise((resolve) => visit.act((_, answer) => resolve(answer)));
  // The page is drawn as ready before the next task.
  await new Promise((resolve) => setTimeout(resolve));
  if (asked && asked === visit.answer && !visit.isBusy) print();
}

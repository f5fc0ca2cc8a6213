// Worksheets on screen.

import { box, button, row, tick } from "../controls.js";
import { exerciseControls } from "../exercise-controls.js";
import { drillAddress } from "../play/model.js";
import { copyButton, report, turnButton } from "../report.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { counted } from "../words.js";
import { puzzlesOf, withNewPuzzles, withNumber, withoutOwn, write } from "./model.js";
import { pages } from "./pages.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {import("./part.js").Answer} Answer */
/** @typedef {import("../visit.js").Visit<Sheet, Answer>} Visit */

/** Further clicks on Print do nothing while one waits for its sheet. */
let isPrintPending = false;
/** The key of the short sheet for which Print has had its first click. */
let shortSheetSeen = "";

/**
 * @param {Visit} visit
 * @returns {import("../visit.js").Template}
 */
export function view(visit) {
  const { model, answer } = visit;
  const isReady = answer !== undefined && !visit.isBusy;
  const hasExercise = model.exercise.size > 0;
  const howMany = box(visit, {
    id: "how_many",
    label: model.own.length ? "Further puzzles" : "Puzzles",
    value: model.howMany,
    isNumber: true,
    change: withNumber,
  });
  /** @type {(sheet: Sheet, answer?: Answer) => string | undefined} */
  const asDrills = (sheet, answer) =>
    answer && drillAddress(sheet.exercise, puzzlesOf(sheet), sheet.orientation);
  /** @type {(puzzle: import("../fields.js").Fields) => void} */
  const removeOwn = (puzzle) => {
    visit.act((sheet) => withoutOwn(sheet, puzzle));
  };
  return html`
    <section id="stage" aria-label="Answer">
      ${report(visit, summary, "?view=worksheet&exercise=routes")}
      ${row(visit, [
        button("print", "Print", () => printWhenReady(visit), { isMain: true, isOff: !isReady }),
        hasExercise &&
          button("new-sheet", "New sheet", () =>
            visit.act((sheet) => withNewPuzzles(sheet, sheet.exercise)),
          ),
        button("play-these", "Play these", () => visit.leave(asDrills), {
          isOff: visit.error !== undefined,
        }),
      ])}
    </section>
    <section id="controls" aria-label="Question">
      ${exerciseControls(visit, withNewPuzzles, [hasExercise && howMany])}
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
        ${answer ? pages(answer, removeOwn) : nothing}
      </div>
    </section>
  `;
}

/**
 * @param {Sheet} sheet
 * @returns {boolean}
 */
function isShort({ exercise, found, howMany }) {
  return exercise.size > 0 && found.length < Number(howMany);
}

/**
 * @param {Answer} answer
 * @returns {import("../report.js").Message}
 */
function summary({ key, sheet, figures }) {
  const all = counted(figures.length, "puzzle");
  if (isShort(sheet)) {
    const found = counted(sheet.found.length, "puzzle");
    const clicks = key === shortSheetSeen ? "again" : "twice";
    return {
      text: `You asked for ${sheet.howMany}, but only ${found} of this kind could be found. For more, change the par, the piece or the exercise. To print the sheet as it is, press Print ${clicks}.`,
      tone: "slow",
    };
  }
  const own = sheet.own.length && sheet.found.length ? `, ${sheet.own.length} of them yours` : "";
  return { text: `${all}${own}, with the answers on pages of their own.` };
}

/**
 * Waits for the edits before it, and prints only if they have led to the sheet that was asked for.
 * @param {Visit} visit
 * @returns {Promise<void>}
 */
async function printWhenReady(visit) {
  if (isPrintPending) return;
  isPrintPending = true;
  /** @type {Answer | undefined} */
  let asked;
  await visit.act((_, answer) => {
    const needsSecondClick = answer && isShort(answer.sheet) && answer.key !== shortSheetSeen;
    if (needsSecondClick) shortSheetSeen = answer.key;
    else asked = answer;
  });
  // The page is drawn as ready before the next task.
  await new Promise((resolve) => setTimeout(resolve));
  isPrintPending = false;
  if (asked && asked === visit.answer && !visit.isBusy) print();
}

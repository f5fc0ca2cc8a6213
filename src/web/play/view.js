// Play on screen.

import { box, button, finishTyping, row } from "../controls.js";
import { diagramView, legendOf } from "../diagram.js";
import { exerciseControls } from "../exercise-controls.js";
import { copyButton, report, task, turnButton } from "../report.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { capitalised, counted } from "../words.js";
import { sheetAddress } from "../worksheet/model.js";
import { withMoves, withNewPuzzle, write } from "./model.js";
import {
  chooseSquare,
  legalMoves,
  moversOf,
  movesFrom,
  promote,
  textOf,
  typeMove,
  undo,
} from "./moves.js";

/** @typedef {import("./model.js").Drill} Drill */
/** @typedef {import("./moves.js").Answer} Answer */
/** @typedef {import("./moves.js").Review} Review */
/** @typedef {import("../visit.js").Visit<Drill, Answer>} Visit */
/** @typedef {import("../visit.js").Template} Template */

const PROMOTIONS = new Map([
  ["q", "queen"],
  ["r", "rook"],
  ["b", "bishop"],
  ["n", "knight"],
]);
/** A second tap within this time was meant for the board, not for the dialog that opened under it. */
const DOUBLE_TAP_MS = 500;

/**
 * @param {Visit} visit
 * @returns {Template}
 */
export function view(visit) {
  const { model, answer } = visit;
  const review = answer?.review;
  const hint = model.gesture.showsHint && review ? hintOf(review) : undefined;
  const made = review ? legalMoves(review) : [];
  const numbered = made.map(
    (move, index) => `${index + 1}. ${textOf(move)}${move.verdict === "best" ? "" : "?"}`,
  );
  /** @type {import("../controls.js").Field<Drill, Answer>} */
  const typedMove = { id: "move", label: "Type a move", value: model.typedMove, change: typeMove };
  return html`
    <section id="stage" aria-label="Answer">
      <p id="task">${review ? task(review.puzzle) : nothing}</p>
      ${report(visit, ({ review }) => hint ?? grade(review), "?view=drill&exercise=routes")}
      ${answer ? board(visit, answer, hint?.squares ?? []) : nothing} ${playButtons(visit)}
      <p id="score">${review ? scoreOf(review) : ""}</p>
    </section>
    <section id="controls" aria-label="Question">
      ${row(visit, [
        box(visit, { ...typedMove, placeholder: "Nf3", needsEnter: true }),
        button("make-move", "Move", () => finishTyping(visit, typedMove)),
      ])}
      ${exerciseControls(visit, withNewPuzzle, review?.puzzle)}
      ${row(visit, [
        turnButton(visit),
        copyButton(visit, (drill) => write(withMoves(drill, []))),
        button("sheet-of-drill", "Print a sheet of these", () =>
          visit.leave(({ exercise, puzzle, orientation }) =>
            sheetAddress(exercise, puzzle, orientation),
          ),
        ),
      ])}
    </section>
    <section id="details" aria-label="Details">
      <p
        id="route"
        role="group"
        aria-label="Moves"
        tabindex="0"
        ?hidden=${!made.length}
        .textContent=${numbered.join("  ")}
      ></p>
      <p id="legend" class="note">
        ${answer?.diagram.picture ? legendOf([answer.diagram.picture]) : ""}
      </p>
    </section>
    ${promotionDialog(visit)}
  `;
}

/**
 * @param {Review} review
 * @returns {string}
 */
function scoreOf(review) {
  const par = review.distance < 0 ? "none" : review.distance;
  return `Par: ${par} · Moves so far: ${legalMoves(review).length}`;
}

/**
 * @param {Review} review
 * @returns {import("../report.js").Message}
 */
function grade({ played, distance, remaining, extra, status }) {
  if (status === "solved") {
    const praise = extra
      ? `${extra} more than the shortest way. Try again?`
      : "that is the shortest way!";
    return { text: `Solved in ${counted(played.length, "move")}: ${praise}`, tone: status };
  }
  const last = played.at(-1);
  if (!last && distance < 0) return { text: "This puzzle has no solution." };
  if (!last)
    return {
      text: `It can be done in ${counted(distance, "move")}. Drag the framed piece, or tap it and then a square.`,
    };
  const advice =
    { illegal: " Try another move.", dead_end: " Press Undo." }[last.verdict ?? ""] ?? "";
  return {
    text: (last.message ?? `Good move. ${counted(remaining, "move")} to go.`) + advice,
    tone: last.verdict,
  };
}

/**
 * @param {Review} review
 * @returns {{text: string, squares: string[]} | undefined}
 */
function hintOf({ remaining, next, at }) {
  if (remaining <= 0) return undefined;
  const { from = at, to, move = "" } = next[0];
  const piece = PROMOTIONS.get(move.match(/\d=?([qrbn])/i)?.[1].toLowerCase() ?? "");
  return {
    text: `Hint: move from ${from} to ${to}${piece ? `, and make it a ${piece}` : ""}.`,
    squares: [String(from), String(to)],
  };
}

/**
 * @param {Visit} visit
 * @param {Answer} shown
 * @param {string[]} hint
 * @returns {Template}
 */
function board(visit, shown, hint) {
  const { review } = shown;
  const { selected = "" } = visit.model.gesture;
  /** @type {import("../diagram.js").Choose} */
  const choose = (square, draggedFrom) => {
    // A move is meant for the puzzle that was on show, and for no other.
    visit.act((drill, answer) =>
      answer?.puzzle === shown.puzzle
        ? chooseSquare(drill, answer, square, draggedFrom)
        : undefined,
    );
  };
  return diagramView(shown.diagram, choose, {
    movable: moversOf(review),
    selected: [selected],
    playable: movesFrom(review, selected).map(({ to }) => String(to)),
    hint,
    blocker: [String(review.played.at(-1)?.blocker)],
  });
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
function playButtons(visit) {
  const review = visit.answer?.review;
  const hasNoMoves = !visit.model.played.length;
  return row(visit, [
    button(
      "hint",
      "Hint",
      () => visit.act((drill) => ({ ...drill, gesture: { showsHint: true } })),
      { isOff: !review || review.remaining <= 0 },
    ),
    button("undo", "Undo", () => visit.act(undo), { isOff: hasNoMoves }),
    button("restart", "Restart", () => visit.act((drill) => withMoves(drill, [])), {
      isOff: hasNoMoves,
    }),
    button(
      "new-drill",
      "New drill",
      () => visit.act((drill) => withNewPuzzle(drill, drill.exercise)),
      { isMain: review?.status === "solved" },
    ),
  ]);
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
function promotionDialog(visit) {
  const { promotion } = visit.model.gesture;
  /** @type {(letter: string) => void} */
  const choose = (letter) => {
    visit.act((drill, answer) => promote(drill, answer, letter));
  };
  /** @type {(letter: string) => (event: MouseEvent) => void} */
  const onClick = (letter) => (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || event.timeStamp - (promotion?.since ?? 0) > DOUBLE_TAP_MS) choose(letter);
  };
  return html`<dialog
    id="promotion"
    aria-labelledby="promotion-title"
    ?data-open=${promotion !== undefined}
    @cancel=${() => choose("")}
  >
    <p id="promotion-title">The pawn becomes a</p>
    <div class="row">
      ${[...PROMOTIONS, ["", "cancel"]].map(
        ([letter, text]) =>
          html`<button value=${letter} @click=${onClick(letter)}>${capitalised(text)}</button>`,
      )}
    </div>
  </dialog>`;
}

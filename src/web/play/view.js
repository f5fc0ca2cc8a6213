// Play on screen.

import { box, button, finishTyping, row } from "../controls.js";
import { diagramView, legendOf } from "../diagram.js";
import { exerciseButtons, exerciseControls } from "../exercise-controls.js";
import { copyButton, report, task, turnButton } from "../report.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { capitalised, counted, listed } from "../words.js";
import { addToSheet, sheetAddress } from "../worksheet/model.js";
import { next, withMoves, withNewPuzzle, write } from "./model.js";
import {
  asksToCastle,
  chooseSquare,
  legalMoves,
  moversOf,
  movesFrom,
  pieceOn,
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
  const { model, lastAnswer } = visit;
  // After a failure the board and the task stay, as they were before it.
  const answer =
    visit.answer ?? (lastAnswer?.puzzle === String(model.puzzle) ? lastAnswer : undefined);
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
      ${report(visit, ({ review, miss }) => whoMayMove(review, model.gesture.selected) ?? hint ?? grade(review, miss), "?view=drill&exercise=routes")}
      ${answer ? board(visit, answer, hint?.squares ?? []) : nothing} ${playButtons(visit)}
      <p id="score">${review ? scoreOf(model, review) : ""}</p>
    </section>
    <section id="controls" aria-label="Question">
      ${row(visit, [
        box(visit, { ...typedMove, placeholder: "Nf3", needsEnter: true }),
        button("make-move", "Move", () => finishTyping(visit, typedMove)),
      ])}
      ${exerciseControls(visit, withNewPuzzle)}
      ${row(visit, [
        turnButton(visit),
        copyButton(visit, (drill) => write(withMoves(drill, []))),
        sheetButton(visit),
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
    ${promotionDialog(visit)} ${exerciseDialog(visit)}
  `;
}

/**
 * @param {Visit} visit
 * @returns {import("../controls.js").Control}
 */
function sheetButton(visit) {
  if (visit.model.exercise.size)
    return button("sheet-of-drill", "Print a sheet of these", () =>
      visit.leave(({ exercise, orientation }) =>
        sheetAddress(visit.lastAddress("worksheet"), exercise, orientation),
      ),
    );
  /** @type {import("../visit.js").Action<Drill, Answer>} */
  const add = ({ puzzle }, answer) => {
    if (puzzle && answer) addToSheet(visit, puzzle);
  };
  return button("add-to-sheet", "Add to the sheet", () => visit.act(add), { isOff: !visit.answer });
}

/**
 * @param {Drill} drill
 * @param {Review} review
 * @returns {string}
 */
function scoreOf({ number, later }, review) {
  const place = number ? `No. ${number} of ${number + later.length} · ` : "";
  const par = review.distance < 0 ? "none" : review.distance;
  return `${place}Par: ${par} · Moves so far: ${legalMoves(review).length}`;
}

/**
 * @param {Review} review
 * @param {string | undefined} selected
 * @returns {import("../report.js").Message | undefined} If the piece that is picked up may not.
 */
function whoMayMove(review, selected) {
  const { pieces, query } = review.puzzle;
  if (pieceOn(review, selected)?.is_mover !== false) return undefined;
  const movers = pieces.filter(({ is_mover }) => is_mover);
  const names = movers.map(
    ({ piece, square }) => `${typeof piece === "string" ? piece : "piece"} on ${square}`,
  );
  const who = movers.length > 3 ? `a framed ${query.color} piece` : `your ${listed(names, "or")}`;
  return { text: `That piece may not move. Tap ${who}.`, tone: "slow" };
}

/**
 * @param {Review} review
 * @param {import("./moves.js").Move} [miss]
 * @returns {import("../report.js").Message}
 */
function grade({ played, distance, remaining, extra, status }, miss) {
  if (miss) return { text: `${miss.message} Try another move.`, tone: "dead_end" };
  if (status === "solved") {
    const made = counted(played.length, "move");
    if (!extra) {
      const what = played.at(-1)?.message ?? "";
      return { text: `Solved in ${made}: that is the shortest way! ${what}`.trim(), tone: status };
    }
    const text = `You got there in ${made}, but it can be done in ${distance}. Press Restart to try for that.`;
    return { text, tone: "above-par" };
  }
  const last = played.at(-1);
  if (!last && distance < 0) return { text: "This puzzle has no solution." };
  if (!last)
    return {
      text: `It can be done in ${counted(distance, "move")}. Drag a framed piece, or tap it and then a square.`,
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
  const { review, miss } = shown;
  const { selected = "" } = visit.model.gesture;
  /** @type {(square: string, draggedFrom?: string) => void} */
  const choose = (square, draggedFrom) => {
    // A move is meant for the puzzle that was on show, and for no other.
    visit.act((drill, answer = shown) =>
      String(drill.puzzle) === shown.puzzle
        ? chooseSquare(drill, answer, square, draggedFrom)
        : undefined,
    );
  };
  /** @type {(square: string) => void} */
  const pickUp = (square) => {
    // That press may be the second tap of castling, which its click then makes.
    if (!asksToCastle(review, selected, square)) choose(square);
  };
  return diagramView(
    shown.diagram,
    { choose, pickUp, drop: choose },
    {
      movable: moversOf(review),
      selected: [selected],
      playable: movesFrom(review, selected).map(({ to }) => String(to)),
      hint,
      missed: miss ? [String(miss.from), String(miss.to)] : [],
      blocker: [String(review.played.at(-1)?.blocker)],
    },
  );
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
function playButtons(visit) {
  const review = visit.answer?.review;
  const { played, typedMove, later } = visit.model;
  const hasNoMoves = !played.length && !typedMove;
  const isSolved = review?.status === "solved";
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
      isMain: isSolved && Boolean(review.extra),
    }),
    button("new-drill", later.length ? "Next puzzle" : "New drill", () => visit.act(next), {
      isMain: isSolved && !review.extra,
    }),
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
    visit.act((drill, answer) => promote(drill, answer ?? visit.lastAnswer, letter));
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

/**
 * @param {Visit} visit
 * @returns {Template}
 */
function exerciseDialog(visit) {
  /** @type {() => void} */
  const cancel = () => {
    visit.act((drill) => ({ ...drill, gesture: {} }));
  };
  const buttons = exerciseButtons("", (exercise) =>
    visit.act((drill) => withNewPuzzle(drill, exercise)),
  );
  const isOpen = Boolean(visit.model.gesture.offersExercises);
  return html`<dialog
    id="offer"
    aria-labelledby="offer-title"
    ?data-open=${isOpen}
    @cancel=${cancel}
  >
    <p id="offer-title">Which exercise would you like?</p>
    <div class="choices exercises">
      ${isOpen ? buttons : nothing}<button @click=${cancel}>Cancel</button>
    </div>
  </dialog>`;
}

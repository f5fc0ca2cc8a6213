// The controls with which a drill or a worksheet gets its exercise.

import { box, menu, row } from "./controls.js";
import { KINDS, piecesOf, withPiece } from "./exercises.js";
import { html } from "./vendor/lit-html/lit-html.js";
import { LETTERS_OF_PIECES } from "./words.js";

/** @typedef {import("./exercises.js").Exercise} Exercise */

/**
 * @template {{exercise: Exercise}} Model
 * @template Answer
 * @param {import("./visit.js").Visit<Model, Answer>} visit
 * @param {(model: Model, exercise: Exercise) => Model} change
 * @param {import("./api.js").Puzzle | undefined} puzzle One that is on show.
 * @param {import("./controls.js").Control[]} [more] For the same row.
 * @returns {import("./visit.js").Template}
 */
export function exerciseControls(visit, change, puzzle, more = []) {
  const { exercise } = visit.model;
  /** @type {(name: string) => Promise<void>} */
  const choose = async (name) => {
    await visit.act((model) => change(model, { ...model.exercise, name }));
    document.getElementById("task")?.scrollIntoView({ block: "nearest" });
  };
  const buttons = [...KINDS].map(
    ([name, { title }]) =>
      html`<button
        value=${name}
        aria-pressed=${name === exercise.name}
        @click=${() => choose(name)}
        .textContent=${title}
      ></button>`,
  );

  const offered = piecesOf(exercise);
  const piece = exercise.piece || String((puzzle ? puzzle.query.piece : offered[0]) ?? "");
  const kinds = [...LETTERS_OF_PIECES.keys()].filter(
    (kind) => kind === piece || offered.includes(kind),
  );
  const options = new Map(kinds.map((kind) => [kind, kind]));
  if (!piece) options.set("", "as on the board");
  return html`
    <fieldset id="exercises" class="choices">
      <legend>Exercise</legend>
      ${buttons}
    </fieldset>
    ${row(visit, [
      menu(visit, {
        id: "drill-piece",
        label: "Piece",
        value: piece,
        options,
        change: (model, kind) => change(model, withPiece(model.exercise, kind)),
      }),
      box(visit, {
        id: "distance",
        label: "Par (fewest moves)",
        value: exercise.par,
        placeholder: "any",
        isNumber: true,
        change: (model, par) => change(model, { ...model.exercise, par }),
      }),
      ...more,
    ])}
  `;
}

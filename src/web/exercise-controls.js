// The controls with which a drill or a worksheet gets its exercise.

import { box, menu, row } from "./controls.js";
import { ALL_BUT_PAWN, KINDS, exerciseNamed, nameOf } from "./exercises.js";
import { fieldsOf, without } from "./fields.js";
import { html } from "./vendor/lit-html/lit-html.js";

/** @typedef {import("./exercises.js").Exercise} Exercise */
/** @typedef {import("./visit.js").Template} Template */

/**
 * @param {string} chosen
 * @param {(exercise: Exercise) => void} choose It gets no piece or par of the exercise before.
 * @returns {Template[]}
 */
export function exerciseButtons(chosen, choose) {
  return [...KINDS].map(
    ([name, { title }]) =>
      html`<button
        value=${name}
        aria-pressed=${name === chosen}
        @click=${() => choose(exerciseNamed(name))}
        .textContent=${title}
      ></button>`,
  );
}

/**
 * @param {Exercise} exercise
 * @returns {Map<string, string>} By the value of `piece`, which is empty for the default.
 */
function pieceOptions(exercise) {
  const kind = KINDS.get(nameOf(exercise));
  const pieces = kind?.pieces ?? ALL_BUT_PAWN;
  const options = new Map(pieces.map((piece) => [piece, piece]));
  if (kind?.takesTurns) return new Map([["", "all by turns"], ...options]);
  if (!pieces.length) return new Map([["", "the whole side"]]);
  return !kind && exercise.has("fen") ? new Map([["", "as on the board"], ...options]) : options;
}

/**
 * @template {{exercise: Exercise}} Model
 * @template Answer
 * @param {import("./visit.js").Visit<Model, Answer>} visit
 * @param {(model: Model, exercise: Exercise) => Model} change
 * @param {(import("./controls.js").Control | false)[]} [more] For the same row.
 * @returns {Template}
 */
export function exerciseControls(visit, change, more = []) {
  const { exercise } = visit.model;
  const kind = KINDS.get(nameOf(exercise));
  /** @type {(chosen: Exercise) => Promise<void>} */
  const choose = async (chosen) => {
    await visit.act((model) => change(model, chosen));
    document.getElementById("task")?.scrollIntoView({ block: "nearest" });
  };
  const options = pieceOptions(exercise);
  const hasPieces = exercise.has("piece") || (exercise.size > 0 && options.size > 1);
  const hasPars = exercise.has("distance") || (kind ? kind.hasPars === true : exercise.size > 0);
  return html`
    <fieldset id="exercises" class="choices exercises">
      <legend>Exercise</legend>
      ${exerciseButtons(nameOf(exercise), choose)}
    </fieldset>
    ${row(visit, [
      hasPieces &&
        menu(visit, {
          id: "drill-piece",
          label: "Piece",
          value: exercise.get("piece")?.toLowerCase() ?? [...options.keys()][0],
          options,
          change: (model, piece) =>
            change(model, fieldsOf(without(model.exercise, ["from", "movers"]), { piece })),
        }),
      hasPars &&
        box(visit, {
          id: "distance",
          label: "Par (fewest moves)",
          value: exercise.get("distance") ?? "",
          placeholder: "usual",
          isNumber: true,
          change: (model, distance) => change(model, withPar(model.exercise, distance)),
        }),
      ...more,
    ])}
  `;
}

/**
 * @param {Exercise} exercise
 * @param {string} distance
 * @returns {Exercise} With nothing else chosen, any par is the exercise of routes.
 */
function withPar(exercise, distance) {
  const changed = fieldsOf(exercise, { distance });
  return changed.size ? changed : exerciseNamed("routes");
}

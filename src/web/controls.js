// Boxes, menus and buttons. Each shows the model's value, or the user's until the model has that.

import { live } from "./vendor/lit-html/directives/live.js";
import { html, nothing } from "./vendor/lit-html/lit-html.js";

/** @typedef {import("./visit.js").Template} Template */
/**
 * @template Model, Answer
 * @typedef {import("./visit.js").Visit<Model, Answer>} Visit
 */
/**
 * @template Model, Answer
 * @typedef {object} Field
 * @property {string} id
 * @property {string} label
 * @property {string} value
 * @property {(model: Model, value: string, answer?: Answer) => Model | void} change
 */
/** @typedef {{id: string, template: Template}} Control */

/**
 * @param {Event} event
 * @returns {string}
 */
function valueOf({ target }) {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement
    ? target.value
    : "";
}

/**
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {string} id
 * @returns {string | undefined}
 */
function problemOf({ notice, problems }, id) {
  return notice?.control === id ? notice.text : problems[id];
}

/**
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {Field<Model, Answer>} field
 * @param {string} value
 * @param {boolean} [isNewEntry]
 * @returns {void}
 */
function submit(visit, { id, change }, value, isNewEntry) {
  visit.pending.set(id, value);
  visit.act((model, answer) => change(model, value.trim(), answer), { control: id, isNewEntry });
}

/**
 * Controls side by side, with their problems right under them.
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {(Control | false)[]} controls
 * @returns {Template}
 */
export function row(visit, controls) {
  /** @type {(control: Control | false) => unknown} */
  const problemUnder = (control) => {
    const problem = control && problemOf(visit, control.id);
    return problem
      ? html`<p id="${control.id}-problem" class="problem" role="alert">${problem}</p>`
      : nothing;
  };
  return html`<div class="row">
    ${controls.map((control) => (control ? control.template : nothing))}${controls.map(problemUnder)}
  </div>`;
}

/**
 * Hands the text of a box to the model, if it has been typed in since the last time.
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {Field<Model, Answer>} field
 * @returns {void}
 */
export function finishTyping(visit, field) {
  if (visit.unfinished.delete(field.id)) submit(visit, field, visit.pending.get(field.id) ?? "");
}

/**
 * A text is finished by Enter. Pasting it or leaving the box finishes it too, unless it `needsEnter`.
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {Field<Model, Answer> & {placeholder?: string, isNumber?: boolean, needsEnter?: boolean, isReplacedWhole?: boolean}} field
 * @returns {Control}
 */
export function box(visit, field) {
  const { id, label, value, placeholder, isNumber, needsEnter, isReplacedWhole } = field;
  /** @type {(event: InputEvent) => void} */
  const onInput = (event) => {
    visit.pending.set(id, valueOf(event));
    visit.unfinished.add(id);
    const isFinished = needsEnter ? valueOf(event) === "" : event.inputType === "insertFromPaste";
    if (isFinished) finishTyping(visit, field);
    visit.draw();
  };
  /** @type {(event: KeyboardEvent) => void} */
  const onKey = ({ key }) => {
    if (key === "Enter") finishTyping(visit, field);
  };
  /** @type {() => void} */
  const onBlur = () => {
    if (!needsEnter) finishTyping(visit, field);
  };
  /** @type {(event: FocusEvent) => void} */
  const onFocus = ({ target }) => {
    if (isReplacedWhole && target instanceof HTMLInputElement) target.select();
  };
  const hasProblem = Boolean(problemOf(visit, id));
  const template = html`<label
    >${label}
    <input
      id=${id}
      .value=${live(visit.pending.get(id) ?? value)}
      placeholder=${placeholder ?? nothing}
      inputmode=${isNumber ? "numeric" : nothing}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-invalid=${hasProblem ? "true" : nothing}
      aria-describedby=${hasProblem ? `${id}-problem` : nothing}
      @input=${onInput}
      @keydown=${onKey}
      @focus=${onFocus}
      @blur=${onBlur}
    />
  </label>`;
  return { id, template };
}

/**
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {Field<Model, Answer> & {options: Map<string, string>}} field A value that is no option shows as “other”.
 * @returns {Control}
 */
export function menu(visit, field) {
  const { id, label } = field;
  const chosen = visit.pending.get(id) ?? field.value;
  const options = field.options.has(chosen)
    ? [...field.options]
    : [...field.options, [chosen, "other"]];
  const template = html`<label
    >${label}
    <select
      id=${id}
      autocomplete="off"
      @change=${(/** @type {Event} */ event) => submit(visit, field, valueOf(event))}
    >
      ${options.map(
        ([value, text]) =>
          html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
      )}
    </select>
  </label>`;
  return { id, template };
}

/**
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {{id: string, label: string, isOn: boolean, change: (model: Model, isOn: boolean) => Model}} field
 * @returns {Control}
 */
export function tick(visit, { id, label, isOn, change }) {
  const value = visit.pending.get(id) ?? String(isOn);
  /** @type {Field<Model, Answer>} */
  const field = { id, label, value, change: (model, text) => change(model, text === "true") };
  const template = html`<label class="tick">
    <input
      id=${id}
      type="checkbox"
      autocomplete="off"
      .checked=${live(value === "true")}
      @change=${() => submit(visit, field, String(value !== "true"))}
    />
    ${label}
  </label>`;
  return { id, template };
}

/**
 * One of a group of radio buttons.
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {Field<Model, Answer> & {isNewEntry?: boolean}} group
 * @param {string} value
 * @param {string} text
 * @param {string} [spoken] Where the text is only a sign.
 * @returns {Template}
 */
export function choice(visit, group, value, text, spoken) {
  const isChosen = value === (visit.pending.get(group.id) ?? group.value);
  return html`<label>
    <input
      type="radio"
      name=${group.id}
      value=${value}
      autocomplete="off"
      aria-label=${spoken ?? nothing}
      .checked=${live(isChosen)}
      @change=${() => submit(visit, group, value, group.isNewEntry)}
    />
    ${text}
  </label>`;
}

/**
 * A button that `isOff` still takes a click, since the press itself may finish a text and so turn it
 * on or off. Its action must check for itself whether there is anything to do.
 * @param {string} id
 * @param {string} text
 * @param {() => void} onClick
 * @param {{isOff?: boolean, isMain?: boolean}} [looks]
 * @returns {Control}
 */
export function button(id, text, onClick, { isOff = false, isMain = false } = {}) {
  const template = html`<button
    id=${id}
    class=${isMain ? "main" : ""}
    aria-disabled=${isOff ? "true" : nothing}
    @click=${() => onClick()}
  >
    ${text}
  </button>`;
  return { id, template };
}

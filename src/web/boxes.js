// Boxes and menus. A box's text is the user's while it has the focus, waits to be applied or was refused.

import { Refusal, byId, element, find } from "./page.js";

/** @type {Map<string, string>} What each control would show if nobody had typed in it. */
const wanted = new Map();
/** @type {Set<string>} The boxes whose text has not been accepted. */
const unsettled = new Set();

/**
 * @param {Record<string, unknown>} values By the id of their control.
 * @returns {void}
 */
export function fill(values) {
  for (const [id, value] of Object.entries(values)) {
    wanted.set(id, String(value ?? ""));
    refill(id);
  }
}

/**
 * @param {string} id
 * @returns {void}
 */
export function refill(id) {
  const control = byId(id);
  if (!unsettled.has(id) && !control.matches("input:focus")) Object.assign(control, { value: wanted.get(id) ?? "" });
}

/**
 * Shows a message right under the control that it is about, or with no message clears it.
 * @param {string} id
 * @param {string} [message]
 * @returns {void}
 */
export function complain(id, message) {
  const control = byId(id);
  document.getElementById(`${id}-problem`)?.remove();
  control.ariaInvalid = message ? "true" : null;
  control.setAttribute("aria-describedby", `${id}-problem`);
  if (message) control.closest(".row")?.append(Object.assign(element("p", [message], "problem"), { id: `${id}-problem`, role: "alert" }));
}

/**
 * Forgets refused texts and their messages, when another question takes the place of theirs.
 * @returns {void}
 */
export function forget() {
  for (const { id } of document.querySelectorAll("[aria-invalid]")) {
    unsettled.delete(id);
    complain(id);
  }
}

/**
 * A text is finished by Enter, by leaving the box, or by being pasted.
 * @param {string} id
 * @param {(text: string) => Promise<boolean>} apply Tells whether the text was accepted.
 * @returns {void}
 */
export function onText(id, apply) {
  const box = find(`#${id}`, HTMLInputElement);
  let isNew = false;
  const finish = async () => {
    const text = box.value;
    if (isNew) {
      isNew = false;
      if ((await apply(text.trim())) && box.value === text) unsettled.delete(id);
    }
    refill(id);
  };
  box.addEventListener("input", (event) => {
    isNew = true;
    unsettled.add(id);
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") finish();
  });
  box.addEventListener("keydown", ({ key }) => key === "Enter" && finish());
  box.addEventListener("blur", finish);
}

/**
 * @param {string} text
 * @param {number} most
 * @returns {number}
 */
export function wholeNumber(text, most) {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new Refusal(`Give a whole number from 1 to ${most}.`);
}

// The message about the model, and the buttons that every part has.

import { button } from "./controls.js";
import { Refusal } from "./refusal.js";
import { html, nothing } from "./vendor/lit-html/lit-html.js";

/** @typedef {import("./visit.js").Template} Template */
/** @typedef {import("./controls.js").Control} Control */
/**
 * @template Model, Answer
 * @typedef {import("./visit.js").Visit<Model, Answer>} Visit
 */
/** @typedef {{text: string, tone?: string}} Message The tone is a verdict, `solved`, `above-par` or `error`. */
/** @typedef {"white" | "black"} Side */

/**
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {(answer: Answer) => Message} messageOf
 * @param {string} freshAddress Where “Start again” leads.
 * @param {Control} [offer] A way on that the answer suggests.
 * @returns {Template}
 */
export function report(visit, messageOf, freshAddress, offer) {
  const { answer, error, notice, remark, unknown } = visit;
  /** @type {Message} */
  let message = { text: "" };
  if (notice && !notice.control) message = { text: notice.text, tone: "error" };
  else if (error) message = { text: error.message, tone: "error" };
  else if (answer) message = messageOf(answer);
  const mistyped = unknown.length
    ? `Is the link mistyped? “${unknown.join(", ")}” means nothing here.`
    : "";
  const text = [message.text, remark, mistyped].filter(Boolean).join(" ");
  const wayOut =
    error instanceof Refusal
      ? button("start-again", "Start again", () => visit.leave(() => freshAddress))
      : button("retry", "Try again", () => visit.refresh());
  return html`<div id="report">
    <p id="message" class=${message.tone ?? ""} role="status" tabindex="0">${text}</p>
    <span id="busy" aria-hidden="true">Working…</span>
    ${error ? wayOut.template : (offer?.template ?? nothing)}
  </div>`;
}

/**
 * @param {import("./fields.js").Fields} fields
 * @returns {Side} The side at the bottom of the board.
 */
export function readOrientation(fields) {
  return fields.get("orientation")?.toLowerCase() === "black" ? "black" : "white";
}

/**
 * @param {{orientation: Side}} model
 * @returns {object} As a field, for an address or a picture.
 */
export function orientationField({ orientation }) {
  return { orientation: orientation === "black" ? orientation : undefined };
}

/**
 * @template {{orientation: Side}} Model
 * @template Answer
 * @param {Visit<Model, Answer>} visit
 * @returns {Control}
 */
export function turnButton(visit) {
  return button("turn", "Turn board", () =>
    visit.act((model) => ({
      ...model,
      orientation: model.orientation === "black" ? "white" : "black",
    })),
  );
}

/**
 * @template Model, Answer
 * @param {Visit<Model, Answer>} visit
 * @param {(model: Model) => string} addressOf
 * @returns {Control}
 */
export function copyButton(visit, addressOf) {
  /** @type {(model: Model) => Promise<void>} */
  const copy = async (model) => {
    const link = new URL(addressOf(model), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      visit.isLinkCopied = true;
    } catch {
      // Only a secure page has a clipboard.
      prompt("Copy this link:", link);
    }
  };
  return button("copy", visit.isLinkCopied ? "Link copied" : "Copy link", () => visit.act(copy));
}

/**
 * @param {{aim?: string, rules: string[]}} words
 * @returns {Template} The aim large and the rules small.
 */
export function task({ aim, rules }) {
  return html`${aim ? html`<strong class="aim">${aim}</strong>` : nothing}
    <span class="rules">${rules.join(" ")}</span>`;
}

// Which part is on show, the browser's history, and the frame around every part.

import { only, pageAddress, queryOf } from "./fields.js";
import { afterDrawing } from "./drag.js";
import { live } from "./vendor/lit-html/directives/live.js";
import { html, nothing, render } from "./vendor/lit-html/lit-html.js";
import { Visit } from "./visit.js";

/** @typedef {import("./visit.js").Template} Template */
/** @typedef {Record<string, import("./visit.js").Part<any, any>>} Parts */

const TITLES = { explore: "Explore", drill: "Play", worksheet: "Worksheets" };
/** Chats and mailers add these to a link. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/;

/** @type {Parts} */
let parts = {};
/** @type {Visit<unknown, unknown>} */
let visit;
let partOnShow = "";
/** @type {Record<string, string | undefined>} The last address of each part. The history keeps it over a reload. */
const lastAddresses = { ...history.state };
/** @type {Set<string>} The parts that were amended since they were last on show. */
const amended = new Set();
let isDrawDue = false;
/** While a control is pressed the page holds still, or the click could miss it. */
let isPressed = false;

/**
 * @param {Parts} all By their names in `TITLES`.
 * @returns {void}
 */
export function start(all) {
  parts = all;
  addEventListener("popstate", showEntry);
  addEventListener("pointerdown", press);
  for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"])
    addEventListener(type, release);
  showAddress();
}

/**
 * @param {PointerEvent} event
 * @returns {void} A menu keeps its release to itself, and a square must show a drag as it goes on.
 */
function press({ target }) {
  isPressed = target instanceof Element && !target.closest("select, #squares");
}

/** @returns {void} */
function release() {
  // The click comes first.
  setTimeout(() => {
    isPressed = false;
    draw();
  });
}

/** @returns {string} */
function partInAddress() {
  const view = new URLSearchParams(location.search).get("view");
  return view === "drill" || view === "worksheet" ? view : "explore";
}

/** @returns {void} Going back to a part must not lose what was added to it from another. */
function showEntry() {
  const part = partInAddress();
  if (amended.has(part)) history.replaceState(lastAddresses, "", lastAddresses[part]);
  showAddress();
}

/** @returns {void} */
function showAddress() {
  const fields = new URLSearchParams(location.search);
  partOnShow = partInAddress();
  amended.delete(partOnShow);
  const part = parts[partOnShow];
  const before = visit;
  before?.end();
  visit = new Visit(part, part.read(fields, location.hash.slice(1)), {
    draw,
    record,
    open,
    amend,
    lastAddress: (name) => lastAddresses[name],
  });
  // The picture stays until the next one comes, so that Back does not make the page jump.
  if (before?.part === part) visit.answer = before.answer;
  visit.unknown = [...new Set(fields.keys())].filter(
    (name) => !part.parameters.includes(name) && !TRACKING.test(name),
  );
  visit.refresh();
}

/**
 * @param {string} address
 * @returns {void}
 */
function open(address) {
  history.pushState(lastAddresses, "", address);
  showAddress();
}

/**
 * @param {string} part
 * @param {(address?: string) => string} change
 * @returns {void}
 */
function amend(part, change) {
  lastAddresses[part] = change(lastAddresses[part]);
  amended.add(part);
  history.replaceState(lastAddresses, "");
}

/**
 * @param {string} address
 * @param {boolean} isNewEntry
 * @returns {void}
 */
function record(address, isNewEntry) {
  lastAddresses[partOnShow] = address;
  const url = new URL(address, location.href);
  // A mistyped parameter stays until the first edit, so that a reload still tells of it.
  const mistyped = only(new URLSearchParams(location.search), visit.unknown);
  if (mistyped.size)
    url.search = url.search ? `${url.search}&${queryOf(mistyped)}` : pageAddress(mistyped);
  if (isNewEntry && url.href !== location.href) history.pushState(lastAddresses, "", url);
  else history.replaceState(lastAddresses, "", url);
}

/**
 * Draws once, however many changes come together.
 * @returns {void}
 */
function draw() {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    if (isPressed) return document.querySelector("main")?.setAttribute("aria-busy", "true");
    render(page(), document.body);
    // A dialog is modal only if a script opens it.
    for (const dialog of document.querySelectorAll("dialog")) {
      if (dialog.hasAttribute("data-open")) dialog.showModal();
      else dialog.close();
    }
    afterDrawing(visit.isBusy || document.querySelector("dialog[open]") !== null);
  });
}

/** @returns {Template} */
function page() {
  return html`
    <header>
      <h1>knight-steps</h1>
      <nav aria-label="Pages">
        ${Object.entries(TITLES).map(([name, title]) => linkTo(name, title))}
      </nav>
      <a href="docs">API docs</a>
    </header>
    <main class=${partOnShow} aria-busy=${live(visit.isBusy)}>${visit.part.view(visit)}</main>
  `;
}

/**
 * @param {string} name
 * @param {string} title
 * @returns {Template} A link back to a part as it was left.
 */
function linkTo(name, title) {
  /** @type {(model: unknown) => string} */
  const addressOf = (model) => lastAddresses[name] ?? visit.part.firstLinkTo(name, model);
  /** @type {(event: MouseEvent) => void} */
  const follow = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (name !== partOnShow) visit.leave(addressOf);
  };
  return html`<a
    id="to-${name}"
    href=${addressOf(visit.model)}
    aria-current=${name === partOnShow ? "page" : nothing}
    @click=${follow}
    >${title}</a
  >`;
}

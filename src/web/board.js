// The service's diagram, with a button over each square.

import { normal, sizeOf, spell } from "./address.js";
import { thingsIn } from "./api.js";
import { byId, element, find } from "./page.js";
import { LEGEND } from "./words.js";

/** @typedef {import("./address.js").State} State */

/** The side of a square in a diagram's units. */
const CELL = 40;
/** @type {Record<string, [number, number] | undefined>} Columns right and rows down. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const squares = byId("squares");
let columns = 0;

/** @returns {HTMLButtonElement[]} As they are seen, row by row. */
function buttons() {
  return [...squares.querySelectorAll("button")];
}

/**
 * Keeps the buttons that there are, and with them the focus, unless their number changes.
 * @param {State} state
 * @param {import("./api.js").Thing[]} things
 * @returns {void}
 */
function labelButtons(state, things) {
  const [width, height] = sizeOf(state);
  if (squares.childElementCount !== width * height) {
    // The board is one stop for the Tab key.
    const made = Array.from({ length: width * height }, (_, index) => Object.assign(element("button", []), { tabIndex: index ? -1 : 0 }));
    squares.replaceChildren(...made);
  }
  columns = width;
  squares.style.gridTemplate = `repeat(${height}, 1fr) / repeat(${width}, 1fr)`;
  /** @type {Map<string, string[]>} */
  const contents = new Map();
  for (const { what, on } of things) {
    for (const square of on.map((label) => normal(state, label))) contents.set(square, [...(contents.get(square) ?? []), what]);
  }
  const all = state.get("orientation") === "black" ? buttons().reverse() : buttons();
  for (const [index, button] of all.entries()) {
    const square = spell(state, [(index % width) + 1, height - Math.floor(index / width)]);
    Object.assign(button, { value: square, className: "", ariaLabel: [square, ...(contents.get(square) ?? [])].join(", ") });
  }
}

/**
 * @param {State} state
 * @param {SVGSVGElement} diagram
 * @returns {void}
 */
export function show(state, diagram) {
  byId("picture").replaceChildren(diagram);
  labelButtons(state, thingsIn(diagram));
  const shown = Object.entries(LEGEND).filter(([shape]) => diagram.querySelector(`.${shape}`));
  byId("legend").replaceChildren(...shown.map(([, text = ""]) => element("li", [text])));

  const board = find(".board", SVGRectElement, diagram);
  const [across, down] = [board.width.baseVal.value, board.height.baseVal.value];
  // The message shows the caption, so the picture ends under the coordinates.
  const box = diagram.viewBox.baseVal;
  box.height = Math.min(box.height, down + 0.7 * CELL - box.y);
  diagram.removeAttribute("height");
  byId("frame").style.maxWidth = `max(18rem, ${(68 * box.width) / box.height}vh)`;
  /** @type {(part: number, whole: number) => string} */
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(squares.style, {
    left: percent(-box.x, box.width),
    top: percent(-box.y, box.height),
    width: percent(across, box.width),
    height: percent(down, box.height),
  });
}

/** @returns {import("./api.js").Thing[]} What is on the board on show. */
export function things() {
  const diagram = byId("picture").querySelector("svg");
  return diagram ? thingsIn(diagram) : [];
}

/**
 * @param {"movable" | "selected" | "legal" | "hint"} kind
 * @param {string[]} marked
 * @returns {void}
 */
export function mark(kind, marked) {
  for (const button of buttons()) {
    button.classList.toggle(kind, marked.includes(button.value));
    button.ariaDescription = ["selected", "legal", "hint"].filter((shown) => button.classList.contains(shown)).join(", ");
  }
}

/**
 * @param {EventTarget | null} target
 * @returns {HTMLButtonElement | undefined}
 */
function squareAt(target) {
  return target instanceof HTMLButtonElement && squares.contains(target) ? target : undefined;
}

/**
 * Lets the piece on a movable square follow the pointer until it is dropped.
 * @param {PointerEvent} press
 * @param {(square: string) => void} choose
 * @returns {void}
 */
function drag(press, choose) {
  const from = squareAt(press.target);
  if (!from?.matches(".movable") || press.button !== 0) return;
  choose(from.value);
  const movers = [...document.querySelectorAll("#picture .mover")];
  const piece = movers.find((mover) => mover.getAttribute("data-on")?.replace(/[[\]]/g, "") === from.value);
  const [home, scale, ended] = [piece?.getAttribute("transform"), CELL / from.offsetWidth, new AbortController()];
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ clientX, clientY }) => piece?.setAttribute("transform", `${home} translate(${(clientX - press.clientX) * scale} ${(clientY - press.clientY) * scale})`);
  /** @type {(event: PointerEvent) => void} */
  const release = ({ type, clientX, clientY }) => {
    ended.abort();
    follow(press);
    const to = squareAt(document.elementFromPoint(clientX, clientY));
    if (type === "pointerup" && to && to !== from) choose(to.value);
  };
  addEventListener("pointermove", follow, { signal: ended.signal });
  addEventListener("pointerup", release, { signal: ended.signal });
  addEventListener("pointercancel", release, { signal: ended.signal });
}

/**
 * @param {(square: string) => void} choose Called for a click, Enter or Space, and for both ends of a drag.
 * @returns {void}
 */
export function listen(choose) {
  squares.addEventListener("pointerdown", (press) => drag(press, choose));
  squares.addEventListener("click", ({ target, detail }) => {
    const square = squareAt(target);
    // The second click of a double click would undo a wall.
    if (square && detail < 2) choose(square.value);
  });
  squares.addEventListener("keydown", (event) => {
    const [at, step, all] = [squareAt(event.target), ARROWS[event.key], buttons()];
    if (!at || !step) return;
    event.preventDefault();
    const column = (all.indexOf(at) % columns) + step[0];
    if (column >= 0 && column < columns) all[all.indexOf(at) + step[0] + step[1] * columns]?.focus();
  });
  squares.addEventListener("focusin", ({ target }) => {
    squares.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    squareAt(target)?.setAttribute("tabindex", "0");
  });
}

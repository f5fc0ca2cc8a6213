// The service's diagram, with a button over each square.

import { find } from "./page.js";

/** @typedef {[number, number]} Pair Column and row, counted from 1. */

/** The side of a square in a diagram's units. */
const CELL = 40;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const picture = find("#picture", HTMLElement);
const squares = find("#squares", HTMLElement);
let [width, height] = [0, 0];

/**
 * @param {Pair} pair
 * @param {number} columns
 * @returns {import("./api.js").Square} The name, where the board is narrow enough for names.
 */
export function spell([x, y], columns) {
  return columns <= LETTERS.length ? `${LETTERS[x - 1]}${y}` : [x, y];
}

/**
 * @param {string} name
 * @returns {Pair}
 */
export function pairOf(name) {
  return [LETTERS.indexOf(name[0]) + 1, Number(name.slice(1))];
}

/**
 * @param {Pair} pair
 * @returns {HTMLButtonElement | null}
 */
function button(pair) {
  return squares.querySelector(`[value="${pair}"]`);
}

/**
 * @param {EventTarget | null} target
 * @returns {Pair | undefined}
 */
function pairUnder(target) {
  if (!(target instanceof HTMLButtonElement)) return undefined;
  const [x, y] = target.value.split(",").map(Number);
  return [x, y];
}

/** @returns {void} */
function makeButtons() {
  squares.replaceChildren();
  squares.style.gridTemplate = `repeat(${height}, 1fr) / repeat(${width}, 1fr)`;
  for (let y = height; y >= 1; y--) {
    for (let x = 1; x <= width; x++) {
      const square = squares.appendChild(document.createElement("button"));
      square.value = `${x},${y}`;
      square.ariaLabel = String(spell([x, y], width));
      // The board is one stop for the Tab key.
      square.tabIndex = x === 1 && y === 1 ? 0 : -1;
    }
  }
}

/**
 * @param {SVGSVGElement} diagram
 * @param {{unsolved?: boolean}} [how] `unsolved` hides the route.
 * @returns {void}
 */
export function show(diagram, { unsolved = false } = {}) {
  picture.replaceChildren(diagram);
  picture.classList.toggle("unsolved", unsolved);
  const board = find(".board", SVGRectElement, diagram);
  const [across, down] = [board.width.baseVal.value, board.height.baseVal.value];
  if (across !== width * CELL || down !== height * CELL) {
    [width, height] = [across / CELL, down / CELL];
    makeButtons();
  }
  // The message shows the caption, so the picture ends under the coordinates.
  const box = diagram.viewBox.baseVal;
  box.height = Math.min(box.height, down + CELL - box.y);
  diagram.removeAttribute("height");
  find("#frame", HTMLElement).style.maxWidth = `max(18rem, ${(80 * box.width) / box.height}vh)`;
  /** @type {(part: number, whole: number) => string} */
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(squares.style, {
    left: percent(-box.x, box.width),
    top: percent(-box.y, box.height),
    width: percent(across, box.width),
    height: percent(down, box.height),
  });
  mark("played", []);
  mark("hint", []);
}

/**
 * @param {"played" | "hint"} kind
 * @param {Pair[]} pairs
 * @returns {void}
 */
export function mark(kind, pairs) {
  for (const square of squares.querySelectorAll(`.${kind}`)) square.classList.remove(kind);
  for (const pair of pairs) button(pair)?.classList.add(kind);
}

/**
 * Moves the piece of the diagram on show, and hides the `captured` pieces.
 * @param {Pair} to
 * @param {Pair[]} captured
 * @returns {void}
 */
export function move(to, captured) {
  /** @type {(pair: Pair) => string} */
  const place = ([x, y]) => `translate(${(x - 1) * CELL} ${(height - y) * CELL})`;
  find(".mover", SVGElement, picture).setAttribute("transform", place(to));
  for (const piece of picture.querySelectorAll(".piece")) {
    piece.toggleAttribute("hidden", captured.some((pair) => place(pair) === piece.getAttribute("transform")));
  }
}

/**
 * @param {(pair: Pair) => void} choose Called for a click, Enter or Space on a square.
 * @returns {void}
 */
export function listen(choose) {
  squares.addEventListener("click", ({ target }) => {
    const pair = pairUnder(target);
    if (pair) choose(pair);
  });
  squares.addEventListener("keydown", (event) => {
    const [at, step] = [pairUnder(event.target), ARROWS[event.key]];
    if (!at || !step) return;
    event.preventDefault();
    button([at[0] + step[0], at[1] + step[1]])?.focus();
  });
  squares.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    squares.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });
}

// The service's diagram, with a button over each square.

import { rowsOf } from "./address.js";
import { byId, element } from "./page.js";

/** The side of a square in a diagram's units. */
const CELL = 40;
/** @type {Record<string, [number, number] | undefined>} Columns right and rows down. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** By the class of a shape in a picture. */
const LEGEND = {
  mark: "Framed: a piece that moves.",
  target: "Star: a target.",
  order: "Number on a star: its turn.",
  goal: "Gold disc: the king that the task is about.",
  walls: "Dark grey square: a wall.",
  attacked: "Hatched: a square that the enemy attacks in this position.",
  heat: "Number and colour: the fewest moves to that square. Grey is out of reach.",
  route: "Numbered arrows: the moves, in order.",
  promotion: "Small piece: what a pawn becomes.",
  best: "Green arrow: a best move.",
  slow: "Dashed orange arrow: a slow move.",
  dead_end: "Dashed purple arrow: no route is left after it.",
  illegal: "Dotted red arrow: a move that is not allowed.",
  reply: "Solid red arrow: how the enemy would answer it.",
};

const squares = byId("squares");
let columns = 0;

/**
 * @param {Element[]} pictures
 * @returns {string} What their marks mean.
 */
export function legendOf(pictures) {
  return Object.entries(LEGEND).flatMap(([shape, text]) => (pictures.some((picture) => picture.querySelector(`.${shape}`)) ? [text] : [])).join(" ");
}

/** @returns {HTMLButtonElement[]} As they are seen, row by row. */
function buttons() {
  return [...squares.querySelectorAll("button")];
}

/**
 * @param {Element} shape
 * @returns {string[]}
 */
function squaresUnder(shape) {
  return (shape.getAttribute("data-on") ?? "").replace(/[[\]]/g, "").split(" ");
}

/**
 * Keeps the buttons that there are, and with them the focus, unless their number changes.
 * @param {string[]} names
 * @param {SVGSVGElement} diagram
 * @returns {void}
 */
function labelButtons(names, diagram) {
  if (squares.childElementCount !== names.length) {
    // The board is one stop for the Tab key.
    squares.replaceChildren(...names.map((_, index) => Object.assign(element("button", []), { tabIndex: index ? -1 : 0 })));
  }
  const labels = new Map(names.map((name) => [name, [name]]));
  for (const shape of [...diagram.querySelectorAll("[data-what]")].reverse()) {
    for (const name of squaresUnder(shape)) labels.get(name)?.push(shape.getAttribute("data-what") ?? "");
  }
  for (const [index, button] of buttons().entries()) {
    Object.assign(button, { value: names[index], className: "", ariaDescription: null, ariaLabel: labels.get(names[index])?.join(", ") });
  }
}

/**
 * @param {SVGSVGElement} diagram
 * @param {import("./address.js").Query} query
 * @param {string | null} orientation
 * @returns {void}
 */
export function show(diagram, query, orientation) {
  const [{ width, height }, names] = [query.board, rowsOf(query).reverse().flat()];
  byId("picture").replaceChildren(diagram);
  byId("legend").textContent = legendOf([diagram]);
  labelButtons(orientation === "black" ? names.reverse() : names, diagram);
  columns = width;

  // The message shows the caption, so the picture ends under the coordinates.
  const box = diagram.viewBox.baseVal;
  box.height = Math.min(box.height, (height + 0.7) * CELL - box.y);
  diagram.removeAttribute("height");
  byId("frame").style.maxWidth = `max(18rem, ${(62 * box.width) / box.height}vh)`;
  /** @type {(part: number, whole: number) => string} */
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(squares.style, {
    gridTemplate: `repeat(${height}, 1fr) / repeat(${width}, 1fr)`,
    left: percent(-box.x, box.width),
    top: percent(-box.y, box.height),
    width: percent(width * CELL, box.width),
    height: percent(height * CELL, box.height),
  });
}

/**
 * @param {"movable" | "selected" | "playable" | "hint" | "blocker"} kind
 * @param {string[]} marked
 * @returns {void}
 */
export function mark(kind, marked) {
  for (const button of buttons()) {
    button.classList.toggle(kind, marked.includes(button.value));
    button.ariaDescription = [...button.classList].join(", ");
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
 * Lets the piece on a movable square follow the pointer. It stays where it is dropped until the
 * answer comes, so that it can be dragged on at once.
 * @param {PointerEvent} press
 * @param {(square: string, from?: string) => void} choose
 * @returns {void}
 */
function drag(press, choose) {
  const [from, ended] = [squareAt(press.target), new AbortController()];
  if (!from?.matches(".movable") || press.button !== 0) return;
  choose(from.value);
  /** @type {(over: HTMLButtonElement, right: number, down: number) => void} */
  const put = (over, right, down) => {
    // An answer may replace the picture during the drag.
    const piece = [...document.querySelectorAll("#picture .mover")].find((mover) => squaresUnder(mover)[0] === from.value);
    const scale = (columns * CELL) / squares.offsetWidth;
    piece?.setAttribute("transform", `translate(${(over.offsetLeft + right) * scale} ${(over.offsetTop + down) * scale})`);
    piece?.setAttribute("data-on", over.value);
  };
  /** @type {(event: PointerEvent) => void} */
  const release = ({ type, clientX, clientY }) => {
    ended.abort();
    const to = (type === "pointerup" && squareAt(document.elementFromPoint(clientX, clientY))) || from;
    put(to, 0, 0);
    to.classList.add("movable");
    if (to !== from) choose(to.value, from.value);
  };
  addEventListener("pointermove", ({ clientX, clientY }) => put(from, clientX - press.clientX, clientY - press.clientY), { signal: ended.signal });
  addEventListener("pointerup", release, { signal: ended.signal });
  addEventListener("pointercancel", release, { signal: ended.signal });
}

/**
 * @param {(square: string, from?: string) => void} choose Called for a click, Enter or Space, and for both ends of a drag.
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

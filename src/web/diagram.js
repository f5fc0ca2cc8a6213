// A board on screen: the service's picture, with a button over each square.

import { drag, squareAt, squaresUnder, CELL } from "./drag.js";
import { rowsOf, spell } from "./squares.js";
import { html, nothing } from "./vendor/lit-html/lit-html.js";

/** @typedef {import("./squares.js").Geometry} Geometry */
/** @typedef {import("./visit.js").Template} Template */
/** @typedef {{x: number, y: number, width: number, height: number}} Box In a picture's units. */
/**
 * @typedef {object} Diagram
 * @property {SVGSVGElement} [picture] Without one, the buttons show their signs.
 * @property {Box} box
 * @property {Geometry} geometry
 * @property {{name: string, label: string, sign?: string, look?: string}[]} squares As they are seen, row by row.
 */
/**
 * @typedef {object} Gestures
 * @property {(square: string) => void} choose For a click, Enter or Space.
 * @property {(square: string) => void} [pickUp] When a drag begins.
 * @property {(square: string, from: string) => void} drop When it ends on another square.
 */

/** @type {Record<string, [number, number] | undefined>} Columns right and rows down. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The margin of a picture, which has the coordinates, and its margin above the squares. */
const WIDE_MARGIN = 0.7 * CELL;
const NARROW_MARGIN = 0.2 * CELL;
/** By the class of a shape in a picture. */
const LEGEND = {
  mark: "Framed: a piece that moves.",
  target: "Star: a target.",
  order: "Number on a star: its turn.",
  goal: "Gold disc: the king that the task is about.",
  forked: "Gold disc: a forked piece.",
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

/** The board is one stop for the Tab key: the square that last had the focus. */
let tabStop = 0;

/**
 * @param {Element[]} pictures
 * @returns {string} What their marks mean.
 */
export function legendOf(pictures) {
  const shown = Object.entries(LEGEND).filter(([shape]) =>
    pictures.some((picture) => picture.querySelector(`.${shape}`)),
  );
  return shown.map(([, text]) => text).join(" ");
}

/**
 * @param {Geometry} geometry
 * @param {string} orientation
 * @returns {number[]} The places as they are seen, row by row.
 */
export function placesSeen(geometry, orientation) {
  const places = rowsOf(geometry).flat();
  return orientation === "black" ? places.reverse() : places;
}

/**
 * @param {Geometry} geometry
 * @returns {Box} About that of a picture, so that the squares stay where they are without one.
 */
export function plainBox({ width, height }) {
  return {
    x: -WIDE_MARGIN,
    y: -NARROW_MARGIN,
    width: width * CELL + 2 * WIDE_MARGIN,
    height: height * CELL + WIDE_MARGIN + NARROW_MARGIN,
  };
}

/**
 * @param {SVGSVGElement} picture
 * @param {Geometry} geometry
 * @param {string} orientation
 * @returns {Diagram}
 */
export function diagramOf(picture, geometry, orientation) {
  // The message shows the caption, so the picture ends under the coordinates.
  const box = picture.viewBox.baseVal;
  box.height = Math.min(box.height, geometry.height * CELL + WIDE_MARGIN - box.y);
  picture.removeAttribute("height");

  const labels = new Map(
    placesSeen(geometry, orientation).map((place) => [
      spell(geometry, place),
      [spell(geometry, place)],
    ]),
  );
  for (const shape of [...picture.querySelectorAll("[data-what]")].reverse()) {
    for (const name of squaresUnder(shape))
      labels.get(name)?.push(shape.getAttribute("data-what") ?? "");
  }
  const squares = [...labels].map(([name, words]) => ({ name, label: words.join(", ") }));
  return { picture, box, geometry, squares };
}

/**
 * @param {Diagram} diagram
 * @param {Gestures} gestures
 * @param {Record<string, string[]>} [marks] The squares of each class. What is on `movable` ones can be dragged.
 * @returns {Template}
 */
export function diagramView({ picture, box, geometry, squares }, gestures, marks = {}) {
  const { width, height } = geometry;
  /** @type {(part: number, whole: number) => string} */
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  const frameStyle = `max-width: max(15rem, var(--board-height, 62vh) * ${box.width / box.height}); aspect-ratio: ${box.width / box.height}`;
  const gridStyle = [
    `--columns: ${width}`,
    `--rows: ${height}`,
    `left: ${percent(-box.x, box.width)}`,
    `top: ${percent(-box.y, box.height)}`,
    `width: ${percent(width * CELL, box.width)}`,
    `height: ${percent(height * CELL, box.height)}`,
  ].join("; ");
  /** @type {(event: MouseEvent) => void} */
  const onClick = ({ target, detail }) => {
    const square = squareAt(target);
    // The second click of a double click would undo a wall.
    if (square && detail < 2) gestures.choose(square.value);
  };
  const buttons = squares.map(({ name, label, sign, look }, index) => {
    const kinds = Object.keys(marks).filter((kind) => marks[kind].includes(name));
    const isTabStop = index === Math.min(tabStop, squares.length - 1);
    return html`<button
      value=${name}
      class=${[look ?? [], kinds].flat().join(" ")}
      tabindex=${isTabStop ? 0 : -1}
      aria-label=${label}
      aria-description=${kinds.join(", ") || nothing}
    >
      ${sign ?? nothing}
    </button>`;
  });
  // The policy of the page forbids the attribute `style`, and allows the property.
  return html`<div id="frame" .style=${frameStyle}>
    <div id="picture" aria-hidden="true">${picture ?? nothing}</div>
    <div
      id="squares"
      role="group"
      aria-label="Squares: arrow keys move, Enter chooses"
      .style=${gridStyle}
      @pointerdown=${(/** @type {PointerEvent} */ press) => drag(press, gestures)}
      @click=${onClick}
      @keydown=${(/** @type {KeyboardEvent} */ event) => moveFocus(event, width)}
    >
      ${buttons}
    </div>
  </div>`;
}

/**
 * @param {KeyboardEvent} event
 * @param {number} columns
 * @returns {void}
 */
function moveFocus(event, columns) {
  const from = squareAt(event.target);
  const step = ARROWS[event.key];
  if (!from?.parentElement || !step) return;
  event.preventDefault();
  const all = [...from.parentElement.querySelectorAll("button")];
  const column = (all.indexOf(from) % columns) + step[0];
  const index = all.indexOf(from) + step[0] + step[1] * columns;
  if (column < 0 || column >= columns || !all[index]) return;
  tabStop = index;
  for (const button of all) button.tabIndex = button === all[index] ? 0 : -1;
  all[index].focus();
}

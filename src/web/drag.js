// Dragging a piece or a star. This alone moves a shape in a picture, and it puts the shape back afterwards.

/** The side of a square in a picture's units. */
export const CELL = 40;

/** @type {Map<Element, {transform: string, on: string}>} The pieces that are not where their picture has them. */
const displaced = new Map();
let isDragging = false;

/**
 * @param {Element} shape
 * @returns {string[]}
 */
export function squaresUnder(shape) {
  return (shape.getAttribute("data-on") ?? "").replace(/[[\]]/g, "").split(" ");
}

/**
 * @param {EventTarget | null} target
 * @returns {HTMLButtonElement | undefined}
 */
export function squareAt(target) {
  return target instanceof HTMLButtonElement && target.matches("#squares button")
    ? target
    : undefined;
}

/**
 * @param {HTMLButtonElement} square
 * @returns {Element | undefined} The topmost. A board without a picture has none.
 */
function shapeOn(square) {
  const shapes = [...document.querySelectorAll("#picture :is(.mover, .piece, .target)")];
  return shapes.reverse().find((shape) => squaresUnder(shape)[0] === square.value);
}

/**
 * Shows the piece that is on `from` over another square, this many pixels off.
 * @param {HTMLButtonElement} from
 * @param {HTMLButtonElement} over
 * @param {number} right
 * @param {number} down
 * @returns {void}
 */
function put(from, over, right, down) {
  // An answer may replace the picture during the drag.
  const piece = shapeOn(from);
  if (!piece) return;
  if (!displaced.has(piece)) {
    displaced.set(piece, {
      transform: piece.getAttribute("transform") ?? "",
      on: piece.getAttribute("data-on") ?? "",
    });
  }
  const scale = CELL / over.getBoundingClientRect().width;
  piece.setAttribute(
    "transform",
    `translate(${(over.offsetLeft + right) * scale} ${(over.offsetTop + down) * scale})`,
  );
  piece.setAttribute("data-on", over.value);
}

/**
 * Lets a piece follow the pointer. It stays where it is dropped until the answer comes, so that it
 * can be dragged on at once.
 * @param {PointerEvent} press
 * @param {import("./diagram.js").Gestures} gestures
 * @returns {void}
 */
export function drag(press, { pickUp, drop }) {
  const from = squareAt(press.target);
  // A piece that has been dropped is not yet marked as movable on its new square.
  const isMovable = from && (from.matches(".movable") || displaced.has(shapeOn(from) ?? from));
  if (!isMovable || press.button !== 0) return;
  isDragging = true;
  pickUp?.(from.value);
  const ended = new AbortController();
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ clientX, clientY }) =>
    put(from, from, clientX - press.clientX, clientY - press.clientY);
  /** @type {(event: PointerEvent) => void} */
  const release = ({ type, clientX, clientY }) => {
    ended.abort();
    isDragging = false;
    const under =
      type === "pointerup" ? squareAt(document.elementFromPoint(clientX, clientY)) : undefined;
    const to = under ?? from;
    put(from, to, 0, 0);
    if (to !== from) drop(to.value, from.value);
  };
  addEventListener("pointermove", follow, { signal: ended.signal });
  addEventListener("pointerup", release, { signal: ended.signal });
  addEventListener("pointercancel", release, { signal: ended.signal });
}

/**
 * @param {boolean} isMovePending Whether a dropped piece should still stay where it is.
 * @returns {void}
 */
export function afterDrawing(isMovePending) {
  if (isMovePending || isDragging) return;
  for (const [piece, { transform, on }] of displaced) {
    piece.setAttribute("transform", transform);
    piece.setAttribute("data-on", on);
  }
  displaced.clear();
}

// Explore on screen.

import { button, choice, row } from "../controls.js";
import { diagramView, legendOf } from "../diagram.js";
import { fieldsOf, pageAddress } from "../fields.js";
import { drillAddress } from "../play/model.js";
import { Refusal } from "../refusal.js";
import { copyButton, report, task, turnButton } from "../report.js";
import { readSquares } from "../squares.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { SAFETY_RULES } from "../words.js";
import { addToSheet } from "../worksheet/model.js";
import { savePicture } from "./answer.js";
import { piecesOf, questionOf, spellAll } from "./board.js";
import { boardEditor, toolChoices, tourEditor, withRules } from "./editor.js";
import { clearBoard, moveTopmost, useTool } from "./edits.js";
import { boardOnShow, edited, read, toolInUse, write } from "./model.js";
import { plainDiagram } from "./plain-diagram.js";
import { withText } from "./typed.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./model.js").Explore} Explore */
/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("../visit.js").Visit<Explore, Answer>} Visit */
/** @typedef {import("../visit.js").Template} Template */

const VIEWS = new Map([
  ["route", "Route"],
  ["heat", "Heat map"],
  ["tour", "Tour"],
]);

/**
 * @param {Visit} visit
 * @returns {Template}
 */
export function view(visit) {
  const { model, answer, error } = visit;
  const isRoute = model.view === "route";
  /** @type {import("../controls.js").Field<Explore, Answer>} */
  const views = {
    id: "view",
    label: "Show",
    value: model.view,
    change: (model, view) => ({ ...model, view }),
  };
  const diagram = error ? plainDiagram(model) : answer?.diagram;
  const freshAddress = pageAddress(fieldsOf({ view: isRoute ? undefined : model.view }));
  // An edit would replace a board that the service may yet be able to read.
  if (model.link && error && !(error instanceof Refusal)) {
    return html`<section id="stage" aria-label="Answer">
      ${report(visit, () => ({ text: "" }), freshAddress)}
    </section>`;
  }
  return html`
    <section id="stage" aria-label="Answer">
      <fieldset id="view" class="choices" aria-label=${views.label}>
        ${[...VIEWS].map(([name, text]) => choice(visit, views, name, text))}
      </fieldset>
      ${report(visit, ({ caption }) => ({ text: caption }), freshAddress, answer?.needsLastSquare ? lastSquareOffer(visit) : undefined)}
      ${diagram ? boardView(visit, diagram) : nothing}
    </section>
    <section id="controls" aria-label="Question">
      ${model.view === "tour" ? nothing : toolChoices(visit)}
      ${isRoute ? waysOnward(visit) : nothing}
      ${model.view === "tour" ? tourEditor(visit) : boardEditor(visit)}
      ${
        answer?.route.puzzle
          ? html`<p id="rules-in-words" class="note">${task(answer.route.puzzle)}</p>`
          : nothing
      }
      ${tools(visit)}
      ${
        isRoute
          ? html`<p class="note">
              This page's link shows the answer. For a pupil's link, press “Play this” first.
            </p>`
          : nothing
      }
      <details>
        <summary>The same with curl</summary>
        <pre id="curl" role="group" aria-label="The same with curl" tabindex="0">
${answer ? `curl '${answer.url}'` : ""}</pre>
      </details>
    </section>
    <section id="details" aria-label="Details">
      <p
        id="route"
        role="group"
        aria-label="Moves"
        tabindex="0"
        ?hidden=${!answer || !movesOf(answer)}
        .textContent=${answer ? movesOf(answer) : ""}
      ></p>
      <p id="legend" class="note">
        ${answer?.diagram.picture && model.view !== "tour" ? legendOf([answer.diagram.picture]) : ""}
      </p>
    </section>
  `;
}

/**
 * @param {Visit} visit
 * @param {import("../diagram.js").Diagram} diagram
 * @returns {Template}
 */
function boardView(visit, diagram) {
  const seen = diagram.geometry;
  /** @type {(square: string) => import("../squares.js").Place} */
  const placeOf = (square) => readSquares(seen, square).places[0];
  /** @type {(edit: (board: Board, tool: string) => Board) => void} */
  const act = (edit) => {
    visit.act((model) => {
      const { width, height } = boardOnShow(model).geometry;
      // A gesture is meant for the board that was on show, and for none of another size.
      if (width !== seen.width || height !== seen.height) return undefined;
      return edited(model, (board) => edit(board, toolInUse(model)));
    });
  };
  const board = boardOnShow(visit.model);
  const stars = visit.model.view === "route" && !board.rules.goal ? board.stars : [];
  return diagramView(
    diagram,
    {
      choose: (square) => act((board, tool) => useTool(board, placeOf(square), tool)),
      drop: (square, from) => act((board) => moveTopmost(board, placeOf(from), placeOf(square))),
    },
    { movable: spellAll(board, [...piecesOf(board).keys(), ...stars]) },
  );
}

/**
 * @param {Visit} visit
 * @returns {import("../controls.js").Control}
 */
function lastSquareOffer(visit) {
  return button("allow-last-square", `Use the rule “${SAFETY_RULES.get("en_route")}”`, () =>
    visit.act((model) => edited(model, (board) => withRules(board, { safety: "en_route" }))),
  );
}

/**
 * @param {Answer} answer
 * @returns {string}
 */
function movesOf({ route: { path = [], moves = [] } }) {
  const squares = path
    .map((square) => (Array.isArray(square) ? `[${square}]` : square))
    .join(" → ");
  const numbered = moves.map((move, index) => `${index + 1}. ${move}`).join("  ");
  return [squares, numbered].filter(Boolean).join("\n");
}

/**
 * @param {Visit} visit
 * @returns {Template} They are off while the board has no route.
 */
function waysOnward(visit) {
  /** @type {(answer?: Answer) => boolean} */
  const hasRoute = (answer) => (answer?.route.distance ?? -1) >= 0;
  /** @type {(model: Explore, answer?: Answer) => string | undefined} */
  const asDrill = ({ board, orientation }, answer) =>
    hasRoute(answer) ? drillAddress(fieldsOf(), [questionOf(board)], orientation) : undefined;
  /** @type {import("../visit.js").Action<Explore, Answer>} */
  const add = ({ board }, answer) => {
    if (hasRoute(answer)) addToSheet(visit, questionOf(board));
  };
  const isOff = !hasRoute(visit.answer);
  return row(visit, [
    button("play-this", "Play this", () => visit.leave(asDrill), { isMain: true, isOff }),
    button("add-to-sheet", "Add to the sheet", () => visit.act(add), { isOff }),
  ]);
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
function tools(visit) {
  const { model, error } = visit;
  const hasWalls = model.board.walls.length > 0 || model.board.typed.blocked !== undefined;
  /** @type {(model: Explore) => Explore} */
  const clearWalls = (model) =>
    edited(model, (board) => ({ ...withText(board, "blocked", undefined), walls: [] }));
  /** @type {(model: Explore) => Explore} */
  const reset = (model) => {
    const fresh = read(fieldsOf({ view: model.view }));
    return model.view === "tour"
      ? { ...model, link: undefined, isClosed: false, tour: boardOnShow(fresh) }
      : fresh;
  };
  return row(visit, [
    turnButton(visit),
    copyButton(visit, write),
    model.view !== "tour" &&
      button("clear", "Clear walls", () => visit.act(clearWalls), { isOff: !hasWalls }),
    model.view !== "tour" &&
      button("clear-board", "Clear board", () => visit.act((model) => edited(model, clearBoard))),
    button("reset", "Reset", () => visit.act(reset)),
    ...["svg", "png"].map((format) =>
      button(
        `save-${format}`,
        `Save ${format.toUpperCase()}`,
        () => visit.act((model) => savePicture(model, format)),
        { isOff: error !== undefined },
      ),
    ),
  ]);
}

// What the service says about the board: a route, a heat map or a tour.

import { addressOf, ask, askInSan, draw, fetchBlob } from "../api.js";
import { diagramOf } from "../diagram.js";
import { fieldsOf, without } from "../fields.js";
import { Refusal } from "../refusal.js";
import { orientationField } from "../report.js";
import { readSquares } from "../squares.js";
import {
  geometryFields,
  hasSeveralMovers,
  moverPlaces,
  questionOf,
  setupFields,
  spellAll,
} from "./board.js";
import { boardOnShow } from "./model.js";

/** @typedef {import("./model.js").Explore} Explore */
/**
 * @typedef {object} Answer
 * @property {string} key Equal for the same question.
 * @property {string} url Asks the same for JSON.
 * @property {import("../diagram.js").Diagram} diagram
 * @property {string} caption
 * @property {Partial<import("../api.js").Route>} route
 */

/**
 * @param {Explore} model
 * @returns {{route: string, fields: import("../fields.js").Fields}} Throws if the board lacks a start or a star.
 */
function requestOf(model) {
  const board = boardOnShow(model);
  /** @type {(text: string | undefined, otherwise: string) => Refusal} */
  const lacking = (text, otherwise) =>
    new Refusal(readSquares(board.geometry, text ?? "").problem ?? otherwise);
  const [from] = spellAll(board, moverPlaces(board));
  if (!from && board.movers === "all")
    throw new Refusal(
      `There is no ${board.placed.color} piece to move. Add one, or choose the other colour.`,
    );
  if (!from)
    throw lacking(board.typed.from, "No piece moves yet. Choose Start and click a square.");
  if (model.view === "tour")
    return {
      route: "tour",
      fields: fieldsOf(geometryFields(board), { from, closed: model.isClosed }),
    };
  if (model.view === "heat") {
    const setup = setupFields(board);
    return {
      route: "distances",
      fields: hasSeveralMovers(board)
        ? fieldsOf(without(setup, ["movers", "color"]), { from })
        : setup,
    };
  }
  if (!board.stars.length && !board.rules.goal)
    throw lacking(
      board.typed.targets,
      "A route needs at least one star. Choose Target and click a square.",
    );
  return { route: "min-steps", fields: fieldsOf(questionOf(board), { path: true }) };
}

/**
 * @param {Explore} model
 * @param {Answer} [last]
 * @returns {Promise<Answer>}
 */
export async function answerOf(model, last) {
  const { route, fields } = requestOf(model);
  const url = new URL(addressOf(route, fields), document.baseURI).href;
  const key = `${url} ${model.orientation}`;
  if (key === last?.key) return last;
  let words = Promise.resolve({});
  if (route === "min-steps") words = askInSan(route, fieldsOf(fields, { describe: true }));
  if (route === "tour") words = ask(route, fields);
  const [picture, json] = await Promise.all([
    draw(route, fieldsOf(fields, orientationField(model))),
    words,
  ]);
  const diagram = diagramOf(picture, boardOnShow(model).geometry, model.orientation);
  return {
    key,
    url,
    diagram,
    caption: picture.querySelector("title")?.textContent ?? "",
    route: json,
  };
}

/**
 * @param {Explore} model
 * @param {string} format
 * @returns {Promise<void>}
 */
export async function savePicture(model, format) {
  const { route, fields } = requestOf(model);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    await fetchBlob(route, fieldsOf(fields, { format }, orientationField(model))),
  );
  link.download = `knight-steps.${format}`;
  link.click();
}

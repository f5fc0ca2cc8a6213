// What the service says about the board: a route, a heat map or a tour.

import { addressOf, ask, askInSan, draw, fetchBlob } from "../api.js";
import { diagramOf } from "../diagram.js";
import { fieldsOf } from "../fields.js";
import { Refusal } from "../refusal.js";
import { orientationField } from "../report.js";
import {
  BOX_IDS,
  geometryFields,
  hasSeveralMovers,
  moverPlaces,
  moversOf,
  piecesOf,
  questionOf,
  setupFields,
  spellAll,
} from "./board.js";
import { boardOnShow } from "./model.js";
import { refusedText } from "./typed.js";

/** @typedef {import("./model.js").Explore} Explore */
/**
 * @typedef {object} Answer
 * @property {string} key Equal for the same question.
 * @property {string} url Asks the same for JSON.
 * @property {import("../diagram.js").Diagram} diagram
 * @property {string} caption
 * @property {Partial<import("../api.js").Route>} route
 * @property {boolean} needsLastSquare Whether there would be a route if its last square could be attacked.
 */

/**
 * @param {Explore} model
 * @returns {{route: string, fields: import("../fields.js").Fields}} Throws if a box is refused, or the board lacks a start or a star.
 */
function requestOf(model) {
  const board = boardOnShow(model);
  const hidden = model.view === "route" ? [] : ["targets", "max_moves"];
  const refused = refusedText(
    board,
    BOX_IDS.filter((id) => !hidden.includes(id)),
  );
  if (refused) throw new Refusal(`${refused} There is no answer until that is put right.`);
  const [from] = spellAll(board, moverPlaces(board));
  if (!from && moversOf(board) === "all")
    throw new Refusal(
      `There is no ${board.placed.color} piece to move. Add one, or choose which piece moves.`,
    );
  if (!from && piecesOf(board).size)
    throw new Refusal("Which piece moves? Choose Start and click one, or pick it from the menu.");
  if (!from)
    throw new Refusal("The board has no piece yet. Choose Start or a piece, and click a square.");
  if (model.view === "tour")
    return {
      route: "tour",
      fields: fieldsOf(geometryFields(board), { from, closed: model.isClosed }),
    };
  if (model.view === "heat" && hasSeveralMovers(board))
    throw new Refusal(
      "A heat map is for one piece. Choose Start and click one, or pick it from the menu.",
    );
  if (model.view === "heat") return { route: "distances", fields: setupFields(board) };
  if (!board.stars.length && !board.rules.goal)
    throw new Refusal("A route needs at least one star. Choose Target and click a square.");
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
  /** @type {Promise<Answer["route"]>} */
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
    needsLastSquare:
      json.distance === -1 && fields.get("safety") === "always" && (await hasRouteEnRoute(fields)),
  };
}

/**
 * @param {import("../fields.js").Fields} question
 * @returns {Promise<boolean>} It is only an offer, so a failure counts as no.
 */
function hasRouteEnRoute(question) {
  const answer = ask("min-steps", fieldsOf(question, { safety: "en_route" }));
  return answer.then(
    ({ reachable }) => reachable,
    () => false,
  );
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

// What each view asks of the service, and how it shows the answer.

import { SETUP, only, questionOf, set } from "./address.js";
import { ask, askInSan, draw } from "./api.js";
import * as board from "./board.js";
import { byId, say } from "./page.js";
import * as play from "./play.js";
import * as worksheet from "./worksheet.js";

/** @typedef {import("./address.js").State} State */

/**
 * @typedef {object} View
 * @property {string} route
 * @property {(state: State) => State} fields
 * @property {(state: State) => Promise<() => void>} load Asks, and returns the way to show the answer.
 */

/**
 * A view that is a picture with its caption.
 * @param {string} route
 * @param {(state: State) => State} fields
 * @param {(fields: State) => Promise<string>} inWords
 * @returns {View}
 */
function pictured(route, fields, inWords) {
  /** @type {View["load"]} */
  const load = async (state) => {
    const [picture, text] = await Promise.all([draw(route, fields(state), { orientation: state.get("orientation") }), inWords(fields(state))]);
    return () => {
      board.show(state, picture);
      say(picture.querySelector("title")?.textContent ?? "");
      byId("route").textContent = text;
    };
  };
  return { route, fields, load };
}

/**
 * @param {{path?: unknown[], moves?: string[]}} answer
 * @returns {string}
 */
function routeText({ path, moves = [] }) {
  const squares = path?.map((square) => (Array.isArray(square) ? `[${square}]` : square)).join(" → ");
  const numbered = moves.map((move, index) => `${index + 1}. ${move}`).join(" ");
  return squares && numbered ? `${squares} (${numbered})` : (squares ?? numbered);
}

/**
 * @param {State} state
 * @param {string[]} names
 * @returns {State} Those fields, and the start if there is just one.
 */
function withStart(state, names) {
  return set(only(state, names), { from: questionOf(state).get("from") });
}

/** @type {Record<string, View>} */
export const VIEWS = {
  route: pictured("min-steps", (state) => set(questionOf(state), { path: true }), async (fields) => routeText(await askInSan("min-steps", fields))),
  heat: pictured("distances", (state) => withStart(state, SETUP), async () => ""),
  tour: pictured("tour", (state) => withStart(state, ["board", "origin", "axes", "closed"]), async (fields) => routeText(await ask("tour", fields))),
  drill: { route: "review", fields: play.attemptOf, load: play.load },
  worksheet: { route: "drills", fields: worksheet.sheetOf, load: worksheet.load },
};

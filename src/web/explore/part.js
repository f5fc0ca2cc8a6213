// Explore: a route, a heat map or a tour on a board that the user sets up.

import { respell } from "./address.js";
import { answerOf } from "./answer.js";
import { PARAMETERS, boardOnShow, read, withBoardOnShow, write } from "./model.js";
import { applyTexts } from "./typed.js";
import { view } from "./view.js";

/** @typedef {import("./model.js").Explore} Explore */

/** @type {import("../visit.js").Part<Explore, import("./answer.js").Answer>} */
export const explore = {
  parameters: PARAMETERS,
  read,
  write,
  complete,
  ask: answerOf,
  view,
  firstLinkTo: (part) => `?view=${part}&exercise=routes`,
};

/**
 * @param {Explore} model
 * @returns {Promise<import("../visit.js").Completed<Explore>>}
 */
async function complete(model) {
  const plain = model.link
    ? { ...model, link: undefined, board: read(await respell(model.link)).board }
    : model;
  const { board, problems, remark } = await applyTexts(boardOnShow(plain));
  return { model: withBoardOnShow(plain, board), problems, remark };
}

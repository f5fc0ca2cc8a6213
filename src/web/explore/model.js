// The model of Explore: a board, and what is shown of it.

import { fieldsOf, isOn, only, pageAddress, queryOf, without } from "../fields.js";
import { orientationField, readOrientation } from "../report.js";
import { BOARD_PARAMETERS, isPlain, readBoard, writeBoard } from "./address.js";
import { NO_RULES, moverPlaces } from "./board.js";
import { withoutOutdatedTexts } from "./typed.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("./board.js").Board} Board */
/**
 * @typedef {object} Explore
 * @property {string} view "route", "heat" or "tour".
 * @property {Board} board That of the route and the heat map.
 * @property {Board} [tour] A tour has no position and no walls, so once edited it has a board of its own.
 * @property {boolean} isClosed
 * @property {string} tool What a click on the board sets.
 * @property {import("../report.js").Side} orientation
 * @property {Fields} [link] One in spellings that the service has yet to read.
 */

export const PARAMETERS = [
  ...BOARD_PARAMETERS,
  "view",
  "tool",
  "closed",
  "orientation",
  "route",
  "tour",
];
export const TOOLS = new Map([
  ["from", "Start"],
  ["to", "Target"],
  ["star", "Add star"],
  ["wall", "Wall"],
  ["erase", "Erase"],
]);
export const STAR_TOOLS = ["to", "star"];
export const PIECE_TOOLS = [..."KQRBNPkqrbnp"];

/**
 * @param {Board} board
 * @returns {Board} Only its size and start.
 */
function tourOf(board) {
  const own = board.before ?? board;
  const { width, height, from } = own.typed;
  const movers = moverPlaces(own).slice(0, 1);
  return {
    geometry: own.geometry,
    movers,
    placed: { piece: "knight", color: "white" },
    stars: [],
    order: "to",
    walls: [],
    rules: NO_RULES,
    typed: own.position ? {} : { width, height, from },
  };
}

/**
 * @param {Board} tour
 * @returns {Fields}
 */
function writeTour(tour) {
  return without(writeBoard(tour), ["to"]);
}

/**
 * @param {Explore} model
 * @returns {Board}
 */
export function boardOnShow({ view, board, tour }) {
  return view === "tour" ? (tour ?? tourOf(board)) : board;
}

/**
 * @param {Explore} model
 * @param {Board} board
 * @returns {Explore}
 */
export function withBoardOnShow(model, board) {
  if (model.view !== "tour") return { ...model, board };
  const isOwn = String(writeTour(board)) !== String(writeTour(tourOf(model.board)));
  return { ...model, tour: isOwn ? board : undefined };
}

/**
 * @param {Explore} model
 * @param {(board: Board) => Board} edit
 * @returns {Explore}
 */
export function edited(model, edit) {
  const board = boardOnShow(model);
  return withBoardOnShow({ ...model, link: undefined }, withoutOutdatedTexts(board, edit(board)));
}

/**
 * @param {Explore} model
 * @returns {string} The chosen tool, or Start in a view that lacks it.
 */
export function toolInUse({ view, tool }) {
  return view === "tour" || (view === "heat" && STAR_TOOLS.includes(tool)) ? "from" : tool;
}

/**
 * @param {Fields} fields
 * @returns {Explore}
 */
export function read(fields) {
  const view = ["heat", "tour"].find((known) => known === fields.get("view")) ?? "route";
  const main = only(fields, BOARD_PARAMETERS);
  // The board that is not on show is a parameter of its own.
  const route = view === "tour" ? fields.get("route") : null;
  const tour = route === null ? fields.get("tour") : main;
  return {
    view,
    board: readBoard(new URLSearchParams(route ?? main)),
    tour: tour === null ? undefined : tourOf(readBoard(new URLSearchParams(tour))),
    isClosed: isOn(fields, "closed"),
    tool: [...TOOLS.keys(), ...PIECE_TOOLS].find((known) => known === fields.get("tool")) ?? "to",
    orientation: readOrientation(fields),
    link: isPlain(fields) ? undefined : fields,
  };
}

/**
 * @param {Explore} model
 * @returns {string}
 */
export function write(model) {
  const { view, board, tour, isClosed, tool, link } = model;
  const fields = fieldsOf({ view: view === "route" ? undefined : view });
  const more = {
    closed: isClosed,
    tool: tool === "to" ? undefined : tool,
    ...orientationField(model),
  };
  if (link) return pageAddress(fieldsOf(fields, only(link, BOARD_PARAMETERS), more));
  if (!tour) return pageAddress(fieldsOf(fields, writeBoard(board), more));
  const both = fieldsOf(fields, view === "tour" ? writeTour(tour) : writeBoard(board), more);
  if (view === "tour") both.set("route", queryOf(writeBoard(board)));
  else both.set("tour", queryOf(writeTour(tour)));
  return pageAddress(both);
}

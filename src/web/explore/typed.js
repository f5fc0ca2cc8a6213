// Applies what is typed into boxes. A text that does not fit stays in the model and is tried again after
// every change, so its problem lasts exactly as long as the cause.

import { Problem, Refusal, problemWithNumber } from "../refusal.js";
import { LARGEST_SIDE, WIDEST_WITH_NAMES, readSquares, startsWithPair } from "../squares.js";
import { counted } from "../words.js";
import { BOX_IDS, boxTexts, moverOf, moverPlaces, piecesOf } from "./board.js";
import {
  clearPosition,
  removeWalls,
  resize,
  setPosition,
  setStart,
  withoutPosition,
} from "./edits.js";
import { readFen } from "./position.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").BoxId} BoxId */
/** @typedef {{board: Board, problem?: string}} Applied The board with as much of the text as fits. */

const MOST_MOVES = 9999;

/**
 * @param {Board} board
 * @param {"width" | "height"} side
 * @param {string} text
 * @returns {Applied}
 */
function applySide(board, side, text) {
  const problem = problemWithNumber(text, 1, LARGEST_SIDE);
  if (problem) return { board, problem };
  if (!board.position || Number(text) === 8)
    return { board: resize(board, { [side]: Number(text) }) };
  if (piecesOf(board).size > 1 || moverOf(board).piece === "pawn")
    return { board, problem: "A position is 8 x 8. Clear the FEN first." };
  return { board: resize(withoutPosition(board), { [side]: Number(text) }) };
}

/**
 * @param {Board} board
 * @param {string} text
 * @returns {Applied}
 */
function applyStart(board, text) {
  const isAll = text.toLowerCase() === "all";
  const { places, problem } = readSquares(board.geometry, isAll ? "" : text);
  if ((isAll || places.length > 1) && !board.position) {
    return {
      board,
      problem: "Give one square, such as b1. Several pieces can move only in a position.",
    };
  }
  if (isAll) return { board: { ...board, movers: "all" } };
  if (problem) return { board, problem };
  if (places.length !== 1) return { board: { ...board, movers: places } };
  // The start decides how all squares are written.
  const usesPairs =
    board.geometry.width > WIDEST_WITH_NAMES || (startsWithPair(text) && !board.position);
  try {
    return { board: { ...setStart(board, places[0]), geometry: { ...board.geometry, usesPairs } } };
  } catch (error) {
    if (error instanceof Refusal) return { board, problem: error.message };
    throw error;
  }
}

/**
 * @param {Board} board
 * @param {Exclude<BoxId, "fen">} id
 * @param {string} text
 * @returns {Applied}
 */
function applyText(board, id, text) {
  switch (id) {
    case "width":
    case "height":
      return applySide(board, id, text);
    case "from":
      return applyStart(board, text);
    case "targets": {
      const { places, problem } = readSquares(board.geometry, text);
      return { board: { ...removeWalls(board, problem ? [] : places), stars: places }, problem };
    }
    case "blocked": {
      const { places, problem } = readSquares(board.geometry, text);
      return { board: { ...board, walls: [...new Set(places)] }, problem };
    }
    case "max_moves": {
      const problem = text ? problemWithNumber(text, 0, MOST_MOVES) : undefined;
      return {
        board: { ...board, rules: { ...board.rules, max_moves: problem ? "" : text } },
        problem,
      };
    }
  }
}

/**
 * Applies all texts but a FEN, which may need the service.
 * @param {Board} board
 * @returns {{board: Board, problems: import("../visit.js").Problems}}
 */
export function applyPlainTexts(board) {
  /** @type {import("../visit.js").Problems} */
  const problems = {};
  for (const id of BOX_IDS) {
    const text = board.typed[id];
    if (id === "fen" || text === undefined) continue;
    const applied = applyText(board, id, text);
    board = applied.problem ? applied.board : withText(applied.board, id, undefined);
    problems[id] = applied.problem;
  }
  return { board, problems };
}

/**
 * @param {Board} board
 * @returns {Promise<{board: Board, problems: import("../visit.js").Problems, remark: string}>}
 */
export async function applyTexts(board) {
  const { fen } = board.typed;
  const position = fen ? await readFen(fen) : undefined;
  let withFen = board;
  if (fen !== undefined && !(position instanceof Problem)) {
    withFen = withText(
      position ? setPosition(board, position) : clearPosition(board),
      "fen",
      undefined,
    );
  }
  const applied = applyPlainTexts(withFen);
  const problems = {
    ...applied.problems,
    fen: position instanceof Problem ? position.message : undefined,
  };
  return { board: applied.board, problems, remark: remarkOnLosses(board, applied.board) };
}

/**
 * @param {Board} before With the texts that led to `after`.
 * @param {Board} after
 * @returns {string}
 */
function remarkOnLosses(before, after) {
  const { typed, rules } = before;
  /** @type {(were: number[], are: number[]) => number} */
  const gone = (were, are) => were.filter((place) => !are.includes(place)).length;
  const walls = typed.blocked === undefined ? gone(before.walls, after.walls) : 0;
  const stars = typed.targets === undefined ? gone(before.stars, after.stars) : 0;
  const isResized = typed.width !== undefined || typed.height !== undefined;
  const hasCleared = before.position !== undefined && after.position === undefined;
  const changes = [];
  if (hasCleared && before.before) {
    changes.push("brought back the board from before the position");
  } else {
    if (walls) changes.push(`removed ${counted(walls, "wall")}`);
    if (stars) changes.push(`moved ${counted(stars, "star")}`);
    if (isResized && typed.from === undefined && gone(moverPlaces(before), moverPlaces(after)))
      changes.push("moved the start");
  }
  if (hasCleared && (rules.goal || rules.captures || rules.safety))
    changes.push("dropped the position's rules");
  return changes.length
    ? `That ${changes.join(" and ")}. Your browser's Back button undoes it.`
    : "";
}

/**
 * @param {Board} board After `applyTexts`.
 * @param {BoxId[]} ids
 * @returns {string | undefined} What is wrong with the first of these boxes whose text does not fit.
 */
export function refusedText(board, ids) {
  /** @type {import("../visit.js").Problems} */
  const problems = {
    ...applyPlainTexts(board).problems,
    fen: board.typed.fen && "The FEN cannot be read.",
  };
  return ids.map((id) => problems[id]).find(Boolean);
}

/**
 * @param {Board} board
 * @param {BoxId} id
 * @param {string | undefined} text
 * @returns {Board}
 */
export function withText(board, id, text) {
  return { ...board, typed: { ...board.typed, [id]: text } };
}

/**
 * @param {Board} before
 * @param {Board} after
 * @returns {Board} `after`, without the texts of the boxes whose value the edit has changed.
 */
export function withoutOutdatedTexts(before, after) {
  const textsBefore = boxTexts(before);
  const textsAfter = boxTexts(after);
  const changed = BOX_IDS.filter((id) => textsBefore[id] !== textsAfter[id]);
  return changed.reduce((board, id) => withText(board, id, undefined), after);
}

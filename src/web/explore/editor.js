// The controls that edit the board.

import { box, choice, menu, row, tick } from "../controls.js";
import { spell } from "../squares.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { CAPTURES, GOALS, LETTERS_OF_PIECES, SAFETY_RULES } from "../words.js";
import { boxTexts, hasSeveralMovers, moverOf, moverPlaces, moversOf, piecesOf } from "./board.js";
import { changeLonePiece } from "./edits.js";
import { PIECE_TOOLS, STAR_TOOLS, TOOLS, boardOnShow, edited, toolInUse } from "./model.js";
import { letterOf, pieceOf, signOf } from "./position.js";
import { withText } from "./typed.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./model.js").Explore} Explore */
/** @typedef {import("../visit.js").Visit<Explore, import("./answer.js").Answer>} Visit */
/** @typedef {import("../visit.js").Template} Template */
/** @typedef {import("../controls.js").Control} Control */

const PIECES = new Map([...LETTERS_OF_PIECES.keys()].map((kind) => [kind, kind]));
const COLORS = new Map([
  ["white", "white"],
  ["black", "black"],
]);
/** @type {Map<Board["order"], string>} */
const ORDERS = new Map([
  ["to", "all, in any order"],
  ["ordered", "all, in order"],
  ["to_any", "any one of them"],
]);

/**
 * @param {Visit} visit
 * @param {import("./board.js").BoxId} id
 * @param {string} label
 * @param {{placeholder?: string, isNumber?: boolean, isReplacedWhole?: boolean}} [looks]
 * @returns {Control}
 */
function boardBox(visit, id, label, looks) {
  const board = boardOnShow(visit.model);
  const value = board.typed[id] ?? boxTexts(board)[id];
  return box(visit, {
    id,
    label,
    value,
    ...looks,
    change: (model, text) => edited(model, (board) => withText(board, id, text)),
  });
}

/**
 * @param {Visit} visit
 * @param {{id: string, label: string, value: string, options: Map<string, string>}} field
 * @param {(board: Board, value: string) => Board} edit
 * @returns {Control}
 */
function boardMenu(visit, field, edit) {
  return menu(visit, {
    ...field,
    change: (model, value) => edited(model, (board) => edit(board, value)),
  });
}

/**
 * @param {Board} board
 * @param {Partial<Board["rules"]>} rules
 * @returns {Board}
 */
export function withRules(board, rules) {
  return { ...board, rules: { ...board.rules, ...rules } };
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
export function toolChoices(visit) {
  /** @type {import("../controls.js").Field<Explore, unknown> & {isNewEntry: boolean}} */
  const group = {
    id: "tool",
    label: "A click on the board sets",
    value: toolInUse(visit.model),
    change: (model, tool) => ({ ...model, tool }),
    isNewEntry: false,
  };
  const tools = [...TOOLS].map(([tool, text]) =>
    visit.model.view === "heat" && STAR_TOOLS.includes(tool)
      ? nothing
      : choice(visit, group, tool, text),
  );
  const palette = PIECE_TOOLS.map((letter) => {
    const piece = pieceOf(letter);
    return choice(visit, group, letter, signOf(piece), `${piece.color} ${piece.piece}`);
  });
  return html`<fieldset id="tool" class="choices">
    <legend>${group.label}</legend>
    ${tools}
    <div id="palette">${palette}</div>
  </fieldset>`;
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
export function tourEditor(visit) {
  return row(visit, [
    boardBox(visit, "from", "Start"),
    boardBox(visit, "width", "Width", { isNumber: true }),
    boardBox(visit, "height", "Height", { isNumber: true }),
    tick(visit, {
      id: "closed",
      label: "Closed",
      isOn: visit.model.isClosed,
      change: (model, isClosed) => ({ ...model, isClosed }),
    }),
  ]);
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
export function boardEditor(visit) {
  const { board, view } = visit.model;
  const isRoute = view === "route";
  const { goal, captures, safety, special_moves } = board.rules;
  const hasRules =
    board.position !== undefined || Boolean(goal || captures || safety || !special_moves);
  return html`
    ${row(visit, [
      boardBox(visit, "from", "Start"),
      isRoute && boardBox(visit, "targets", goal ? "Targets (unused)" : "Targets"),
      boardBox(visit, "blocked", "Walls"),
    ])}
    ${row(visit, [
      boardBox(visit, "width", "Width", { isNumber: true }),
      boardBox(visit, "height", "Height", { isNumber: true }),
      isRoute &&
        boardBox(visit, "max_moves", "Move limit", { isNumber: true, placeholder: "none" }),
    ])}
    ${row(visit, piecesOf(board).size > 1 || hasSeveralMovers(board) ? [moverMenu(visit)] : lonePieceMenus(visit))}
    ${
      isRoute &&
      !goal &&
      (board.stars.length > 1 || board.order === "ordered" || board.order === "to_any")
        ? row(visit, [orderMenu(visit)])
        : nothing
    }
    ${row(visit, [
      boardBox(visit, "fen", "FEN", {
        placeholder: "Paste a position or a lichess link",
        isReplacedWhole: true,
      }),
    ])}
    ${hasRules ? rulesEditor(visit) : nothing}
  `;
}

/**
 * @param {Visit} visit
 * @returns {Control[]}
 */
function lonePieceMenus(visit) {
  const { piece, color } = moverOf(visit.model.board);
  return [
    boardMenu(
      visit,
      { id: "piece", label: "Piece", value: piece, options: PIECES },
      (board, piece) => changeLonePiece(board, { piece }),
    ),
    boardMenu(
      visit,
      { id: "color", label: "Colour", value: color, options: COLORS },
      (board, color) => changeLonePiece(board, { color: color === "black" ? "black" : "white" }),
    ),
  ];
}

/**
 * @param {Visit} visit
 * @returns {Control}
 */
function moverMenu(visit) {
  const { board } = visit.model;
  const pieces = [...piecesOf(board)].sort(([a], [b]) => a - b);
  const options = new Map([...COLORS.keys()].map((color) => [color, `all ${color} pieces`]));
  for (const [place, piece] of pieces) {
    const kind = letterOf(piece) ? piece.piece : "piece";
    options.set(String(place), `the ${piece.color} ${kind} on ${spell(board.geometry, place)}`);
  }
  const one = hasSeveralMovers(board) ? "" : String(moverPlaces(board).at(0) ?? "");
  const value = moversOf(board) === "all" ? board.placed.color : one;
  if (!value) options.set("", hasSeveralMovers(board) ? "several pieces" : "none yet");
  return boardMenu(
    visit,
    { id: "mover", label: "Which piece moves", value, options },
    (board, chosen) => {
      if (chosen === "white" || chosen === "black")
        return { ...board, movers: "all", placed: { ...board.placed, color: chosen } };
      return chosen ? { ...board, movers: [Number(chosen)] } : board;
    },
  );
}

/**
 * @param {Visit} visit
 * @returns {Control}
 */
function orderMenu(visit) {
  const { order } = visit.model.board;
  const field = {
    id: "order",
    label: "Stars to collect",
    value: order === "targets" ? "to" : order,
    options: ORDERS,
  };
  return boardMenu(visit, field, (board, chosen) => ({
    ...board,
    order: [...ORDERS.keys()].find((known) => known === chosen) ?? "to",
  }));
}

/**
 * @param {Visit} visit
 * @returns {Template}
 */
function rulesEditor(visit) {
  const isRoute = visit.model.view === "route";
  const { goal, captures, safety, special_moves } = visit.model.board.rules;
  const usualCaptures = isRoute && goal ? "any" : "target";
  return html`<div id="rules">
    ${row(visit, [
      isRoute &&
        boardMenu(
          visit,
          { id: "goal", label: "Goal", value: goal, options: GOALS },
          (board, goal) => withRules(board, { goal }),
        ),
      boardMenu(
        visit,
        { id: "captures", label: "Captures", value: captures || usualCaptures, options: CAPTURES },
        (board, captures) => withRules(board, { captures }),
      ),
    ])}
    ${row(visit, [
      boardMenu(
        visit,
        { id: "safety", label: "Safety", value: safety || "none", options: SAFETY_RULES },
        (board, safety) => withRules(board, { safety }),
      ),
    ])}
    ${row(visit, [
      tick(visit, {
        id: "special_moves",
        label: "Castling and en passant",
        isOn: special_moves,
        change: (model, isOn) =>
          edited(model, (board) => withRules(board, { special_moves: isOn })),
      }),
    ])}
  </div>`;
}

// A board as the fields of an address: those of the service's GET form, and a few of the page's own.

import { ask, orProblem } from "../api.js";
import { ENDS, QUESTION, fieldsOf, hasAny, isOn, only, queryOf, without } from "../fields.js";
import { Problem, Refusal } from "../refusal.js";
import {
  CHESSBOARD,
  WIDEST_WITH_NAMES,
  movedIn,
  placeAt,
  readSquares,
  startsWithPair,
} from "../squares.js";
import { BOX_IDS, setupFields, starFields } from "./board.js";
import { setLetter } from "./edits.js";
import {
  fenOf,
  letterOf,
  pieceOf,
  readFen,
  readPlainFen,
  sideToMove,
  soleCandidate,
} from "./position.js";
import { applyPlainTexts, withText } from "./typed.js";

/** @typedef {import("../fields.js").Fields} Fields */
/** @typedef {import("./board.js").Board} Board */

export const BOARD_PARAMETERS = [...QUESTION, "before", ...BOX_IDS.map((id) => `typed_${id}`)];
const SHAPE = ["board", "grid", "origin", "axes"];
/** For a link that gives none, and no position: b1 and f5. */
const EXAMPLE_START = placeAt(1, 0);
const EXAMPLE_STAR = placeAt(5, 4);

/**
 * @param {Fields} fields
 * @param {string} name
 * @returns {string}
 */
function wordOf(fields, name) {
  return (fields.get(name) ?? "").trim().toLowerCase();
}

/**
 * @param {Fields} fields
 * @returns {{width: string, height: string} | undefined} If the size is written as the page writes it.
 */
function plainSize(fields) {
  const text = fields.get("board") ?? "8";
  if (/^\d+$/.test(text)) return { width: text, height: text };
  const oblong = wordOf(fields, "axes") === "row_col" ? null : text.match(/^(\d+)x(\d+)$/);
  const [, width, height] = oblong ?? text.match(/^\{"width":(\d+),"height":(\d+)\}$/) ?? [];
  return width ? { width, height } : undefined;
}

/**
 * @param {Fields} fields
 * @returns {boolean}
 */
function hasPlainShape(fields) {
  const hasPlainAxes = ["", "x_y", "row_col"].includes(wordOf(fields, "axes"));
  const hasPlainOrigin = ["", "0", "1"].includes(wordOf(fields, "origin"));
  return !fields.has("grid") && plainSize(fields) !== undefined && hasPlainAxes && hasPlainOrigin;
}

/**
 * @param {Fields} fields
 * @returns {boolean} Whether `readBoard` understands all of it. If not, `respell` helps.
 */
export function isPlain(fields) {
  const fen = fields.get("fen");
  const hasPlainFen = !fen || readPlainFen(fen) !== undefined;
  return hasPlainShape(fields) && hasPlainFen && !problemWithMover(fields);
}

/**
 * @param {Fields} fields
 * @returns {Promise<Fields>} The same board in plain spellings, as the service reads it.
 */
export async function respell(fields) {
  const shaped = hasPlainShape(fields) ? fields : await respellShape(fields);
  const fen = fields.get("fen");
  if (!fen) return shaped;
  const position = await readFen(fen);
  if (position instanceof Problem) return fieldsOf(shaped, { fen: "", typed_fen: fen });
  const plain = fieldsOf(shaped, { fen: fenOf(position) });
  const problem = problemWithMover(plain);
  if (problem) throw new Refusal(problem);
  return plain;
}

/**
 * @param {Fields} fields
 * @returns {Promise<Fields>}
 */
async function respellShape(fields) {
  const corner = wordOf(fields, "origin") === "0" ? "0,0" : "1,1";
  let answer;
  // A question needs both ends, and a grid may mark either.
  for (const ends of [{}, { to: corner }, { from: corner }, { from: corner, to: corner }]) {
    answer = await orProblem(
      ask("min-steps", fieldsOf(only(fields, SHAPE), ends, { describe: true })),
    );
    if (answer instanceof Problem) continue;
    const { board, origin, axes, blocked, from, to } = answer.puzzle.query;
    if (typeof board !== "object")
      throw new Refusal("A board without edges cannot be drawn. Give it a width and a height.");
    const marks = without(fieldsOf({ from: [from], to: [to] }), Object.keys(ends));
    return fieldsOf(marks, without(fields, SHAPE), {
      board,
      origin,
      axes,
      blocked: [...fields.getAll("blocked"), ...blocked],
    });
  }
  throw answer;
}

/**
 * @param {Fields} fields
 * @returns {Board["order"]}
 */
function orderOf(fields) {
  if (fields.has("to_any")) return "to_any";
  if (isOn(fields, "ordered")) return "ordered";
  return fields.has("targets") ? "targets" : "to";
}

/**
 * In a position, a link's `piece` is put on an empty `from`. Without a `from`, it tells which piece moves.
 * @param {Board} board
 * @param {Fields} fields
 * @returns {Board}
 */
function withLinksPiece(board, fields) {
  const { position, placed, geometry, typed } = board;
  if (!position || !fields.has("piece") || fields.has("movers")) return board;
  if (!typed.from) {
    const sole = soleCandidate(position, placed.color, placed.piece);
    return sole === undefined ? board : startingOn(board, sole);
  }
  const { places } = readSquares(geometry, typed.from);
  const [start] = places;
  if (places.length !== 1 || position.letters.has(start)) return board;
  const letter = letterOf(placed);
  return startingOn(letter ? setLetter(board, start, letter) : board, start);
}

/**
 * @param {Board} board
 * @param {import("../squares.js").Place} start
 * @returns {Board}
 */
function startingOn(board, start) {
  return { ...withText(board, "from", undefined), movers: [start] };
}

/**
 * @param {Fields} fields
 * @param {...string} names
 * @returns {string} The values of all these, as one text.
 */
function listOf(fields, ...names) {
  return names.flatMap((name) => fields.getAll(name)).join(" ");
}

/**
 * @param {Fields} fields
 * @returns {Board} With its size and squares still as texts.
 */
function boardOfTexts(fields) {
  const position = readPlainFen(fields.get("fen") ?? "");
  const color = wordOf(fields, "color");
  const before = fields.get("before");
  const piece = fields.get("piece") ?? "knight";
  return {
    geometry: {
      ...CHESSBOARD,
      origin: wordOf(fields, "origin") === "0" ? 0 : 1,
      axes: wordOf(fields, "axes") === "row_col" ? "row_col" : "x_y",
    },
    position,
    movers: [],
    placed: {
      piece: pieceOf(piece).piece || piece.toLowerCase(),
      color: color === "white" || color === "black" ? color : sideToMove(position),
    },
    stars: [],
    order: orderOf(fields),
    walls: [],
    rules: {
      goal: wordOf(fields, "goal"),
      captures: wordOf(fields, "captures"),
      safety: wordOf(fields, "safety"),
      max_moves: "",
      special_moves: !fields.has("special_moves") || isOn(fields, "special_moves"),
    },
    typed: {
      ...plainSize(fields),
      from: listOf(fields, "from", "movers"),
      targets: listOf(fields, "to", "to_any", "targets"),
      blocked: listOf(fields, "blocked"),
      max_moves: listOf(fields, "max_moves"),
    },
    before: before === null ? undefined : readBoard(new URLSearchParams(before)),
  };
}

/**
 * A start that is typed takes the mover there. In a link, it names a piece that must be there.
 * @param {Fields} fields
 * @returns {string | undefined} Why the link's position has no piece that fits its `from` or `piece`.
 */
function problemWithMover(fields) {
  const { position, placed, geometry, typed } = boardOfTexts(fields);
  if (!position || fields.has("movers")) return undefined;
  const { places } = readSquares(geometry, typed.from ?? "");
  const kinds = [...position.letters.values()].map((letter) => pieceOf(letter).piece);
  if (!typed.from && fields.has("piece") && !kinds.includes(placed.piece))
    return `This link's position has no ${placed.piece}. Give it a “from” to put one there.`;
  if (places.length === 1 && !position.letters.has(places[0]) && !fields.has("piece"))
    return `This link's position has no piece on ${typed.from}. Give it a “piece” to put one there.`;
  return undefined;
}

/**
 * A link's squares are read like typed ones, so one that is wrong costs none of the others.
 * @param {Fields} fields
 * @returns {Board}
 */
export function readBoard(fields) {
  const unapplied = withLinksPiece(boardOfTexts(fields), fields);
  const { board } = applyPlainTexts(
    problemWithMover(fields) ? withText(unapplied, "from", undefined) : unapplied,
  );

  const { geometry } = board;
  const hasPairs =
    startsWithPair(listOf(fields, "from", "to", "to_any", "targets", "blocked")) &&
    !board.position &&
    fields.get("from") === "";
  const isExample = !hasAny(fields, ["fen", "typed_fen"]);
  const typed = { ...board.typed };
  for (const id of BOX_IDS) typed[id] = fields.get(`typed_${id}`) ?? typed[id];
  return {
    ...board,
    geometry: {
      ...geometry,
      usesPairs: geometry.usesPairs || hasPairs || geometry.width > WIDEST_WITH_NAMES,
    },
    movers:
      !isExample || hasAny(fields, ["from", "movers"])
        ? board.movers
        : [movedIn(geometry, EXAMPLE_START)],
    stars: !isExample || hasAny(fields, ENDS) ? board.stars : [movedIn(geometry, EXAMPLE_STAR)],
    typed,
  };
}

/**
 * @param {Board} board
 * @returns {Fields} None for the example that the page opens with.
 */
export function writeBoard(board) {
  const { goal, max_moves } = board.rules;
  const setup = setupFields(board);
  if (!hasAny(setup, ["from", "movers"])) setup.set("from", "");
  const fields = fieldsOf(setup, starFields(board), { goal, max_moves });
  if (board.before) fields.set("before", queryOf(writeBoard(board.before)));
  for (const id of BOX_IDS) {
    const text = board.typed[id];
    if (text !== undefined) fields.set(`typed_${id}`, text);
  }
  return queryOf(fields) === "from=b1&to=f5" ? fieldsOf() : fields;
}

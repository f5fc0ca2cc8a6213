// What cannot be done, in words for the user.

import { entries } from "./fields.js";
import { capitalised } from "./words.js";

/** @typedef {import("./fields.js").Fields} Fields */

/** The service's fields, by the page's names. */
const FIELD_NAMES = new Map([
  ["from", "the start"],
  ["to", "the target"],
  ["to_any", "the targets"],
  ["targets", "the targets"],
  ["movers", "the moving pieces"],
  ["fen", "FEN"],
  ["blocked", "the walls"],
  ["color", "the colour"],
  ["distance", "the par"],
  ["how_many", "the number of puzzles"],
  ["max_moves", "the move limit"],
  ["special_moves", "the rule “Castling and en passant”"],
  ["min_detour", "the detour"],
  ["random_blocked", "the random walls"],
  ["played", "the move"],
]);
/** The marks of an error that was written for a programmer. */
const PARSER_WORDS = /invalid (value|type|length)|expected|[{}]|\w_\w|UCI|SAN/;

/** Asking again would not help. Any other error is a fault that may pass. */
export class Refusal extends Error {}

/** The service's refusal of a request. */
export class Problem extends Refusal {
  /**
   * @param {{detail: string, code: string, pointer?: string}} problem
   * @param {Fields} sent
   */
  constructor({ detail, code, pointer = "" }, sent) {
    const [, field = "", index = "0"] = pointer.split("/");
    const value = sent.getAll(field).flatMap(entries).at(Number(index)) ?? "";
    super(reworded(detail, field, value, code));
    this.code = code;
    this.field = field;
  }
}

/**
 * @param {string} field
 * @returns {string}
 */
function nameOf(field) {
  return FIELD_NAMES.get(field) ?? field.replaceAll("_", " ");
}

/**
 * @param {string} detail The service's words: a cause, and after a semicolon the fix.
 * @param {string} field
 * @param {string} value
 * @param {string} code
 * @returns {string}
 */
function reworded(detail, field, value, code) {
  const [cause, ...fixes] = detail.replace(/^`[\w/]+`: ("[^"]*": )?/, "").split("; ");
  const fix = fixes.join("; ");
  /** @type {(match: string, name: string) => string} */
  const named = (_, name) => {
    const isAboutValue = name.startsWith(`${field}/`) || (name === field && code === "off_board");
    if (isAboutValue && value) return `“${value}”`;
    return /^\w+$/.test(name) ? nameOf(name) : `“${name}”`;
  };
  const plainCause = cause.replace(/`([^`]*)`/g, named).replace(/\bmover/g, "moving piece");
  if (field === "played" && PARSER_WORDS.test(detail.replace(/`[^`]*`/g, ""))) {
    return `“${value}” cannot be read as a move. Type a square such as f3, or a move such as Nf3.`;
  }
  if (PARSER_WORDS.test(plainCause)) {
    return `The link cannot be read where it gives ${nameOf(field || "the question")}.`;
  }
  const sentence = `${capitalised(plainCause)}.`;
  if (field === "played" && fix.includes("`")) return `This puzzle does not allow “${value}”.`;
  if (fix.includes("give `movers`"))
    return `${sentence} As the piece that moves, choose all of one side.`;
  // A fix that names fields tells how to write a request, which nobody does here.
  if (!fix || fix.includes("`") || PARSER_WORDS.test(fix)) return sentence;
  return `${sentence} ${capitalised(
    fix
      .replace(/\bmover/g, "moving piece")
      .replace(/^send/, "paste")
      .replace(/^list/, "keep"),
  )}.`;
}

/**
 * @param {string} text
 * @param {number} least
 * @param {number} most
 * @returns {string | undefined} What is wrong with it as a whole number in that range.
 */
export function problemWithNumber(text, least, most) {
  const fits = /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
  return fits ? undefined : `Give a whole number from ${least} to ${most}.`;
}

// What the page says of rules, shading, faults and errors.

import { Problem } from "./api.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {Record<string, string | undefined>} Glossary */

/** @type {Record<string, Glossary>} */
export const RULES = {
  goal: {
    "": "Land on every star.",
    check: "Attack the enemy king.",
    mate: "Checkmate the enemy king, and give no check before that.",
    capture_all: "Capture every enemy piece but the king.",
  },
  captures: {
    target: "A piece may be captured only on a target.",
    none: "Nothing may be captured.",
    any: "Any enemy piece but the king may be captured.",
    always: "Every move must capture a piece.",
  },
  safety: {
    none: "Attacks do not matter, unless on your king.",
    always: "Never land on an attacked square.",
    en_route: "Land on an attacked square only to reach a target or the goal.",
    untouchable: "After each move, the enemy must have nothing to capture.",
    protected: "Whatever the enemy could capture must be protected.",
    no_loss: "Do not land where an exchange would lose material.",
  },
};

/** @type {Glossary} By the class of a shape in the picture. */
export const LEGEND = {
  mark: "Framed: a piece that moves. Nothing else does.",
  target: "Star: a target.",
  goal: "Gold disc: the king to attack.",
  walls: "Dark square: a wall. Only a knight jumps it.",
  attacked: "Hatched: a square that the enemy attacks now.",
  heat: "Number and colour: the fewest moves to that square. Grey is out of reach.",
  best: "Green arrow: a best move.",
  slow: "Dashed orange arrow: a slow move.",
  dead_end: "Dashed purple arrow: no route is left after it.",
};

/** @type {Glossary} */
export const FAULTS = {
  already_solved: "the puzzle is solved already",
  not_a_move: "the piece does not move so",
  blocked: "something is in the way",
  capture_not_allowed: "that piece may not be captured",
  must_capture: "every move must capture",
  king_exposed: "your king would be attacked",
  early_check: "only the mating move may give check",
  attacked: "it is not safe there",
};

/**
 * @param {State} state
 * @param {string} name `goal`, `captures` or `safety`.
 * @returns {string} The rule in force.
 */
export function ruleOf(state, name) {
  const byDefault = { goal: "", captures: state.has("goal") ? "any" : "target", safety: "none" }[name];
  return state.get(name)?.toLowerCase() ?? byDefault ?? "";
}

/**
 * @param {State} question
 * @returns {string} The task, with the rules that differ from those of chess.
 */
export function task(question) {
  const stars = question.has("to_any") ? "Reach any one star." : question.get("ordered") === "true" ? "Land on the stars in order." : question.has("to") ? "Reach the star." : "";
  const rules = ["captures", "safety"].filter((name) => question.has(name) && question.has("fen") && ruleOf(question, name) !== "any");
  return [stars || RULES.goal[ruleOf(question, "goal")], ...rules.map((name) => RULES[name][ruleOf(question, name)])].join(" ");
}

/**
 * @param {number} count
 * @returns {string}
 */
export function moves(count) {
  return `${count} move${count === 1 ? "" : "s"}`;
}

/** @type {Glossary} The service's fields, by the page's names. */
const FIELDS = {
  from: "the start",
  to: "the target",
  fen: "FEN",
  blocked: "the walls",
  distance: "the par",
  how_many: "the number of puzzles",
  movers: "the moving pieces",
};

/**
 * @param {Error} error
 * @returns {string}
 */
export function explain(error) {
  if (!(error instanceof Problem)) return error.message;
  if (error.code === "no_such_drill") {
    const range = error.message.match(/(\d+) to (\d+)$/);
    if (error.field !== "distance") return "No drill can be set here. Change the board, the piece or the rules.";
    return `No drill with that par was found here.${range ? ` Try one from ${range[1]} to ${range[2]}.` : ""}`;
  }
  const text = error.message.replace(/`([^`]*)`/g, (_, name) => FIELDS[name.split("/")[0]] ?? name.replaceAll("_", " "));
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

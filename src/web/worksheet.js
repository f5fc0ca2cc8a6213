// The worksheet view: a page of puzzles, and a page of their answers.

import { go, set } from "./address.js";
import { ask, askInSan, draw } from "./api.js";
import { EXERCISES, recipeOf } from "./exercises.js";
import { byId, element, say } from "./page.js";
import { moves, task } from "./words.js";

/** @typedef {import("./address.js").State} State */

const PUZZLES = 6;

/**
 * @param {State} state
 * @returns {State}
 */
export function sheetOf(state) {
  return set(recipeOf(state), { how_many: state.get("how_many") ?? PUZZLES, seed: state.get("seed") });
}

/**
 * @param {State} state
 * @returns {Promise<() => void>}
 */
export async function load(state) {
  /** @type {{seed: number, drills: {query: Record<string, unknown>, distance: number, path_count: string}[]}} */
  const { seed, drills } = await ask("drills", sheetOf(state));
  const questions = drills.map(({ query }) => set(new URLSearchParams(), query));
  /** @type {HTMLElement[][]} */
  const [puzzles, answers] = [[], []];
  // One at a time, so that a long sheet does not fill the service's queue.
  for (const [index, question] of questions.entries()) {
    /** @type {(solution: boolean) => Promise<SVGSVGElement>} */
    const drawn = (solution) => draw("min-steps", question, { solution, orientation: state.get("orientation") }, "&caption=");
    const [puzzle, answer, route] = await Promise.all([drawn(false), drawn(true), askInSan("min-steps", question, { path: true })]);
    const { distance, path_count: ways } = drills[index];
    puzzles.push(element("figure", [puzzle, element("figcaption", [`No. ${index + 1}: in ${moves(distance)}`])]));
    const others = ways === "1" ? "" : ` (one of ${ways} ways)`;
    answers.push(element("figure", [answer, element("figcaption", [`No. ${index + 1}: ${route.moves.join(" ")}${others}`])]));
  }
  /** @type {(title: string, text: string, figures: HTMLElement[]) => HTMLElement} */
  const sheet = (title, text, figures) => element("section", [element("h2", [title]), element("p", [text]), element("div", figures, "figures")], "sheet");
  return () => {
    // With its seed, the address always shows this sheet.
    go(set(state, { seed }), "replaceState");
    const title = EXERCISES.get(state.get("exercise") ?? "")?.title ?? "Puzzles";
    byId("sheets").replaceChildren(sheet(title, `Only the framed piece moves. ${task(questions[0])}`, puzzles), sheet(`${title}: answers`, "", answers));
    say(`${drills.length} puzzle${drills.length === 1 ? "" : "s"}, and the answers on a page of their own. Print gives just those.`);
  };
}

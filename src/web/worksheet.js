// Printing: pages of puzzles, and pages of their answers.

import { set } from "./address.js";
import { ask, draw } from "./api.js";
import { legendOf } from "./board.js";
import { fill } from "./boxes.js";
import { EXERCISES, drillsOf } from "./exercises.js";
import { byId, counted, element, find, say } from "./page.js";

/** @typedef {import("./address.js").State} State */

const PER_PAGE = 6;

/**
 * @param {string} title
 * @param {string} task
 * @param {HTMLElement[]} figures
 * @returns {HTMLElement[]} Each page can be handed out alone.
 */
function pages(title, task, figures) {
  return Array.from({ length: Math.ceil(figures.length / PER_PAGE) }, (_, page) => {
    const some = figures.slice(page * PER_PAGE, (page + 1) * PER_PAGE);
    return element("section", [element("h2", [title]), element("p", [task]), element("p", [legendOf(some)], "note"), element("div", some, "figures")], "sheet");
  });
}

/**
 * @param {State} state It gets a seed, with which the address always shows this sheet.
 * @returns {Promise<() => void>} The way to show the answer.
 */
export async function load(state) {
  const [wanted, attacks] = [state.get("how_many") ?? PER_PAGE, state.get("attacks") === "true"];
  const { seed, drills } = await drillsOf(state, { how_many: wanted, seed: state.get("seed"), path: true });
  const questions = drills.map(({ query }) => set(new URLSearchParams(), query));
  const { puzzle } = await ask("min-steps", questions[0], { describe: true });
  // What all the tasks say heads the page, and the rest of each stands under its puzzle.
  const tasks = drills.map(({ task }) => task.split(/(?<=\.) /));
  const shared = tasks[0].filter((sentence) => tasks.every((task) => task.includes(sentence)));
  /** @type {HTMLElement[][]} */
  const [puzzles, answers] = [[], []];
  // One at a time, so that a long sheet does not fill the service's queue.
  for (const [index, { distance, path_count: ways, moves }] of drills.entries()) {
    /** @type {(solution: boolean, text: string) => Promise<HTMLElement>} */
    const figure = async (solution, text) => {
      const picture = await draw("min-steps", questions[index], { solution, attacks, orientation: state.get("orientation") }, "&caption=");
      return element("figure", [picture, element("figcaption", [element("b", [`No. ${index + 1}, in ${counted(distance, "move")}. `]), text])]);
    };
    const own = tasks[index].filter((sentence) => !shared.includes(sentence)).join(" ");
    [puzzles[index], answers[index]] = await Promise.all([figure(false, own), figure(true, moves.join(" ") + (ways === "1" ? "" : ` (one of ${ways} ways)`))]);
  }
  set(state, { seed });
  return () => {
    const [title, task] = [EXERCISES.get(state.get("exercise") ?? "")?.title ?? "Puzzles", shared.join(" ")];
    byId("sheets").replaceChildren(...pages(title, task, puzzles), ...pages(`${title}: answers`, task, answers));
    const found = counted(drills.length, "puzzle");
    say(drills.length < Number(wanted) ? `You asked for ${wanted}, but only ${found} of this kind could be found.` : `${found}, with the answers on pages of their own.`);
    fill({ "drill-piece": puzzle.query.piece, distance: state.get("distance"), how_many: wanted });
    find("#attacks", HTMLInputElement).checked = attacks;
  };
}

// The loop of the page: an action edits the state, the service is asked, and only then does the
// address change and the answer show. So a refused edit changes nothing.

import { QUESTION, current, queryOf, viewOf } from "./address.js";
import { complain, fill, forget } from "./boxes.js";
import { DRILL_FIELDS } from "./exercises.js";
import * as explore from "./explore.js";
import { Refusal, byId, find, say } from "./page.js";
import * as play from "./play.js";
import * as worksheet from "./worksheet.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {(state: State) => unknown} Action Changes the state in place, or gives `false` if there is nothing to draw. */

/** @type {Record<string, (state: State) => Promise<() => void>>} */
const LOADERS = { route: explore.load, heat: explore.load, tour: explore.load, drill: play.load, worksheet: worksheet.load };
const PARAMETERS = [...QUESTION, ...DRILL_FIELDS, "view", "tool", "exercise", "recipe", "orientation", "closed", "played", "how_many", "seed", "attacks"];
/** Chats and mailers add these to a link. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/;

/** @type {Map<string, State>} The last state of `route` (and `heat`), `tour`, `drill` and `worksheet`, and under `explore` of the first two. */
export const remembered = new Map();
/** Actions take turns, so that each starts from the state that the last one left. */
let queue = Promise.resolve(true);
let waiting = 0;
let viewShown = "";

/**
 * Makes `state` the address, and shows the controls of its view.
 * @param {State} state
 * @param {"pushState" | "replaceState"} how
 * @returns {void}
 */
function enter(state, how) {
  const view = viewOf(state);
  const page = view === "drill" || view === "worksheet" ? view : "explore";
  if (String(state) !== String(current())) history[how](null, "", state.size ? `?${queryOf(state)}` : "./");
  remembered.set(page, state).set(view === "heat" ? "route" : view, state);
  if (view !== viewShown) forget();
  viewShown = view;
  for (const part of document.querySelectorAll("[data-views]")) part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === `to-${page}` ? "page" : null;
  for (const button of byId("exercises").querySelectorAll("button")) button.ariaPressed = String(button.value === state.get("exercise"));
  if (page === "explore") find(`#view [value=${view}]`, HTMLInputElement).checked = true;
  if (view === "heat" && document.querySelector("#tool [hidden] :checked")) find("#tool [value=from]", HTMLInputElement).checked = true;
}

/**
 * @param {Action | undefined} action Without one, the address is shown as it is.
 * @param {string} [control] The id of the box or menu that it comes from.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
async function perform(action, control) {
  const [before, state] = [location.search, current()];
  const how = action ? "pushState" : "replaceState";
  let isEdited = false;
  try {
    if ((await action?.(state)) === false) return true;
    isEdited = true;
    const show = await LOADERS[viewOf(state)](state);
    // Back or Forward may have left this address meanwhile.
    if (location.search !== before) return false;
    enter(state, how);
    show();
    if (control) complain(control);
    const unknown = [...new Set(state.keys())].filter((name) => !PARAMETERS.includes(name) && !TRACKING.test(name));
    if (unknown.length) byId("message").append(` Is the link mistyped? “${unknown.join(", ")}” means nothing here.`);
    byId("retry").hidden = byId("start-again").hidden = true;
    return true;
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (location.search !== before) return false;
    const isRefused = error instanceof Refusal;
    if (isEdited && !(isRefused && action)) {
      // The question stands, and no earlier answer may be taken for its own.
      enter(state, how);
      for (const part of document.querySelectorAll(".answer")) part.replaceChildren();
      fill({ distance: state.get("distance"), how_many: state.get("how_many") });
      byId("start-again").hidden = !isRefused;
    }
    if (isRefused && control) complain(control, error.message);
    else say(error.message, "error");
    if (!isRefused) Object.assign(byId("retry"), { hidden: false, onclick: () => act(isEdited ? undefined : action, control) });
    return isEdited && !isRefused;
  }
}

/** @returns {void} */
function showBusy() {
  find("main", HTMLElement).ariaBusy = String(waiting > 0);
  find("#print", HTMLButtonElement).disabled = waiting > 0 || !byId("sheets").hasChildNodes();
}

/**
 * @param {Action} [action]
 * @param {string} [control]
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function act(action, control) {
  waiting += 1;
  showBusy();
  queue = queue.then(() => perform(action, control)).catch((error) => Boolean(reportError(error))).finally(() => {
    waiting -= 1;
    showBusy();
  });
  return queue;
}

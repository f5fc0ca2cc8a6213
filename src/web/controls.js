// Sets every control from the state. A control holds nothing of its own but text being typed.

import { list, questionOf, sizeOf, toolOf, viewOf } from "./address.js";
import { addressOf } from "./api.js";
import * as board from "./board.js";
import { recipeOf } from "./exercises.js";
import { byId, element, find } from "./page.js";
import { VIEWS } from "./views.js";
import { RULES, ruleOf } from "./words.js";

/** @typedef {import("./address.js").State} State */

/**
 * Shows a message right under the control that it is about, or with no `id` clears the last.
 * @param {string} [id]
 * @param {string} [message]
 * @returns {boolean} Whether that control is on show.
 */
export function complain(id = "", message = "") {
  document.querySelector("#problem")?.remove();
  document.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  const control = document.getElementById(id);
  if (!control?.matches("input, select") || !control.checkVisibility()) return false;
  const note = Object.assign(element("p", [message], "problem"), { id: "problem", role: "alert" });
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", note.id);
  (control.closest(".row") ?? control.parentElement)?.append(note);
  return true;
}

/**
 * @param {State} state
 * @returns {string} The kind of the mover, as the board on show has it.
 */
function moverShown(state) {
  if (viewOf(state) === "worksheet") return recipeOf(state).get("piece") ?? "knight";
  if (state.has("movers")) return "all";
  return board.things().find(({ isMover }) => isMover)?.what.split(" ")[1] ?? "knight";
}

/**
 * @param {State} state
 * @param {string} [typing] The id of the control whose text is being typed, which is left alone.
 * @returns {void}
 */
export function showControls(state, typing) {
  const [view, question, [width, height]] = [viewOf(state), questionOf(state), sizeOf(state)];
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
  }
  find(`#view [value=${view}]`, HTMLInputElement).checked = true;
  find(`#tool [value=${toolOf(state)}]`, HTMLInputElement).checked = true;
  find("#closed", HTMLInputElement).checked = state.get("closed") === "true";
  for (const button of byId("exercises").querySelectorAll("button")) button.ariaPressed = String(button.value === state.get("exercise"));

  const rules = view === "worksheet" ? recipeOf(state) : state;
  const values = {
    width,
    height,
    from: question.get("from"),
    targets: ["to", "targets", "to_any"].flatMap((name) => list(question, name)).join(" "),
    blocked: list(state, "blocked").join(" "),
    fen: rules.get("fen"),
    distance: state.get("distance"),
    how_many: state.get("how_many"),
    piece: moverShown(state),
    ...Object.fromEntries(Object.keys(RULES).map((name) => [name, ruleOf(rules, name)])),
  };
  for (const [id, value] of Object.entries(values)) {
    if (id !== typing) Object.assign(byId(id), { value: value ?? "" });
  }

  const hasEnemies = rules.has("fen") || rules.has("random_enemies");
  for (const name of Object.keys(RULES)) {
    byId(name).toggleAttribute("disabled", !hasEnemies);
    byId(`${name}-note`).textContent = hasEnemies ? (RULES[name][ruleOf(rules, name)] ?? "") : name === "safety" ? "These rules need a position: paste a FEN." : "";
  }
  for (const id of ["width", "height"]) byId(id).toggleAttribute("disabled", hasEnemies);
  find("#piece [value=all]", HTMLOptionElement).disabled = !state.has("fen") || view === "heat" || view === "worksheet";
  byId("clear").toggleAttribute("disabled", !state.has("blocked") && !state.has("grid"));

  const { route, fields } = VIEWS[view];
  for (const format of ["svg", "png"]) {
    find(`#save-${format}`, HTMLAnchorElement).href = addressOf(route, fields(state), { format, orientation: state.get("orientation") });
  }
  byId("curl").textContent = `curl '${new URL(addressOf(route, fields(state)), document.baseURI)}'`;
}

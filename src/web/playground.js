// The loop of the page: an action edits the address, and the page is drawn from the address.

import { ENDS, QUESTION, current, drop, go, only, pairOf, set, sizeOf, toolOf, viewOf } from "./address.js";
import { Problem, ask } from "./api.js";
import * as board from "./board.js";
import { complain, showControls } from "./controls.js";
import * as edits from "./edits.js";
import { DRILL_FIELDS, recipeOf, setNewDrill } from "./exercises.js";
import { Refusal, byId, find, say } from "./page.js";
import * as play from "./play.js";
import { VIEWS } from "./views.js";
import { explain } from "./words.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {(state: State) => unknown} Edit Changes the state in place, perhaps after asking. */

const TYPING_PAUSE_MS = 250;
const MOST_PUZZLES = 100;
const LONGEST_PAR = 999;
const PARAMETERS = [...QUESTION, ...DRILL_FIELDS, "view", "tool", "exercise", "orientation", "closed", "played", "how_many", "seed"];

/** Actions take turns, so that each starts from the state and the board that the last one left. */
let queue = Promise.resolve();
let waiting = 0;
/** The address whose answer is on show. */
let drawn = "";
/** @type {(() => void) | undefined} What to do about the text being typed. */
let typed;
let typingTimer = 0;

/** @returns {void} */
function showBusy() {
  find("main", HTMLElement).ariaBusy = String(waiting > 0 || typed !== undefined);
}

/**
 * @param {Edit} edit
 * @param {string} [control] The id of the text control that it comes from.
 * @returns {Promise<void>}
 */
async function perform(edit, control) {
  const [before, state] = [current(), current()];
  let hasEdited = false;
  try {
    await edit(state);
    hasEdited = true;
    if (String(only(state, QUESTION)) !== String(only(before, QUESTION))) state.delete("played");
    go(state);
    complain();
    if (drawn !== `?${state}`) {
      drawn = "";
      showControls(state, control);
      const show = await VIEWS[viewOf(state)].load(state);
      // Back or Forward may have left this address meanwhile.
      if (String(current()) !== String(state)) return;
      show();
      // Not refused, since chats and mailers add parameters of their own to a link.
      const unknown = [...new Set(state.keys())].filter((name) => !PARAMETERS.includes(name));
      if (unknown.length) byId("message").append(` This page does not use these parts of its address: ${unknown.join(", ")}.`);
      drawn = `?${current()}`;
    }
    byId("retry").hidden = true;
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const isFinal = error instanceof Problem || error instanceof Refusal;
    const atFault = error instanceof Refusal ? error.control : error instanceof Problem && !hasEdited ? (control ?? error.field) : "";
    if (!complain(atFault, explain(error))) say(explain(error), error instanceof Refusal ? "" : "error");
    if (byId("message").matches(".error")) drawn = "";
    Object.assign(byId("retry"), { hidden: isFinal, onclick: () => act(hasEdited ? () => {} : edit, control) });
  }
  showControls(current(), control ?? (typed && document.activeElement?.id));
}

/**
 * @param {Edit} edit
 * @param {string} [control]
 * @returns {void}
 */
function act(edit, control) {
  finishTyping();
  waiting += 1;
  showBusy();
  queue = queue.then(() => perform(edit, control)).catch(reportError).finally(() => {
    waiting -= 1;
    showBusy();
  });
}

/** @returns {void} */
function finishTyping() {
  const finish = typed;
  typed = undefined;
  clearTimeout(typingTimer);
  finish?.();
}

/**
 * The board is no longer the exercise's, so new drills are to be set on it as it is.
 * @param {State} state
 * @returns {State}
 */
function ownBoard(state) {
  if (state.has("exercise") && viewOf(state) === "worksheet") set(drop(state, QUESTION), Object.fromEntries(recipeOf(state)));
  return drop(state, ["exercise"]);
}

/**
 * @param {State} state
 * @returns {Promise<void>} A new drill or worksheet, where the view has one.
 */
async function renew(state) {
  if (viewOf(state) === "worksheet") set(state, { seed: (await ask("drills", recipeOf(state))).seed });
  else await setNewDrill(state);
}

/** @type {Record<string, (state: State, text: string) => unknown>} What is typed into each box. */
const TEXTS = {
  width: (state, text) => edits.setSide(ownBoard(state), "width", text),
  height: (state, text) => edits.setSide(ownBoard(state), "height", text),
  fen: (state, text) => edits.setFen(ownBoard(state), text),
  from: (state, text) => {
    const [square, ...more] = edits.typedSquares(state, text, "from");
    if (!square || more.length) throw new Refusal("Give one square, such as b1.", "from");
    return edits.setStart(state, square);
  },
  targets: (state, text) => edits.setTargets(state, edits.typedSquares(state, text, "targets")),
  blocked: (state, text) => edits.setWalls(state, edits.typedSquares(state, text, "blocked"), "blocked"),
  how_many: (state, text) => set(state, { how_many: text && edits.typedNumber(text, "how_many", MOST_PUZZLES) }),
  distance: (state, text) => renew(set(state, { distance: text && edits.typedNumber(text, "distance", LONGEST_PAR) })),
};

/** @type {Record<string, (state: State, value: string) => unknown>} What is chosen in each menu. */
const MENUS = {
  view: async (state, view) => {
    // A heat map and a worksheet are about one piece.
    if (state.has("movers") && ["heat", "worksheet"].includes(view)) await edits.setOneMover(state);
    set(state, { view });
  },
  tool: (state, tool) => set(state, { tool }),
  closed: (state) => set(state, { closed: state.get("closed") === "true" ? undefined : true }),
  captures: (state, captures) => set(ownBoard(state), { captures }),
  safety: (state, safety) => set(ownBoard(state), { safety }),
  goal: (state, goal) => set(drop(ownBoard(state), ENDS), { goal }),
  piece: (state, piece) => {
    const setsExercise = state.has("exercise") && ["drill", "worksheet"].includes(viewOf(state)) && !["all", "pawn"].includes(piece);
    return setsExercise ? renew(set(state, { piece })) : edits.setPiece(ownBoard(state), piece);
  },
};

/** @type {Record<string, Edit>} */
const BUTTONS = {
  hint: play.hint,
  undo: play.undo,
  restart: (state) => drop(state, ["played"]),
  "new-drill": renew,
  "new-sheet": renew,
  turn: (state) => set(state, { orientation: state.get("orientation") === "black" ? undefined : "black" }),
  clear: (state) => edits.resize(drop(state, ["blocked"]), sizeOf(state)),
  reset: (state) => drop(state, [...state.keys()].filter((name) => name !== "view")),
};

for (const [id, edit] of Object.entries(TEXTS)) {
  const input = find(`#${id}`, HTMLInputElement);
  input.addEventListener("input", () => {
    const text = input.validity.badInput ? "?" : input.value.trim();
    typed = () => act((state) => edit(state, text), id);
    clearTimeout(typingTimer);
    typingTimer = setTimeout(finishTyping, TYPING_PAUSE_MS);
    showBusy();
  });
  input.addEventListener("change", finishTyping);
}
for (const [id, edit] of Object.entries(MENUS)) {
  byId(id).addEventListener("change", ({ target }) => {
    const value = String(Reflect.get(target ?? {}, "value"));
    act((state) => edit(state, value));
  });
}
for (const [id, edit] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => act(edit));
for (const button of byId("exercises").querySelectorAll("button")) {
  button.addEventListener("click", () =>
    act((state) => {
      const view = viewOf(state) === "worksheet" ? "worksheet" : "drill";
      return renew(set(drop(state, [...QUESTION, ...DRILL_FIELDS]), { view, exercise: button.value }));
    }),
  );
}

board.listen((square) => {
  const seen = String(only(current(), QUESTION));
  act((state) => {
    if (!pairOf(state, square)) return undefined;
    // A move is meant for the drill that was on show, and for no other.
    if (viewOf(state) === "drill") return drawn && seen === String(only(state, QUESTION)) && play.choose(state, square);
    const tool = toolOf(state);
    return tool === "wall" ? edits.toggleWall(state, square) : tool === "to" ? edits.setTargets(state, [square]) : edits.setStart(state, square);
  });
});

byId("typed-move").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = find("#move", HTMLInputElement);
  const text = input.value.trim();
  if (!text) return;
  act(async (state) => {
    play.play(state, text);
    // A text that is no move is refused here, and so stays out of the address.
    await ask("review", play.attemptOf(state)).catch((error) => {
      throw error instanceof Problem ? new Refusal(explain(new Problem({ detail: error.message.split(": ").pop() ?? "", code: error.code })), "move") : error;
    });
    input.value = "";
  }, "move");
});

byId("print").addEventListener("click", () => print());
byId("copy").addEventListener("click", async () => {
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Link copied";
    setTimeout(() => (button.textContent = "Copy link"), 2000);
  } catch {
    // Only a secure page has a clipboard.
    prompt("Copy this link:", location.href);
  }
});

// `pageshow` also comes after the browser has restored old values into the controls.
for (const type of ["popstate", "pageshow"]) addEventListener(type, () => act(() => {}));

// What each control does.

import { act, remembered } from "./actions.js";
import { QUESTION, current, drop, entries, only, replace, set, viewOf } from "./address.js";
import * as board from "./board.js";
import { complain, forget, onText, refill, wholeNumber } from "./boxes.js";
import * as edits from "./edits.js";
import { EXERCISES, exerciseOf, recipeOf, setNewDrill } from "./exercises.js";
import { questionOf, save } from "./explore.js";
import { Refusal, byId, element, find } from "./page.js";
import * as play from "./play.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {(state: State, value: string) => unknown} Handler */

const LARGEST_SIDE = 64;
const MOST_PUZZLES = 100;
const LONGEST_PAR = 999;

/** @type {(edit: (...given: Parameters<edits.Edit>) => unknown) => Handler} */
const editing = (edit) => async (state, value) => edit(state, await edits.spellOut(state), value);

/** @type {(state: State, fields?: object) => unknown} A new drill or worksheet of the same exercise, with other `fields`. */
const renew = (state, fields = {}) => (viewOf(state) === "worksheet" ? drop(set(state, fields), ["seed"]) : setNewDrill(set(state, fields)));

/** @type {(state: State, view: string | undefined, fields: State) => State} */
const open = (state, view, fields) => replace(state, new URLSearchParams([...set(new URLSearchParams(), { view }), ...drop(fields, ["view"])]));

/** @type {(state: State) => Promise<State>} */
const playThis = async (state) => open(state, "drill", new URLSearchParams([...(await questionOf(state)), ...only(state, ["orientation"])]));

/** @type {(state: State) => Promise<void>} */
const playThese = (state) => setNewDrill(open(state, "drill", exerciseOf(state)));

/** @type {(state: State) => Promise<State>} */
const printThese = async (state) => open(state, "worksheet", exerciseOf(new URLSearchParams([...(await questionOf(state)), ...drop(current(), QUESTION)])));

/** @type {(page: string, first: (state: State) => unknown) => (state: State) => unknown} Back to a page as it was left. */
const revisit = (page, first) => (state) => {
  const left = remembered.get(page);
  return left ? replace(state, left) : first(state);
};

/** @type {(state: State) => void} */
const restart = (state) => {
  forget();
  replace(state, only(state, ["view"]));
};

/** @type {Record<string, Handler>} */
const BOXES = {
  width: editing((state, query, text) => edits.resize(state, query, { width: wholeNumber(text, LARGEST_SIDE) })),
  height: editing((state, query, text) => edits.resize(state, query, { height: wholeNumber(text, LARGEST_SIDE) })),
  fen: editing(edits.setFen),
  from: editing((state, query, text) => {
    if (entries(text).length !== 1) throw new Refusal("Give one square, such as b1.");
    return edits.setStart(state, query, entries(text)[0]);
  }),
  targets: editing((state, query, text) => edits.setStars(state, query, entries(text))),
  blocked: editing((state, _, text) => set(state, { blocked: entries(text) })),
  how_many: (state, text) => set(state, { how_many: text && wholeNumber(text, MOST_PUZZLES) }),
  distance: (state, text) => renew(state, { distance: text && wholeNumber(text, LONGEST_PAR) }),
};

/** @type {Record<string, Handler>} */
const MENUS = {
  piece: editing(edits.setPiece),
  goal: editing(edits.setGoal),
  captures: (state, captures) => set(state, { captures }),
  safety: (state, safety) => set(state, { safety }),
  "drill-piece": (state, piece) => {
    if (recipeOf(state).has("fen") && !recipeOf(state).has("random_enemies")) throw new Refusal("This position has its own piece. Choose an exercise first.");
    return renew(state, { piece, from: undefined });
  },
};

/** @type {Record<string, (state: State) => unknown>} */
const BUTTONS = {
  "to-explore": revisit("explore", (state) => open(state, undefined, only(state, viewOf(state) === "drill" ? QUESTION : []))),
  "to-drill": revisit("drill", (state) => (viewOf(state) === "worksheet" ? playThese(state) : open(state, "drill", new URLSearchParams({ exercise: "routes" })))),
  "to-worksheet": revisit("worksheet", (state) => (viewOf(state) === "drill" ? printThese(state) : open(state, "worksheet", new URLSearchParams({ exercise: "routes" })))),
  "play-this": playThis,
  "play-these": playThese,
  "sheet-of-this": printThese,
  "sheet-of-drill": printThese,
  hint: play.hint,
  undo: play.undo,
  restart: (state) => drop(state, ["played"]),
  "new-drill": renew,
  "new-sheet": renew,
  turn: (state) => set(state, { orientation: state.get("orientation") === "black" ? undefined : "black" }),
  clear: (state) => editing((state) => drop(state, ["blocked"]))(state, ""),
  reset: restart,
  "start-again": restart,
  "save-svg": (state) => save(state, "svg"),
  "save-png": (state) => save(state, "png"),
};

/** @type {(state: State, view: string) => Promise<State>} A tour has no position, so it keeps a board of its own. */
async function changeView(state, view) {
  const wasTour = viewOf(state) === "tour";
  if (view === "tour") {
    await edits.spellOut(state);
    const own = state.has("fen") && edits.putAside.board.size ? edits.putAside.board : state;
    return open(state, view, only(own, ["board", "origin", "axes", "from"]));
  }
  return open(state, view === "route" ? undefined : view, new URLSearchParams((wasTour && remembered.get("route")) || state));
}

const kinds = Object.keys(edits.PIECES);
byId("drill-piece").append(...kinds.map((kind) => Object.assign(new Option(kind), { hidden: kind === "pawn" })));
byId("piece").append(...kinds.map((kind) => new Option(kind, kind, kind === "knight", kind === "knight")), new Option("all pieces", "all"), Object.assign(new Option("other"), { hidden: true }));
for (const [index, sign] of [..."♔♕♖♗♘♙♚♛♜♝♞♟"].entries()) {
  const [color, [kind, letter]] = [index < 6 ? "white" : "black", Object.entries(edits.PIECES)[index % 6]];
  const radio = Object.assign(element("input", []), { type: "radio", name: "tool", value: index < 6 ? letter.toUpperCase() : letter, ariaLabel: `${color} ${kind}` });
  // The selector keeps a phone from showing the pawn as an emoji.
  byId("palette").append(element("label", [radio, `${sign}\uFE0E`]));
}
for (const [exercise, { title }] of EXERCISES) {
  const choose = () => act((state) => {
    forget();
    return renew(replace(state, only(state, ["view", "how_many", "attacks", "orientation"])), { exercise });
  }).then(() => byId("task").scrollIntoView({ block: "nearest" }));
  byId("exercises").append(Object.assign(element("button", [title]), { value: exercise, onclick: choose }));
}
for (const box of document.querySelectorAll("input:not([type])")) Object.assign(box, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
for (const radio of byId("tool").querySelectorAll("input")) radio.checked ||= radio.value === current().get("tool");

for (const [id, handle] of Object.entries(BOXES)) onText(id, (text) => act((state) => handle(state, text), id));
for (const [id, handle] of Object.entries(MENUS)) {
  const menu = find(`#${id}`, HTMLSelectElement);
  menu.addEventListener("change", () => {
    const { value } = menu;
    act((state) => handle(state, value), id).then(() => refill(id));
  });
}
for (const id of ["closed", "attacks"]) {
  const tick = find(`#${id}`, HTMLInputElement);
  tick.addEventListener("change", () => {
    const { checked } = tick;
    act((state) => set(state, { [id]: checked || undefined }));
  });
}
for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", (event) => {
    event.preventDefault();
    act((state) => action(state));
  });
}
byId("view").addEventListener("change", ({ target }) => act((state) => changeView(state, Reflect.get(target ?? {}, "value"))));

board.listen((square, from) => {
  const [seen, tool] = [String(only(current(), QUESTION)), viewOf(current()) === "tour" ? "from" : find("#tool :checked", HTMLInputElement).value];
  act((state) => {
    if (viewOf(state) !== "drill") return editing((state, query) => edits.useTool(state, query, square, tool))(state, "");
    // A move is meant for the drill that was on show, and for no other.
    return seen === String(only(state, QUESTION)) && play.choose(state, square, from);
  });
});

byId("typed-move").addEventListener("submit", async (event) => {
  event.preventDefault();
  const box = find("#move", HTMLInputElement);
  const text = box.value;
  complain("move");
  if (text.trim() && (await act((state) => play.play(state, text.trim()), "move")) && box.value === text) box.value = "";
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
for (const type of ["popstate", "pageshow"]) {
  addEventListener(type, () => {
    forget();
    act();
  });
}

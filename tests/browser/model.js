// What must hold on the pages whatever a user has done, and the actions to try it with.

import assert from "node:assert/strict";
import fc from "fast-check";
import { MIDDLEGAME } from "./harness.js";

const CROWDED = "NNNNNNNN/NNNNNNNN/8/8/8/8/8/4k3";
const TEXTS = {
  from: ["a1", "B2", "e4", "z9", "", "3,3", "all", "b1 f3", "knight"],
  targets: ["h8", "c3 d5", "h9", "", "2,2", "c3, zz", "a2 a3 a4"],
  blocked: ["", "c3", "d4 e5", "d4 z9", "b1"],
  width: ["3", "5", "8", "8", "12", "27", "65", "x"],
  height: ["1", "6", "8", "8", "9", "0"],
  max_moves: ["", "1", "3", "-1"],
  fen: [
    "",
    "",
    "start",
    MIDDLEGAME,
    CROWDED,
    "8/8/8",
    "4k3/8/8/8/8/8/4P3/R3K3 w Q",
    "k7/8/8/3n4/8/8/8/7K b",
    "https://lichess.org/editor/8/8/8/8/3r4/8/8/N7_w_-_-_0_1",
  ],
  move: ["Nf3", "c3", "c9", "zz", "O-O", "e2e4"],
  distance: ["", "", "1", "2", "3", "40", "2.5"],
  how_many: ["1", "2", "7", "", "0", "many"],
};
/** These save a file, or have an action of their own. */
const UNTRIED = "#save-svg, #save-png, #copy, #print";
const PROGRAMMERS_WORDS =
  /\w_\w|`|[{}]|\b(undefined|null|NaN|object|movers?|SAN|UCI|expected|invalid|wrong on this page)\b/;

/** All that a user can see, with the controls that are really visible. */
export function screenOf(page) {
  return page.evaluate(() => {
    const { document } = globalThis;
    const isVisible = (element) =>
      element.checkVisibility() && element.getBoundingClientRect().height > 0;
    const all = (selector) => [...document.querySelectorAll(selector)].filter(isVisible);
    const text = (selector) =>
      all(selector).map((element) => element.textContent.replace(/\s+/g, " ").trim());
    const valueOf = (control) =>
      ["radio", "checkbox"].includes(control.type) ? control.checked : control.value;
    return {
      part: document.querySelector("main").className,
      controls: Object.fromEntries(
        all("input, select").map((control) => [
          control.id || `${control.name}=${control.value}`,
          valueOf(control),
        ]),
      ),
      options: text("select"),
      buttons: all("main :is(.row, #exercises, #report) > button").map((button) =>
        [button.id || button.value, button.ariaDisabled, button.ariaPressed].join(),
      ),
      problems: Object.fromEntries(all(".problem").map(({ id, textContent }) => [id, textContent])),
      message: text("#message").join(),
      words: text("#task, #score, #route, #legend, #rules-in-words, figcaption, .sheet > p"),
      squares: all("#squares button").map(({ ariaLabel }) => ariaLabel),
      pictures: all("svg").map(({ innerHTML }) => innerHTML),
      hasOwn: /[?&](own|number)=/.test(globalThis.location.search),
      hasRetry: all("#retry").length > 0,
      isTooWide: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    };
  });
}

function squaresWith(screen, word) {
  return screen.squares
    .filter((label) => label.split(", ").includes(word))
    .map((label) => label.split(", ")[0])
    .sort();
}

function assertExploreAgrees(screen) {
  const { controls, problems, squares } = screen;
  const fits = (id) => id in controls && !problems[`${id}-problem`];
  const listed = (id) => [...new Set(controls[id].split(" ").filter(Boolean))].sort();
  if (screen.hasRetry) return;
  assert.ok(squares.length > 0, "the board can be edited");
  if (fits("width") && fits("height"))
    assert.equal(squares.length, controls.width * controls.height);
  if (fits("blocked")) assert.deepEqual(squaresWith(screen, "wall"), listed("blocked"));
  if (fits("targets") && !controls.goal)
    assert.deepEqual(squaresWith(screen, "target"), listed("targets"));
  if (Object.keys(problems).some((id) => !/^(piece|color)-/.test(id)))
    assert.equal(screen.pictures.length, 0, "a refused box has no answer");
  if (fits("fen") && controls.width === "8" && controls.height === "8") {
    const pieces = squares.filter((label) => /, (white|black) /.test(label));
    assert.equal(
      pieces.length,
      controls.fen.split(" ")[0].replace(/[\d/]/g, "").length,
      "the FEN shows all",
    );
  }
  if (fits("from") && fits("piece") && controls.from !== "all" && listed("from").length === 1) {
    assert.ok(
      squaresWith(screen, `${controls.color} ${controls.piece}`).includes(controls.from),
      "the start has the chosen piece",
    );
  }
}

function assertPuzzlesAgree(screen) {
  const { controls, words, pictures, problems, part } = screen;
  // Own puzzles, and those of a sheet that is being played, need not be of the exercise.
  if (!pictures.length || screen.hasOwn) return;
  const piece = controls["drill-piece"];
  if (piece && piece !== "pawn")
    assert.ok(
      pictures.some((picture) => new RegExp(`data-what="\\w+ ${piece}"`).test(picture)),
      `a ${piece} is drawn`,
    );
  if (!controls.distance) return;
  assert.equal(problems["distance-problem"], undefined);
  const pars =
    part === "drill"
      ? words.join().match(/(?<=Par: )\d+/g)
      : words.join().match(/(?<=No\. \d+, in )\d+/g);
  assert.deepEqual([...new Set(pars)], [controls.distance]);
}

export function assertConsistent(screen) {
  const texts = [
    screen.message,
    ...Object.values(screen.problems),
    ...screen.words,
    ...screen.options,
  ];
  for (const text of texts) assert.doesNotMatch(text, PROGRAMMERS_WORDS);
  assert.ok(screen.message, "there is a message");
  assert.ok(!screen.isTooWide, "nothing is too wide");
  if (screen.part === "explore") assertExploreAgrees(screen);
  else assertPuzzlesAgree(screen);
}

/** A user with a page, a network that can be slow or down, and a printer. */
export class Session {
  network = "fine";
  actions = 0;

  constructor(user, page) {
    Object.assign(this, { user, page });
  }

  /** The page's own `fetch` is wrapped, since a route would turn the browser's cache off. */
  async start() {
    const wrapFetch = () => {
      const { fetch } = globalThis;
      globalThis.fetch = async (...request) => {
        if (globalThis.network === "slow") await new Promise((resolve) => setTimeout(resolve, 60));
        if (globalThis.network === "down") throw new TypeError("Failed to fetch");
        return fetch(...request);
      };
    };
    await this.page.addInitScript(wrapFetch);
    await this.page.evaluate(wrapFetch);
  }

  async setNetwork(state) {
    this.network = state;
    await this.page.evaluate((state) => (globalThis.network = state), state);
  }

  /** Scrolls to the one of `selector`'s elements that `index` picks, and tells its id and its centre. */
  pick(selector, index) {
    return this.page.evaluate(
      ([selector, index]) => {
        const all = globalThis.document.querySelectorAll(selector);
        const element = all[index % all.length];
        if (!element) return undefined;
        element.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element.getBoundingClientRect();
        return {
          id: element.id,
          x: x + width / 2,
          y: y + height / 2,
          options: element.options?.length,
        };
      },
      [selector, index],
    );
  }

  async click(selector, index = 0) {
    const picked = await this.pick(selector, index);
    if (picked) await this.page.mouse.click(picked.x, picked.y);
    return picked !== undefined;
  }

  async closeDialog() {
    if (await this.pick("dialog[open]", 0))
      await this.user.settled(this.page.keyboard.press("Escape"));
  }

  /** Clears what lasts only until the next action: a failure, a hint, a dialog, a remark on an edit. */
  async calm() {
    await this.user.settled(this.setNetwork("fine"));
    await this.closeDialog();
    if (await this.pick("#squares :is(.hint, .selected)", 0))
      await this.user.settled(this.click("#restart"));
    for (let turn = 0; turn < 2; turn++)
      await this.user.settled(this.page.evaluate("document.getElementById('turn')?.click()"));
    await this.user.settled(this.click("#retry"));
  }
}

/** On a slow line the user goes on without waiting for the answer. */
function action(name, run) {
  return {
    check: () => true,
    toString: () => name,
    run: async (_, session) => {
      const { user, page } = session;
      session.actions += 1;
      await session.closeDialog();
      await run(session, user, page);
      if (session.network === "slow") return;
      await user.settled();
      assertConsistent(await screenOf(page));
    },
  };
}

async function typeIn(session, index, textIndex) {
  const { id } = (await session.pick("input:not([type])", index)) ?? {};
  if (!id) return {};
  const text = TEXTS[id][textIndex % TEXTS[id].length];
  await session.page.evaluate(
    `document.getElementById("${id}")?.focus(); document.activeElement.select?.()`,
  );
  await (text ? session.page.keyboard.insertText(text) : session.page.keyboard.press("Delete"));
  return { id, text };
}

const index = fc.nat(999);

const clickSquare = index.map((at) =>
  action(`square ${at}`, (session) => session.click("#squares button", at)),
);

const dragOnBoard = fc.tuple(index, index).map(([from, to]) =>
  action(`drag ${from} ${to}`, async (session, _, page) => {
    await session.pick("#squares", 0);
    const start = await session.pick("#squares .movable", from);
    if (!start) return;
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    const end = await session.pick("#squares button", to);
    if (end) await page.mouse.move(end.x, end.y);
    await page.mouse.up();
  }),
);

const pickOffered = index.map((at) =>
  action(`new drill ${at}`, async (session, user) => {
    await user.settled(session.click("#new-drill"));
    await session.click("#offer[open] button", at);
  }),
);

const press = index.map((at) =>
  action(`button ${at}`, (session) => {
    const buttons = `main > section :is(.row, #exercises, #report) > button:not(${UNTRIED})`;
    return session.click(`${buttons}, .remove, nav a, [type=radio], [type=checkbox]`, at);
  }),
);

const type = fc.tuple(index, index, fc.constantFrom("Enter", "Tab")).map(([at, textIndex, key]) =>
  action(`type ${at} ${textIndex} ${key}`, async (session, user, page) => {
    const { id, text } = await typeIn(session, at, textIndex);
    await page.keyboard.press(id === "move" ? "Enter" : key);
    if (session.network !== "fine" || !["width", "height", "distance", "max_moves"].includes(id))
      return;
    await user.settled();
    if (await page.isVisible(`#${id}`))
      assert.equal(await user.value(id), text, "a typed value stays");
  }),
);

const choose = fc.tuple(index, index).map(([at, optionIndex]) =>
  action(`menu ${at} ${optionIndex}`, async (session, user, page) => {
    await user.settled();
    const menu = await session.pick("select", at);
    if (!menu) return;
    const { id, options } = menu;
    const [value] = await page.selectOption(`#${id}`, { index: optionIndex % options });
    if (session.network !== "fine") return;
    await user.settled();
    const isExplained = (await page.isVisible(`#${id}-problem`)) || (await page.isHidden(`#${id}`));
    assert.ok(isExplained || (await user.value(id)) === value, `${id} stays ${value}`);
  }),
);

const back = fc.constant(
  action("back", async (_, user, page) => {
    // Only within this document, whose entries are all the page's own.
    if (
      !(await page.evaluate(
        "navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument",
      ))
    )
      return;
    await page.evaluate(
      "new Promise((resolve) => { addEventListener('popstate', resolve); history.back(); })",
    );
  }),
);

const setNetwork = fc
  .constantFrom("fine", "fine", "slow", "down")
  .map((state) => action(`network ${state}`, (session) => session.setNetwork(state)));

const reload = fc.constant(
  action("reload", async (session, user, page) => {
    await session.calm();
    const before = await screenOf(page);
    await user.settled(page.reload());
    assert.deepEqual(await screenOf(page), before);
  }),
);

const copyLink = fc.tuple(index, index).map(([at, textIndex]) =>
  action(`type ${at} ${textIndex} and copy`, async (session, user, page) => {
    await session.calm();
    const isDrill = await page.isVisible("#hint");
    const { id } = await typeIn(session, at, textIndex);
    await page.focus("#copy");
    await user.settled(page.keyboard.press("Enter"));
    const link = await page.evaluate("navigator.clipboard.readText()");
    if (id === "move") await user.type("move", "");
    if (isDrill) await user.settled(session.click("#restart"));
    await session.calm();
    const before = await screenOf(page);
    // Another address first, since a change of the fragment alone loads nothing.
    await page.goto("about:blank");
    await user.settled(page.goto(link));
    assert.deepEqual(await screenOf(page), before);
  }),
);

const print = fc.tuple(index, index).map(([at, textIndex]) =>
  action(`type ${at} ${textIndex} and print`, async (session, user, page) => {
    await user.settled();
    if (await page.isHidden("#print")) return;
    await page.evaluate(
      "window.printed = []; window.print = () => printed.push(document.querySelectorAll('.ready figure').length)",
    );
    await typeIn(session, at, textIndex);
    await user.settled(session.click("#print"));
    await page.waitForTimeout(50);
    const figures = await page.locator("figure").count();
    const printed = await page.evaluate("printed");
    const mayWait = /press Print again/.test(await user.text("message")) && !printed.length;
    assert.deepEqual(printed, figures && !mayWait ? [figures] : []);
    if (figures) assert.equal(await page.locator(".problem").count(), 0);
  }),
);

/** With how often each comes. */
export const ACTIONS = [
  [clickSquare, 8],
  [dragOnBoard, 3],
  [pickOffered, 1],
  [press, 10],
  [type, 7],
  [choose, 4],
  [back, 2],
  [setNetwork, 2],
  [reload, 1],
  [copyLink, 1],
  [print, 1],
].map(([arbitrary, weight]) => ({ arbitrary, weight }));

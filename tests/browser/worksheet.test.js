// A coach with a printer.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { visit } from "./harness.js";

const puzzlesIn = (page) => new URL(page.url()).hash.split(";").slice(1, -1);
const count = (page, selector) => page.locator(selector).count();

test("a worksheet keeps its seed, and each printed page has the task and a key to its marks", async () => {
  const rook =
    "how_many=12&piece=rook&random_enemies=bnp&random_blocked=4&safety=always&min_detour=1";
  for (const [puzzles, fields, rule] of [
    [6, "exercise=maze", /check/],
    [6, "exercise=stars", /star/],
    [12, rook, /captur/],
  ]) {
    await visit(`?view=worksheet&${fields}`, async (user, page) => {
      const sheets = await user.text("sheets");
      assert.deepEqual(
        [await count(page, "figure"), await count(page, ".sheet:first-child .route")],
        [2 * puzzles, 0],
      );
      for (const text of await page.locator(".sheet").allTextContents())
        assert.ok(rule.test(text) && text.includes("Framed:"), text);
      await user.settled(page.reload());
      assert.equal(await user.text("sheets"), sheets);
      for (const [format, landscape] of [["A4"], ["Letter"], ["A4", true], ["Letter", true]]) {
        const pdf = await page.pdf({ format, landscape });
        if (process.env.SCREENSHOTS)
          await writeFile(
            `${process.env.SCREENSHOTS}/${fields.slice(9, 12).replace("&", "")}-${format}${landscape ? "-wide" : ""}.pdf`,
            pdf,
          );
        assert.equal(
          pdf.toString("latin1").match(/\/Type \/Page\b/g).length,
          puzzles / 3,
          `${fields} on ${format}`,
        );
      }
      await user.press("New sheet");
      assert.notEqual(await user.text("sheets"), sheets);
    });
  }
});

test("attacked squares are hatched, and explained, only if asked", () =>
  visit("?view=worksheet&exercise=safe", async (user, page) => {
    assert.equal(await count(page, ".attacked"), 0);
    await user.settled(page.check("#attacks"));
    assert.equal(await count(page, ".attacked"), 12);
    assert.match(await user.text("sheets"), /Hatched:/);
  }));

test("with late answers, a par and then a number of puzzles are both what was typed", () =>
  visit("?view=worksheet", async (user, page) => {
    await user.delay(250);
    await page.focus("#distance");
    for (const key of ["3", "Tab", "1", "2", "Enter"])
      await page.keyboard.press(key, { delay: 400 });
    await user.settled();
    assert.deepEqual(
      [await user.value("how_many"), await page.getByText("in 3 moves").count()],
      ["12", 24],
    );
  }));

test("the chosen piece has varied starts", () =>
  visit("?view=worksheet&from=b1", async (user, page) => {
    await user.choose("drill-piece", "rook");
    const movers = await page
      .locator(".mover")
      .evaluateAll((all) => all.map(({ dataset }) => `${dataset.what} ${dataset.on}`));
    assert.ok(
      movers.every((mover) => mover.startsWith("white rook")) && new Set(movers).size > 1,
      String(movers),
    );
  }));

test("Print is off while a sheet loads and after an error", () =>
  visit("?view=worksheet", async (user, page) => {
    assert.ok(await page.isEnabled("#print"));
    await user.delay(300);
    await page.click("#new-sheet");
    assert.ok(await page.isDisabled("#print"));
    await user.settled();
    await page.unrouteAll();
    await page.context().setOffline(true);
    await user.press("New sheet");
    assert.deepEqual([await page.isDisabled("#print"), await count(page, "figure")], [true, 0]);
  }));

test("too few puzzles are owned up to, and each par that is offered works", async () => {
  await visit("?view=worksheet&distance=6", async (user, page) => {
    await page.evaluate("window.printed = 0; window.print = () => printed++");
    await page.fill("#how_many", "12");
    for (const expected of [0, 1]) {
      await user.press("Print");
      await page.waitForTimeout(100);
      assert.equal(await page.evaluate("printed"), expected);
    }
    assert.match(await user.text("message"), /asked for 12, but only 4 puzzles.*change the par/);
  });
  await visit("?view=worksheet&exercise=stars&how_many=1", async (user, page) => {
    await user.type("distance", "40");
    for (const par of (await user.text("distance-problem")).match(/\d+/g)) {
      await user.type("distance", par);
      assert.deepEqual(
        [await count(page, ".problem"), await page.getByText(`in ${par} moves`).count()],
        [0, 2],
      );
    }
    await user.type("distance", "2.5");
    assert.match(await user.text("distance-problem"), /^Give a whole number/);
  });
});

test("each answer prints the route that it draws", () =>
  visit("?view=worksheet&distance=3&how_many=12&seed=7", async (user, page) => {
    const puzzles = puzzlesIn(page);
    const answers = (await page.locator("figure").all()).slice(12);
    for (const [index, puzzle] of puzzles.entries()) {
      const printed = (await answers[index].locator("figcaption").textContent()).match(
        /(?<=N)[a-h]\d/g,
      );
      // A review of those moves draws the same arrows, in the same colour if it shows no grades.
      const review = await page.request.get(
        new URL(`review?${puzzle}&played=${printed}&solution=false&format=svg`, page.url()).href,
      );
      const arrows = (svg) => svg.match(/<g class="route".*?<\/g>/s)[0].match(/ d="[^"]*"/g);
      assert.deepEqual(
        arrows(await answers[index].innerHTML()),
        arrows(await review.text()),
        puzzle,
      );
    }
    assert.equal(puzzles.length, 12);
  }));

test("a sheet's link holds its puzzles, whatever its seed gives later", () =>
  visit("?view=worksheet&exercise=mate&seed=1", async (user, page) => {
    const sheets = await user.text("sheets");
    assert.deepEqual([await count(page, ".name"), await count(page, ".sheet")], [1, 2]);
    await page.route("**/drills?*", (route) => route.abort());
    await user.settled(page.goto(page.url().replace("seed=1", "seed=2")));
    assert.equal(await user.text("sheets"), sheets);
  }));

test("on a slow line a worksheet's link shows its own controls only", () =>
  visit("?view=worksheet", async (user, page) => {
    await page.route("**/min-steps?*", () => {});
    await page.reload();
    await page.locator("#how_many").waitFor();
    assert.deepEqual(
      [
        await page.getAttribute("main", "aria-busy"),
        await count(page, "#fen, #hint, #tool, #move"),
      ],
      ["true", 0],
    );
  }));

test("Print waits for a typed number, and prints nothing after a refused par", () =>
  visit("?view=worksheet", async (user, page) => {
    await page.evaluate(
      "window.printed = []; window.print = () => printed.push(document.querySelectorAll('.ready figure').length)",
    );
    await page.fill("#how_many", "3");
    await user.press("Print");
    await page.waitForFunction(() => globalThis.printed.length > 0);
    await page.fill("#distance", "9");
    await user.press("Print");
    await page.waitForTimeout(100);
    assert.deepEqual([await page.evaluate("printed"), await count(page, "figure")], [[6], 0]);
  }));

test("a coach collects positions on a sheet, plays them in order, and removes one", () =>
  visit("?from=a1&targets=b3,c5&ordered=true", async (user, page) => {
    await user.press("Add to the sheet");
    await user.press("Add to the sheet");
    assert.match(await user.text("message"), /already No\. 1/);
    await user.type("fen", "r3k3/8/8/1N6/8/8/8/8");
    await user.choose("goal", "fork");
    await user.press("Add to the sheet");
    await user.settled(page.reload());
    await user.follow("Worksheets");
    assert.match(await user.text("message"), /^2 puzzles/);
    await user.shoot("own-sheet");
    await user.press("Castling");
    assert.match(await user.text("message"), /^8 puzzles, 2 of them yours/);
    await user.type("how_many", "0");

    await user.press("Play these");
    assert.deepEqual(
      [await user.text("score"), user.field("ordered")],
      ["No. 1 of 2 · Par: 2 · Moves so far: 0", "true"],
    );
    await user.settled(page.reload());
    await user.press("Next puzzle");
    assert.deepEqual(
      [await user.text("score"), user.field("goal")],
      ["No. 2 of 2 · Par: 1 · Moves so far: 0", "fork"],
    );

    await user.follow("Worksheets");
    await user.settled(page.locator(".remove").first().click());
    assert.deepEqual(
      puzzlesIn(page).map((puzzle) => puzzle.includes("goal=fork")),
      [true],
    );
  }));

test("the key of a one-move puzzle has all its solutions", () =>
  visit(
    "?view=worksheet&fen=4r3/8/8/8/8/8/3P1P2/3QKB2&goal=any_move&how_many=1",
    async (user, page) =>
      assert.match(await page.locator("figcaption").last().textContent(), /Qe2 or Be2$/),
  ));

test("three clicks on Print while a sheet loads open one dialog", () =>
  visit("?view=worksheet&how_many=1", async (user, page) => {
    await page.evaluate("window.printed = 0; window.print = () => printed++");
    await user.delay(300);
    await page.click("#new-sheet");
    await user.settled(page.click("#print", { clickCount: 3, force: true }));
    await page.waitForTimeout(100);
    assert.equal(await page.evaluate("printed"), 1);
  }));

test("long rules leave six puzzles to a page", () =>
  visit(
    "?view=worksheet&fen=4k3/8/8/3p4/8/8/8/R3K2R w KQ&movers=e1,h1&special_moves=true&random_targets=2&random_blocked=2&random_enemies=n&safety=no_loss&max_moves=9&attacks=true&seed=1",
    async (user, page) => {
      assert.equal(await count(page, "figure"), 12);
      for (const format of ["A4", "Letter"]) {
        const pdf = await page.pdf({ format });
        if (process.env.SCREENSHOTS)
          await writeFile(`${process.env.SCREENSHOTS}/long-${format}.pdf`, pdf);
        assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2, format);
      }
    },
  ));

test("a sheet that is made shorter has the spread of a fresh one", () =>
  visit("?view=worksheet&how_many=24", async (user, page) => {
    await user.type("how_many", "6");
    const pars = (await page.locator(".sheet:first-child b").allTextContents()).map(
      (text) => text.match(/in (\d)/)[1],
    );
    assert.equal(pars.join(""), "123456");
  }));

test("a coach's own puzzles outlast the Back button and a sheet of drills", () =>
  visit("?view=worksheet&seed=1", async (user, page) => {
    await user.follow("Explore");
    await user.press("Add to the sheet");
    await user.settled(page.goBack());
    assert.match(await user.text("message"), /^7 puzzles, 1 of them yours/);
    await user.follow("Play");
    await user.press("Print a sheet of these");
    assert.match(await user.text("message"), /^7 puzzles, 1 of them yours/);
  }));

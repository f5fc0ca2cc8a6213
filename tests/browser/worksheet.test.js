// A coach with a printer.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { visit } from "./harness.js";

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
      for (const format of ["A4", "Letter"]) {
        const pdf = await page.pdf({ format });
        if (process.env.SCREENSHOTS)
          await writeFile(
            `${process.env.SCREENSHOTS}/${fields.slice(9, 12).replace("&", "")}-${format}.pdf`,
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
  await visit("?view=worksheet&distance=6&how_many=12", async (user) =>
    assert.match(await user.text("message"), /asked for 12, but only 4 puzzles/),
  );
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
    const puzzles = new URL(page.url()).hash.slice(1).split(";");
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

test("the user's own puzzle comes first with its rules, and a sheet of one can be played", async () => {
  await visit("?from=a1&targets=h8,c2&ordered=true", async (user, page) => {
    await user.press("Print a sheet of these");
    const first = page.locator("figure").first();
    assert.deepEqual(
      [
        await first.locator(".mover").getAttribute("data-on"),
        await first.locator(".order").count(),
      ],
      ["a1", 2],
    );
    assert.match(await page.locator(".sheet").first().textContent(), /order/);
    await user.press("Play these");
    assert.deepEqual(["from", "targets", "ordered"].map(user.field), ["a1", "h8,c2", "true"]);
  });
  await visit("?view=worksheet&fen=r3k3/8/8/1N6/8/8/8/8&from=b5&goal=fork", async (user) => {
    await user.press("Play these");
    assert.equal(await user.text("score"), "Par: 1 · Moves so far: 0");
  });
});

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

test("another number of puzzles keeps those that are there", () =>
  visit("?view=worksheet&how_many=4", async (user, page) => {
    const puzzles = () => new URL(page.url()).hash.slice(1).split(";");
    const before = puzzles();
    for (const text of ["x", "7"]) await user.type("how_many", text);
    assert.deepEqual([puzzles().slice(0, 4), new Set(puzzles()).size], [before, 7]);
  }));

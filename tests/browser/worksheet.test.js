// A coach with a printer.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { visit } from "./harness.js";

const count = (page, selector) => page.locator(selector).count();

test("a worksheet keeps its seed, and each printed page has the task and a key to its marks", async () => {
  const rook = "how_many=12&piece=rook&random_enemies=bnp&random_blocked=4&safety=always&min_detour=1";
  for (const [puzzles, fields, rule] of [[6, "exercise=maze", /check/], [6, "exercise=stars", /star/], [12, rook, /captur/]]) {
    await visit(`?view=worksheet&${fields}`, async (user, page) => {
      const sheets = await user.text("sheets");
      assert.deepEqual([await count(page, "figure"), await count(page, ".sheet:first-child .route")], [2 * puzzles, 0]);
      for (const text of await page.locator(".sheet").allTextContents()) assert.ok(rule.test(text) && text.includes("Framed:"), text);
      await user.settled(page.reload());
      assert.equal(await user.text("sheets"), sheets);
      for (const format of ["A4", "Letter"]) {
        const pdf = await page.pdf({ format });
        if (process.env.SCREENSHOTS) await writeFile(`${process.env.SCREENSHOTS}/${fields.slice(9, 12).replace("&", "")}-${format}.pdf`, pdf);
        assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, puzzles / 3, `${fields} on ${format}`);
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
    for (const key of ["3", "Tab", "1", "2", "Enter"]) await page.keyboard.press(key, { delay: 400 });
    await user.settled();
    assert.deepEqual([await user.value("how_many"), await page.getByText("in 3 moves").count()], ["12", 24]);
  }));

test("the chosen piece has varied starts", () =>
  visit("?view=worksheet&from=b1", async (user, page) => {
    await user.choose("drill-piece", "rook");
    const movers = await page.locator(".mover").evaluateAll((all) => all.map(({ dataset }) => `${dataset.what} ${dataset.on}`));
    assert.ok(movers.every((mover) => mover.startsWith("white rook")) && new Set(movers).size > 1, String(movers));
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
  await visit("?view=worksheet&distance=6&how_many=12", async (user) => assert.match(await user.text("message"), /asked for 12, but only 4 puzzles/));
  await visit("?view=worksheet&exercise=stars&how_many=1", async (user, page) => {
    await user.type("distance", "40");
    for (const par of (await user.text("distance-problem")).match(/\d+/g)) {
      await user.type("distance", par);
      assert.deepEqual([await count(page, ".problem"), await page.getByText(`in ${par} moves`).count()], [0, 2]);
    }
    await user.type("distance", "2.5");
    assert.match(await user.text("distance-problem"), /^Give a whole number/);
  });
});

// A drill and a worksheet in Firefox. FIREFOX is the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { DESKTOP, addressOf, programPath } from "./harness.js";

let firefox;

before(async () => {
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? programPath("firefox-esr"),
    timeout: 120_000,
  });
});

after(() => firefox?.close());

async function open(path) {
  const page = await firefox.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport(DESKTOP);
  await page.goto(await addressOf(path));
  const settled = () => page.waitForSelector('main[aria-busy="false"]');
  await settled();
  return {
    page,
    settled,
    errors,
    text: (id) => page.$eval(`#${id}`, ({ textContent }) => textContent),
  };
}

test("in Firefox a pawn is dragged and promoted", async () => {
  const { page, settled, errors, text } = await open(
    "?view=drill&fen=8/P7/8/8/8/8/8/7K&movers=all&to=b6",
  );
  const drag = async (from, to) => {
    for (const [name, button] of [
      [from, "down"],
      [to, "up"],
    ]) {
      const { x, y, width, height } = await (
        await page.$(`#squares [value="${name}"]`)
      ).boundingBox();
      await page.mouse.move(Math.round(x + width / 2), Math.round(y + height / 2), { steps: 3 });
      await page.mouse[button]();
    }
    await settled();
  };
  await drag("a7", "a8");
  await page.waitForSelector("#promotion[open]");
  // The dialog ignores the second tap of a double tap.
  await sleep(600);
  await page.click("#promotion [value=n]");
  await settled();
  await drag("a8", "b6");
  assert.deepEqual([await text("route"), errors], ["1. a8=N  2. Nb6", []]);
  assert.match(await text("message"), /^Solved in 2 moves/);
});

test("in Firefox a worksheet of twelve prints on four pages", async () => {
  const { page, errors } = await open("?view=worksheet&exercise=fork&how_many=12&seed=1");
  assert.equal((await page.$$("figure svg")).length, 24);
  for (const format of ["a4", "letter"]) {
    const pdf = Buffer.from(await page.pdf({ format }));
    assert.equal(countPages(pdf), 4, format);
  }
  assert.deepEqual(errors, []);
});

function countPages(pdf) {
  return Number(
    execFileSync("pdfinfo", ["-"], { input: pdf, encoding: "utf8" }).match(/^Pages: +(\d+)/m)[1],
  );
}

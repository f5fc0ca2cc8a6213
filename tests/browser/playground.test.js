// Drives the pages in headless Chromium, behind a gateway that serves them under a path prefix.
//
// KNIGHT_STEPS is the binary and CHROMIUM the browser. If SCREENSHOTS names a folder, pictures of
// the pages are saved there.

import assert from "node:assert/strict";
import { execFileSync, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

const PREFIX = "/chess/knight/";
const MIDDLEGAME = "r1b2rk1/2q1bppp/p2p1n2/npp1p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1";
const DESKTOP = { width: 1200, height: 800 };
const PHONE = { width: 360, height: 780 };
let service, gateway, browser, base;

before(async () => {
  const binary = process.env.KNIGHT_STEPS ?? "../../target/debug/knight-steps";
  service = spawn(binary, ["--bind", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(service.stdout), "line");
  const upstream = line.match(/http:\S+/)[0];
  gateway = http.createServer((request, response) => {
    if (!request.url.startsWith(PREFIX)) return response.writeHead(404).end();
    const { method, headers } = request;
    const forward = http.request(`${upstream}/${request.url.slice(PREFIX.length)}`, { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(forward);
  });
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  base = `http://127.0.0.1:${gateway.address().port}${PREFIX}`;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  gateway?.close();
  service?.kill("SIGKILL");
});

// Runs `steps` on a page, which may log no error and ask no other host. Chromium itself logs each
// 422 that it is sent, so a test that provokes some says how many.
async function visit({ path = "", viewport = DESKTOP, refusals = 0 }, steps) {
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => request.url().startsWith(base) || errors.push(request.url()));
  page.setDefaultTimeout(20_000);
  await page.goto(base + path);
  await steps(page);
  const provoked = errors.filter((text) => text.includes("status of 422"));
  assert.deepEqual(errors.filter((text) => !provoked.includes(text)), []);
  assert.equal(provoked.length, refusals);
  await page.close();
}

async function told(page, text) {
  return page.locator("#message", { hasText: text }).textContent();
}

async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
}

const square = (page, name) => page.getByRole("button", { name, exact: true });
const pick = (page, label) => page.locator(".choices label", { hasText: label }).click();

test("a route follows the clicks, and the curl command gives the same answer", () =>
  visit({}, async (page) => {
    await told(page, "The knight needs 6 moves from a1 to h8, in 108 ways.");
    await square(page, "b5").click();
    await pick(page, "Start");
    await square(page, "b1").click();
    await told(page, "2 moves from b1 to b5, in 2 ways");
    await pick(page, "Wall");
    await square(page, "a3").click();
    await told(page, "2 moves from b1 to b5, in 1 way.");
    await screenshot(page, "route");
    const { stdout } = await promisify(execFile)("sh", ["-c", await page.textContent("#curl")]);
    assert.deepEqual(JSON.parse(stdout).path, ["b1", "c3", "b5"]);
  }));

test("the heat map and the tour are shown on other sizes", () =>
  visit({}, async (page) => {
    await pick(page, "Heat map");
    await told(page, "farthest square is 6 moves away");
    await page.fill("#width", "30");
    await page.press("#width", "Enter");
    await square(page, "30,8").click();
    await told(page, "From [30, 8]");
    await pick(page, "Tour");
    await page.check("#closed");
    await told(page, "closed tour of 30 x 8 from [30, 8]");
    await screenshot(page, "tour");
  }));

test("a pasted FEN is drawn, and its own pieces move", () =>
  visit({}, async (page) => {
    await page.fill("#fen", MIDDLEGAME);
    await told(page, "from b1");
    await page.selectOption("#safety", "en_route");
    await square(page, "f5").click();
    await told(page, "The knight needs 4 moves from b1 to f5");
    assert.equal(await page.locator("#picture .piece").count(), 31);
    await screenshot(page, "position");
    await pick(page, "Start");
    await square(page, "c2").click();
    await told(page, "The bishop");
  }));

test("an error shows the service's message as text, and the page recovers", () =>
  visit({ refusals: 1 }, async (page) => {
    await page.fill("#fen", "8/8/8/<b>7/8/8/8/N7");
    await told(page, "rank 5 of the FEN has '<'");
    await screenshot(page, "error");
    await page.fill("#fen", "");
    await told(page, "6 moves from a1 to h8");
  }));

test("a whole drill is played on a phone, with a wrong move, hints and a grade", () =>
  visit({ viewport: PHONE }, async (page) => {
    await page.fill("#fen", "8/8/8/8/8/8/8/N7");
    await pick(page, "Drill");
    await page.fill("#par", "6");
    await page.press("#par", "Enter");
    await told(page, "Go from a1 to h8. Par is 6 moves.");
    assert.equal(await page.locator("#picture .route:visible").count(), 0);
    await square(page, "a2").click();
    await told(page, "Not a2: the piece does not move so.");
    await square(page, "b3").click();
    await square(page, "a1").click();
    await told(page, "a1 is slow. 6 moves to go.");
    await square(page, "c2").click();
    await page.click("#undo");
    for (let left = 6; left > 0; left--) {
      await page.click("#hint");
      const [, best] = (await told(page, "Try")).match(/Try (\w+)/);
      if (left === 4) await screenshot(page, "drill-phone");
      await square(page, best).click();
      await told(page, left > 1 ? `${best} is a best move` : "Solved in 8 moves: 2 over par.");
    }
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.width);
  }));

test("the board works by keyboard alone", () =>
  visit({}, async (page) => {
    await told(page, "from a1 to h8");
    for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await told(page, "1 move from a1 to b3");
    for (const key of ["Tab", "ArrowLeft", "Shift+Tab", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await told(page, "3 moves from c3 to b3");
  }));

test("the API docs run the example of every route", () =>
  visit({ path: "docs/" }, async (page) => {
    const routes = page.locator(".opblock-post");
    await routes.first().waitFor();
    assert.equal(await routes.count(), 6);
    for (const route of await routes.all()) {
      await route.locator(".opblock-summary-control").click();
      await route.locator(".body-param__text").waitFor();
      await route.getByRole("button", { name: "Execute" }).click();
      assert.equal(await route.locator(".live-responses-table .response .response-col_status").textContent(), "200");
      await route.locator(".opblock-summary-control").click();
    }
    await screenshot(page, "docs");
  }));

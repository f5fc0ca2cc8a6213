// The service behind nginx under a path prefix, and a page of it in headless Chromium.
//
// KNIGHT_STEPS is the binary and CHROMIUM the browser. If SCREENSHOTS names a folder, pictures of
// the pages are saved there.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const MIDDLEGAME = "r1b2rk1/2q1bppp/p2p1n2/npp1p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1";
export const GUARDED =
  "?view=drill&fen=8/8/8/8/8/1r6/8/N7&from=a1&to=d4&captures=any&safety=always";
export const DESKTOP = { width: 1200, height: 800 };
export const PHONE = { width: 360, height: 780 };
export const SMALL_PHONE = { width: 375, height: 553 };
let service, gateway, folder, browser, base, started;

async function startGateway(upstream) {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  folder = await mkdtemp(`${tmpdir()}/knight-steps-pages-`);
  await chmod(folder, 0o755);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const server = `server { listen 127.0.0.1:${port}; location /chess/knight/ { proxy_pass ${upstream}/; } }`;
  await writeFile(
    `${folder}/nginx.conf`,
    `daemon off; user nobody nogroup; pid pid; error_log stderr error; events {} http { access_log off; ${paths.join(" ")} ${server} }`,
  );
  gateway = spawn("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], {
    stdio: "inherit",
  });
  base = `http://127.0.0.1:${port}/chess/knight/`;
  for (let tries = 0; tries < 200 && !(await fetch(`${base}healthz`).catch(() => false)); tries++)
    await sleep(50);
}

export function programPath(name) {
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

async function startService() {
  const binary = process.env.KNIGHT_STEPS ?? "../../target/debug/knight-steps";
  service = spawn(binary, ["--bind", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(service.stdout), "line");
  await startGateway(line.match(/http:\S+/)[0]);
}

export async function addressOf(path) {
  await (started ??= startService());
  return base + path;
}

after(async () => {
  await browser?.close();
  gateway?.kill();
  service?.kill("SIGKILL");
  if (folder) await rm(folder, { recursive: true, force: true });
});

// What a user does and sees. Each action waits until the page has answered it.
function userOf(page) {
  const settled = async (action) => {
    await action;
    await page.waitForFunction(
      () => globalThis.document.querySelector("main")?.ariaBusy === "false",
      null,
      { polling: 10 },
    );
  };
  const square = (name) => page.locator(`#squares [value="${name}"]`);
  return {
    settled,
    square,
    click: async (...names) => {
      for (const name of names) await settled(square(name).click());
    },
    press: (name) => settled(page.getByRole("button", { name, exact: true }).click()),
    pick: (name) => settled(page.getByRole("radio", { name, exact: true }).check()),
    follow: (name) => settled(page.getByRole("link", { name, exact: true }).click()),
    type: async (id, text) => {
      await page.fill(`#${id}`, text);
      await settled(page.press(`#${id}`, "Enter"));
    },
    value: (id) => page.inputValue(`#${id}`),
    drag: async (from, to) => {
      for (const [name, button] of [
        [from, "down"],
        [to, "up"],
      ]) {
        const { x, y, width, height } = await square(name).boundingBox();
        await page.mouse.move(x + width / 2, y + height / 2);
        await page.mouse[button]();
      }
    },
    // From now on, every answer comes this much later.
    delay: (ms) =>
      page.route(/\?/, (route) => sleep(ms).then(() => route.continue().catch(() => {}))),
    choose: (id, value) => settled(page.selectOption(`#${id}`, value)),
    text: (id) => page.textContent(`#${id}`),
    tone: () => page.getAttribute("#message", "class"),
    on: (name) => square(name).getAttribute("aria-label"),
    marked: (kind) =>
      page.locator(`#squares .${kind}`).evaluateAll((all) => all.map(({ value }) => value).sort()),
    // Whether all of it is on the screen, with nothing over it and nothing scrolled away inside it.
    sees: (id) =>
      page.$eval(`#${id}`, (element) => {
        const { left, top, bottom } = element.getBoundingClientRect();
        const isOnTop = (y) =>
          element.contains(element.ownerDocument.elementFromPoint(left + 9, y));
        return (
          isOnTop(top + 2) &&
          isOnTop(bottom - 2) &&
          element.scrollHeight <= element.clientHeight + 1
        );
      }),
    field: (name) => new URL(page.url()).searchParams.get(name),
    shoot: (name) =>
      process.env.SCREENSHOTS &&
      page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true }),
  };
}

// Runs `steps` on a page, which may ask no other host and log no error but a failed request's.
// With a `seed`, the puzzles that the page picks are the same in every run.
export async function visit(path, steps, { seed, ...options } = {}) {
  const address = await addressOf(path);
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? programPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const context = await browser.newContext({
    viewport: DESKTOP,
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  if (seed)
    await page.addInitScript(
      `let next = ${seed}; crypto.getRandomValues = (numbers) => numbers.fill(next++);`,
    );
  const errors = [];
  page.on(
    "console",
    (message) =>
      message.type() === "error" &&
      !/status of (422|504)|ERR_INTERNET/.test(message.text()) &&
      errors.push(message.text()),
  );
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:.*/, base)
        .startsWith(base) || errors.push(request.url()),
  );
  page.setDefaultTimeout(20_000);
  await page.goto(address);
  const user = userOf(page);
  if (!path.startsWith("docs")) await user.settled();
  try {
    await steps(user, page);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

// What the pages share: the ways between them, links, phones, accessibility and the API docs.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, GUARDED, PHONE, visit } from "./harness.js";

test("each page keeps its own state, and hands over its question only when asked to", () =>
  visit("?from=a1&targets=h8,c2&blocked=c3", async (user, page) => {
    const explored = page.url();
    await user.press("Play this");
    assert.match(await user.text("task"), /a1.*wall/);
    await user.press("Add to the sheet");
    await user.follow("Worksheets");
    assert.equal(await page.locator(".sheet:first-child .target").count(), 2);
    await user.press("Mazes");
    await user.follow("Explore");
    assert.equal(page.url(), explored);
    await user.follow("Play");
    assert.deepEqual([user.field("from"), user.field("exercise")], ["a1", null]);
  }));

test("a sheet leads to drills of the same exercise", async () => {
  await visit("?view=worksheet&exercise=maze", async (user) => {
    await user.follow("Play");
    assert.deepEqual([user.field("exercise"), user.field("goal")], ["maze", "check"]);
  });
  await visit(
    "?view=worksheet&piece=rook&random_enemies=bn&safety=always&how_many=1",
    async (user) => {
      await user.press("Play these");
      await user.press("New drill");
      assert.deepEqual(
        [user.field("fen").split(" ")[0].match(/[bn]/g).length, user.field("safety")],
        [2, "always"],
      );
    },
  );
});

test("a link may be short, tracked, mistyped or wrong", async () => {
  const expectations = [
    ["?board=5", /^The knight needs \d moves from b1 to e5\.$/],
    ["?board=30&view=heat", /^From \[2, 1\]/],
    ["?from=b1&to=c3&utm_source=mail&fbclid=1", /^The knight needs 1 move from b1 to c3\.$/],
    ["?from=b1&too=h8", /“too” means nothing here/],
    ["?view=worksheet&exercise=constructor", /^There is no exercise/],
  ];
  for (const [link, expected] of expectations)
    await visit(link, async (user) => assert.match(await user.text("message"), expected));
  await visit("?from=z9", async (user) => {
    assert.match(await user.text("message"), /^“z9” is off the 8 x 8 board/);
    await user.press("Start again");
    assert.match(await user.text("message"), /from b1 to f5/);
  });
});

test("every kept answer is checked with the service, so that two releases never mix", () =>
  visit("?from=b1&to=c3", async (user, page) => {
    const asked = [];
    page.on("request", (request) => asked.push(request.allHeaders()));
    await user.click("a3", "c3");
    const headers = await Promise.all(asked);
    assert.ok(
      headers.length === 4 && headers.every((sent) => sent["cache-control"] === "max-age=0"),
    );
    assert.equal(headers.filter((sent) => sent["if-none-match"]).length, 2);
  }));

test("on a phone the tools, Print and an error are near what they are about", async () => {
  const gap = async (page, upper, lower) => {
    const [above, below] = [
      await page.locator(upper).boundingBox(),
      await page.locator(lower).boundingBox(),
    ];
    return below.y - above.y - above.height;
  };
  await visit(
    "",
    async (user, page) => {
      await user.type("fen", "8/8/8");
      assert.ok(
        (await gap(page, "#frame", "#tool")) < 30 && (await gap(page, "#fen", "#fen-problem")) < 30,
      );
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.width);
    },
    { viewport: PHONE },
  );
  await visit(
    "?view=worksheet",
    async (user, page) => assert.ok((await gap(page, "header", "#print")) < 100),
    { viewport: PHONE },
  );
});

test("Back from the API docs shows what was left", () =>
  visit(`${GUARDED}&played=b3`, async (user, page) => {
    await page.getByText("API docs").click();
    await page.getByText("playground").first().waitFor();
    await user.settled(page.goBack());
    await user.settled(page.reload());
    assert.equal(await page.textContent("[aria-current=page]"), "Play");
    await user.click("d4");
    assert.equal(await user.tone(), "solved");
  }));

test("in forced colours the chosen view shows", () =>
  visit(
    "?view=heat",
    async (user, page) => {
      const border = (view) =>
        page.$eval(
          `label:has([value=${view}])`,
          (label) => label.ownerDocument.defaultView.getComputedStyle(label).borderTopWidth,
        );
      assert.notEqual(await border("heat"), await border("route"));
      await user.shoot("forced-colours");
    },
    { forcedColors: "active" },
  ));

test("an automatic check finds nothing serious in any view", async () => {
  const paths = [
    "",
    "?view=heat&blocked=c3",
    "?view=tour",
    `${GUARDED}&played=b3,a5`,
    `${GUARDED}&played=b3,d4`,
    "?view=worksheet&exercise=fork&seed=1",
    "?from=z9",
  ];
  for (const [index, path] of paths.entries()) {
    for (const viewport of [DESKTOP, PHONE]) {
      await visit(
        path,
        async (user, page) => {
          await page.evaluate(axe.source);
          const { violations } = await page.evaluate("axe.run({ preload: false })");
          const serious = violations.filter(({ impact }) =>
            ["serious", "critical"].includes(impact),
          );
          assert.deepEqual(
            serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
            [],
            path,
          );
          await user.shoot(`view-${index}-${viewport.width}`);
        },
        { viewport },
      );
    }
  }
});

test("the API docs open with a first question, link to the playground and run every operation as it stands", () =>
  visit("docs", async (user, page) => {
    const playground = await page
      .getByRole("link", { name: "playground" })
      .evaluate((link) => link.href);
    assert.equal(playground, new URL("./", page.url()).href);
    assert.match(await page.textContent(".description"), /^The fewest moves[^]*curl/);
    const routes = await page.locator(".opblock").all();
    assert.ok(routes.length >= 19);
    for (const route of routes) {
      await route.locator(".opblock-summary-control").click();
      await route.locator(".responses-table").waitFor();
      await route.getByRole("button", { name: "Execute" }).click();
      assert.equal(
        await route.locator(".live-responses-table .response .response-col_status").textContent(),
        "200",
        await route.getAttribute("id"),
      );
      await route.locator(".opblock-summary-control").click();
    }
    await user.shoot("docs");
  }));

test("on a phone the board stays put under any message, and big text makes nothing too wide", async () => {
  const links = [
    [GUARDED, "b3", "a3"],
    ["?tool=wall", "c3", "b1"],
    ["?tool=erase", "c3", "f5"],
    ["?view=worksheet"],
  ];
  for (const [link, ...squares] of links) {
    await visit(
      link,
      async (user, page) => {
        const top = () =>
          page.$eval("#squares", (board) => board.getBoundingClientRect().top + globalThis.scrollY);
        const tops = [];
        for (const square of squares) {
          tops.push(await top());
          await user.click(square);
          tops.push(await top());
        }
        assert.ok(
          tops.every((y) => Math.abs(y - tops[0]) < 2),
          `${link}: ${tops}`,
        );
        await page.evaluate("document.documentElement.style.fontSize = '200%'");
        assert.equal(
          await page.evaluate("document.documentElement.scrollWidth"),
          PHONE.width,
          link,
        );
      },
      { viewport: PHONE },
    );
  }
});

test("the API docs show a PNG", () =>
  visit("docs", async (user, page) => {
    const route = page.locator(".opblock[id$=-draw_min_steps]");
    await route.locator(".opblock-summary-control").click();
    await route.locator("[data-param-name=format] select").selectOption("png");
    await route.getByRole("button", { name: "Execute" }).click();
    await page.waitForFunction(
      () => globalThis.document.querySelector(".live-responses-table img")?.naturalWidth > 0,
    );
  }));

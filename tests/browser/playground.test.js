// The pages, driven as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, visit } from "./harness.js";

const MIDDLEGAME = "r1b2rk1/2q1bppp/p2p1n2/npp1p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1";
const GUARDED = "?view=drill&fen=8/8/8/8/8/1r6/8/N7&from=a1&to=d4&captures=any&safety=always";

test("the address holds the question, through reload, Back and a copied link", () =>
  visit("", async (user, page) => {
    await user.click("h8");
    await user.pick("Wall");
    await user.click("g6");
    const [link, message] = [page.url(), await user.text("message")];
    assert.equal(message, "The knight needs 5 moves from b1 to h8.");
    assert.match(await user.text("route"), /^b1 → .* → f7 → h8 \(1\. N/);
    await user.click("f7");
    assert.match(await user.text("message"), /no route/);
    await user.settled(page.goBack());
    await user.settled(page.reload());
    assert.deepEqual([page.url(), await user.text("message"), await user.on("g6")], [link, message, "g6, wall"]);
    await user.press("Copy link");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), link);
    assert.equal(JSON.parse(execFileSync("sh", ["-c", `${await user.text("curl")} -s`])).distance, 5);
    await user.press("Reset");
    assert.equal(new URL(page.url()).search, "");
  }));

test("a link in any of the service's spellings shows its board", () =>
  visit('?board={"width":30,"height":4}&origin=0&axes=row_col&from=0,0&to=3,29&blocked=1,2&blocked=2,5&tool=wall', async (user) => {
    assert.deepEqual([await user.on("0,0"), await user.on("1,2")], ["0,0, white knight", "1,2, wall"]);
    await user.click("1,2", "2,1");
    assert.deepEqual([await user.on("1,2"), await user.on("2,1"), await user.on("2,5")], ["1,2", "2,1, wall", "2,5, wall"]);
  }));

test("the walls of a grid can be edited, in each of its spellings", async () => {
  for (const grid of ["%23....&grid=..%23..", "%23+.+.+.+.%0A.+.+%23+.+.", '["%23....","..%23.."]', '[["%23",".",".",".","."],[".",".","%23",".","."]]']) {
    await visit(`?grid=${grid}&piece=rook&from=a1&to=e1&tool=wall`, async (user) => {
      await user.type("width", "6");
      assert.deepEqual([await user.on("a2"), await user.on("c1"), await user.on("f2")], ["a2, wall", "c1, wall", "f2"], grid);
      await user.click("c1");
      assert.equal(await user.text("message"), "The rook needs 1 move from a1 to e1.");
    });
  }
  await visit("?view=tour&grid=.....,.....,.....,.....,.....&from=a1", async (user) => assert.match(await user.text("message"), /5 x 5/));
  await visit('?grid=[["."," ","."]]&from=a1&to=b1', async (user) => assert.match(await user.text("message"), /blank/));
});

test("an edit leaves the rest of a link's question as it was", async () => {
  await visit("?from=b1&targets=c3,b1,c3&ordered=true&blocked=h8", async (user) => {
    await user.press("Clear walls");
    assert.equal(user.field("targets"), "c3,b1,c3");
    await user.type("targets", "c3 b1 a3");
    assert.deepEqual([user.field("targets"), user.field("ordered")], ["c3,b1,a3", "true"]);
  });
  await visit("?from=b1&to_any=c3,h8", async (user) => {
    await user.type("targets", "c3 h7");
    assert.equal(user.field("to_any"), "c3,h7");
  });
  await visit("?from=b1&to=f5&blocked=3,3&axes=ROW_COL&tool=wall", async (user) => {
    await user.click("h8");
    assert.equal(user.field("blocked"), "c6,h8");
  });
});

test("a misspelt parameter is named, and an unknown exercise does not jam the page", async () => {
  await visit("?from=b1&too=h8", async (user) => assert.match(await user.text("message"), /does not use .*: too\.$/));
  await visit("?view=worksheet&exercise=constructor", async (user) => assert.match(await user.text("message"), /^6 puzzles/));
});

test("Undo after a hint takes back only the illegal move", () =>
  visit("?view=drill&from=b1&to=f5", async (user) => {
    await user.click("c3", "c4");
    await user.press("Hint");
    await user.press("Undo");
    assert.equal(user.field("played"), "b1c3");
  }));

test("the picture is saved as SVG and as PNG, from the side on show", () =>
  visit("", async (user, page) => {
    await user.press("Turn board");
    assert.equal(await page.getAttribute("#squares button", "value"), "h1");
    for (const [format, mark] of [["SVG", "<svg"], ["PNG", "PNG"]]) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(`Save ${format}`).click()]);
      assert.ok((await readFile(await download.path(), "latin1")).slice(0, 5).includes(mark));
      assert.match(download.url(), /orientation=black/);
    }
  }));

test("squares can be typed, and the keyboard works the board", () =>
  visit("", async (user, page) => {
    await user.type("from", "A1");
    await user.type("targets", "b3 c5");
    await user.type("blocked", "d4, e6");
    assert.deepEqual([await user.text("message"), await user.on("e6")], ["The knight needs 2 moves from a1 through 2 targets.", "e6, wall"]);
    await user.type("blocked", "d4 z9");
    assert.match(await user.text("problem"), /z9 is no square/);
    await user.square("a8").focus();
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowDown", "Enter"]) await user.settled(page.keyboard.press(key));
    assert.equal(user.field("to"), "b7");
  }));

test("typing in the FEN box keeps walls and start while the position is the same or invalid", () =>
  visit(`?fen=${MIDDLEGAME}&from=f3&blocked=d5`, async (user) => {
    for (const text of [`${MIDDLEGAME} w - -`, MIDDLEGAME.slice(0, -3), `[FEN "${MIDDLEGAME}"]`]) {
      await user.type("fen", text);
      assert.deepEqual([user.field("from"), await user.on("d5")], ["f3", "d5, wall"], text);
    }
  }));

test("the menu and the mover agree, and the side to move moves", () =>
  visit("", async (user, page) => {
    const mover = async () => [await page.inputValue("#piece"), await user.on(user.field("from"))];
    await user.type("fen", "8/8/8/3q4/1N6/8/8/8 b");
    assert.deepEqual(await mover(), ["queen", "d5, black queen"]);
    await user.type("fen", MIDDLEGAME);
    await user.choose("piece", "bishop");
    assert.match((await mover()).join(), /^bishop,c[12], white bishop/);
    await user.type("fen", "8/8/8/3q4/8/8/8/8 w");
    await user.choose("piece", "rook");
    assert.match((await mover()).join(), /^rook,.., white rook/);
    await user.type("fen", "8/8/8/8/8/8/8/1N3N2");
    await user.choose("piece", "all");
    assert.match(await user.text("message"), /^White needs/);
    await user.pick("Heat map");
    assert.match(await user.text("message"), /farthest/);
  }));

test("no wall ever lies under a piece or the start", () =>
  visit("?from=h8&blocked=d4,g7&tool=wall", async (user) => {
    await user.click("h8");
    assert.match(await user.text("message"), /cannot go on h8/);
    await user.type("width", "4");
    await user.type("height", "4");
    assert.deepEqual([user.field("blocked"), await user.on("d4")], [null, "d4, white knight, target"]);
    await user.click("b2");
    await user.type("fen", "8/8/8/8/8/8/1p6/N7");
    await user.click("b2");
    assert.deepEqual([user.field("blocked"), await user.on("b2")], [null, "b2, black pawn"]);
  }));

test("Back from the API docs shows what was left", () =>
  visit(`${GUARDED}&played=b3`, async (user, page) => {
    await page.getByText("API docs").click();
    await page.getByText("playground").first().waitFor();
    await user.settled(page.goBack());
    await user.settled(page.reload());
    assert.ok(await page.isChecked("[value=drill]"));
    await user.click("d4");
    assert.equal(await user.tone(), "solved");
  }));

test("switching views keeps the question and the tool", () =>
  visit("?from=a1&to=h8&blocked=c3", async (user, page) => {
    const message = await user.text("message");
    for (const view of ["Heat map", "Drill", "Worksheet", "Tour", "Route"]) await user.pick(view);
    assert.deepEqual([await user.text("message"), await page.isChecked("#tool [value=to]")], [message, true]);
    await user.pick("Wall");
    await user.pick("Tour");
    await user.click("e5");
    assert.deepEqual([await user.text("message"), user.field("blocked")], ["A knight's tour of 8 x 8 from e5.", "c3"]);
  }));

test("a drill is played by click and by drag, and each grade looks different", () =>
  visit("?view=drill&from=a1&to=d4", async (user, page) => {
    await user.click("a1");
    assert.deepEqual(await user.marked("legal"), ["b3", "c2"]);
    const looks = new Set();
    const expectGrade = async (tone, score) => {
      assert.deepEqual([await user.tone(), await user.text("score")], [tone, `Par: 2 · Moves so far: ${score}`]);
      looks.add(await page.$eval("#message", (message) => message.ownerDocument.defaultView.getComputedStyle(message).backgroundColor));
    };
    await user.settled(user.square("a1").dragTo(user.square("b3")));
    await expectGrade("best", 1);
    await user.click("b4");
    await expectGrade("illegal", 1);
    await user.click("a5");
    await expectGrade("slow", 2);
    assert.equal(await user.text("route"), "1. Nb3  2. Na5?");
    await user.press("Undo");
    await user.press("Hint");
    assert.deepEqual(await user.marked("hint"), ["b3", "d4"]);
    await page.fill("#move", "O-O");
    await user.press("Play");
    assert.match(await user.text("problem"), /^Castling/);
    await page.fill("#move", "Nd4");
    await user.press("Play");
    await expectGrade("solved", 2);
    assert.equal(looks.size, 4);
    await user.press("Restart");
    assert.equal(await user.on("a1"), "a1, white knight");
  }));

test("one of several movers is picked up, and a promotion is chosen", () =>
  visit("?view=drill&fen=8/P7/8/8/8/8/8/7K&movers=all&to=b6", async (user, page) => {
    await user.click("h1", "a7");
    await user.square("a8").click();
    await page.getByRole("button", { name: "Knight", exact: true }).click();
    await user.settled();
    await user.click("a8", "b6");
    assert.deepEqual([await user.tone(), await user.text("route")], ["solved", "1. a8=N  2. Nb6"]);
  }));

test("a double click, a click on an own piece and a hint when solved change nothing", () =>
  visit(`?view=drill&fen=${MIDDLEGAME}&from=b1&to=f1`, async (user, page) => {
    await user.settled(user.square("d2").dblclick());
    await user.click("d2", "f3");
    assert.deepEqual([await user.tone(), user.field("played")], ["best", "b1d2"]);
    await user.click("f1", "e3");
    assert.deepEqual([await user.tone(), await page.isDisabled("#hint")], ["solved", true]);
  }));

test("the shading of a captured attacker goes, and shading and rules are explained", () =>
  visit(GUARDED, async (user) => {
    assert.equal(await user.on("h3"), "h3, attacked");
    assert.match(await user.text("legend"), /Hatched/);
    assert.match(await user.text("safety-note"), /Never land/);
    await user.click("b3");
    assert.equal(await user.on("h3"), "h3");
    assert.doesNotMatch(await user.text("legend"), /Hatched/);
  }));

test("each exercise is one click away, and its hints solve it at par", () =>
  visit("", async (user) => {
    for (const name of ["Stars", "Safe route", "Maze to give check", "Capture them all"]) {
      await user.press(name);
      await user.shoot(name.split(" ")[0]);
      for (let move = 0; move < 30 && (await user.tone()) !== "solved"; move++) {
        await user.press("Hint");
        await user.click((await user.text("message")).match(/to (..)\.$/)[1]);
      }
      assert.match(await user.text("message"), /that is par/, name);
    }
  }));

test("a typed size or par shows its board at once, and no click is lost or misplayed", () =>
  visit("", async (user, page) => {
    await page.fill("#width", "5");
    await user.click("a3");
    assert.deepEqual([user.field("board"), user.field("to")], ["5x8", "a3"]);
    await user.pick("Drill");
    await user.type("distance", "3");
    assert.match(await user.text("score"), /^Par: 3/);
    // The board on show is still the old drill's when it is clicked.
    await page.route("**/drills?*", (route) => setTimeout(() => route.continue(), 1000));
    await page.fill("#distance", "4");
    await user.click("c4");
    assert.deepEqual([await user.text("score"), user.field("played")], ["Par: 4 · Moves so far: 0", null]);
  }));

test("a held request shows a busy sign and times out, and so does going offline; both can be retried", () =>
  visit("", async (user, page) => {
    await page.route("**/min-steps?*", () => {});
    await user.square("c3").click();
    await page.locator("#busy").waitFor();
    await user.settled();
    assert.match(await user.text("message"), /No answer came/);
    await page.unroute("**/min-steps?*");
    await user.press("Try again");
    assert.match(await user.text("message"), /1 move from b1 to c3/);

    await page.context().setOffline(true);
    await user.click("a3");
    assert.match(await user.text("message"), /offline/);
    await page.context().setOffline(false);
    await user.press("Try again");
    assert.deepEqual([await user.text("message"), await page.isHidden("#retry")], ["The knight needs 1 move from b1 to a3.", true]);
  }));

test("at phone width, a mistyped FEN has its message beside the box", () =>
  visit("", async (user, page) => {
    await user.type("fen", "8/8/8");
    const [box, message] = [await page.locator("#fen").boundingBox(), await page.locator("#problem").boundingBox()];
    assert.ok(message.y > box.y && message.y - box.y < 60);
    assert.match(await user.text("problem"), /^The FEN needs 8 ranks[^`]*$/);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.width);
    await user.shoot("phone-fen");
  }, { viewport: PHONE }));

test("an impossible or fractional par or size is refused in the page's own words", () =>
  visit("?view=drill", async (user) => {
    for (const [id, text, expected] of [["distance", "9", /^No drill with that par.* from 1 to 6\.$/], ["distance", "2.5", /^Give a whole number/], ["width", "65", /from 1 to 64\.$/], ["height", "0", /from 1 to 64\.$/]]) {
      await user.type(id, text);
      assert.match(await user.text("problem"), expected);
    }
  }));

test("a new drill is another one even where few exist, and clearing no walls does nothing", () =>
  visit("?view=drill&distance=6", async (user, page) => {
    for (let round = 0; round < 12; round++) {
      const before = user.field("from");
      await user.press("New drill");
      assert.notEqual(user.field("from"), before);
    }
    assert.ok(await page.isDisabled("#clear"));
  }));

test("a heat map says when squares are out of reach", () =>
  visit("?view=heat&board=3&from=b2", async (user) => {
    assert.match(await user.text("message"), /cannot move.*out of reach/);
    await user.click("a1");
    assert.match(await user.text("message"), /1 free square out of reach/);
    assert.deepEqual([await user.on("b2"), await user.on("b3")], ["b2, out of reach", "b3, distance 1"]);
  }));

test("in forced colours the chosen view shows", () =>
  visit("?view=heat", async (user, page) => {
    const border = (view) => page.$eval(`label:has([value=${view}])`, (label) => label.ownerDocument.defaultView.getComputedStyle(label).borderTopWidth);
    assert.notEqual(await border("heat"), await border("route"));
    await user.shoot("forced-colours");
  }, { forcedColors: "active" }));

test("a worksheet keeps its seed, and prints as a page of puzzles and a page of answers", async () => {
  for (const [count, fields] of [[6, "exercise=maze"], [12, "piece=rook&goal=capture_all&captures=always&random_enemies=ppppppppp&unique=true&how_many=12"]]) {
    await visit(`?view=worksheet&${fields}`, async (user, page) => {
      const sheets = await user.text("sheets");
      assert.deepEqual([await page.locator("figure").count(), await page.locator(".sheet:first-child .route").count()], [2 * count, 0]);
      await user.settled(page.reload());
      assert.equal(await user.text("sheets"), sheets);
      for (const format of ["A4", "Letter"]) {
        const pdf = await page.pdf({ format });
        assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2, `${count} on ${format}`);
        if (process.env.SCREENSHOTS) await writeFile(`${process.env.SCREENSHOTS}/${count}-${format}.pdf`, pdf);
      }
      await user.press("New sheet");
      assert.notEqual(await user.text("sheets"), sheets);
    });
  }
});

test("an automatic check finds nothing serious in any view", async () => {
  const paths = ["", "?view=heat&blocked=c3", "?view=tour", `${GUARDED}&played=b3,a5`, `${GUARDED}&played=b3,d4`, "?view=worksheet&seed=1", "?from=z9"];
  for (const [index, path] of paths.entries()) {
    for (const viewport of [DESKTOP, PHONE]) {
      await visit(path, async (user, page) => {
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate("axe.run({ preload: false })");
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], path);
        await user.shoot(`view-${index}-${viewport.width}`);
      }, { viewport });
    }
  }
});

test("the API docs open with a first question, link to the playground and run every example", () =>
  visit("docs", async (user, page) => {
    const playground = await page.getByRole("link", { name: "playground" }).evaluate((link) => link.href);
    assert.equal(playground, new URL("./", page.url()).href);
    assert.match(await page.textContent(".description"), /^The fewest moves[^]*curl/);
    const routes = await page.locator(":is([id^=operations-Routes-], [id^=operations-Training-]).opblock-post").all();
    assert.equal(routes.length, 6);
    for (const route of routes) {
      await route.locator(".opblock-summary-control").click();
      await route.locator(".body-param__text").waitFor();
      await route.getByRole("button", { name: "Execute" }).click();
      assert.equal(await route.locator(".live-responses-table .response .response-col_status").textContent(), "200");
      await route.locator(".opblock-summary-control").click();
    }
    await user.shoot("docs");
  }));

// A pupil at a drill.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GUARDED, MIDDLEGAME, PHONE, SMALL_PHONE, visit } from "./harness.js";

test("a drill is played by click and by drag, and each grade looks different", () =>
  visit("?view=drill&from=a1&to=d4", async (user, page) => {
    await user.click("a1");
    assert.deepEqual(await user.marked("playable"), ["b3", "c2"]);
    const looks = new Set();
    const expectGrade = async (tone, score) => {
      assert.deepEqual(
        [await user.tone(), await user.text("score")],
        [tone, `Par: 2 · Moves so far: ${score}`],
      );
      looks.add(
        await page.$eval(
          "#message",
          (message) => message.ownerDocument.defaultView.getComputedStyle(message).backgroundColor,
        ),
      );
    };
    await user.settled(user.drag("a1", "b3"));
    await expectGrade("best", 1);
    await user.click("b4");
    await expectGrade("illegal", 1);
    await user.click("a5");
    await expectGrade("slow", 2);
    assert.equal(await user.text("route"), "1. Nb3  2. Na5?");
    await user.press("Undo");
    await user.press("Hint");
    assert.deepEqual(await user.marked("hint"), ["b3", "d4"]);
    await user.type("move", "c9");
    assert.match(await user.text("move-problem"), /^“c9” is off the 8 x 8 board/);
    await user.type("move", "Nd4");
    await expectGrade("solved", 2);
    assert.equal(looks.size, 4);
    await user.press("Restart");
    assert.equal(await user.on("a1"), "a1, white knight");
  }));

test("a pupil sees the task throughout, and no settings of the explorer", () =>
  visit(GUARDED, async (user, page) => {
    for (const id of ["fen", "goal", "curl", "width"]) assert.ok(await page.isHidden(`#${id}`), id);
    const task = await user.text("task");
    assert.match(task, /star on d4/);
    assert.equal(await user.on("h3"), "h3, attacked");
    assert.match(await user.text("legend"), /Hatched/);
    await user.click("b3");
    assert.deepEqual([await user.text("task"), await user.on("h3")], [task, "h3"]);
  }));

test("an unsafe move can be made, and its refutation is told and drawn", () =>
  visit("?view=drill&fen=8/8/8/8/8/8/7r/N7&from=a1&to=d4&safety=always", async (user, page) => {
    await user.click("a1");
    assert.deepEqual(await user.marked("playable"), ["b3", "c2"]);
    await user.click("c2");
    assert.match(await user.text("message"), /rook on h2/);
    assert.equal(await page.locator("#picture .reply").count(), 1);
    await user.shoot("reply");
  }));

test("a hint names an underpromotion, and the dialog outlasts a double tap and can be cancelled", () =>
  visit("?view=drill&fen=8/P7/8/8/8/8/8/7K&movers=all&to=b6", async (user, page) => {
    const answer = async (name) => {
      await page.waitForTimeout(600);
      await user.press(name);
    };
    await user.press("Hint");
    assert.equal(await user.text("message"), "Hint: move from a7 to a8, and make it a knight.");
    await user.click("h1", "a7");
    await user.square("a8").click();
    await page.getByRole("button", { name: "Bishop" }).dispatchEvent("click", { detail: 1 });
    assert.ok(await page.isVisible("#promotion"));
    await answer("Cancel");
    assert.equal(user.field("played"), null);
    await user.drag("a7", "a8");
    await answer("Knight");
    await user.click("a8", "b6");
    assert.deepEqual([await user.tone(), await user.text("route")], ["solved", "1. a8=N  2. Nb6"]);
  }));

test("a drag onto an own pawn is given a reason, and two quick drags are two moves", () =>
  visit(`?view=drill&fen=${MIDDLEGAME}&from=b1&to=e3`, async (user) => {
    await user.settled(user.drag("b1", "c3"));
    assert.match(await user.text("message"), /pawn on c3/);
    assert.deepEqual(await user.marked("blocker"), ["c3"]);
    await user.delay(400);
    await user.drag("b1", "d2");
    await user.settled(user.drag("d2", "f1"));
    assert.equal(await user.text("route"), "1. Nbd2  2. Nf1");
  }));

test("Undo takes back one move, be it illegal, unanswered or legal", () =>
  visit("?view=drill&from=b1&to=h8&played=c3,e4", async (user, page) => {
    await user.click("e5");
    await user.press("Hint");
    await user.press("Undo");
    assert.equal(user.field("played"), "Nc3,Ne4");
    await page.context().setOffline(true);
    await user.click("g5");
    await page.context().setOffline(false);
    await user.press("Undo");
    assert.equal(user.field("played"), "Nc3,Ne4");
    await user.press("Undo");
    assert.equal(user.field("played"), "Nc3");
  }));

test("a double click is one move, and a solved drill takes no more", () =>
  visit(`?view=drill&fen=${MIDDLEGAME}&from=b1&to=f1`, async (user, page) => {
    await user.settled(user.square("d2").dblclick());
    assert.deepEqual([await user.tone(), user.field("played")], ["best", "b1d2"]);
    await user.click("f1", "e3");
    assert.deepEqual([await user.tone(), await page.isDisabled("#hint")], ["solved", true]);
  }));

test("each exercise is one click away, and its hints solve it at par", () =>
  visit("?view=drill", async (user, page) => {
    const names = await page.locator("#exercises button").allTextContents();
    assert.equal(names.length, 11);
    for (const name of names) {
      await user.press(name);
      await user.shoot(name.split(" ")[0]);
      for (let move = 0; move < 30 && (await user.tone()) !== "solved"; move++) {
        await user.press("Hint");
        await user.click(...(await user.text("message")).match(/from (..) to (..)\.$/).slice(1));
      }
      assert.match(await user.text("message"), /that is the shortest way/, name);
    }
  }));

test("a par ends with its exercise, and has a box only where there is a choice", () =>
  visit("?view=drill&exercise=stars&distance=9", async (user, page) => {
    await user.press("Mate in one");
    assert.deepEqual(
      [await page.isHidden("#distance"), await user.text("score")],
      [true, "Par: 1 · Moves so far: 0"],
    );
    await user.press("Routes");
    assert.equal(await user.value("distance"), "");
  }));

test("a missed mate in one gets its reason, and another try", () =>
  visit("?view=drill&fen=6k1/5ppp/8/8/8/8/8/R5K1&goal=mate&max_moves=1", async (user) => {
    for (const square of ["a7", "b1"]) {
      await user.click("a1", square);
      assert.equal(
        await user.text("message"),
        `Your rook on ${square} does not give check, so it is not mate. Try another move.`,
      );
      assert.deepEqual(await user.marked("missed"), ["a1", square]);
    }
    await user.settled(user.drag("a1", "a8"));
    assert.equal(await user.tone(), "solved");
  }));

test("Undo after a move that cannot be read takes only that back", () =>
  visit("?view=drill&from=b2&to=h8&played=d3", async (user) => {
    await user.type("move", "Nf22");
    await user.press("Undo");
    assert.deepEqual([await user.value("move"), await user.text("route")], ["", "1. Nd3"]);
  }));

test("a tap on a piece that may not move tells who may, and moves no other", () =>
  visit(`?view=drill&fen=${MIDDLEGAME}&from=b1&to=f1`, async (user) => {
    for (const piece of ["f3", "a5"]) {
      await user.click(piece, "d2");
      assert.deepEqual(
        [await user.text("message"), user.field("played")],
        ["That piece may not move. Tap your knight on b1.", null],
      );
    }
    await user.click("b1", "d2");
    assert.equal(await user.tone(), "best");
  }));

test("a tap on the king and then on a rook castles, or tells why not", () =>
  visit("?view=drill&fen=3rk3/8/8/8/8/8/8/R3K2R w KQ&goal=castle&max_moves=1", async (user) => {
    await user.click("e1", "a1");
    assert.match(await user.text("message"), /attacks d1/);
    await user.click("e1", "h1");
    assert.equal(await user.text("route"), "1. O-O");
  }));

test("a drill that is solved above par looks less good, and offers Restart", () =>
  visit("?view=drill&piece=rook&from=a1&to=a3", async (user, page) => {
    const look = () =>
      page.$eval("#message", (text) => globalThis.getComputedStyle(text).backgroundColor);
    await user.click("a3");
    const atPar = await look();
    await user.press("Restart");
    await user.click("a2", "a3");
    assert.notEqual(await look(), atPar);
    assert.equal(await page.getAttribute("#restart", "class"), "main");
  }));

test("when a review fails, the board and the task stay, and the move can be made again", () =>
  visit("?view=drill&from=a1&to=d4", async (user, page) => {
    await page.route("**/review?*", (route) => route.fulfill({ status: 504 }));
    await user.click("b3");
    assert.deepEqual([await user.tone(), await user.on("a1")], ["error", "a1, white knight"]);
    assert.match(await user.text("task"), /star on d4/);
    await page.unrouteAll();
    await user.click("c2");
    assert.equal(await user.text("route"), "1. Nc2");
  }));

test("on a small phone the whole message and the whole board are in view", () =>
  visit(
    "?view=drill&fen=4k3/8/2p5/3n4/7b/8/8/3R2KR&goal=win_material&max_moves=1",
    async (user) => {
      await user.click("d1", "d5");
      await user.shoot("small-phone");
      assert.deepEqual([await user.sees("message"), await user.sees("squares")], [true, true]);
    },
    { viewport: SMALL_PHONE },
  ));

test("another piece or par is still the same exercise", () =>
  visit("?view=drill&exercise=stars", async (user, page) => {
    await user.choose("drill-piece", "queen");
    await user.type("distance", "6");
    assert.deepEqual(
      [
        await page.textContent("[aria-pressed=true]"),
        user.field("piece"),
        user.field("targets").split(",").length,
      ],
      ["Stars", "queen", 5],
    );
    assert.match(await user.text("score"), /^Par: 6/);
  }));

test("a click on the drill that is being replaced is not played in the next", () =>
  visit("?view=drill&exercise=routes&from=b1&to=f5", async (user, page) => {
    await user.delay(500);
    await page.fill("#distance", "4");
    await user.click("c3");
    assert.deepEqual(
      [await user.text("score"), user.field("played")],
      ["Par: 4 · Moves so far: 0", null],
    );
  }));

test("a new drill is another one even where few exist", () =>
  visit("?view=drill&distance=6", async (user) => {
    for (let round = 0; round < 12; round++) {
      const before = user.field("from");
      await user.press("New drill");
      assert.notEqual(user.field("from"), before);
    }
  }));

test("on a phone the task, the message, the board and its tools share one screen", () =>
  visit(
    "?view=drill&exercise=maze",
    async (user, page) => {
      await user.click("a1");
      for (const id of ["task", "message", "squares", "hint"]) {
        const { y, height } = await page.locator(`#${id}`).boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.height, id);
      }
    },
    { viewport: PHONE },
  ));

test("on a phone a chosen exercise comes into view, and a win points to the next drill", () =>
  visit(
    "?view=drill&from=a1&to=b3",
    async (user, page) => {
      await user.click("b3");
      assert.equal(await page.getAttribute("#new-drill", "class"), "main");
      await page.evaluate("scrollTo(0, document.body.scrollHeight)");
      await user.press("Forks");
      assert.ok((await page.locator("#task").boundingBox()).y > -1);
      assert.equal(await page.getAttribute("#new-drill", "class"), "");
    },
    { viewport: PHONE },
  ));

test("a piece and a par stay chosen while no puzzle fits them", () =>
  visit("?view=drill&exercise=routes", async (user, page) => {
    await user.type("distance", "3");
    await user.choose("drill-piece", "rook");
    assert.match(await user.text("distance-problem"), /a par from 1 to 2/);
    await user.type("distance", "2");
    assert.deepEqual(
      [await user.on(user.field("from")), await page.locator(".problem").count()],
      [`${user.field("from")}, white rook`, 0],
    );
  }));

test("a solved fork is marked, and its link is the puzzle unsolved", () =>
  visit("?view=drill&fen=r3k3/8/8/1N6/8/8/8/8&from=b5&goal=fork", async (user, page) => {
    const size = (selector) =>
      page.$eval(selector, (text) => parseFloat(globalThis.getComputedStyle(text).fontSize));
    assert.ok((await size("#task .aim")) > 1.3 * (await size("#task .rules")));
    await user.click("c7");
    assert.deepEqual(
      [await user.tone(), await page.locator("#picture .forked").count()],
      ["solved", 2],
    );
    await user.shoot("solved-fork");
    await user.press("Copy link");
    await user.settled(page.goto(await page.evaluate("navigator.clipboard.readText()")));
    assert.deepEqual(
      [await user.text("score"), await user.on("b5")],
      ["Par: 1 · Moves so far: 0", "b5, white knight"],
    );

    await user.press("New drill");
    assert.deepEqual(
      [user.field("from"), await page.locator("#offer [value]").count()],
      ["b5", 11],
    );
    await user.settled(page.click("#offer [value=fork]"));
    assert.deepEqual([user.field("exercise"), await user.tone()], ["fork", ""]);
  }));

test("every exercise has puzzles for each piece that it offers", () =>
  visit(
    "?view=drill",
    async (user, page) => {
      for (const name of await page.locator("#exercises button").allTextContents()) {
        await user.press(name);
        for (const option of await page.locator("#drill-piece option").all()) {
          const piece = await option.getAttribute("value");
          await user.choose("drill-piece", piece);
          assert.match(await user.text("message"), /^It can be done/, `${name}, ${piece}`);
          assert.ok(await page.locator(`.mover[data-what$="${piece || "king"}"], .piece`).count());
        }
      }
    },
    { seed: 1 },
  ));

test("among several movers only the hint is framed", () =>
  visit("?view=drill&fen=8/8/8/8/8/8/8/RNB5&movers=all&to=c3", async (user, page) => {
    const frames = () => page.locator("#picture .mark").filter({ visible: true }).count();
    assert.equal(await frames(), 3);
    await user.press("Hint");
    assert.deepEqual([await frames(), await user.marked("hint")], [0, ["b1", "c3"]]);
    await user.shoot("hint");
  }));

test("a typed move that gets no answer costs no earlier one", () =>
  visit("?view=drill&from=b1&to=h8&played=c3", async (user, page) => {
    for (const isOffline of [true, true, false]) {
      await page.context().setOffline(isOffline);
      await user.type("move", "e4");
    }
    assert.equal(await user.text("route"), "1. Nc3  2. Ne4");
  }));

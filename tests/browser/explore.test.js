// Exploring: routes, heat maps and tours.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { MIDDLEGAME, SMALL_PHONE, visit } from "./harness.js";

test("the address holds the question, through reload, Back and a copied link", () =>
  visit("", async (user, page) => {
    await user.click("h8");
    await user.pick("Wall");
    await user.click("g6");
    const [link, message] = [page.url(), await user.text("message")];
    assert.equal(message, "The knight needs 5 moves from b1 to h8.");
    assert.match(await user.text("route"), /^b1 → .* → f7 → h8\n1\. N/);
    await user.click("f7");
    assert.match(await user.text("message"), /no route/);
    await user.settled(page.goBack());
    await user.settled(page.reload());
    assert.deepEqual(
      [page.url(), await user.text("message"), await user.on("g6")],
      [link, message, "g6, wall"],
    );
    await user.press("Copy link");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), link);
    assert.equal(
      JSON.parse(execFileSync("sh", ["-c", `${await user.text("curl")} -s`])).distance,
      5,
    );
    await user.press("Reset");
    assert.equal(new URL(page.url()).search, "");
  }));

test("a link in any of the service's spellings shows its board", () =>
  visit(
    '?board={"width":30,"height":4}&origin=0&axes=row_col&from=0,0&to=3,29&blocked=1,2&blocked=2,5&tool=wall',
    async (user) => {
      assert.deepEqual(
        [await user.on("0,0"), await user.on("1,2")],
        ["0,0, white knight", "1,2, wall"],
      );
      await user.click("1,2", "2,1");
      assert.deepEqual(
        [await user.on("1,2"), await user.on("2,1"), await user.on("2,5")],
        ["1,2", "2,1, wall", "2,5, wall"],
      );
    },
  ));

test("the walls of a grid can be edited, in each of its spellings", async () => {
  for (const grid of [
    "%23....&grid=..%23..",
    "%23+.+.+.+.%0A.+.+%23+.+.",
    '["%23....","..%23.."]',
    '[["%23",".",".",".","."],[".",".","%23",".","."]]',
  ]) {
    await visit(`?grid=${grid}&piece=rook&from=a1&to=e1&tool=wall`, async (user) => {
      await user.type("width", "6");
      assert.deepEqual(
        [await user.on("a2"), await user.on("c1"), await user.on("f2")],
        ["a2, wall", "c1, wall", "f2"],
        grid,
      );
      await user.click("c1");
      assert.equal(await user.text("message"), "The rook needs 1 move from a1 to e1.");
    });
  }
  await visit("?view=tour&grid=.....,.....,.....,.....,.....&from=a1", async (user) =>
    assert.match(await user.text("message"), /5 x 5/),
  );
  await visit('?grid=[["."," ","."]]&from=a1&to=b1', async (user) =>
    assert.match(await user.text("message"), /blank/),
  );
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

test("the picture is saved as SVG and as PNG, from the side on show", () =>
  visit("", async (user, page) => {
    await user.press("Turn board");
    assert.equal(await page.getAttribute("#squares button", "value"), "h1");
    for (const [format, mark] of [
      ["SVG", "<svg"],
      ["PNG", "PNG"],
    ]) {
      const asked = page.waitForRequest(new RegExp(`format=${format}&orientation=black`, "i"));
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        asked,
        page.getByText(`Save ${format}`).click(),
      ]);
      assert.ok((await readFile(await download.path(), "latin1")).slice(0, 5).includes(mark));
    }
  }));

test("squares can be typed, and the keyboard works the board", () =>
  visit("", async (user, page) => {
    await user.type("from", "A1");
    await user.type("targets", "b3 c5");
    await user.type("blocked", "d4, e6");
    assert.deepEqual(
      [await user.text("message"), await user.on("e6")],
      ["The knight needs 2 moves from a1 through 2 targets.", "e6, wall"],
    );
    await user.type("blocked", "d4 z9");
    assert.match(await user.text("blocked-problem"), /^“z9” is off/);
    await user.square("a8").focus();
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowDown", "Enter"])
      await user.settled(page.keyboard.press(key));
    assert.equal(user.field("to"), "b7");
  }));

test("typing in the FEN box keeps walls and start while the position is the same or invalid", () =>
  visit(`?fen=${MIDDLEGAME}&from=f3&blocked=d5`, async (user) => {
    for (const text of [`${MIDDLEGAME} w - -`, MIDDLEGAME.slice(0, -3), `[FEN "${MIDDLEGAME}"]`]) {
      await user.type("fen", text);
      assert.deepEqual([user.field("from"), await user.on("d5")], ["f3", "d5, wall"], text);
    }
  }));

test("no wall ever lies under a piece or the start", () =>
  visit("?from=h8&blocked=d4,g7&tool=wall", async (user) => {
    await user.click("h8");
    assert.match(await user.text("message"), /cannot go on h8/);
    await user.type("width", "4");
    await user.type("height", "4");
    assert.deepEqual(
      [user.field("blocked"), await user.on("d4")],
      [null, "d4, white knight, target"],
    );
    await user.click("b2");
    await user.type("fen", "8/8/8/8/8/8/1p6/N7");
    await user.click("b2");
    assert.deepEqual([user.field("blocked"), await user.on("b2")], [null, "b2, black pawn"]);
  }));

test("a heat map says when squares are out of reach", () =>
  visit("?view=heat&board=3&from=b2", async (user) => {
    assert.match(await user.text("message"), /cannot move.*out of reach/);
    await user.click("a1");
    assert.match(await user.text("message"), /1 free square out of reach/);
    assert.deepEqual(
      [await user.on("b2"), await user.on("b3")],
      ["b2, out of reach", "b3, distance 1"],
    );
  }));

test("a size typed slowly is applied when it is finished", () =>
  visit("?from=b1&to=f5&blocked=c3,g7", async (user, page) => {
    await page.locator("#width").selectText();
    await page.keyboard.type("12", { delay: 300 });
    await user.settled(page.keyboard.press("Enter"));
    assert.deepEqual(["board", "from", "to", "blocked"].map(user.field), [
      "12x8",
      "b1",
      "f5",
      "c3,g7",
    ]);
    await user.type("width", "30");
    assert.deepEqual(
      [await user.on("2,1"), await user.on("7,7")],
      ["2,1, white knight", "7,7, wall"],
    );
    await user.type("width", "65");
    assert.match(await user.text("width-problem"), /from 1 to 64\.$/);
  }));

test("a late answer does not write into the box being typed in", () =>
  visit("", async (user, page) => {
    await user.delay(250);
    await page.locator("#from").selectText();
    for (const key of ["a", "1", "Tab", "h", "8", "Enter"])
      await page.keyboard.press(key, { delay: 350 });
    await user.settled();
    assert.deepEqual(
      [await user.value("from"), await user.value("targets"), user.field("to")],
      ["a1", "h8", "h8"],
    );
  }));

test("a mistyped FEN stays in its box until it is corrected", () =>
  visit("", async (user, page) => {
    await page.fill("#fen", "8/8/8");
    await user.click("h8");
    assert.deepEqual([await user.value("fen"), user.field("to")], ["8/8/8", "h8"]);
    assert.match(await user.text("fen-problem"), /^The FEN needs 8 ranks[^`]*$/);
    await user.type("fen", MIDDLEGAME);
    assert.equal(await page.locator(".problem").count(), 0);
  }));

test("a position, a pawn and a goal leave the user's size, walls and stars to come back to", () =>
  visit("?board=12&from=b1&targets=c3,k11&blocked=j10", async (user) => {
    const own = () => ["board", "targets", "blocked"].map(user.field);
    const before = own();
    await user.choose("piece", "pawn");
    assert.match(await user.text("piece-problem"), /needs a board of 8 x 8/);
    assert.deepEqual([own(), await user.value("piece")], [before, "knight"]);
    await user.type("fen", "4k3/8/8/8/8/8/8/1N6");
    await user.pick("Tour");
    assert.equal(await user.text("message"), "A knight's tour of 12 x 12 from b1.");
    await user.type("width", "6");
    assert.match(await user.text("message"), /6 x 12/);
    await user.pick("Route");
    await user.choose("goal", "check");
    assert.match(await user.text("message"), /to give check/);
    await user.choose("goal", "");
    assert.equal(user.field("targets"), "c3,h8");
    await user.type("fen", "");
    assert.deepEqual(own(), before);
  }));

test("a pasted FEN gains no piece, and the one that could be meant moves", () =>
  visit("", async (user, page) => {
    assert.equal(await user.value("fen"), "8/8/8/8/8/8/8/1N6");
    for (const [fen, from] of [
      ["8/8/8/8/8/8/8/2R5", "c1"],
      ["8/8/8/3n4/1N6/8/8/8 b", "d5"],
      ["4k3/8/8/8/8/8/8/R3K3 w", ""],
    ]) {
      await user.type("fen", fen);
      assert.deepEqual(
        [await user.value("fen"), await user.value("from"), await user.on("b1")],
        [fen, from, "b1"],
      );
    }
    assert.match(await user.text("message"), /^Which piece moves/);
    await user.choose("mover", "black");
    assert.deepEqual(
      [await user.value("fen"), await page.isHidden("#color")],
      ["4k3/8/8/8/8/8/8/R3K3 w", true],
    );
    assert.match(await user.text("message"), /^The king needs/);
  }));

test("the palette puts pieces and stars on the board, and takes them off", () =>
  visit("?from=a1&to=d4", async (user) => {
    for (const [tool, ...squares] of [
      ["black rook", "b8", "h7"],
      ["white pawn", "c2"],
      ["Add star", "e6", "g5"],
      ["Wall", "h1"],
    ]) {
      await user.pick(tool);
      await user.click(...squares);
    }
    assert.deepEqual(
      [user.field("fen").split(" ")[0], user.field("targets")],
      ["1r6/7r/8/8/8/8/2P5/N7", "d4,e6,g5"],
    );
    await user.choose("safety", "always");
    assert.match(await user.text("message"), /no legal move/);
    assert.match(await user.text("rules-in-words"), /attacks/);
    await user.shoot("palette");
    await user.pick("Erase");
    await user.click("b8", "h7", "e6", "g5", "h1");
    assert.deepEqual(
      [await user.text("message"), user.field("blocked")],
      ["The knight needs 2 moves from a1 to d4.", null],
    );
    await user.click("d4");
    assert.match(await user.text("message"), /at least one star/);
  }));

test("offline, no old answer stays under the new question; that and a time-out can be retried", () =>
  visit("", async (user, page) => {
    await page.context().setOffline(true);
    await user.click("a3");
    assert.match(await user.text("message"), /offline/);
    assert.deepEqual(
      [await user.text("route"), await user.text("picture"), user.field("to")],
      ["", "", "a3"],
    );
    await page.context().setOffline(false);
    await user.press("Try again");
    assert.deepEqual(
      [await user.text("message"), await page.isHidden("#retry")],
      ["The knight needs 1 move from b1 to a3.", true],
    );

    await page.route("**/min-steps?*", () => {});
    await user.square("c3").click();
    await page.locator("#busy").waitFor();
    await user.settled();
    assert.match(await user.text("message"), /No answer came/);
    await page.unroute("**/min-steps?*");
    await user.press("Try again");
    assert.match(await user.text("message"), /1 move from b1 to c3/);
  }));

test("a link with a FEN shows its menus", () =>
  visit(`?fen=${MIDDLEGAME}&from=b1&to=f5&safety=EN_ROUTE`, async (user, page) => {
    for (const id of ["goal", "captures", "safety"])
      assert.ok((await page.locator(`#${id}`).boundingBox()).height > 20, id);
    assert.equal(await user.value("safety"), "en_route");
    assert.doesNotMatch(await user.text("safety"), /the same/);
  }));

test("a board that the service refuses can still be edited", () =>
  visit("?fen=8/8/8/8/8/8/NNNNNNNN/NNNNNNNN&movers=all&to=b4&tool=Q", async (user) => {
    await user.click("h8");
    assert.deepEqual([await user.tone(), await user.on("h8")], ["error", "h8, white queen"]);
    await user.shoot("refused");
    await user.pick("Erase");
    await user.click("h8");
    assert.equal(await user.text("message"), "White needs 1 move to b4.");
  }));

test("a wrong square in a link costs none of the others, and its error goes with its cause", async () => {
  await visit("?from=a1&to=h9&blocked=b3", async (user) => {
    assert.deepEqual([await user.value("targets"), await user.on("b3")], ["h9", "b3, wall"]);
    await user.type("targets", "h8");
    assert.deepEqual(["from", "to", "blocked"].map(user.field), ["a1", "h8", "b3"]);
  });
  await visit("?from=a1&to=h9", async (user, page) => {
    await user.type("height", "9");
    assert.deepEqual(
      [await user.on("h9"), await page.locator(".problem").count()],
      ["h9, target", 0],
    );
  });
});

test("a route outlasts a tour and a reload", () =>
  visit("?from=a1&targets=c5,h2&blocked=b3", async (user, page) => {
    const message = await user.text("message");
    for (const width of ["8", "6"]) {
      await user.pick("Tour");
      await user.type("width", width);
      await user.settled(page.reload());
      assert.equal(await user.value("width"), width);
      await user.pick("Route");
      assert.deepEqual([await user.text("message"), await user.on("b3")], [message, "b3, wall"]);
    }
  }));

test("the menus change a lone piece, and add none", () =>
  visit("?fen=8/3p4/8/8/8/8/8/8&to=d1", async (user) => {
    assert.deepEqual([await user.value("color"), await user.value("piece")], ["black", "pawn"]);
    await user.choose("color", "white");
    await user.choose("piece", "rook");
    assert.equal(await user.value("fen"), "8/3R4/8/8/8/8/8/8");
    await user.type("width", "9");
    assert.equal(await user.text("message"), "The rook needs 1 move from d7 to d1.");
  }));

test("a cleared board holds only what is put on it, and a knight from the palette moves", () =>
  visit("?blocked=c3&tool=N", async (user, page) => {
    await user.click("g3");
    assert.equal(await user.text("message"), "The knight needs 1 move from g3 to f5.");
    await user.press("Clear board");
    await user.settled(page.reload());
    for (const id of ["fen", "from", "targets", "blocked"])
      assert.equal(await user.value(id), "", id);
    for (const [tool, square] of [
      ["black king", "e8"],
      ["white rook", "a1"],
      ["white pawn", "a2"],
      ["Target", "h1"],
    ]) {
      await user.pick(tool);
      await user.click(square);
    }
    assert.deepEqual(
      [await user.value("fen"), await user.text("message")],
      ["4k3/8/8/8/8/8/P7/R7", "The rook needs 1 move from a1 to h1."],
    );
  }));

test("pieces and stars can be dragged, also on a board without an answer", () =>
  visit("?fen=4k3/8/8/8/8/8/8/R3K3&targets=a8,h8", async (user) => {
    await user.settled(user.drag("e1", "e2"));
    await user.type("from", "a1");
    for (const [from, to] of [
      ["a1", "b1"],
      ["e8", "e7"],
      ["a8", "b8"],
    ])
      await user.settled(user.drag(from, to));
    assert.deepEqual(["fen", "from", "targets"].map(user.field), [
      "8/4k3/8/8/8/8/4K3/1R6",
      "b1",
      "b8,h8",
    ]);
  }));

test("while a box is refused or there is no route, nothing leads on and no answer is shown", () =>
  visit("", async (user, page) => {
    for (const [id, text, good] of [
      ["targets", "c5 e66 g3", "c5"],
      ["fen", "8/8/8", "8/8/8/8/8/8/8/1N6"],
      ["blocked", "a3 c3 d2", ""],
    ]) {
      await page.fill(`#${id}`, text);
      await user.settled(page.click("#play-this"));
      assert.deepEqual(
        [
          user.field("view"),
          await page.isDisabled("#play-this"),
          await page.isDisabled("#add-to-sheet"),
          await user.text("route"),
        ],
        [null, true, true, ""],
        id,
      );
      assert.doesNotMatch(await user.text("message"), /needs \d/);
      await user.type(id, good);
      assert.ok(await page.isEnabled("#play-this"));
    }
  }));

test("nothing moves under a pointer that is pressed", () =>
  visit("", async (user, page) => {
    await user.type("width", "99");
    await page.fill("#width", "9");
    await user.settled(page.click("#copy", { delay: 150 }));
    assert.match(await page.evaluate("navigator.clipboard.readText()"), /board=9x8/);
  }));

test("an attacked target leads to the rule that allows the last square", () =>
  visit(
    "?fen=5r2/8/8/8/8/8/8/1N6&from=b1&to=f5&safety=always",
    async (user) => {
      assert.ok(await user.sees("allow-last-square"));
      await user.press("Use the rule “avoid attacked squares, except at the goal”");
      assert.match(await user.text("message"), /needs 4 moves/);
    },
    { viewport: SMALL_PHONE },
  ));

test("on a small phone a message is in view and whole, and so is a failure to save", () =>
  visit(
    "",
    async (user, page) => {
      await user.type("fen", "8/8/8");
      assert.ok(await user.sees("message"));
      await user.press("Reset");
      await page.context().setOffline(true);
      await user.press("Save PNG");
      assert.match(await user.text("message"), /offline/);
      assert.ok(await user.sees("message"));
    },
    { viewport: SMALL_PHONE },
  ));

test("walls that a smaller board has no room for are not lost without a word", () =>
  visit("?blocked=h1,h2,c3", async (user, page) => {
    await user.type("width", "6");
    assert.match(await user.text("message"), /removed 2 walls/);
    await user.settled(page.goBack());
    assert.equal(await user.value("blocked"), "h1 h2 c3");
  }));

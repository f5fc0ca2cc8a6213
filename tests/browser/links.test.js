// Links that were stored, cut short or written by hand.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Chess } from "chess.js";
import { addressOf, visit } from "./harness.js";

const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** What a puzzle's picture must show, such as "white rook e2" and "target d2". */
function contentsOf(puzzle) {
  const stars = (puzzle.get("to") ?? puzzle.get("targets") ?? "").split(",").filter(Boolean);
  const pieces = puzzle.has("fen")
    ? new Chess(`${puzzle.get("fen")} - - 0 1`, { skipValidation: true })
        .board()
        .flat()
        .filter(Boolean)
        .map(
          ({ color, type, square }) =>
            `${color === "w" ? "white" : "black"} ${KINDS[type]} ${square}`,
        )
    : [`white ${puzzle.get("piece") ?? "knight"} ${puzzle.get("from")}`];
  return {
    mover: puzzle.get("from"),
    all: [...pieces, ...stars.map((star) => `target ${star}`)].sort(),
  };
}

function drawn(svg) {
  const shapes = [...svg.querySelectorAll(".mover, .piece, .target")];
  return {
    mover: shapes
      .filter((shape) => shape.matches(".mover"))
      .map(({ dataset }) => dataset.on)
      .join(),
    all: shapes.map(({ dataset }) => `${dataset.what} ${dataset.on}`).sort(),
  };
}

test("links as 0.3.0 wrote them show the same puzzles, also after a reload", async () => {
  for (const link of readFileSync("stored-links.txt", "utf8").trim().split("\n")) {
    const { searchParams, hash } = new URL(link, "http://any");
    const listed = [...searchParams.getAll("first"), ...hash.slice(1).split(";")];
    const puzzles = hash ? listed.map((text) => new URLSearchParams(text)) : [searchParams];
    await visit(link.slice(1), async (user, page) => {
      for (let round = 0; round < 2; round++) {
        const pictures = await page.locator(".sheet:first-child svg, #picture svg").all();
        const shown = await Promise.all(pictures.map((picture) => picture.evaluate(drawn)));
        assert.deepEqual(shown, puzzles.map(contentsOf), link);
        assert.match(
          await user.text("message"),
          /^(\d puzzles.*their own|It can be done.*a square)\.$/,
          link,
        );
        await user.settled(page.reload());
      }
    });
  }
});

test("a link that is cut short says so, wherever the cut is", async () => {
  const cutsOf = (link, marks) => marks.map((mark) => link.slice(0, link.lastIndexOf(mark)));
  await visit("?view=worksheet&exercise=safe&how_many=2&seed=1", async (user, page) => {
    const sheet = page.url();
    await user.press("Play these");
    const links = [
      ...cutsOf(sheet, [";end", "&safety", "+w", ";from", "st;"]),
      ...cutsOf(page.url(), [";end"]),
      ...cutsOf(page.url().split("#")[0], ["&safety", "/"]),
      await addressOf("?view=worksheet&exercise=fork#from=b6&goal=fork&fen=8/8/1N"),
      await addressOf("?view=drill&from=b1"),
    ];
    for (const link of links) {
      await page.goto("about:blank");
      await user.settled(page.goto(link));
      assert.match(await user.text("message"), /^This link is incomplete/, link);
      await user.settled(page.reload());
      assert.equal(await page.locator("svg").count(), 0, link);
    }
  });
});

test("a link gets what it asks for, or the reason why not", async () => {
  for (const view of ["drill", "worksheet"]) {
    await visit(`?view=${view}&exercise=forks`, async (user, page) => {
      assert.match(await user.text("message"), /^There is no exercise “forks”/);
      await user.press("Forks");
      assert.ok(await page.isVisible("svg"));
    });
    await visit(`?view=${view}&exercise=fork&color=black`, async (user, page) => {
      await user.settled(page.reload());
      await user.press(view === "drill" ? "New drill" : "New sheet");
      assert.match(await page.getAttribute(".mover", "data-what"), /^black/);
    });
  }
  await visit("?view=drill&exercise=mate&piece=king", async (user) =>
    assert.match(await user.text("drill-piece-problem"), /Choose queen, rook/),
  );
  await visit("?view=heat&fen=8/8/8/8/8/8/8/1N3N2&movers=all", async (user) =>
    assert.match(await user.text("message"), /^A heat map is for one piece/),
  );
});

test("if one piece could be meant, it moves in a link too", async () => {
  const position = "fen=4k3/8/8/8/8/8/8/R7&to=h8";
  for (const link of [
    `?${position}`,
    `?view=drill&${position}`,
    "?fen=8/8/8/8/8/8/8/R3K3&to=h8&piece=rook",
  ])
    await visit(link, async (user, page) =>
      assert.equal(await page.getAttribute(".mover", "data-on"), "a1", link),
    );
  await visit("?view=drill&fen=8/8/8/8/8/8/8/R3K3&to=h8", async (user) =>
    assert.match(await user.text("message"), /does not say which piece moves/),
  );
});

test("a link's piece is put on its start, and nothing else is guessed", async () => {
  const kings = "?fen=4k3/8/8/8/8/8/8/4K3&to=g1";
  for (const piece of ['{"leaper":[1,3]}', "R"])
    await visit(`${kings}&from=b1&piece=${piece}`, async (user, page) => {
      await user.settled(page.reload());
      assert.equal(await page.getAttribute(".mover", "data-on"), "b1", piece);
    });
  await visit(`${kings}&from=b1`, async (user) =>
    assert.match(await user.text("message"), /has no piece on b1/),
  );
  await visit(`${kings}&piece=queen`, async (user) =>
    assert.match(await user.text("message"), /has no queen/),
  );
  await visit("?view=drill&from=b1&to=j9", async (user) =>
    assert.match(await user.text("message"), /j9.*off the 8 x 8 board/),
  );
});

test("the fields of a link's drills reach its puzzles", async () => {
  const castles = "fen=5k2/8/8/8/8/8/8/4K2R+w+K&movers=all&goal=check";
  await visit(`?view=worksheet&${castles}&special_moves=false`, async (_, page) =>
    assert.match(new URL(page.url()).hash, /special_moves=false/),
  );
  await visit("?view=worksheet&ordered=true&random_targets=2&seed=1", async (user) =>
    assert.match(await user.text("message"), /^6 puzzles/),
  );
});

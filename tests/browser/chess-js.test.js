// chess.js, with its default options, loads the positions that the service gives.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess } from "chess.js";
import { addressOf } from "./harness.js";

async function ask(route, request) {
  const response = await fetch(await addressOf(route), {
    method: "POST",
    body: JSON.stringify(request),
  });
  assert.equal(response.status, 200);
  return response.json();
}

// The position after the service's own solution.
async function solved(question) {
  const { moves } = await ask("min-steps", { ...question, path: true });
  const { status, full_fen } = await ask("review", { ...question, played: moves });
  assert.equal(status, "solved");
  return new Chess(full_fen);
}

test("chess.js sees a solved mate, in one move or in several", async () => {
  for (const fen of ["k7/8/2K5/8/8/8/8/1Q6 w - - 3 40", "start", "4k2r/8/8/8/8/8/PPP5/1K6 b k"])
    assert.ok((await solved({ fen, goal: "mate" })).isCheckmate(), fen);
});

test("chess.js sees a solved stalemate", async () => {
  const game = await solved({ fen: "k7/8/8/8/8/8/8/6QK w", goal: "stalemate" });
  assert.ok(game.isStalemate());
});

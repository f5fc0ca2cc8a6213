// A whole lesson with no chess logic, with types that openapi-typescript makes from the spec as `api.d.ts`.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Move = components["schemas"]["Move"];

const client = createClient<paths>({ baseUrl: process.argv[2] });

const plain = await client.POST("/min-steps", { body: { from: "a1", to: "h8" } });
assert.equal(plain.data?.distance, 6);

// Set a drill, and show its task. Its `query` is all that needs keeping.
const set = await client.POST("/drills", {
  body: {
    piece: "rook",
    goal: "fork",
    random_enemies: "knbpp",
    safety: "always",
    distance: 2,
    seed: 7,
  },
});
assert(set.data);
const { query, task } = set.data.drills[0];
console.log(task);

async function review(played: Move[]): Promise<components["schemas"]["ReviewAnswer"]> {
  const { data } = await client.POST("/review", { body: { ...query, played, describe: true } });
  assert(data);
  return data;
}

// Offer the playable moves. The pupil picks one that the puzzle does not allow, and is told why.
let now = await review([]);
const allowed = now.next.map((hint) => hint.to);
const careless = now.playable?.find((move) => !allowed.includes(move.to));
assert(careless);
const [mistake] = (await review([careless])).played;
assert(mistake.verdict === "illegal" && mistake.reply);
console.log(mistake.message);

// The pupil follows the hints, and is graded.
const played: Move[] = [];
while (now.status === "in_progress") {
  played.push(now.next[0].move ?? now.next[0].to);
  now = await review(played);
}
assert.deepEqual([now.status, now.extra, played.length], ["solved", 0, 2]);

// Draw it.
const picture = await client.POST("/min-steps/", {
  body: query,
  params: { query: { format: "svg" } },
  parseAs: "text",
});
assert(picture.data?.startsWith("<svg"));

// Read an error.
const { error } = await client.GET("/min-steps", {
  params: { query: { from: "a1", to: "h8", blocked: ["b3", "z9"] } },
});
assert.deepEqual([error?.code, error?.pointer], ["off_board", "/blocked/1"]);

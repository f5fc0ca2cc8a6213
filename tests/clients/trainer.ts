// A trainer's round trip, with types that openapi-typescript makes from the spec as `api.d.ts`.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

const plain = await client.POST("/min-steps", { body: { from: "a1", to: "h8" } });
assert.equal(plain.data?.distance, 6);

// Set a drill. Its `query` is all that needs keeping.
const set = await client.POST("/drills", { body: { distance: 3, seed: 7 } });
assert(set.data);
const { query } = set.data.drills[0];

// Review a move. No knight moves onto its own square, so the second is illegal.
const hint = (await client.POST("/review", { body: query })).data?.next[0];
assert(hint?.move);
const review = await client.POST("/review", { body: { ...query, played: [hint.move, hint.to] } });
const grades = review.data?.played.map((graded) => (graded.verdict === "illegal" ? graded.fault : graded.remaining));
assert.deepEqual(grades, [2, "not_a_move"]);

// Draw it.
const picture = await client.POST("/min-steps/", { body: query, params: { query: { format: "svg" } }, parseAs: "text" });
assert(picture.data?.startsWith("<svg"));

// Read an error.
const { error } = await client.GET("/min-steps", { params: { query: { from: "a1", to: "h8", blocked: ["b3", "z9"] } } });
assert.deepEqual([error?.code, error?.pointer], ["off_board", "/blocked/1"]);

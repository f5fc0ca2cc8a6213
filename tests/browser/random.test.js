// Seeded sequences of a user's actions. ACTIONS is how many to try, and SEED picks other ones.
// With SHRINK=1, a sequence that fails is cut down to the actions that matter.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { DESKTOP, GUARDED, MIDDLEGAME, PHONE, visit } from "./harness.js";
import { ACTIONS, Session } from "./model.js";

const WANTED = Number(process.env.ACTIONS ?? 150);
const LONGEST_RUN = 80;
const LINKS = [
  "",
  "?from=a1&to=h9&blocked=b3",
  "?view=tour&board=6",
  `?fen=${MIDDLEGAME}&from=b1&targets=f5,e3&ordered=true&tool=N`,
  "?grid=S.%23E&grid=....&piece=king",
  GUARDED,
  "?view=drill&fen=4k3/P7/8/8/8/8/8/4K2R w K&movers=all&goal=check&special_moves=true",
  "?view=drill&exercise=mate&color=black&seed=1",
  "?view=worksheet&own=2#list;from=a1&to=b3;fen=k7/8/1K6/8/8/8/8/7R&goal=mate&max_moves=1;end",
  "?view=worksheet&exercise=fork&how_many=2&seed=1",
];

test("whatever a user does, the screen agrees with itself, and with a reload and a copied link", async (context) => {
  let done = 0;
  let hasFailed = false;
  const actions = fc.array(fc.oneof(...ACTIONS), {
    minLength: 1,
    maxLength: LONGEST_RUN,
    size: "max",
  });
  const property = fc.asyncProperty(
    fc.constantFrom(...LINKS),
    fc.constantFrom(DESKTOP, PHONE),
    actions,
    async (link, viewport, commands) => {
      if (done >= WANTED && !hasFailed) return;
      await visit(
        link,
        async (user, page) => {
          const session = new Session(user, page);
          await session.start();
          await fc
            .asyncModelRun(() => ({ model: {}, real: session }), commands)
            .catch((error) => {
              hasFailed = true;
              throw new Error(`after ${session.actions} actions, at ${page.url()}`, {
                cause: error,
              });
            });
          done += session.actions;
        },
        { viewport, seed: 1 },
      );
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: WANTED,
    unbiased: true,
    endOnFailure: !process.env.SHRINK,
  });
  assert.ok(done >= WANTED);
  context.diagnostic(`${done} actions`);
});

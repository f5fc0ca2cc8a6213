// Each form of a field that has several, through the client that openapi-generator's typescript-fetch makes in `fetched/`.

import assert from "node:assert/strict";
import { Configuration, ResponseError, RoutesApi, TrainingApi } from "./fetched/index.js";
import type { MinStepsRequest } from "./fetched/index.js";

const configuration = new Configuration({ basePath: process.argv[2] });
const [routes, training] = [new RoutesApi(configuration), new TrainingApi(configuration)];

async function distance(minStepsRequest: MinStepsRequest): Promise<number> {
  return (await routes.minSteps({ minStepsRequest })).distance;
}

async function main(): Promise<void> {
  assert.equal(await distance({ from: "a1", to: "h8" }), 6);
  assert.equal(
    await distance({ board: { width: 9, height: 3 }, piece: "rook", from: [1, 1], to: [9, 3] }),
    2,
  );
  assert.equal(await distance({ board: 12, piece: { leaper: [1, 3] }, from: "a1", to: "b4" }), 1);
  assert.equal(await distance({ fen: "startpos", movers: "all", to: "h5" }), 2);
  assert.equal(await distance({ fen: "startpos", movers: ["b1", "g1"], to: "h5" }), 3);
  assert.equal((await routes.walks({ walksRequest: { from: "a1", moves: 2 } })).count, "12");

  const [drill] = (
    await training.drills({
      drillsRequest: { piece: "king", distance: { min: 3, max: 3 }, seed: 1 },
    })
  ).drills;
  assert.equal(await distance(drill.query), 3);
  const played = ["b3", [3, 5], { from: "c5", to: "c6" }];
  const review = await training.review({ reviewRequest: { from: "a1", to: "h8", played } });
  assert.deepEqual(
    review.played.map((move) => move.verdict),
    ["best", "best", "illegal"],
  );

  await assert.rejects(
    distance({ from: "a1", to: "z9" }),
    (error) => error instanceof ResponseError && error.response.status === 422,
  );
}

void main();

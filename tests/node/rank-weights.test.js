// `weights: "ranks"` is rejected as a setting, and still understood in a result that records it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseGroups, coarsen, fit, generate, write } from "../../pkg/index.js";

const graph = await generate({ nodes: 60, groups: 3, beta: 0.6, weightRatio: 4, seed: 1 });

test('weights: "ranks" is rejected with an error that names "log"', async () => {
  for (const run of [fit, chooseGroups])
    await assert.rejects(run(graph, { weights: "ranks" }), {
      setting: "weights",
      message: /"ranks", which was removed\. Use "log"/,
    });
});

test("a result with rank weights can be coarsened, and its methods name its own model and release", async () => {
  const current = await fit(graph, { groups: 3, iterations: 5, seed: 1 });
  assert.match(await write("methods", graph, current), /logarithm of its weight/);
  const earlier = {
    ...current,
    fittedBy: "0.1.0",
    settings: { ...current.settings, weights: "ranks" },
  };
  const methods = await write("methods", graph, await coarsen(graph, earlier, 2));
  assert.match(methods, /using Blocklab 0\.1\.0 \(.*small counts by rank.*joined into 2/);
  assert.match(methods, /were that release's, with(out)? degree correction[^.]*\. The groups were/);
  assert.doesNotMatch(methods, /logarithm|Poisson counts/);
});

// A small seeded part of the battery, from another draw than the one that the search was tuned on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runBattery } from "../../benches/battery/run.js";

test("the default search finds the groups of designs drawn at random", async () => {
  const outcomes = await runBattery(3, 20, { search: { model: "sbm" } });
  const misses = outcomes.filter(({ ari }) => ari < 0.85);
  assert.ok(misses.length <= 2, JSON.stringify(misses));
  assert.deepEqual(
    misses.filter(({ ari, level }) => ari < 0.6 && level === "clear"),
    [],
  );
});

// The conversion of a step count of release 0.1.0 to a checkpoint.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCheckpoint } from "../../www/src/engine/checkpoint.js";
import { migrateStepCount } from "../../www/src/scene/migrate-step-count.js";
import { fromEntries } from "../../www/src/scene/text.js";
import CASES from "../fixtures/saved-v1/steps.json" with { type: "json" };

/** The largest error among the fixture's cases, as docs/saved-formats.md states it. */
const MAX_ITERATION_ERROR = 15;

const migrate = ({ at, ...attributes }) =>
  migrateStepCount(at, fromEntries(Object.entries(attributes)).scene);

test("a count gives the chain that 0.1.0 opened, and an iteration near its own", () => {
  for (const { attributes, chain, iteration } of CASES) {
    const actual = parseCheckpoint(migrate(attributes));
    assert.equal(actual.chain, chain, JSON.stringify(attributes));
    assert.ok(
      Math.abs(actual.iteration - iteration) <= MAX_ITERATION_ERROR,
      `iteration ${actual.iteration}, expected ${iteration}: ${JSON.stringify(attributes)}`,
    );
  }
});

test("the iteration is exact with neither a search nor a spectral initialization", () => {
  const exactCases = CASES.filter(
    ({ chain, attributes }) =>
      chain !== null &&
      attributes["fit-groups"] !== "auto" &&
      (attributes.start !== "auto" || attributes.recipe === "paper"),
  );
  assert.equal(exactCases.length, 6);
  assert.deepEqual(
    exactCases.map(({ attributes }) => parseCheckpoint(migrate(attributes)).iteration),
    exactCases.map(({ iteration }) => iteration),
  );
});

test("each stage ends at its length under the defaults of 0.1.0", () => {
  for (const [attributes, expected] of [
    [{ start: "random", at: 101 }, "chain1-0-pretrain-100"],
    [{ start: "random", at: 1301 }, "chain1-300"],
    [{ start: "random", at: 1302 }, "end"],
    [{ recipe: "paper", at: 39010 }, "chain10-900"],
    [{ recipe: "paper", at: 39011 }, "end"],
    [{ model: "sdrem", start: "random", at: 8001 }, "chain1-1000"],
    [{ model: "sdrem", start: "random", layers: 5, at: 37 }, "chain1-3"],
    [{ model: "sdrem", start: "random", variant: "simplified", at: 13 }, "chain1-3"],
    [{ sample: "sampson", at: 70 }, "search-blockModel-70"],
    [{ chains: 1e15, at: 1e300 }, "end"],
  ])
    assert.equal(migrate(attributes), expected, JSON.stringify(attributes));
});

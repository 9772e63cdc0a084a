// The seeded numbers of every model, recipe and variant, bit for bit. WebAssembly arithmetic is the
// same everywhere, so they hold on any machine. After a deliberate change, run this file with
// REPIN=1 and commit the fixture with that change alone.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fit, generate } from "../../pkg/index.js";

const FIXTURE = new URL("../fixtures/pinned.json", import.meta.url);

const DESIGNS = {
  plain: { nodes: 70, groups: 3, beta: 0.4, mixed: 0.2 },
  rich: { nodes: 90, groups: 5, beta: 0.4, tail: 2.5, directed: true, features: 12 },
  sided: { nodes: 60, groups: 2, beta: 0.5, twoMode: true, weightRatio: 3 },
};

const SETTINGS = [
  ...["lpbm", "sdrem", "sbm", "vgae"].flatMap((model) => [
    { model },
    { model, recipe: "paper", chains: 2 },
    { model, groups: "auto", holdout: 0.2 },
    { model, start: "random", degreeCorrection: true, chains: 2 },
  ]),
  ...["simplified", "plain", "inde", "full"].map((variant) => ({ model: "sdrem", variant })),
  { model: "sdrem", layers: 4, start: "kmeans" },
  { model: "lpbm", encoder: false, klWeight: 0.5 },
  { model: "lpbm", groups: "auto", candidates: [2, 4], criterion: "aic" },
];

/** A hash of every number that was computed, in the order of the fields' names. */
function digest({ settings, ...result }) {
  const hash = createHash("sha256");
  const add = (value) => {
    if (typeof value === "number") hash.update(`${value},`);
    else if (typeof value === "object" && value)
      for (const key of Object.keys(value).sort()) add(value[key]);
  };
  add(result);
  return hash.digest("hex").slice(0, 16);
}

test("seeded fits give their pinned numbers", async () => {
  const found = {};
  for (const [name, design] of Object.entries(DESIGNS)) {
    const graph = await generate({ ...design, seed: 1 });
    for (const settings of SETTINGS) {
      const common = { groups: graph.planted.groups, iterations: 20, pairs: [0, 1], seed: 1 };
      const result = await fit(graph, { ...common, ...settings });
      found[`${name}: ${Object.entries(settings).flat().join(" ")}`] = digest(result);
    }
  }
  if (process.env.REPIN) writeFileSync(FIXTURE, `${JSON.stringify(found, null, 2)}\n`);
  assert.deepEqual(found, JSON.parse(readFileSync(FIXTURE, "utf8")));
});

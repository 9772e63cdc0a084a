// Scenes that were written for rank weights, or for a gallery network's own settings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { getFormatVersion, migrateScene } from "../../www/src/scene/migrate-scene.js";
import { fitsOf } from "../../www/src/scene/settings.js";
import { checkVersion, fromEntries, toEntries } from "../../www/src/scene/text.js";

function parseScene(query) {
  const { scene, errors } = fromEntries(new URLSearchParams(query));
  assert.deepEqual(errors, []);
  return scene;
}

const MIGRATIONS = [
  ["sample=karate", "sample=karate&fit-groups=2"],
  ["sample=karate&controls=groups", "sample=karate&controls=groups&groups=2"],
  ["sample=lesmis&level=3", "sample=lesmis&level=3&weights=ignore"],
  ["sample=florentine", "sample=florentine&fit-groups=2&kl-weight=0.1&chains=8"],
  ["sample=florentine&groups=3&chains=2", "sample=florentine&groups=3&chains=2&kl-weight=0.1"],
  [
    "sample=lesmis&weights=counts&compare=weights=auto",
    "sample=lesmis&weights=counts&compare=weights=ignore",
  ],
];

test("a scene of format 1 gains the settings that its gallery network implied", () => {
  for (const [query, expected] of MIGRATIONS)
    assert.deepEqual(
      toEntries(migrateScene(parseScene(query), 1)),
      toEntries(parseScene(expected)),
    );
});

test("the same scene in format 2 keeps the defaults, and is written as format 2", () => {
  for (const [query] of MIGRATIONS) {
    const scene = parseScene(query);
    assert.deepEqual(migrateScene(scene, 2), scene, query);
    assert.equal(getFormatVersion(scene), 2, query);
  }
});

test("a scene that relied on no such setting is unchanged, and is written as format 1", () => {
  for (const query of [
    "structure=hub",
    "sample=davis",
    "sample=karate&fit-groups=auto",
    "sample=lesmis&weights=counts",
    "sample=florentine&at=900",
    "sample=karate&file=true",
    ...MIGRATIONS.map(([, migrated]) => migrated),
  ]) {
    const scene = parseScene(query);
    assert.deepEqual(migrateScene(scene, 1), scene, query);
    assert.equal(getFormatVersion(scene), 1, query);
  }
});

test("formats 1 and 2 are accepted, and no other", () => {
  for (const version of [1, "1", 2, "2"]) assert.doesNotThrow(() => checkVersion(version, "link"));
  for (const version of [0, 1.5, "one", "", undefined])
    assert.throws(() => checkVersion(version, "link"), /no usable format version/);
  assert.throws(() => checkVersion(3, "link"), /newer Blocklab/);
});

test("ranks is read as log, in either fit of a comparison", () => {
  const listWeights = (query) =>
    fitsOf(parseScene(query), "auto").map(({ settings }) => settings.weights);
  assert.deepEqual(listWeights("weights=Ranks&compare=weights=ignore"), ["log", "ignore"]);
  assert.deepEqual(listWeights("compare=weights=ranks"), [null, "log"]);
  assert.match(fromEntries([["weights", "rank"]]).errors[0], /one of auto, log, counts, ignore\.$/);
});

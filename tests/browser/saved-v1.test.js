// Links and scenes of format version 1, which every release must open. Never regenerate the fixtures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseCheckpoint } from "../../www/src/engine/checkpoint.js";
import { DEFAULTS } from "../../www/src/scene/fields.js";
import { migrateStepCount } from "../../www/src/scene/migrate-step-count.js";
import { fromEntries } from "../../www/src/scene/text.js";
import { assertContains } from "../support/assertions.js";
import { assertText, getFigure, useBrowser, waitForState } from "../support/browser.js";
import { useHost } from "../support/host.js";

const [lab, host] = [useBrowser(), useHost()];
const readFixture = (name) =>
  readFileSync(new URL(`../fixtures/saved-v1/${name}`, import.meta.url), "utf8");

test("the defaults, which links leave out, are unchanged", () => {
  assertContains(DEFAULTS, JSON.parse(readFixture("defaults.json")));
});

test("links open with their scenes and graphs", async (t) => {
  for (const { hash, scene, ids, edges } of JSON.parse(readFixture("links.json"))) {
    const page = await lab.open(t, hash);
    const figure = await waitForState(page, "done");
    assert.equal(await page.getByRole("alert").count(), 0);
    const opened = await figure.evaluate(({ scene, graph }) => ({
      scene,
      ids: graph.ids,
      edges: [...graph.edges],
    }));
    assertContains(opened, { scene, ids, ...(edges && { edges }) });
  }
});

/** Scenes whose `at` is a step count. tests/node/migrate-step-count.test.js bounds the conversion's error. */
const STEP_SCENES = JSON.parse(readFixture("steps.json"));
/** A scene in which every stage has a known length, so that the conversion is exact. */
const EXACT = STEP_SCENES.find(({ attributes }) => attributes.start === "features");
const EXPECTED_AT = `chain${EXACT.chain + 1}-${EXACT.iteration}`;

const getPausedAt = async (scope) =>
  (await waitForState(scope, "paused")).evaluate(({ scene }) => scene.at);

test("a step count in an attribute opens paused, at its migrated chain and iteration", async (t) => {
  const page = await lab.open(
    t,
    host.page(`<script src="${lab.site.url}pkg/blocklab.js"></script>`),
  );
  for (const { attributes } of STEP_SCENES) {
    await page.evaluate((attributes) => {
      const figure = document.createElement("block-lab");
      for (const entry of Object.entries({ ...attributes, views: "" }))
        figure.setAttribute(...entry);
      document.body.replaceChildren(figure);
    }, attributes);
    const { scene } = fromEntries(Object.entries(attributes));
    const expected = parseCheckpoint(migrateStepCount(attributes.at, scene));
    const actual = parseCheckpoint((await getPausedAt(page))[0]);
    assert.deepEqual(
      [actual.chain, actual.iteration],
      [expected.chain, expected.iteration],
      JSON.stringify(attributes),
    );
  }
});

test("so does one in a link, an iframe's URL or a saved file, and the link is rewritten", async (t) => {
  const hash = `#v=1&${new URLSearchParams(EXACT.attributes)}`;
  assert.deepEqual(await getPausedAt(await lab.open(t, `embed.html${hash}`)), [EXPECTED_AT]);
  const page = await lab.open(t, hash);
  assert.deepEqual(await getPausedAt(page), [EXPECTED_AT]);
  await page.waitForURL(new RegExp(`at=${EXPECTED_AT}\\b`));

  await getFigure(page).evaluate(async (figure, at) => {
    const file = JSON.parse(figure.save());
    await figure.reset();
    figure.open(JSON.stringify({ ...file, scene: { ...file.scene, at: `${at}` } }));
  }, EXACT.attributes.at);
  assert.deepEqual(await getPausedAt(page), [EXPECTED_AT]);
});

test("each fit of a comparison converts its own count with its own settings", async (t) => {
  const { attributes } = EXACT;
  for (const [compare, at, expected] of [
    // Without the encoder there is no pretraining, so 42 steps come before 10 epochs of 4.
    ["encoder=false", 82, "chain1-10"],
    ["model=sbm", 900000, "end"],
  ]) {
    const scene = { ...attributes, compare, at: `${attributes.at} ${at}` };
    const page = await lab.open(t, `#v=1&${new URLSearchParams(scene)}`);
    assert.deepEqual(await getPausedAt(page), [EXPECTED_AT, expected]);
  }
});

test("a file from a newer version is rejected, and the fit stays", async (t) => {
  const page = await lab.open(t, "#at=end");
  await waitForState(page, "done");
  const buffer = Buffer.from(readFixture("own-graph.json").replace('"version":1', '"version":3'));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "later.json", mimeType: "application/json", buffer });
  await assertText(page.getByRole("alert"), /made by a newer Blocklab \(format 3/);
  assert.equal(await getFigure(page).evaluate(({ result }) => result.labels.length), 200);
});

// Files saved by earlier releases, which every later release must open whole. Never edit the fixtures.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { fit, generate } from "../../pkg/index.js";
import { FIELDS } from "../../www/src/scene/fields.js";
import { assertContains } from "../support/assertions.js";
import { assertText, getCoverage, getPanel, useBrowser, waitForState } from "../support/browser.js";
import { clickButton, downloadFile, parseCsv } from "../support/files.js";
import { changeScene } from "../support/scenes.js";

const lab = useBrowser();
const FIXTURES = join(import.meta.dirname, "../fixtures");
const PATHS = globSync(["saved/*.json", "saved-v1/{generated-comparison,own-graph}.json"], {
  cwd: FIXTURES,
}).sort();
const ALL_VIEWS = Object.keys(FIELDS.views.options);
/** The views that draw on a canvas for every model and graph. */
const CANVAS_VIEWS = ["simplex", "network", "matrix", "trace", "map", "bars", "blocks", "fitted"];

/** The keys of a result and of its nested objects, which a migration must fill in. */
const listKeys = ({ traces: [trace], verdict, selection, fittedBy, ...result }, hasSelection) =>
  [result, trace, verdict, hasSelection ? selection : {}].map((part) => Object.keys(part).sort());
const currentResult = await fit(await generate({ nodes: 30, seed: 1 }), { iterations: 2, seed: 1 });

/** Downloads every file that the Export dialog offers for the first fit, by its button's label. */
async function downloadExports(page) {
  await clickButton(page, "Export");
  await page.getByRole("button", { name: "Copy the paragraph", disabled: false }).waitFor();
  const files = {};
  for (const button of await page.getByRole("button", { name: / \.(csv|graphml|txt)$/ }).all()) {
    // Chromium drops downloads that come faster than ten a second.
    await page.waitForTimeout(120);
    files[await button.textContent()] = `${await downloadFile(page, button)}`;
  }
  await clickButton(page, "Close");
  return files;
}

test("there are fixtures from each release", () => {
  assert.ok(PATHS.length >= 5, `${PATHS}`);
});

for (const path of PATHS) {
  test(`${path} opens whole`, async (t) => {
    const buffer = readFileSync(join(FIXTURES, path));
    const { scene, graph, fits, writtenBy } = JSON.parse(buffer);
    const hasRankWeights = scene.weights === "ranks";
    const page = await lab.open(t, "#pace=slow");
    await waitForState(page, "running");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: basename(path), mimeType: "application/json", buffer });
    const figure = await waitForState(page, "done");

    await t.test(
      "with its scene, graph and numbers, and every field of a current result",
      async () => {
        const json = await figure.evaluate((figure) => figure.save());
        const resaved = JSON.parse(json);
        const expectedScene = hasRankWeights ? { ...scene, weights: "log" } : scene;
        assertContains(resaved, { scene: expectedScene, graph, fits });
        for (const { result, ring } of resaved.fits) {
          assert.equal(result.fittedBy, writtenBy);
          assert.equal(result.stability, null);
          assert.equal(result.selection?.finest, result.selection?.best);
          const hasSelection = Boolean(result.selection);
          assert.deepEqual(listKeys(result, hasSelection), listKeys(currentResult, hasSelection));
          assert.equal(result.merges.values.length, 2 * result.groups - 2);
          assert.equal(ring.length, result.groups);
        }
        await figure.evaluate((figure, json) => figure.open(json), json);
        await waitForState(page, "done");
        assert.ok(
          (await figure.evaluate((figure) => figure.save())) === json,
          "it opens once resaved",
        );
      },
    );

    await t.test("in every view", async () => {
      await changeScene(page, { views: ALL_VIEWS });
      // An export draws every panel.
      await figure.evaluate((figure) => figure.exportView("matrix"));
      await waitForState(page, "done");
      for (const view of CANVAS_VIEWS) assert.ok((await getCoverage(page, view)) > 0.002, view);
      await assertText(getPanel(page, "groups"), /\d+ nodes/);
      assert.doesNotMatch(await figure.locator(".panels").innerText(), /undefined|NaN/);
      assert.equal(await page.getByRole("alert").count(), 0);
    });

    await t.test("at every level", async () => {
      for (let level = 1; level <= fits[0].result.groups; level++) {
        await changeScene(page, { level });
        const actual = await figure.evaluate(async (figure) => {
          await figure.exportView("matrix");
          const { tracks } = await figure.shownFits();
          return tracks.map(({ result, groupSummary }) => [
            result.groups,
            groupSummary.groups.length,
            result.verdict.title === "Too many groups",
          ]);
        });
        assert.deepEqual(
          actual,
          fits.map(() => [level, level, false]),
        );
      }
    });

    await t.test("in every export", async () => {
      await changeScene(page, { level: null, views: ["simplex"] });
      const files = await downloadExports(page);
      assert.equal(parseCsv(files["Memberships .csv"]).length, 1 + graph.ids.length);
      assert.ok(Object.keys(files).length >= 7, `${Object.keys(files)}`);
      for (const [label, text] of Object.entries(files)) assert.match(text, /\d/, label);
      const methods = Object.values(files).find((text) => text.startsWith("We fitted"));
      assert.ok(methods.includes(`using Blocklab ${writtenBy} (`), methods);
      assert.equal(methods.includes("small counts by rank"), hasRankWeights, methods);
      assert.doesNotMatch(methods, /logarithm|Poisson counts/);
    });
  });
}

// The gallery shows what the defaults give, and its earlier links keep their fits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, score } from "../../pkg/index.js";
import { assertContains } from "../support/assertions.js";
import { assertText, getFigure, useBrowser, waitForState } from "../support/browser.js";
import { createSceneOpener } from "../support/scenes.js";

const lab = useBrowser();
const openFitted = createSceneOpener(lab);

const getSettings = async (page) =>
  (await waitForState(page, "done")).evaluate(({ result }) => result.settings);

const DEFAULT_FITS = {
  karate: { groups: 2, line: /split in two/, minAri: 0.85 },
  davis: { groups: 5, line: /Two circles/ },
  lesmis: { groups: 6, line: /how often/ },
  florentine: { groups: 1, line: /defaults find no groups: 20 marriages are too few/ },
  sampson: { groups: 3, line: /three factions/ },
};

for (const [sample, { groups, line, minAri }] of Object.entries(DEFAULT_FITS))
  test(`${sample} shows what the API's defaults give, and its line says so`, async (t) => {
    const page = await openFitted(t, `sample=${sample}&views=groups`);
    const { graph, memberships } = await getFigure(page).evaluate(({ graph, result }) => ({
      graph,
      memberships: result.memberships,
    }));
    const expected = await fit(graph, { seed: 1 });
    assert.deepEqual(memberships, expected.memberships);
    assert.equal(expected.sizes.filter(Boolean).length, groups);
    assert.equal(expected.verdict.level === "none", groups === 1);
    if (minAri) assert.ok((await score(expected, graph)).ari > minAri);
    await assertText(page.locator(".point"), line);
  });

test("a link of format 1 opens with its network's former settings, which the page then shows", async (t) => {
  for (const [sample, expected] of Object.entries({
    karate: { groups: 2 },
    lesmis: { groups: null, weights: "ignore" },
    florentine: { groups: 2, chains: 8 },
  })) {
    const page = await openFitted(t, `v=1&sample=${sample}&views=groups`);
    assertContains(await getSettings(page), expected);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal(await page.locator(".point").count(), 0, "the line describes the defaults");
    assert.equal(
      await page.getByRole("combobox", { name: "Groups to fit" }).inputValue(),
      `${expected.groups ?? ""}`,
    );
    await page.close();
  }
});

test("such a link keeps its checkpoint in a chain that the defaults do not run", async (t) => {
  const page = await lab.open(t, "#v=1&sample=florentine&at=chain5-100");
  const figure = await waitForState(page, "paused");
  assert.deepEqual(await figure.evaluate(({ scene }) => scene.at), ["chain5-100"]);
});

test("a new link or saved file of a gallery network reopens with the defaults", async (t) => {
  const page = await openFitted(t, "views=groups");
  await page.getByRole("combobox", { name: "Source" }).selectOption("lesmis");
  await page.waitForURL(/#v=2&sample=lesmis/);
  const expected = await getSettings(page);
  assertContains(expected, { groups: null, weights: "log" });
  assert.deepEqual(await getSettings(await lab.open(t, page.url())), expected);
  const weights = await getFigure(page).evaluate((figure) => {
    const file = JSON.parse(figure.save());
    return [file.version, 1].map((version) => {
      figure.open(JSON.stringify({ ...file, version }));
      return figure.scene.weights;
    });
  });
  assert.deepEqual(weights, ["auto", "ignore"], "only a file of format 1 gains settings");
});

test("ranks in a link or an attribute is fitted as log", async (t) => {
  const page = await openFitted(t, "v=1&sample=lesmis&weights=ranks&iterations=5&views=groups");
  assert.equal((await getSettings(page)).weights, "log");
  assert.ok(await page.getByRole("radio", { name: "Log", exact: true }).isChecked());
  await page.getByRole("radio", { name: "Ignore" }).check();
  assert.equal((await getSettings(page)).weights, "ignore");
  await getFigure(page).evaluate((figure) => figure.setAttribute("weights", "ranks"));
  assert.equal((await getSettings(page)).weights, "log");
});

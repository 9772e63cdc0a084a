// The default level and the finest one, and the buttons that fit another number of groups.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertLegible,
  assertText,
  getCaption,
  getFigure,
  getPanel,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { clickButton, openWithFiles } from "../support/files.js";
import { changeScene, createSceneOpener } from "../support/scenes.js";

const lab = useBrowser();
const openFitted = createSceneOpener(lab);

const NODE_COUNT = 300;
/** A ring on which each node links to the next 12, which has more triangles than blocks explain. */
const RING_LATTICE = `source,target\n${Array.from({ length: 12 * NODE_COUNT }, (_, index) => {
  const node = index % NODE_COUNT;
  return `n${node},n${(node + 1 + Math.floor(index / NODE_COUNT)) % NODE_COUNT}`;
}).join("\n")}`;

const getGroupCounts = async (page) =>
  (await waitForState(page, "done")).evaluate(({ results }) => results.map(({ groups }) => groups));

test("a default level coarser than the finest is said to be, and one press fits the finest", async (t) => {
  const page = await openWithFiles(
    lab,
    t,
    { "ring.csv": RING_LATTICE },
    "#pace=full&model=sbm&views=choice+scores",
  );
  const { selection, stability } = await getFigure(page).evaluate(
    ({ result: { selection, stability } }) => ({ selection, stability }),
  );
  const { best, finest } = selection;
  assert.ok(finest > best, `finest is ${finest}, and best is ${best}`);
  await assertText(page.locator(".refit"), new RegExp(`supports up to ${finest} `));
  await assertText(
    getCaption(page, "choice"),
    new RegExp(`default is ${best} groups, and the evidence supports up to ${finest}\\.`),
  );
  await assertText(
    getPanel(page, "scores"),
    new RegExp(
      `Most groups supported\\s*${finest}.*Stability of the search\\s*${stability.toFixed(2)}`,
    ),
  );
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await assertAccessible(page);
    const labels = await assertLegible(page, "choice");
    assert.ok(labels.includes("default") && labels.includes("finest"), `${labels}`);
  }

  await clickButton(page, `Fit ${finest} groups`);
  assert.deepEqual(await getGroupCounts(page), [finest]);
  assert.doesNotMatch(await page.locator(".verdict").innerText(), /Too many groups/);
  assert.equal(await page.locator(".refit").count(), 0);
  await clickButton(getPanel(page, "choice"), `Fit ${best}`);
  assert.deepEqual(await getGroupCounts(page), [best]);
});

test("nothing finer is offered where the fit is the finest, at any of its levels", async (t) => {
  const page = await openFitted(t, "groups=4&fit-groups=auto&model=sbm&views=scores");
  await assertText(getPanel(page, "scores"), /Most groups supported\s*4.*Stability/);
  assert.equal(await page.locator(".refit").count(), 0);
  await changeScene(page, { level: 2 });
  await assertText(getPanel(page, "scores"), /2, joined from 4/);
  assert.equal(await page.locator(".refit").count(), 0);
  assert.doesNotMatch(await getPanel(page, "scores").locator("table").innerText(), /Stability/);
});

test("a verdict's advice takes one press, which changes only its own fit", async (t) => {
  const page = await openFitted(t, "model=sbm&fit-groups=2&compare=fit-groups%3D6&views=scores");
  await assertText(page.locator(".verdict").nth(1), /Too many groups.*fit 3\./);
  await clickButton(page, "Fit 3 groups");
  assert.deepEqual(await getGroupCounts(page), [2, 3]);
  await assertText(page.locator(".verdict").nth(1), /Clear structure/);
  assert.equal(await page.locator(".refit").count(), 0);
});

test("the verdict on one group gives the supported number, unless that would solve a puzzle", async (t) => {
  const page = await openFitted(t, "groups=4&fit-groups=1&views=network");
  await assertText(page.locator(".verdict summary"), /supports up to 4 groups/);
  await changeScene(page, { truth: "hidden" });
  await assertText(page.locator(".verdict summary"), /^One group\. Fit more groups\D*$/);
});

test("the labels of a best and a peak that are neighbours do not collide", async (t) => {
  const page = await openFitted(t, "sample=lesmis&model=sbm&views=choice+scores");
  await assertText(
    getCaption(page, "choice"),
    /best is 6 groups\. The score peaks at 7, but 1 of those is a blend/,
  );
  assert.ok((await assertLegible(page, "choice")).includes("peak"));
});

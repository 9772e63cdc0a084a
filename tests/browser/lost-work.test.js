// Changes that must not lose the user's work, or show a wrong number.

import assert from "node:assert/strict";
import { test } from "node:test";
import { groupNames, renamed } from "../../www/src/views/data/group-names.js";
import {
  assertText,
  getCaption,
  getFigure,
  getPanel,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { clickButton, downloadFile, parseCsv } from "../support/files.js";
import { changeScene, createSceneOpener } from "../support/scenes.js";

const openFitted = createSceneOpener(useBrowser());
const getScene = (page) => getFigure(page).evaluate(({ scene }) => scene);

test("a joined group lists a named part without that part's own parts", () => {
  /** 120 nodes in six classes of 20, with the classes mapped to groups. */
  const buildPartition = (...groupOfClass) => {
    const labels = Uint32Array.from(
      { length: 120 },
      (_, node) => groupOfClass[Math.floor(node / 20)],
    );
    const sizes = [...new Set(groupOfClass)].map(
      (group) => labels.filter((label) => label === group).length,
    );
    return { labels, sizes, order: Uint32Array.from(labels.keys()) };
  };
  const finest = {
    ...buildPartition(0, 1, 2, 3, 4, 5),
    merges: Uint32Array.of(0, 1, 2, 3, 4, 5, 0, 2, 0, 4),
  };
  const [grades, coarse] = [buildPartition(0, 0, 1, 1, 2, 2), buildPartition(0, 0, 0, 0, 1, 1)];
  const nameClasses = (text) =>
    ["5A", "5B", "4A", "4B"].reduce(
      (text, name, group) => renamed(text, finest, group, name),
      text,
    );
  const nameGrade = (text) => renamed(text, grades, 0, "Grade 5");
  for (const [text, tree] of [
    [nameGrade(nameClasses("")), finest],
    [nameClasses(nameGrade("")), finest],
    [nameGrade(nameClasses("")), null],
  ])
    assert.equal(groupNames(text, coarse, tree)[0].called, "Grade 5 + 4A + 4B");
});

test("a coarser level is marked, and its planted blocks are means over the joined pairs", async (t) => {
  const page = await openFitted(
    t,
    "nodes=120&sizes=1+1+1+1&beta=0.6&model=sbm&level=1&views=blocks",
  );
  // Of a node's 119 partners, 29 are in its planted group.
  const expected = (29 * 0.6 + 90 * 0.01) / 119;
  await assertText(getCaption(page, "blocks"), new RegExp(`planted ${expected.toFixed(2)}`));
  await clickButton(page, "Export");
  const [, row] = parseCsv(
    await downloadFile(page, page.getByRole("button", { name: /^Planted blocks/ })),
  );
  assert.ok(
    row.some((cell) => Math.abs(cell - expected) < 1e-3),
    `${row}`,
  );
  await clickButton(page, "Close");

  await changeScene(page, { seed: 2 });
  await assertText(page.locator(".joined"), /4 groups joined into 1/);
  await clickButton(page, "Show all 4");
  await assertText(getCaption(page, "blocks"), /planted 0\.60/);
  assert.equal(await page.locator(".joined").count(), 0);
});

test("edge edits are discarded only when the user agrees, and edited blocks check their sizes", async (t) => {
  const page = await openFitted(t, "nodes=30&model=sbm&edits=0+1&views=editor");
  await page.locator("#nodes").fill("50");
  await page.locator("#nodes").press("Tab");
  await clickButton(page, "Keep this graph");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await page.locator("#nodes").inputValue(), "30");
  const { edits, seed } = await getScene(page);
  assert.deepEqual([edits, seed], [[0, 1], 1]);
  await clickButton(page, "Redraw");
  await clickButton(page, "Discard and redraw");
  assert.equal((await getScene(page)).seed, 2);

  await changeScene(page, { edits: [0, 1] });
  await assertText(getPanel(page, "editor"), /Discard your 1 edge edit\?/);
  await clickButton(page, "Discard and edit the blocks");
  await page.getByRole("slider", { name: "Planted group 1 to 2" }).press("PageUp");
  await page.getByText("More graph settings").click();
  const sizes = page.getByRole("textbox", { name: "Group sizes" });
  for (const [text, message] of [
    ["2 1", /have 3 groups, so give 3 sizes/],
    ["3 2 1", /^$/],
  ]) {
    await sizes.fill(text);
    await sizes.press("Enter");
    assert.match(await sizes.evaluate((input) => input.validationMessage), message);
    await waitForState(page, "done");
  }
  assert.equal((await getScene(page)).blockMatrix.length, 9);
});

test("a group is said to link evenly only if it does", async (t) => {
  const page = await openFitted(
    t,
    "nodes=120&two-mode=true&block-matrix=0.9+0.9+0.1+0.9+0.1+0.9+0.7+0.7+0.7&model=sbm&views=groups",
  );
  await assertText(page.locator(".groups"), /links to|densest/);
  const lines = await page.locator(".groups li").allInnerTexts();
  const densities = await getFigure(page).evaluate(({ result }) => [...result.observedDensities]);
  for (const [group, line] of lines.entries()) {
    const row = densities.slice(group * lines.length, (group + 1) * lines.length).filter(Boolean);
    assert.equal(line.includes("links evenly"), Math.max(...row) <= 1.5 * Math.min(...row), line);
  }
});

test("every press of Step counts after a scrub", async (t) => {
  const page = await openFitted(t, "nodes=40&model=sdrem&chains=1&iterations=200&views=bars");
  await page.getByRole("slider", { name: "Progress" }).fill("0.6");
  const figure = await waitForState(page, "paused");
  await page.getByRole("slider", { name: "Progress" }).fill("0.59");
  const stepCount = await figure.evaluate(async (figure) => {
    const before = figure.status.iteration;
    await Promise.all(Array.from({ length: 5 }, () => figure.step()));
    return figure.status.iteration - before;
  });
  assert.equal(stepCount, 5);
});

test("the noise experiment's range holds the threshold at a high epsilon", async (t) => {
  const page = await openFitted(t, "nodes=40&beta=0.45&epsilon=0.4&model=sbm&views=experiment");
  await clickButton(page, "Run the experiment");
  await assertText(getCaption(page, "experiment"), /The threshold is at β = 0\.6/);
  await clickButton(page, "Stop");
  const svg = await getFigure(page).evaluate(async (figure) =>
    (await figure.exportView("experiment")).text(),
  );
  assert.match(svg, /detectability threshold/);
});

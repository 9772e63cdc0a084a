// The lecturer's tools: linked views, hands-on changes, phases, comparing and the experiment.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FIELDS } from "../../www/src/scene/fields.js";
import {
  assertText,
  getCaption,
  getCoverage,
  getFigure,
  getPanel,
  getPixels,
  useBrowser,
  waitForState,
} from "../support/browser.js";

const lab = useBrowser();
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

async function fitted(t, scene, options) {
  const page = await lab.open(t, `#at=end&pace=full&${scene}`, options);
  await waitForState(page, "done");
  return page;
}

/** A point of a view's canvas, as shares of its size. */
async function at(page, view, x, y) {
  const canvas = getPanel(page, view).locator("canvas");
  const { width, height } = await canvas.boundingBox();
  return [canvas, { position: { x: x * width, y: y * height } }];
}

test("every view draws for every shape of simplex and every model", async (t) => {
  const names = Object.keys(FIELDS.views.options);
  const page = await fitted(
    t,
    `nodes=60&beta=0.6&iterations=20&holdout=0.2&select=node+1&truth=revealed&spin=false&views=${names.join("+")}`,
  );
  const always = [
    "simplex",
    "network",
    "matrix",
    "map",
    "bars",
    "blocks",
    "fitted",
    "shared",
    "roc",
  ];
  const cases = [
    [1, "lpbm", /one group/],
    [2, "sdrem", /Height/],
    [3, "vgae", /C \d+\.$/],
    [4, "sbm", /D \d+\.$/],
    [5, "lpbm", /projection/],
    [20, "sdrem", /20 groups.*projection/],
  ];
  for (const [fitGroups, model, words] of cases) {
    await getFigure(page).evaluate((figure, patch) => figure.change(patch, true), {
      fitGroups,
      model,
      select: ["node", "1"],
    });
    await waitForState(page, "done");
    await assertText(getCaption(page, "shared"), /Sorted/);
    await assertText(getCaption(page, "simplex"), /Node 2:/);
    for (const view of [
      ...always,
      ...({ lpbm: fitGroups > 1 ? ["latent"] : [], vgae: ["latent"], sdrem: ["layers"] }[model] ??
        []),
    ]) {
      assert.ok(
        (await getCoverage(page, view)) > 0.002,
        `${view} with ${model} and ${fitGroups} groups`,
      );
    }
    await getFigure(page).evaluate((figure) => figure.change({ select: [] }));
    await assertText(getCaption(page, "simplex"), words);
    assert.doesNotMatch(
      (await page.locator(".panel").allInnerTexts()).join(" "),
      /NaN|undefined|Infinity|null/,
    );
  }
});

test("pointing at a node, a group or a block marks it in the other views", async (t) => {
  const page = await fitted(t, "views=simplex+network+bars+blocks+matrix+table");
  const others = ["simplex", "network", "matrix"];
  const pictures = () => Promise.all(others.map((view) => getPixels(page, view)));
  const plain = await pictures();
  const assertAllMarked = async () => {
    await waitForState(page, "done");
    assert.deepEqual(
      (await pictures()).map((picture, at) => picture === plain[at]),
      [false, false, false],
    );
  };

  const [bars, spot] = await at(page, "bars", 0.5, 0.5);
  await bars.hover(spot);
  const [, name] = await assertText(getCaption(page, "bars"), /Node (\d+): /);
  await assertText(getCaption(page, "network"), new RegExp(`Node ${name}: .*neighbours`));
  await assertAllMarked();

  await bars.click((await at(page, "bars", 0.1, 0.97))[1]);
  const [, size] = await assertText(getCaption(page, "simplex"), /largest group: A (\d+)/);
  await assertText(getPanel(page, "table"), new RegExp(`of ${size} nodes`));
  await assertAllMarked();

  const [blocks, cell] = await at(page, "blocks", 0.6, 0.3);
  await blocks.click(cell);
  await assertText(getCaption(page, "blocks"), /A to C: planted 0\.01, observed 0\.0\d+, fitted/);
  await assertAllMarked();
});

test("a node is found by name, with its memberships, neighbours and missing links", async (t) => {
  const page = await fitted(t, "sample=lesmis&groups=5&views=simplex+node+table");
  await page.getByRole("searchbox", { name: "Find a node" }).fill("valj");
  await press(getPanel(page, "node"), "Valjean");
  await assertText(
    getPanel(page, "node"),
    /Valjean.*\d\.\d{3}\s*\d\.\d\d to \d\.\d\d.*36 neighbours/,
  );
  assert.ok((await getPanel(page, "node").locator(".missing .pair").count()) >= 3);

  await page.getByRole("checkbox", { name: "Two groups and the rest" }).check();
  await page.getByRole("combobox", { name: "Corner 2" }).selectOption("4");
  await page.waitForURL(/corners=0\+4/);

  await press(getPanel(page, "table"), "Largest");
  await getPanel(page, "table").locator("[aria-sort=ascending]").waitFor();
  const largest = (
    await getPanel(page, "table").locator("tbody td:nth-child(3)").allInnerTexts()
  ).map(Number);
  assert.deepEqual([largest.length, largest], [50, largest.toSorted()]);
});

test("a view zooms and pans, and the tetrahedron turns", async (t) => {
  const page = await fitted(t, "groups=4");
  const [turning, whole] = [await getPixels(page, "simplex"), await getPixels(page, "network")];
  await press(page, "Zoom in: Network");
  await page.waitForURL(/zoom=network%3A1.6%3A-0.3%3A-0.3/);
  const [canvas, from] = await at(page, "network", 0.5, 0.5);
  await canvas.dragTo(canvas, {
    sourcePosition: from.position,
    targetPosition: (await at(page, "network", 0.7, 0.5))[1].position,
  });
  await page.waitForURL(/zoom=network%3A1.6%3A-0.(1|09)/);
  assert.doesNotMatch(page.url(), /select/);
  assert.ok(
    (await getPixels(page, "network")) !== whole && (await getPixels(page, "simplex")) !== turning,
  );
});

test("dragging a block, or a slider, redraws and refits the graph", async (t) => {
  const page = await fitted(t, "views=editor+blocks+network");
  const cell = page.getByRole("slider", { name: "Planted group 1 to 2" });
  const box = await cell.boundingBox();
  await page.mouse.move(box.x + 10, box.y + 40);
  await page.mouse.down();
  await page.mouse.move(box.x + 10, box.y - 110, { steps: 12 });
  await page.mouse.up();
  await assertText(page.getByRole("slider", { name: "Planted group 2 to 1" }), /0\.61/);
  const densities = await (await waitForState(page, "done")).evaluate(({ result }) => [
    ...result.observedDensities,
  ]);
  assert.equal(densities.filter((density) => Math.abs(density - 0.61) < 0.05).length, 2);

  await page.getByRole("slider", { name: "Nodes slider", exact: true }).fill("100");
  await assertText(getCaption(page, "network"), /^100 nodes/);
  await page.getByRole("radio", { name: "Communities" }).check();
  await page.getByRole("slider", { name: "Noise ε slider" }).fill("0.3");
  await assertText(page.locator(".verdict"), /No reliable structure/);
});

test("edges are added and removed by hand, and the fit answers", async (t) => {
  const page = await fitted(t, "sample=karate&views=network+node&select=node+11");
  const shareOf = async () =>
    (await waitForState(page, "done")).evaluate(
      ({ result }) => result.memberships[2 * 11 + result.labels[33]],
    );
  const before = await shareOf();
  for (const name of ["33", "32", "29"]) {
    await page.getByRole("searchbox", { name: "Add or remove an edge" }).fill(name);
    await page.keyboard.press("Enter");
    await getPanel(page, "node")
      .getByRole("button", { name: `Remove the edge to ${name}` })
      .waitFor();
  }
  await press(page, "Remove the edge to 0");
  await assertText(getPanel(page, "node"), /Undo 4 edge edits/);
  assert.ok(before < 0.5 && (await shareOf()) > 0.5);
  await press(page, "Undo 4 edge edits");
  await assertText(getPanel(page, "node"), /1 neighbour\b/);
  assert.equal(await shareOf(), before);
});

test("the truth is hidden everywhere, then revealed with the misplaced nodes", async (t) => {
  const page = await fitted(
    t,
    "beta=0.06&truth=hidden&views=network+trace+blocks+table+scores+node&select=node+0",
  );
  assert.doesNotMatch(
    (await page.locator(".panel > :not(header)").allInnerTexts()).join(" "),
    /ARI|planted|misplaced|truth|error/i,
  );
  await page.getByRole("radio", { name: "Reveal" }).check();
  await getFigure(page).evaluate((figure) => figure.change({ select: [] }));
  const [, misplaced] = await assertText(getCaption(page, "network"), /(\d+) misplaced/);
  assert.ok(misplaced > 0);
  await assertText(getPanel(page, "scores"), new RegExp(`Misplaced nodes\\s*${misplaced}\\D`));
});

const PHASES = {
  lpbm: [
    ["Encode", /μ and σ.*memberships/],
    ["Sample", /positions/],
    ["Decode", /gradient/],
    ["Update", /encoder's weights/],
  ],
  sdrem: [
    ["Edge counts", /units/],
    ["Latent counts", /counts X.*block matrix.*memberships/],
    ["Counts upward, layer 2", /one layer up(?!.*weights)/],
    ["Counts upward, layer 1", /feature weights.*weights B/],
    ["Memberships downward, layer 1", /memberships/],
    ["Memberships downward, layer 2", /memberships/],
  ],
};
for (const [model, phases] of Object.entries(PHASES)) {
  test(`${model} steps one phase at a time, saying what changed`, async (t) => {
    const page = await lab.open(t, `#model=${model}&layers=2&features=5&views=steps+simplex&at=1`);
    const figure = await waitForState(page, "paused");
    await figure.evaluate(async (figure) => {
      while (figure.status.iteration < 1) await figure.stepPhase();
    });
    for (const [title, changed] of phases) {
      await press(page, "Next phase");
      await assertText(page.locator("[aria-current=step] > strong"), new RegExp(`^${title}$`));
      await assertText(page.locator("[aria-current=step] .changed"), changed);
    }
    assert.equal(await figure.evaluate(({ status }) => status.iteration), 2);
  });
}

test("one click starts from random, where the fit begins knowing nothing", async (t) => {
  const page = await fitted(t, "model=sdrem&iterations=100&views=steps+trace");
  const firstAri = async () =>
    (await waitForState(page, "done")).evaluate(({ result }) => [
      result.start,
      result.traces[0].ari[0] > 0.5,
    ]);
  assert.deepEqual(await firstAri(), ["spectral", true]);
  await press(page, "Start from random");
  assert.deepEqual(await firstAri(), ["random", false]);
});

test("two fits are compared on the same held-out pairs, in the same colours", async (t) => {
  const page = await fitted(t, "groups=5&views=simplex+roc");
  await page.getByRole("checkbox", { name: "Compare with a second fit" }).check();
  await assertText(getPanel(page, "scores").locator("thead"), /SDREM, iterations 1000/);
  const second = page.getByRole("group", { name: "Second fit" });
  await second.getByRole("radio", { name: "Block model" }).check();
  await second.getByText("More model settings").click();
  await second.getByLabel("Start", { exact: true }).selectOption("kmeans");
  const figure = await waitForState(page, "done");
  assert.doesNotMatch(await figure.evaluate(({ scene }) => scene.compare), /iterations/);
  await assertText(
    getPanel(page, "scores").locator("thead"),
    /Deep LPBM.*Block model, start kmeans/,
  );
  await assertText(getPanel(page, "scores"), /Held-out AUC\s*0\.\d{3}\s*0\.\d{3}/);
  const [first, other] = await figure.evaluate(({ results }) =>
    results.map(({ heldOut, sizes }) => ({ baseline: heldOut.commonNeighbours.auc, sizes })),
  );
  assert.equal(first.baseline, other.baseline);
  const sizesIn = async (side) =>
    (await assertText(getCaption(page, "simplex", side), /A \d+.*E \d+/))[0];
  await assertText(getCaption(page, "simplex", 1), new RegExp(await sizesIn(0)));
  assert.notDeepEqual(first.sizes, other.sizes, "the second fit's own order differs");
});

test("the curve for choosing K offers its best", async (t) => {
  const page = await fitted(t, "groups=4&fit-groups=2&views=choice+simplex");
  await assertText(getCaption(page, "choice"), /The best is 4 groups/);
  await press(page, "Fit 4");
  await assertText(getCaption(page, "simplex"), /D \d+/);
});

test("the experiment plots every model as results arrive, with the threshold", async (t) => {
  const page = await fitted(t, "nodes=40&groups=2&beta=0.6&views=experiment");
  await press(page, "Run the experiment");
  const [, early] = await assertText(
    getCaption(page, "experiment"),
    /(\d+) of 120 fits.*threshold is at β = 0\.0\d\d/,
  );
  assert.ok(early < 120);
  await page.getByRole("button", { name: "Run again" }).waitFor();
  await assertText(getCaption(page, "experiment"), /^120 of 120 fits/);
  assert.ok((await getCoverage(page, "experiment")) > 0.02);
});

// Weighted, directed and two-mode graphs: where they go, how they are edited and how they are drawn.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertText,
  getCaption,
  getFigure,
  getPanel,
  useBrowser,
  waitForState,
} from "../support/browser.js";

const lab = useBrowser();

async function fitted(t, scene) {
  const page = await lab.open(t, `#at=end&pace=full&${scene}`);
  await waitForState(page, "done");
  return page;
}

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

const svgOf = (page, view) =>
  getFigure(page).evaluate(async (figure, view) => (await figure.exportView(view)).text(), view);

const textsIn = async (page, view) =>
  Array.from((await svgOf(page, view)).matchAll(/<text[^>]*>([^<]*)</g), ([, text]) => text);

/** The fitted graph's sides, and its weights by "from to". */
const graphIn = async (page) =>
  (await waitForState(page, "done")).evaluate(({ graph: { edges, weights, modes } }) => ({
    modes: modes ? [...modes] : null,
    edges: Object.fromEntries(
      Array.from({ length: edges.length / 2 }, (_, at) => [
        `${edges[2 * at]} ${edges[2 * at + 1]}`,
        weights?.[at] ?? null,
      ]),
    ),
  }));

async function linkTo(page, name) {
  await page.getByRole("searchbox", { name: "Add or remove an edge" }).fill(name);
  await page.keyboard.press("Enter");
}

/** The opacity of each cell of a node matrix. */
const cellsOf = async (page, view) =>
  page.evaluate(
    async (url) => {
      const image = Object.assign(new Image(), { src: url });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return { side: image.width, alphas: [...data.filter((_, at) => at % 4 === 3)] };
    },
    (await svgOf(page, view)).match(/data:image\/png[^"]+/)[0],
  );

test("edits keep weights in step, and a saved file can undo them", async (t) => {
  const page = await fitted(t, "sample=lesmis&groups=3&views=node&select=node+10");
  const original = await graphIn(page);
  await assertText(getPanel(page, "node"), /36 neighbours, by weight Cosette 31/);
  await press(page, "Remove the edge to Cosette");
  const { "10 26": removed, ...rest } = original.edges;
  assert.deepEqual([removed, (await graphIn(page)).edges], [31, rest]);
  await linkTo(page, "Cosette");
  assert.deepEqual(await graphIn(page), original);

  await press(page, "Remove the edge to Cosette");
  await waitForState(page, "done");
  await linkTo(page, "Napoleon");
  const edited = await graphIn(page);
  assert.deepEqual(edited.edges, { ...rest, "0 10": 2 });

  const other = await fitted(t, "nodes=20");
  const saved = await getFigure(page).evaluate((figure) => figure.save());
  await getFigure(other).evaluate((figure, saved) => figure.open(saved), saved);
  assert.deepEqual(await graphIn(other), edited);
  await press(other, "Undo 4 edge edits");
  assert.deepEqual(await graphIn(other), original);
});

test("an own graph's weights and modes reach links, saved files and the offline file", async (t) => {
  const page = await fitted(t, "nodes=20&views=network");
  await getFigure(page).evaluate((figure) => {
    figure.graph = {
      ids: [..."abcxy"],
      edges: Uint32Array.of(0, 3, 1, 3, 1, 4, 2, 4),
      directed: false,
      weights: [0.5, 2, 3, 9],
      modes: [0, 0, 0, 1, 1],
    };
    figure.change({ file: true });
  });
  const expected = { modes: [0, 0, 0, 1, 1], edges: { "0 3": 0.5, "1 3": 2, "1 4": 3, "2 4": 9 } };
  assert.deepEqual(await graphIn(page), expected);

  const saved = await getFigure(page).evaluate((figure) => figure.save());
  for (const [name, values] of [
    ["weights", [1]],
    ["modes", [0, 1]],
    ["modes", [0, 0, 0, 1, 2]],
  ]) {
    const file = JSON.parse(saved);
    file.graph[name].values = values;
    await assert.rejects(
      getFigure(page).evaluate((figure, json) => figure.open(json), JSON.stringify(file)),
      new RegExp(`damaged: its graph.${name} is missing, or does not match`),
    );
  }

  await press(page, "Embed");
  await page.getByRole("radio", { name: "Offline file" }).check();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download the file"),
  ]);
  const offline = await lab.open(t, "about:blank", { offline: true });
  await offline.setContent(readFileSync(await download.path(), "utf8"));
  assert.deepEqual(await graphIn(offline), expected);

  await page.keyboard.press("Escape");
  await press(page, "Share");
  await page.getByRole("dialog").getByRole("checkbox").check();
  await page.waitForFunction(() =>
    document.querySelector("dialog textarea").value.includes("data="),
  );
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.deepEqual(await graphIn(await lab.open(t, link)), expected);
});

test("no edge is added within a side, but a link that has one opens as one-mode", async (t) => {
  const page = await fitted(t, "sample=davis&views=node&select=node+0");
  const original = await graphIn(page);
  assert.equal(original.modes.filter(Boolean).length, 14);
  await linkTo(page, "Laura Mandeville");
  await assertText(getPanel(page, "node"), /No node on the other side has that name/);
  assert.deepEqual(await graphIn(page), original);

  assert.deepEqual(await graphIn(await fitted(t, "v=1&sample=davis&edits=0+1")), {
    modes: null,
    edges: { ...original.edges, "0 1": null },
  });
});

test("the generator makes weights and two modes, and the fit's controls follow", async (t) => {
  const page = await fitted(t, "nodes=80&groups=2&beta=0.5&views=editor");
  const weights = page.getByRole("radiogroup", { name: "Weights" });
  const settings = async () =>
    (await waitForState(page, "done")).evaluate(({ result }) => [
      result.groups,
      result.settings.weights,
    ]);
  assert.equal(await weights.count(), 0);
  await page.getByText("More graph settings").click();
  await page.getByRole("spinbutton", { name: "Weight ratio" }).fill("4");
  await page.keyboard.press("Enter");
  assert.deepEqual(await settings(), [2, "log"]);
  await weights.getByRole("radio", { name: "Ignore" }).check();
  await page.getByRole("checkbox", { name: "Two-mode" }).check();
  assert.deepEqual(await settings(), [4, "ignore"]);

  await page.getByRole("slider", { name: "Planted group 1 to 4" }).press("PageUp");
  assert.deepEqual(await settings(), [4, "ignore"]);
  assert.match(page.url(), /block-matrix=0.5\+0.11\+0.01\+0.5/);
});

test("the import report shows weights and two modes, and turns each off", async (t) => {
  const page = await fitted(t, "nodes=20");
  const buffer = Buffer.from(",x,y,z\na,1,5,0\nb,2,0,0\nc,0,3,7\nd,0,0,4\n");
  await page.locator("input[type=file]").setInputFiles({ name: "a.csv", mimeType: "", buffer });
  await assertText(page.locator(".report"), /have weights.*Two-mode, with sides of 4 and 3 nodes/);
  await page.getByText("Check or correct").click();
  for (const [name, left] of [
    ["Read without weights", [false, true]],
    ["Read as one mode", [false, false]],
  ]) {
    await press(page, name);
    await page.getByRole("button", { name }).waitFor({ state: "detached" });
    const { edges, modes } = await graphIn(page);
    assert.deepEqual([Object.values(edges).some(Boolean), Boolean(modes)], left);
  }
});

test("on a directed graph, + adds the arc that it names and × removes only its own", async (t) => {
  const page = await fitted(t, "sample=sampson&groups=3&views=node");
  const { edges } = await graphIn(page);
  // The case that matters is a missing arc whose reverse is there.
  const pairs = await getFigure(page).evaluate(({ result }) => [...result.missingLinks.pairs]);
  const at = pairs.findIndex((from, at) => at % 2 === 0 && `${pairs[at + 1]} ${from}` in edges);
  const [from, to] = pairs.slice(at, at + 2);
  for (const [node, words] of [
    [from, `to ${to + 1}`],
    [to, `from ${from + 1}`],
  ]) {
    await getFigure(page).evaluate((figure, select) => figure.change({ select }), ["node", node]);
    await press(page, `Add an edge ${words}`);
    assert.deepEqual((await graphIn(page)).edges, { ...edges, [`${from} ${to}`]: null });
    await press(page, `Remove the edge ${words}`);
    assert.deepEqual((await graphIn(page)).edges, edges);
  }
});

test("the views draw direction and weight", async (t) => {
  const monks = await fitted(t, "sample=sampson&groups=3&views=network+blocks");
  const arrowheads = (await svgOf(monks, "network")).match(/ d="M[^"A-Z]+L[^"A-Z]+L[^"A-Z]+Z"/g);
  assert.equal(arrowheads.length, Object.keys((await graphIn(monks)).edges).length);
  const labels = (await textsIn(monks, "blocks")).filter((text) => /^(from|to)$/.test(text));
  assert.deepEqual(labels, ["to", "from", "to", "from"]);

  const novel = await fitted(t, "sample=lesmis&groups=3&views=network+matrix");
  const distinct = new Set(Object.values((await graphIn(novel)).edges)).size;
  const widths = new Set((await svgOf(novel, "network")).match(/stroke-width="[^"]+"/g));
  const shades = new Set((await cellsOf(novel, "matrix")).alphas);
  assert.ok(
    widths.size > distinct / 2 && shades.size > distinct / 2,
    `${widths.size} ${shades.size}`,
  );
});

test("each side has its own simplex, and blocks and chances lie between sides", async (t) => {
  const page = await fitted(t, "two-mode=true&nodes=120&beta=0.5&views=simplex+blocks+fitted");
  const simplex = (await textsIn(page, "simplex")).filter((text) => !text.startsWith("×"));
  assert.deepEqual(simplex, ["Side 1: 60 nodes", ..."ABC", "Side 2: 60 nodes", ..."DEF"]);
  const cells = (await textsIn(page, "blocks")).filter((text) => /^\d/.test(text));
  assert.equal(cells.length, 3 * 9, "planted, observed and fitted, each 3 by 3");
  const { side, alphas } = await cellsOf(page, "fitted");
  const isDrawn = (within) =>
    alphas.some((alpha, at) => alpha && (at / side < side / 2 === at % side < side / 2) === within);
  assert.deepEqual([isDrawn(true), isDrawn(false)], [false, true]);

  await getFigure(page).evaluate((figure) =>
    figure.change({ fitGroups: 3, select: ["node", "0"] }),
  );
  await waitForState(page, "done");
  assert.equal((await textsIn(page, "simplex")).filter((text) => /^Side/.test(text)).length, 1);
  assert.doesNotMatch(await svgOf(page, "simplex"), /NaN/);
  await getFigure(page).evaluate((figure) => figure.change({ select: [] }));
  await assertText(getCaption(page, "simplex"), /Side \d has one group/);
  await getFigure(page).evaluate((figure) => figure.change({ fitGroups: 2 }));
  await assertText(getPanel(page, "simplex"), /Each side has one group/);
});

// The researcher's path in: a file, a report and corrections.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertText,
  getCaption,
  getFigure,
  getPixels,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { clickButton, dropFiles, EDGES, NODES, openWithFiles, planted } from "../support/files.js";

const lab = useBrowser();

test("a dropped CSV is reported and fitted, with the readers fetched once and no upload", async (t) => {
  const requests = [];
  const prepare = (page) =>
    page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES }, "#pace=full", { prepare });
  await assertText(
    page.locator(".report"),
    new RegExp(`friends.csv: 90 nodes and ${planted.edges.length / 2} undirected edges`),
  );
  assert.equal(await getFigure(page).evaluate(({ result }) => result.groups), 3);
  await assertText(getCaption(page, "network"), /^90 nodes/);
  assert.deepEqual(
    requests.filter((request) => !request.startsWith("GET") || request.includes("files.js")),
    [`GET ${lab.site.url}pkg/files.js`],
  );
  assert.doesNotMatch(page.url(), /friends|n17/);
});

test("guesses can be corrected, and a node table gives a truth and features", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES });
  await page.getByText("Check or correct").click();
  await page
    .locator(".report")
    .getByLabel(/direct/i)
    .selectOption({
      index: await page
        .locator(".report")
        .getByLabel(/direct/i)
        .evaluate((select) => 1 - select.selectedIndex),
    });
  await assertText(page.locator(".report"), /\d directed edges/);
  assert.deepEqual(
    await (await waitForState(page, "done")).evaluate(({ graph, result }) => [
      graph.directed,
      result.symmetrised,
    ]),
    [true, false],
  );

  await dropFiles(page, { "people.csv": NODES });
  await assertText(page.locator(".report"), /friends.csv and people.csv/);
  await page
    .locator(".report")
    .getByLabel(/score|truth/i)
    .selectOption({ label: "party" });
  await getFigure(page).evaluate((figure) => figure.change({ views: ["trace"] }));
  await assertText(getCaption(page, "trace"), /ARI (1\.00|0\.9\d) against the known/);
  assert.equal(await page.getByRole("checkbox", { name: "party" }).count(), 0);
  await page.getByRole("checkbox", { name: "age", exact: true }).click();
  await page.waitForFunction(
    () => document.querySelector("block-lab").graph?.features?.names[0] === "age",
  );
});

test("a failed import leaves the graph and fit, and an encoding can be chosen", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES });
  const before = await getPixels(page, "simplex");
  for (const [name, content, message] of [
    ["broken.graphml", "<graphml><graph><node id=", /broken.graphml/],
    ["lonely.gml", "graph [ node [ id 1 ] node [ id 2 ] ]", /no edges/],
    ["old.json", '{"format":"blocklab","version":1,"graph":{', /damaged/],
    ["latin.csv", [...Buffer.from("from,to\nérable,orme\norme,frêne\n", "latin1")], /encoding/],
  ]) {
    await dropFiles(page, { [name]: content });
    await assertText(page.getByRole("alert"), message);
    assert.equal(await getFigure(page).getAttribute("state"), "done");
    assert.ok((await getPixels(page, "simplex")) === before);
  }
  await page.getByRole("alert").getByRole("combobox").selectOption({ index: 1 });
  await assertText(page.locator(".report"), /latin.csv: 3 nodes/);
  await waitForState(page, "done");
  assert.ok((await getFigure(page).evaluate(({ graph }) => graph.ids)).includes("érable"));
});

test("a long read shows progress and can be cancelled", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES });
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const rows = new Blob([
      Array.from({ length: 100_000 }, (_, at) => `a${at},b${(at * 7) % 99_991}\n`).join(""),
    ]);
    dataTransfer.items.add(new File(Array(90).fill(rows), "large.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    return new Promise((resolve) => {
      const timer = setInterval(() => {
        if (!(document.querySelector("progress")?.value > 0)) return;
        clearInterval(timer);
        resolve(document.querySelector("progress + button").click());
      }, 5);
    });
  });
  await page.locator("progress").waitFor({ state: "detached" });
  await assertText(page.locator(".report"), /friends.csv/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("pasted text and the gallery are fitted", async (t) => {
  const page = await lab.open(t, "#pace=full");
  await clickButton(page, "Paste…");
  await page.getByRole("textbox", { name: "Edges" }).fill("oak\telm\nelm\tash\nash\toak");
  await clickButton(page, "Read");
  await assertText(getCaption(page, "network"), /^3 nodes and 3 edges/);
  for (const [sample, nodes] of Object.entries({
    karate: 34,
    davis: 32,
    lesmis: 77,
    florentine: 15,
    sampson: 18,
  })) {
    await page.getByLabel("Source", { exact: true }).selectOption(sample);
    await assertText(getCaption(page, "network"), new RegExp(`^${nodes} nodes`));
    await waitForState(page, "done");
    await assertText(page.locator(".credit"), /NetworkX/);
  }
});

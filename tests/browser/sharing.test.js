// Share, Embed and the page's URL, by the untidy paths.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertAccessible,
  assertText,
  getFigure,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { clickButton, dropFiles, EDGES, NODES, openWithFiles } from "../support/files.js";
import { useHost } from "../support/host.js";
import {
  createFileUrl,
  getDialogText,
  getEmbedOption,
  getEmbedOutput,
  getFrame,
  getPreview,
} from "../support/outputs.js";

const [lab, host] = [useBrowser(), useHost()];
const SMALL = "#nodes=40&iterations=40&pace=full";
const statusOf = async (scope) =>
  (await waitForState(scope, "paused")).evaluate(({ status }) => status);
const sceneOf = (scope) => getFigure(scope).evaluate(({ scene }) => scene);
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).first().check();

async function embedding(t, scene = SMALL, options = {}) {
  const page = await lab.open(t, scene, options);
  await waitForState(page, "done");
  await clickButton(page, "Embed");
  await getDialogText(page);
  return page;
}

test("Share while playing gives the step on the screen, and the run then goes on", async (t) => {
  const page = await lab.open(t, "#nodes=40&model=sdrem&iterations=2000&pace=slow&at=chain1-5");
  await waitForState(page, "paused");
  await clickButton(page, "Play");
  await assertText(page.locator(".status"), /Sweep \d\d/);
  await page.waitForURL((url) => !url.hash.includes("at="));
  await clickButton(page, "Share");
  const link = await getDialogText(page);
  const status = await statusOf(page);
  assert.ok(status.iteration >= 9);
  assert.deepEqual(await statusOf(await lab.open(t, link)), status);
  await clickButton(page, "Close");
  await waitForState(page, "running");
});

test("with Share open, the link follows Back and Forward", async (t) => {
  const page = await lab.open(t, SMALL);
  await waitForState(page, "done");
  await page.waitForURL(/at=end/);
  await choose(page, "Hub");
  await page.waitForURL(/structure=hub.*at=end/);
  await clickButton(page, "Share");
  assert.match(await getDialogText(page), /structure=hub/);
  for (const [move, isHub] of [
    ["goBack", false],
    ["goForward", true],
  ]) {
    await page[move]();
    await waitForState(page, "done");
    assert.equal(await getDialogText(page), page.url());
    assert.equal(page.url().includes("hub"), isHub);
  }
});

test("the theme and large type stay out of Back and of links, and reach the class plan's puzzle", async (t) => {
  const page = await lab.open(t, SMALL);
  const toggle = async () => {
    await clickButton(page, "Dark theme");
    await clickButton(page, "Large type");
  };
  await waitForState(page, "done");
  await toggle();
  await clickButton(page, "Share");
  assert.doesNotMatch(await getDialogText(page), /theme|large/);
  await clickButton(page, "Close");
  await page.waitForURL(/at=end/);
  await choose(page, "Hub");
  await toggle();
  await page.goBack();
  await assertText(page.locator('[data-field="structure"] :checked + span'), /Communities/);
  const { theme, large } = await sceneOf(page);
  assert.deepEqual([theme, large], ["light", false]);

  await toggle();
  await page.goto(new URL("lessons/plan.html", lab.site.url).href);
  await page.locator("tbody td a").first().click();
  await page.locator("block-lab .figure[data-theme=dark][data-large]").waitFor();
  const framed = `<iframe src="${page.url()}"></iframe>`;
  await page
    .locator("body")
    .evaluate((body, markup) => body.insertAdjacentHTML("afterbegin", markup), framed);
  assert.equal(
    (await sceneOf(await getFrame(page))).large,
    false,
    "a frame is as its author set it",
  );
});

test("however fast the scene changes, the history is written no faster than Safari allows", async (t) => {
  const page = await lab.open(t, `${SMALL}&model=sbm`);
  const { writes, elapsed } = await (await waitForState(page, "done")).evaluate(async (figure) => {
    let writes = 0;
    for (const name of ["pushState", "replaceState"]) {
      const write = history[name].bind(history);
      history[name] = (...entry) => write(...entry, writes++);
    }
    const began = performance.now();
    for (let seed = 2; seed <= 150; seed++) {
      figure.change({ seed });
      await new Promise((resolve) => setTimeout(resolve));
    }
    return { writes, elapsed: performance.now() - began };
  });
  // At this rate there are 100 in 30 seconds.
  assert.ok(writes > 1 && writes <= 13 + (87 * elapsed) / 30_000, `${writes} in ${elapsed} ms`);
  await page.waitForURL(/seed=150/);
});

test("changes made in the preview reach the snippet and the offline file", async (t) => {
  const page = await embedding(t, `${SMALL}&model=sdrem`);
  for (const name of ["Structure", "Model"]) await getEmbedOption(page, name).check();
  await getEmbedOption(page, "Already fitted").check();
  await choose(getPreview(page), "Hub");
  await choose(getPreview(page), "Deep LPBM");
  await clickButton(getPreview(page), "Zoom in: Network");
  const snippet = await getDialogText(page);
  assert.match(snippet, /<block-lab structure="hub"[^>]* zoom="network:1.6.*alt="Deep LPBM fitted/);
  assert.doesNotMatch(snippet, /model="sdrem"/);

  const offline = await lab.open(t, createFileUrl(t, await getEmbedOutput(page, "Offline file")));
  const [there, here] = [await waitForState(offline, "done"), getPreview(page)];
  assert.equal(await there.evaluate(({ result }) => result.settings.model), "lpbm");
  const saved = (figure) => figure.save();
  assert.ok((await there.evaluate(saved)) === (await here.evaluate(saved)));
});

test("Copy straight after editing the alt text copies the snippet, with that text", async (t) => {
  const page = await embedding(t, SMALL, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Alt text").fill('Three "groups"');
  await clickButton(page, "Copy the snippet");
  await assertText(page.locator("dialog .message"), /Copied/);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^<script .*alt="Three &#34;groups&#34;"/s);
});

test("any choice of views gives a snippet, with a still if one of them has a picture", async (t) => {
  const page = await embedding(t);
  for (const view of ["Simplex", "Network", "Adjacency", "Trace"])
    await getEmbedOption(page, view).uncheck();
  assert.match(await getDialogText(page), / views=""[^>]*><p>/);
  const stills = new Set();
  for (const view of ["Bars", "Network"]) {
    await getEmbedOption(page, view).check();
    const [, views, still] = (await getDialogText(page)).match(
      / views="(\w+)".*<img src="(data:[^"]{2000,})"/,
    );
    assert.equal(views, view.toLowerCase());
    stills.add(still);
    await getEmbedOption(page, view).uncheck();
  }
  assert.equal(stills.size, 2);
});

test("a preview that is played and paused can be embedded at that step, or fitted again", async (t) => {
  const page = await embedding(t, "#nodes=40&iterations=600&pace=slow&at=end");
  await clickButton(getPreview(page), "Play");
  await assertText(getPreview(page).locator(".status"), /Epoch/);
  await clickButton(getPreview(page), "Pause");
  assert.match(await getEmbedOutput(page, "Iframe"), /^<iframe .*autoplay=true/);
  await getEmbedOption(page, "At this step").check();
  const post = await lab.open(t, host.page(await getDialogText(page)));
  assert.deepEqual(await statusOf(await getFrame(post)), await statusOf(getPreview(page)));
  await getEmbedOption(page, "Already fitted").click();
  assert.match(await getDialogText(page), /at=end/);
  await waitForState(getPreview(page), "done");
});

test("an offline file that cannot get its script says so, and can be tried again", async (t) => {
  const page = await embedding(t, SMALL, { allowed: /ERR_INTERNET_DISCONNECTED/ });
  await getEmbedOption(page, "Offline file").check();
  await page.context().setOffline(true);
  await clickButton(page, "Download the file");
  await assertText(
    page.locator("dialog .message"),
    /script, which could not be fetched from http.*check the connection/,
  );
  await page.context().setOffline(false);
  assert.match(await getEmbedOutput(page, "Offline file"), /^<!doctype html>/);
});

test("both dialogs name what goes in, and further columns go in only when ticked", async (t) => {
  const files = { "friends.csv": EDGES, "people.csv": NODES };
  const page = await openWithFiles(lab, t, files, "#iterations=20&pace=full&views=table");
  const columnsIn = async (scope) =>
    (await waitForState(scope, "done")).evaluate(({ graph }) =>
      Object.keys(graph.attributes).sort(),
    );
  const column = (name) =>
    page.getByRole("group", { name: "What others can read" }).getByLabel(name);

  await clickButton(page, "Share");
  await page.getByLabel("Put my graph in the link").check();
  await assertText(page.locator(".contents"), /node ids and edges.*party \(truth\)/);
  assert.ok(await column("party").isChecked(), "the table shows the truth");
  assert.deepEqual(await columnsIn(await lab.open(t, await getDialogText(page))), ["party"]);
  await column("age").check();
  assert.deepEqual(await columnsIn(await lab.open(t, await getDialogText(page))), ["age", "party"]);
  await assertAccessible(page);
  await clickButton(page, "Close");

  await clickButton(page, "Embed");
  assert.deepEqual(await columnsIn(getPreview(page)), ["party"]);
  for (const output of ["Script", "Offline file"])
    assert.doesNotMatch(await getEmbedOutput(page, output), /private\d|"age"/);
  await column("secret").check();
  await column("age").check();
  await column("secret").uncheck();
  assert.deepEqual(await columnsIn(getPreview(page)), ["age", "party"]);
  for (const output of ["Script", "Iframe", "Offline file"]) {
    const markup = await getEmbedOutput(page, output);
    const post = await lab.open(
      t,
      output === "Offline file" ? createFileUrl(t, markup) : host.page(markup),
    );
    assert.deepEqual(
      await columnsIn(output === "Iframe" ? await getFrame(post) : post),
      ["age", "party"],
      output,
    );
  }
});

test("going Back to another graph takes the graph out of the link", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES }, "#model=sbm&pace=full");
  await page.waitForURL(/file=true.*at=end/);
  await getFigure(page).evaluate((figure) => {
    figure.graph = { ids: [..."abc"], edges: Uint32Array.of(0, 1, 1, 2), directed: false };
    figure.change({ file: true });
  });
  await waitForState(page, "done");
  await clickButton(page, "Share");
  await page.getByLabel("Put my graph in the link").check();
  assert.match(await getDialogText(page), /data=/);
  await page.goBack();
  await assertText(page.getByRole("dialog"), /the link asks for the file/);
  assert.doesNotMatch(await getDialogText(page), /data=/);
});

test("a result that an earlier release saved keeps its numbers in the script and the offline file", async (t) => {
  const json = readFileSync(
    new URL("../fixtures/saved-v1/generated-comparison.json", import.meta.url),
    "utf8",
  );
  const page = await lab.open(t, "#at=0");
  await dropFiles(page, { "scene.json": json });
  await waitForState(page, "done");
  await clickButton(page, "Share");
  await assertText(page.getByRole("dialog"), /from a saved file/);
  await clickButton(page, "Close");
  await clickButton(page, "Embed");
  await getEmbedOption(page, "Already fitted").check();
  for (const url of [
    host.page(await getEmbedOutput(page, "Script")),
    createFileUrl(t, await getEmbedOutput(page, "Offline file")),
  ]) {
    const figure = await waitForState(await lab.open(t, url), "done");
    assert.deepEqual(
      await figure.evaluate(({ results }) => results.map(({ objective }) => objective)),
      JSON.parse(json).fits.map(({ result }) => result.objective),
    );
  }
});

test("a large graph gets its still once laid out, and is rejected by name where it cannot fit", async (t) => {
  const page = await lab.open(
    t,
    "#nodes=3200&beta=0.015&epsilon=0.001&model=sbm&start=random&views=network&at=0",
  );
  await (await waitForState(page, "paused")).evaluate((figure) => {
    const { ids, edges } = figure.graph;
    figure.graph = { ids, edges, directed: false };
    figure.change({ model: "lpbm", encoder: false, fitGroups: 2, iterations: 1, at: ["end"] });
  });
  await waitForState(page, "done");
  await clickButton(page, "Share");
  await page.getByLabel("Put my graph in the link").click();
  await assertText(page.locator("dialog .message"), /too large for a link/);
  assert.doesNotMatch(await getDialogText(page), /data=/);
  await clickButton(page, "Close");
  await clickButton(page, "Embed");
  await page.waitForFunction(() =>
    document.querySelector("dialog textarea").value.includes("<img"),
  );
  await getEmbedOption(page, "Iframe").check();
  await page.getByPlaceholder("too large for an iframe").waitFor();
  assert.ok(await page.getByRole("button", { name: "Copy the snippet" }).isDisabled());
});

test("the column that colours the nodes goes in while a view shows it, and can be unticked", async (t) => {
  const files = { "friends.csv": EDGES, "people.csv": NODES };
  const page = await openWithFiles(lab, t, files, "#model=sbm&pace=full&views=network");
  await getFigure(page).evaluate((figure) => figure.change({ colourBy: "age" }));
  const other = await lab.open(t, "about:blank");
  const getPublished = async (url) => {
    await other.goto(url);
    return (await waitForState(other, "done")).evaluate(({ graph, scene }) => [
      Object.keys(graph.attributes),
      scene.colourBy,
    ]);
  };
  await clickButton(page, "Share");
  await page.getByLabel("Put my graph in the link").check();
  assert.deepEqual(await getPublished(await getDialogText(page)), [["age"], "age"]);
  await page.getByLabel("age (colours)").uncheck();
  assert.doesNotMatch(await getDialogText(page), /colour-by/);
  await clickButton(page, "Close");
  await clickButton(page, "Embed");
  assert.deepEqual(await getPublished(host.page(await getDialogText(page))), [["age"], "age"]);
  await getEmbedOption(page, "Network").uncheck();
  assert.deepEqual(await getPublished(host.page(await getDialogText(page))), [[], ""]);
});

test("a figure that waits always has its transport", async (t) => {
  const page = await embedding(t, "#nodes=30&model=sbm&pace=full&views=bars");
  await getEmbedOption(page, "Play and step").uncheck();
  await getEmbedOption(page, "Waits").check();
  assert.doesNotMatch(await getDialogText(page), / autoplay| controls=/);
  await getEmbedOption(page, "Play and step").uncheck();
  assert.match(await getDialogText(page), / autoplay[^>]* controls=""/);
});

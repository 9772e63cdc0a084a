// Saved files, and links that need a file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FIELDS } from "../../www/src/scene/fields.js";
import { assertText, getFigure, getPixels, useBrowser, waitForState } from "../support/browser.js";
import {
  clickButton,
  downloadFile,
  dropFiles,
  EDGES,
  NODES,
  openWithFiles,
} from "../support/files.js";

const lab = useBrowser();

test("the saved file reopens as it was, without fitting again", async (t) => {
  const page = await openWithFiles(
    lab,
    t,
    { "friends.csv": EDGES, "people.csv": NODES },
    "#pace=full&model=sdrem&iterations=60&views=simplex+network+fitted+trace",
  );
  await getFigure(page).evaluate((figure) =>
    figure.change({ edits: [0, 50], select: ["node", "4"] }, true),
  );
  await waitForState(page, "done");
  await page.locator("#import").evaluate((report) => report.remove());
  await clickButton(page, "Export");
  const json = `${await downloadFile(page, page.getByRole("button", { name: "Scene, graph and result" }))}`;

  const other = await lab.open(t, "#pace=slow");
  await dropFiles(other, { "scene.json": json });
  await waitForState(other, "done");
  assert.equal(await getFigure(other).evaluate((figure) => figure.save()), json);
  for (const view of ["simplex", "fitted", "trace"])
    assert.ok((await getPixels(other, view)) === (await getPixels(page, view)), view);
});

test("a link asks for the file, unless the user puts the graph in it", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES, "people.csv": NODES });
  await page.getByLabel("Groups to fit", { exact: true }).selectOption("4");
  const membershipsIn = async (page) =>
    (await waitForState(page, "done")).evaluate(({ result }) => [...result.memberships]);
  const expected = await membershipsIn(page);
  await clickButton(page, "Share");
  const box = page.getByRole("textbox", { name: "Link" });
  const bare = await box.inputValue();
  assert.ok(bare.length < 150);
  const asking = await lab.open(t, bare);
  await assertText(asking.getByRole("alert"), /Open that file/);
  await dropFiles(asking, { "friends.csv": EDGES, "people.csv": NODES });
  await asking.locator(".report").waitFor();
  assert.deepEqual(await membershipsIn(asking), expected);

  await page.getByRole("checkbox", { name: "Put my graph in the link" }).check();
  await page.waitForFunction(() =>
    document.querySelector("dialog textarea").value.includes("data="),
  );
  const whole = await lab.open(t, await box.inputValue());
  assert.deepEqual(await membershipsIn(whole), expected);
  assert.equal(await getFigure(whole).evaluate(({ graph }) => "secret" in graph.attributes), false);
  assert.equal(new URL(await box.inputValue()).search, "");
});

const CORRUPTIONS = {
  "null memberships": [/memberships/, ({ fits }) => fits[0].result.memberships.values.fill(null)],
  "shares that do not sum to 1": [
    /memberships/,
    ({ fits }) => fits[0].result.memberships.values.fill(0),
  ],
  "an odd edge list": [/graph\.edges/, ({ graph }) => graph.edges.values.pop()],
  "a negative node": [/graph\.edges/, ({ graph }) => graph.edges.values.fill(-(2 ** 32), 0, 1)],
  "half a node": [/graph\.edges/, ({ graph }) => graph.edges.values.fill(0.5, 0, 1)],
  "a short column": [/graph\.attributes/, ({ graph }) => graph.attributes.group.pop()],
  "empty traces": [/traces/, ({ fits }) => fits[0].result.traces.splice(0)],
  "sizes that are not the labels'": [/sizes/, ({ fits }) => fits[0].result.sizes.fill(1)],
  "a fit too many": [/its fits /, ({ fits }) => fits.push(fits[0])],
  "an edit of no node": [/scene\.edits/, ({ scene }) => Object.assign(scene, { edits: "0 99" })],
};

test("a damaged file is rejected by the part at fault, and the fit stays", async (t) => {
  const page = await lab.open(t, "#nodes=30&iterations=10&at=end");
  const figure = await waitForState(page, "done");
  const json = await figure.evaluate((figure) => figure.save());
  for (const [name, [part, corrupt]] of Object.entries(CORRUPTIONS)) {
    const file = JSON.parse(json);
    corrupt(file);
    await dropFiles(page, { [`${name}.json`]: JSON.stringify(file) });
    await assertText(page.getByRole("alert"), new RegExp(`damaged:(?=.*${part.source})`));
    assert.ok((await figure.evaluate((figure) => figure.save())) === json, name);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
});

test("keys that this release does not know are kept", async (t) => {
  const figure = await waitForState(await lab.open(t, "#nodes=30&iterations=10&at=end"), "done");
  const file = JSON.parse(await figure.evaluate((figure) => figure.save()));
  file.graph.source = { licence: "CC0" };
  file.fits[0].result.verdict.reviewed = true;
  await figure.evaluate((figure, json) => figure.open(json), JSON.stringify(file));
  await waitForState(figure, "done");
  assert.deepEqual(JSON.parse(await figure.evaluate((figure) => figure.save())), file);
});

test("with any one part nulled, emptied or cut short, a file is rejected or shows in every view", async (t) => {
  const views = Object.keys(FIELDS.views.options).join("+");
  const page = await lab.open(
    t,
    `#nodes=16&beta=0.8&features=4&weight-ratio=2&fit-groups=auto&holdout=0.3&iterations=8&compare=model%3Dsdrem&select=node+3&at=end&views=${views}`,
  );
  const figure = await waitForState(page, "done");
  const { rejected, opened, faults } = await figure.evaluate(async (figure) => {
    const json = figure.save();
    const pathsIn = (value, path) =>
      Object.entries(value && typeof value === "object" ? value : {})
        .slice(0, !Array.isArray(value) ? Infinity : path.length === 1 ? 2 : 1)
        .flatMap(([key, inner]) => [[...path, key], ...pathsIn(inner, [...path, key])]);
    const harms = (value) => [
      null,
      ...(Array.isArray(value) && value.length ? [[], value.slice(1)] : []),
    ];
    const tally = { rejected: 0, opened: 0, faults: [] };
    const partAt = (file, path) => path.reduce((value, key) => value[key], file);
    const { graph, fits } = JSON.parse(json);
    for (const path of pathsIn({ graph, fits }, [])) {
      const whole = partAt({ graph, fits }, path);
      for (const harmed of whole === null ? [] : harms(whole)) {
        const file = JSON.parse(json);
        partAt(file, path.slice(0, -1))[path.at(-1)] = harmed;
        const before = figure.result;
        try {
          figure.open(JSON.stringify(file));
        } catch ({ message }) {
          tally.rejected++;
          if (!message.startsWith("This saved file is damaged: its ") || figure.result !== before)
            tally.faults.push(`${path}: ${message}`);
          continue;
        }
        tally.opened++;
        while (!["done", "error"].includes(figure.state)) await new Promise(requestAnimationFrame);
        // An export draws every panel.
        const error = figure.error ?? (await figure.exportView("simplex").then(() => null, String));
        if (error) tally.faults.push(`${path}: ${error}`);
      }
    }
    return tally;
  });
  assert.deepEqual(faults, []);
  assert.ok(rejected > 3 * opened, `${rejected} rejected, and ${opened} opened`);
});

test("a fit that ends with fewer groups than it ran with can be saved and opened", async (t) => {
  const page = await lab.open(
    t,
    "#sample=lesmis&recipe=paper&chains=2&iterations=4&edits=0+1&at=end",
  );
  const [ring, groups] = await (await waitForState(page, "done")).evaluate((figure) => {
    const json = figure.save();
    figure.open(json);
    const [{ ring, result }] = JSON.parse(json).fits;
    return [ring, result.groups];
  });
  assert.equal(ring.length, groups);
});

// What tells a user how far to believe a fit: the count of groups, cautions, errors and intervals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { generate, score } from "../../pkg/index.js";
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

const svgOf = (page, view) =>
  getFigure(page).evaluate(async (figure, view) => (await figure.exportView(view)).text(), view);

test("the opening page finds 3 groups with Auto, and cautions against 6", async (t) => {
  const page = await lab.open(t);
  const groups = page.getByRole("combobox", { name: "Groups to fit" });
  await page.getByLabel("Speed").selectOption("full");
  await page.getByText("All views").click();
  await page.getByRole("checkbox", { name: "How many groups" }).check();
  await groups.selectOption("auto");
  const figure = await waitForState(page, "done");
  assert.deepEqual(
    await figure.evaluate(({ result }) => [result.settings.groups ?? "auto", result.groups]),
    ["auto", 3],
  );
  await assertText(
    getCaption(page, "choice"),
    /best is 3 groups.*peaks at 6, but 3 of those are blends/,
  );
  assert.match(await svgOf(page, "choice"), />best<.*>peak</s);
  await assertText(page.locator(".verdict"), /Clear structure/);

  await groups.selectOption("6");
  await assertText(page.locator('.verdict[data-level="weak"]'), /Too many groups.*fit 3/);
});

test("a second fit's caution names its groups by the letters that are shown", async (t) => {
  const page = await fitted(t, "fit-groups=6&model=vgae&compare=model%3Dsbm");
  const named = (text) => [...text.matchAll(/\b[A-F]\b/g)].map(([letter]) => letter);
  const figure = getFigure(page);
  const { text, labels } = await figure.evaluate(({ results: [, { verdict, labels }] }) => ({
    text: verdict.text,
    labels: [...labels],
  }));
  const expected = [];
  for (const letter of named(text)) {
    const node = labels.indexOf("ABCDEF".indexOf(letter));
    await figure.evaluate(
      (figure, node) => figure.change({ select: ["node", `${node}`], views: ["simplex"] }),
      node,
    );
    expected.push(
      (
        await assertText(getCaption(page, "simplex", 1), new RegExp(`Node ${node + 1}: ([A-F])`))
      )[1],
    );
  }
  assert.notDeepEqual(expected, named(text), "the second fit's own order differs");
  assert.deepEqual(named(await page.locator(".verdict summary").nth(1).textContent()), expected);
});

test("the share error is in the trace and the scores, unless the truth is hidden", async (t) => {
  const page = await fitted(t, "mixed=0.3&views=trace+scores");
  const { memberships, traced } = await getFigure(page).evaluate(({ result }) => ({
    memberships: [...result.memberships],
    traced: result.traces[0].error.length,
  }));
  const { shareError } = await score(
    { memberships: Float32Array.from(memberships), groups: 3 },
    await generate({ groups: 3, mixed: 0.3, seed: 1 }),
  );
  const shown = new RegExp(`Share error\\s*${shareError.toFixed(2)}`);
  await assertText(getCaption(page, "trace"), shown);
  await assertText(getPanel(page, "scores"), shown);
  assert.equal(traced, 150);
  assert.match(await svgOf(page, "trace"), />ARI<.*>Share error</s);

  await page.getByRole("radio", { name: "Hide" }).check();
  await assertText(getCaption(page, "trace"), /^ELBO \S+$/);
  assert.doesNotMatch(await svgOf(page, "trace"), /ARI|Share error/);
  assert.doesNotMatch(await getPanel(page, "scores").locator("table").innerText(), /error/);
});

test("with no pure node there is no ARI, but a share error that can be hidden", async (t) => {
  const page = await fitted(t, "mixed=1&views=trace");
  await assertText(getCaption(page, "trace"), /^ELBO \S+ Share error 0\.\d\d\.$/);
  await page.getByRole("radio", { name: "Hide" }).check();
  await assertText(getCaption(page, "trace"), /^ELBO \S+$/);
});

test("Dirichlet shares and mixed nodes clear each other", async (t) => {
  const page = await fitted(t, "mixed=0.3");
  const set = async (label, value) => {
    await page.getByRole("spinbutton", { name: label, exact: true }).fill(value);
    await page.keyboard.press("Enter");
    return (await waitForState(page, "done")).evaluate(({ scene, graph }) => [
      scene.mixed,
      scene.dirichlet,
      new Set(graph.planted.memberships).size > 100,
    ]);
  };
  await page.getByText("More graph settings").click();
  assert.deepEqual(await set("Dirichlet α", "0.3"), [0, 0.3, true]);
  assert.deepEqual(await set("Mixed nodes", "0.2"), [0.2, null, false]);
});

test("the paper's recipe gives no intervals, and says why", async (t) => {
  const page = await fitted(t, "nodes=60&recipe=paper&chains=1&select=node+0&views=simplex+node");
  const why = /No intervals: with a KL weight other than 1/;
  await assertText(getPanel(page, "node"), why);
  await assertText(getCaption(page, "simplex"), why);
  assert.doesNotMatch(await getPanel(page, "node").locator("table").innerText(), /interval| to /);

  await getFigure(page).evaluate((figure) => figure.change({ recipe: "tuned" }));
  await assertText(getPanel(page, "node").locator("table"), /90% interval.*\d\.\d\d to \d\.\d\d/);
  assert.doesNotMatch(await getPanel(page, "node").innerText(), why);
});

test("from a random start, the opening graph's groups are found", async (t) => {
  for (const model of ["lpbm", "sbm"]) {
    const page = await fitted(t, `mixed=0.15&start=random&model=${model}&views=scores`);
    const [start, ari] = await getFigure(page).evaluate(({ result, status }) => [
      result.start,
      status.ari,
    ]);
    assert.equal(start, "random");
    assert.ok(ari > 0.9, `${model}: ${ari}`);
  }
});

test("a default SDREM run is doubled, and the timeline spans what was run", async (t) => {
  const page = await fitted(t, "model=sdrem&nodes=60&mixed=0.3&views=trace");
  const sweeps = await getFigure(page).evaluate(({ result }) => result.settings.iterations);
  assert.ok(sweeps > 1000);
  const planned = sweeps.toLocaleString("en");
  await assertText(page.locator(".status"), new RegExp(`Done after ${planned} sweeps`));
  const scrubber = page.getByRole("slider", { name: "Progress" });
  await scrubber.fill("0.99");
  await assertText(
    page.locator(".status"),
    new RegExp(`Chain 2 of 2 · Sweep \\S+ of ${planned} or more`),
  );
  await scrubber.fill("0.15");
  await assertText(page.locator(".status"), /Chain 1 of 2 · Sweep \d+ of 1,000 or more/);
});

test("the latent counts' formula is the recipe's", async (t) => {
  const page = await lab.open(t, "#model=sdrem&views=steps&at=1");
  await assertText(getPanel(page, "steps"), /Latent counts\s*p\(πi\) ∝/);
  await getFigure(page).evaluate((figure) => figure.change({ recipe: "paper", at: ["1"] }));
  await assertText(getPanel(page, "steps"), /Latent counts\s*p\(Xik = x\) ∝/);
});

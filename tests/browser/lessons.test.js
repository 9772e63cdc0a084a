// Walks through each lesson as a reader would, and holds its prose to its figures. In the HTML,
// data-claim names the measure that an element's words bound (data-fit="2" is the second fit of a
// comparison, data-node names a node, and data-beside a member of the group in question). data-set
// names the control that the reader is told to set to its words, and data-shown a view that has them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { FIELDS } from "../../www/src/scene/fields.js";

import { fromEntries, KEY_OF, parseField } from "../../www/src/scene/text.js";
import {
  assertAccessible,
  assertText,
  getCaption,
  getCoverage,
  getPanel,
  getPixels,
  useBrowser,
  waitForState,
} from "../support/browser.js";

import { findClaimViolations, fitScene, SEEDS } from "../support/claims.js";

const lab = useBrowser();
const www = new URL("../../www/", import.meta.url);
const PAGES = readdirSync(new URL("lessons", www));
const LESSONS = PAGES.filter((name) => !["index.html", "plan.html"].includes(name));

/** The figure ends with the API's numbers, shows its verdicts and has drawn every plot. */
async function assertShows(figure, scene) {
  await waitForState(figure, "done");
  const results = (await fitScene({ ...scene, level: null })).map(({ result }) => result);
  assert.deepEqual(
    await figure.evaluate(({ results }) => results.map(({ objective }) => objective)),
    results.map(({ objective }) => objective),
  );
  for (const [side, { result }] of (await fitScene(scene)).entries())
    await assertText(figure.locator(".verdict").nth(side), new RegExp(result.verdict.title));
  for (const view of scene.views)
    if (await getPanel(figure, view).locator("canvas").count())
      assert.ok((await getCoverage(figure, view)) > 0.005, `${view} is blank`);
}

/** Sets a control by the words that the prose uses, and gives the change to the scene. */
async function operate(figure, name, words) {
  const key = KEY_OF.get(name);
  const control = figure.locator(`.fields [data-field="${name}"]`);
  const option = Object.entries(FIELDS[key].options ?? {}).find(([, label]) => label === words);
  if (name === "level") {
    await figure.getByRole("slider", { name: "Groups shown" }).fill(words);
    await assertText(getPanel(figure, "tree"), RegExp(`joined into ${words}`));
  } else if (await control.locator("select").count())
    await control.locator("select").selectOption({ label: words });
  else if (option) await control.getByRole("radio", { name: words }).check();
  else {
    await control.getByRole("spinbutton").fill(words);
    await control.getByRole("spinbutton").press("Enter");
  }
  return { [key]: parseField(key, option?.[0] ?? words) };
}

/** These draw the graph itself, so they need no fit. */
const OF_THE_GRAPH = ["network", "matrix"];

/** With nothing pressed, every panel has a picture, a table or a list, and none a notice. */
async function assertOpensOnPicture(figure) {
  await figure.scrollIntoViewIfNeeded();
  const { at, autoplay } = await figure.evaluate(({ scene }) => scene);
  const isFitted = at.length > 0 || autoplay;
  if (isFitted) await waitForState(figure, (at[0] ?? "end") === "end" ? "done" : "paused");
  else await assertText(figure.locator(".status"), /Press play/);
  for (const card of await figure.locator("[data-view]").all()) {
    const view = await card.getAttribute("data-view");
    assert.ok(isFitted || OF_THE_GRAPH.includes(view), `${view} waits for a fit`);
    await card.locator(".plot + .caption:not(:empty), td, li, [role=slider]").first().waitFor();
    await card.locator(".notice").waitFor({ state: "detached" });
    if (isFitted) assert.doesNotMatch(await card.innerText(), /Not fitted yet|Or select one/);
    if (await card.locator("canvas").count()) {
      assert.ok((await getCoverage(card.locator(".."), view)) > 0.005, `${view} is blank`);
    }
  }
}

async function walkThrough(section) {
  const figure = section.locator("block-lab");
  const attributes = await figure.evaluate((element) =>
    [...element.attributes].map(({ name, value }) => [name, value]),
  );
  const { scene, errors } = fromEntries(attributes.filter(([name]) => name !== "state"));
  assert.deepEqual([errors, scene.seed], [[], SEEDS[0]]);
  await assertOpensOnPicture(figure);
  if (scene.controls.includes("transport")) await figure.getByLabel("Speed").selectOption("full");
  if (scene.at[0] !== "end")
    await figure.getByRole("button", { name: "Play", exact: true }).click();
  if (await section.locator(".predict").count()) {
    assert.equal(await section.locator(".answer p").first().isVisible(), false);
    await section.getByText("What happens", { exact: true }).click();
    assert.ok(await section.locator(".answer p").first().isVisible());
    await figure.scrollIntoViewIfNeeded();
  }
  await assertShows(figure, scene);

  const marks = await section
    .locator("[data-claim], [data-set], [data-shown]")
    .evaluateAll((all) =>
      all.map((mark) => ({ ...mark.dataset, words: mark.textContent.replace(/\s+/g, " ") })),
    );
  const broken = [];
  for (const mark of marks) {
    if (mark.set)
      await assertShows(figure, Object.assign(scene, await operate(figure, mark.set, mark.words)));
    else if (mark.shown) await assertText(getPanel(figure, mark.shown), RegExp(mark.words));
    else broken.push(...(await findClaimViolations(scene, mark)));
  }
  if (await section.locator(".keys").count()) {
    const selected = () => figure.evaluate(({ scene }) => scene.select.join(" "));
    const view = (await section.locator(".keys").innerText()).includes("network")
      ? "network"
      : "simplex";
    const canvas = getPanel(figure, view).locator("canvas");
    assert.equal(await canvas.getAttribute("tabindex"), "0");
    for (const key of (await section.locator(".keys kbd").allTextContents()).slice(1)) {
      const before = await selected();
      await canvas.press(key === "End" ? key : `Arrow${key}`);
      assert.match(await selected(), /^node /);
      assert.notEqual(await selected(), before, key);
    }
  }
  return broken;
}

for (const name of LESSONS) {
  test(`${name} does what its prose says`, async (t) => {
    const page = await lab.open(t, `lessons/${name}`);
    const unmarked = await page.locator("main").evaluate((main) => {
      const prose = main.cloneNode(true);
      for (const mark of prose.querySelectorAll(
        "section:has(block-lab) :is([data-claim], [data-set]), cite, math, .kicker",
      ))
        mark.remove();
      return prose.textContent.match(/.*\d.*/g);
    });
    assert.equal(unmarked, null, "every number in the prose is marked as a claim");
    assert.ok(await page.locator(".predict").count());
    assert.equal(await page.locator("main :is(var, sub, sup)").count(), 0, "formulas are MathML");
    if (/Lesson [123]/.test(await page.locator(".kicker").textContent()))
      assert.ok(await page.locator(".keys").count(), "it says how to select by keyboard");

    const broken = [];
    for (const section of await page.locator("main > section:has(block-lab)").all())
      broken.push(...(await walkThrough(section)));
    assert.deepEqual(broken, []);

    await assertAccessible(page);
    await page.getByRole("button", { name: "Dark theme" }).click();
    await page.getByRole("button", { name: "Large type" }).click();
    await page.setViewportSize({ width: 360, height: 740 });
    for (const figure of await page.locator("block-lab").all()) {
      await figure.scrollIntoViewIfNeeded();
      await figure.locator('.figure[data-theme="dark"][data-large]').waitFor();
    }
    await assertAccessible(page);
  });
}

test("no figure opens empty, with reduced motion and on a phone", async (t) => {
  for (const url of [...LESSONS.map((name) => `lessons/${name}`), "examples/post.html"]) {
    const page = await lab.open(t, url, {
      reducedMotion: "reduce",
      viewport: { width: 390, height: 800 },
    });
    // A lesson's walk sees every figure open, and one that names its end has no motion to reduce.
    const figures = url.startsWith("lessons") ? 'block-lab:not([at="end"])' : "block-lab";
    for (const figure of await page.locator(figures).all()) await assertOpensOnPicture(figure);
    await page.close();
  }
});

test("the ELBO is an expectation, in MathML, in the lesson and in its figure", async (t) => {
  const page = await lab.open(t, "lessons/lpbm.html", { viewport: { width: 360, height: 740 } });
  await page.locator("block-lab").first().scrollIntoViewIfNeeded();
  await assertText(getPanel(page, "steps"), /ELBO/);
  const formulas = await page.locator("math", { hasText: "ELBO" }).all();
  assert.equal(formulas.length, 2);
  for (const formula of formulas) {
    assert.match(
      (await formula.textContent()).replace(/\s/g, ""),
      /^ELBO=𝔼q\[.+\]−KL\(q∥prior\)$/u,
    );
    const [base, below, whole] = await Promise.all(
      [formula.getByText("𝔼"), formula.getByText("q").first(), formula].map((part) =>
        part.boundingBox(),
      ),
    );
    assert.ok(below.y + below.height > base.y + base.height, "q is a subscript");
    assert.ok(whole.x + whole.width < 360);
  }
});

test("the last lesson's file can be downloaded, and reads in the lab as the lesson says", async (t) => {
  const page = await lab.open(t, "lessons/finding.html", { reducedMotion: "reduce" });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "les-miserables.csv" }).click(),
  ]);
  const file = {
    name: download.suggestedFilename(),
    mimeType: "text/csv",
    buffer: readFileSync(await download.path()),
  };
  await page.goto(lab.site.url);
  await waitForState(page, "done");
  await page.setInputFiles("input[type=file]", file);
  await assertText(page.locator(".report"), /les-miserables\.csv.*77 nodes.*254 .*edges/);
  await assertText(getPanel(page, "groups"), /Between groups.*Marius/);
});

test("the dots move only in the second and last phases of a sweep, as the Gibbs lesson says", async (t) => {
  const figure = (await lab.open(t, "lessons/gibbs.html")).locator("block-lab").first();
  const moved = {};
  await assertOpensOnPicture(figure);
  const sweep = () => figure.evaluate(({ status }) => status.iteration);
  for (const first = await sweep(); (await sweep()) < first + 2;) {
    const before = await getPixels(figure, "simplex");
    await figure.evaluate((element) => element.stepPhase());
    await waitForState(figure, "paused");
    for (const title of await figure.locator('[aria-current="step"] > strong').allTextContents())
      moved[title.split(",")[0]] = before !== (await getPixels(figure, "simplex"));
  }
  assert.deepEqual(moved, {
    "Edge counts": false,
    "Latent counts": true,
    "Counts upward": false,
    "Memberships downward": true,
  });
});

test("the contents and the plan reach every lesson, and suit a phone in either theme", async (t) => {
  for (const [name, colorScheme] of ["index.html", "plan.html"].flatMap((name) => [
    [name, "light"],
    [name, "dark"],
  ])) {
    const page = await lab.open(t, `lessons/${name}`, {
      colorScheme,
      viewport: { width: 360, height: 740 },
    });
    const links = await page
      .locator("main a")
      .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    assert.deepEqual(links.filter((link) => LESSONS.includes(link)).sort(), LESSONS);
    assert.equal(await page.locator("html").getAttribute("data-theme"), colorScheme);
    await assertAccessible(page);
  }
  assert.equal(LESSONS.length, 7);
});

test("every link leads to a page, and every scene in one can be read", async () => {
  for (const name of PAGES) {
    for (const [, href] of readFileSync(new URL(`lessons/${name}`, www), "utf8").matchAll(
      /href="(.+?)"/g,
    )) {
      const url = new URL(href.replaceAll("&amp;", "&"), `${lab.site.url}lessons/`);
      assert.equal((await fetch(url, { method: "HEAD" })).status, 200, href);
      const entries = [...new URLSearchParams(url.hash.slice(1))].flatMap(([key, text]) =>
        key === "puzzle"
          ? [...new URLSearchParams(`${Buffer.from(text, "base64url")}`)]
          : [[key, text]],
      );
      assert.deepEqual(fromEntries(entries.filter(([key]) => key !== "v")).errors, []);
    }
  }
});

test("the plan fills 90 minutes, prints on one page and opens its scenes in the lab", async (t) => {
  const page = await lab.open(t, "lessons/plan.html", { reducedMotion: "reduce" });
  const slots = (await page.locator("tbody td:first-child").allTextContents()).map((slot) =>
    slot.split("–"),
  );
  assert.deepEqual([...slots.map(([from]) => from), "90"], ["0", ...slots.map(([, to]) => to)]);
  for (const format of ["A4", "Letter"]) {
    const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
    assert.equal(
      (await page.pdf({ format, margin })).toString("latin1").match(/\/Type \/Page\b/g).length,
      1,
    );
  }
  for (const name of ["Step through a sweep", "Step through an epoch"]) {
    await page.goto(`${lab.site.url}lessons/plan.html`);
    await page.getByRole("link", { name }).click();
    await assertText(getPanel(page, "steps"), /Next phase/);
    await assertOpensOnPicture(page.locator("block-lab"));
  }
});

test("the plan's mysteries keep their answers until the class has fitted them", async (t) => {
  const ANSWERS = /disassortative|hairball|pure noise|\b(five|5) groups/i;
  const page = await lab.open(t, "lessons/plan.html", { reducedMotion: "reduce" });
  assert.doesNotMatch(await page.locator("main").innerText(), ANSWERS);
  assert.equal(await page.locator("main [title]").count(), 0);
  for (const [name, solved] of [
    ["the first mystery network"],
    ["Reopen it", /Clear structure/],
    ["the second mystery network", /No reliable structure/],
  ]) {
    await page.goto(`${lab.site.url}lessons/plan.html`);
    await page.getByRole("link", { name }).click();
    await assertText(getCaption(page, "network"), /nodes/);
    const figure = page.locator("block-lab");
    const { truth, fitGroups, groups } = await figure.evaluate(({ scene }) => scene);
    assert.deepEqual([truth, fitGroups], ["hidden", 1]);
    for (const part of [page.locator("body"), figure.locator(".figure")])
      assert.doesNotMatch(await part.innerText(), ANSWERS);
    if (!solved) continue;
    await figure.evaluate((element, fitGroups) => element.change({ fitGroups }), groups ?? 3);
    await waitForState(figure, "done");
    await assertText(figure.locator(".verdict"), solved);
  }
});

// The untidy paths of a class: puzzles, edited blocks, comparisons, keyboards and phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertLegible,
  assertText,
  getCaption,
  getFigure,
  getPanel,
  getTextBoxes,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { clickButton } from "../support/files.js";
import { changeScene, createSceneOpener } from "../support/scenes.js";

const lab = useBrowser();
const fitted = createSceneOpener(lab);

const sceneOf = (page) => getFigure(page).evaluate(({ scene }) => scene);

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const EDITED = "block-matrix=0.6+0.005+0.005+0.4";

test("a hidden truth hides the design, and the blocks can be edited with no score", async (t) => {
  const page = await fitted(
    t,
    "structure=hub&groups=4&fit-groups=1&beta=0.37&epsilon=0.045&truth=hidden&views=editor+experiment+trace+blocks",
  );
  const everything = async () => {
    const values = await page
      .locator("input:not([type=radio], [type=checkbox])")
      .evaluateAll((inputs) => inputs.map(({ value }) => value));
    const texts = await page
      .locator("#settings > * > summary, #settings .label, .panel > :not(header)")
      .allTextContents();
    return [...values, ...texts].join(" ");
  };
  assert.doesNotMatch(await everything(), /hub|Structure|Planted groups|0\.37|0\.045|ARI/i);
  await clickButton(page, "Edit them, with no score");
  await page.getByRole("slider", { name: "Planted group 2 to 3" }).press("PageUp");
  await waitForState(page, "done");
  assert.doesNotMatch(
    (await page.locator(".panel > :not(header)").allInnerTexts()).join(" "),
    /ARI|planted 0/,
  );
  await clickButton(page, "Hide the blocks");
  await assertText(getPanel(page, "editor"), /blocks are hidden/);
  assert.equal((await sceneOf(page)).blockMatrix.length, 16);
  await page.waitForURL(/truth=hidden/);
  assert.doesNotMatch(page.url(), /hub|0\.37|block-matrix|[&#]groups/);
  const again = await lab.open(t, page.url());
  await waitForState(again, "done");
  assert.deepEqual((await sceneOf(again)).blockMatrix, (await sceneOf(page)).blockMatrix);
});

test("edited blocks are said to be, survive other settings, and are what the experiment fades", async (t) => {
  const page = await fitted(t, `nodes=30&${EDITED}&views=editor+experiment`);
  await assertText(page.locator("#settings summary").first(), /Edited blocks/);
  assert.equal(
    await page.getByRole("radiogroup", { name: "Structure" }).locator(":checked").count(),
    0,
  );
  assert.equal(await page.getByRole("slider", { name: "Noise ε slider" }).count(), 0);
  await assertText(page.getByRole("slider", { name: "Planted group 1 to 2" }), /^0\.005$/);
  for (const patch of [{ directed: true }, { directed: false }, { sizes: [2, 1] }])
    await changeScene(page, patch);
  assert.deepEqual((await sceneOf(page)).blockMatrix, [0.6, 0.005, 0.005, 0.4]);
  await clickButton(page, "Run the experiment");
  await assertText(
    getCaption(page, "experiment"),
    /^[1-9]\d* of 120 fits: edited blocks, 30 nodes, 2 groups/,
  );
  await clickButton(page, "Stop");
  await assertLegible(page, "experiment");
  const texts = await getTextBoxes(page, "experiment");
  const [key, axis] = ["VGAE", "ARI"].map((wanted) => texts.find(({ text }) => text === wanted));
  assert.ok(key.bottom < axis.top, "the key is above the curves");
});

test("with 4 groups against 3, each keeps its colour, and a panel's buttons act on its own fit", async (t) => {
  const page = await fitted(
    t,
    "groups=4&sizes=8+7+5+4&model=sbm&compare=fit-groups%3D3&views=simplex+table+choice+steps",
  );
  const shown = async (side) =>
    (await assertText(getCaption(page, "simplex", side), /group: (.*)\./))[1].split(", ");
  for (const seed of [1, 2, 3]) {
    await changeScene(page, { seed });
    await waitForState(page, "done");
    await getFigure(page).evaluate((figure) => figure.exportView("simplex"));
    const [four, three] = [await shown(0), await shown(1)];
    assert.equal(three.filter((group) => four.includes(group)).length, 2, `${four} and ${three}`);
  }
  await clickButton(getPanel(page, "choice", 1), "Fit 4");
  await changeScene(page, {
    model: "lpbm",
    compare: `${(await sceneOf(page)).compare} model=lpbm`,
  });
  await clickButton(getPanel(page, "steps", 1), "Start from random");
  await getPanel(page, "steps", 1).getByRole("button", { name: "Use the default start" }).waitFor();
  const { fitGroups, start, compare } = await sceneOf(page);
  assert.deepEqual([fitGroups, start], [null, "auto"]);
  assert.match(compare, /fit-groups=4.*start=random/);
});

test("unticking Compare gives back what was held out before", async (t) => {
  const page = await fitted(t, "nodes=40&iterations=10");
  const box = page.getByRole("checkbox", { name: "Compare with a second fit" });
  for (const holdout of [0, 0.1, 0.3]) {
    await changeScene(page, { holdout });
    await box.check();
    assert.equal((await sceneOf(page)).holdout, holdout || 0.1);
    await box.uncheck();
    assert.equal((await sceneOf(page)).holdout, holdout);
  }
});

test("a double click removes one edge, and every neighbour can be reached", async (t) => {
  const page = await fitted(t, "sample=lesmis&select=node+10&views=node");
  await clickButton(page, "Show 12 more");
  await page.locator(".neighbours .pair").nth(35).waitFor();
  const { x, y } = await page.locator(".neighbours .tool").first().boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await assertText(getPanel(page, "node"), /35 neighbours/);
  await page.locator(".neighbours .tool").first().dispatchEvent("click", { detail: 2 });
  assert.equal((await sceneOf(page)).edits.length, 2);
});

test("designs whose groups link alike say so, and the block model shows its ARI", async (t) => {
  const page = await fitted(t, "structure=hub&groups=2&model=sbm");
  await assertText(page.locator(".point"), /pure noise/);
  await changeScene(page, { groups: 3, blockMatrix: [0.3, 0.3, 0, 0.3, 0.3, 0, 0, 0, 0.3] });
  await assertText(page.locator(".point"), /groups 1 and 2 link in the same way/);
  await changeScene(page, { structure: "communities" });
  await assertText(getPanel(page, "trace"), /ARI 1\.00/);
  assert.equal(await page.locator(".point").count(), 0);
});

test("keys select nodes in a picture, and the focus is never under the play bar", async (t) => {
  const page = await fitted(t, "mixed=0.2&views=simplex+network+matrix+map+bars", {
    viewport: { width: 1280, height: 600 },
  });
  await getPanel(page, "simplex").locator("canvas").focus();
  await page.keyboard.press("ArrowRight");
  await assertText(getCaption(page, "simplex"), /^Node \d+: A (9\d|100)%/);
  for (const key of ["ArrowDown", "End"]) await page.keyboard.press(key);
  await assertText(getCaption(page, "network"), /^Node \d+: B [45]\d%/);
  await page.keyboard.press("Escape");
  await assertText(getCaption(page, "simplex"), /^Nodes by largest/);

  await getPanel(page, "bars").locator("canvas").focus();
  for (let presses = 0; presses < 18; presses++) {
    await page.keyboard.press("Shift+Tab");
    const gap = await getFigure(page).evaluate(
      ({ shadowRoot }) =>
        shadowRoot.activeElement.getBoundingClientRect().top -
        shadowRoot.querySelector(".transport").getBoundingClientRect().bottom,
    );
    assert.ok(gap >= 0, `${gap} px after ${presses + 1} presses`);
  }
});

test("on a phone, a swipe over the editor scrolls, and a sideways drag edits", async (t) => {
  const page = await fitted(t, "views=editor+network+matrix", PHONE);
  const session = await page.context().newCDPSession(page);
  const swipe = async (right, down) => {
    const { x, y } = await page.getByRole("slider", { name: "Planted group 2 to 2" }).boundingBox();
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (let step = 0; step <= 10; step++)
      await touch(step ? "touchMove" : "touchStart", {
        x: x + 30 + (step * right) / 10,
        y: y + 30 + (step * down) / 10,
      });
    await touch("touchEnd");
  };
  await swipe(60, 3);
  assert.deepEqual((await sceneOf(page)).blockMatrix[4], 0.54);
  await swipe(5, -150);
  await page.waitForFunction(() => scrollY > 50);
  assert.deepEqual((await sceneOf(page)).blockMatrix[4], 0.54);
});

test("on a phone no labels collide, and numbers agree with their nouns", async (t) => {
  const page = await fitted(
    t,
    "groups=5&model=sdrem&iterations=1&holdout=0.2&corners=0+1&views=trace+simplex+roc",
    PHONE,
  );
  await assertText(page.locator(".status"), /after 1 sweep$/);
  assert.ok((await assertLegible(page, "trace")).includes("← burn-in"));
  assert.ok((await assertLegible(page, "simplex")).some((text) => text.startsWith("all the rest")));
  await assertLegible(page, "roc");
});

test("a control for groups on the user's own edges is for the number to fit", async (t) => {
  const page = await lab.open(t, "embed.html#sample=karate&controls=groups&views=simplex");
  await page.getByLabel("Groups to fit", { exact: true }).selectOption("3");
  await assertText(getCaption(page, "simplex"), /C \d+/);
});

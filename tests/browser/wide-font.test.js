// The system font is the reader's, so no layout may count on its width.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { FIELDS } from "../../www/src/scene/fields.js";
import { useBrowser, waitForState } from "../support/browser.js";

const lab = useBrowser();
const PHONE = { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" };

/** Sets all text in large type, in a wide face stretched by a further quarter. */
async function widen(page) {
  await page.getByRole("button", { name: "Large type" }).click();
  await page.evaluate(async () => {
    const faces = ["DejaVu Sans", "Verdana", "Liberation Sans", "Arial"];
    const source = faces.map((name) => `local("${name}")`).join();
    document.fonts.add(await new FontFace("Wide", source, { sizeAdjust: "125%" }).load());
    document.documentElement.style.setProperty("--blocklab-font", "Wide");
    document.querySelector(".lesson")?.style.setProperty("--serif", "Wide");
    for (const details of document.querySelectorAll("details:not(.help)")) details.open = true;
  });
}

async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
}

for (const name of readdirSync(new URL("../../www/lessons", import.meta.url))) {
  test(`${name} does not scroll sideways on a phone`, async (t) => {
    const page = await lab.open(t, `lessons/${name}`, PHONE);
    await widen(page);
    for (const figure of await page.locator("block-lab").all()) {
      await figure.scrollIntoViewIfNeeded();
      await figure.evaluate((element) => element.change({ iterations: 20 }));
      await waitForState(figure, "done");
    }
    await assertFits(page);
  });
}

test("nor does the page, with every view of two fits", async (t) => {
  const views = Object.keys(FIELDS.views.options).join("+");
  const scene = `#nodes=60&iterations=20&holdout=0.1&compare=model%3Dsdrem&select=node+1&views=${views}`;
  const page = await lab.open(t, scene, PHONE);
  await waitForState(page, "done");
  await widen(page);
  await page.locator('[data-view="scores"]').scrollIntoViewIfNeeded();
  await page.locator('[data-view="experiment"] button.main').waitFor();
  await assertFits(page);
});

// What the browser tests share: one server and one Chromium a file, and pages that fail on stray errors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../scripts/lib/browser.js";
import { serveSite } from "../../scripts/lib/server.js";

/** Call once at the top of a test file. */
export function useBrowser(args = []) {
  const lab = {
    /** Opens a page of the site, or any URL. Its test fails if it logs an error or a warning that `allowed` does not match. */
    async open(t, url = "", { allowed, prepare, ...options } = {}) {
      const context = await lab.browser.newContext({
        viewport: { width: 1280, height: 900 },
        ...options,
      });
      context.setDefaultTimeout(60_000);
      const page = await context.newPage();
      const loggedErrors = [];
      page.on(
        "console",
        (message) =>
          ["error", "warning"].includes(message.type()) && loggedErrors.push(message.text()),
      );
      page.on("pageerror", (error) => loggedErrors.push(error.stack));
      t.after(async () => {
        await context.close();
        // Reading pixels back is done by the tests, and causes this Chromium warning.
        assert.deepEqual(
          loggedErrors.filter(
            (text) => !allowed?.test(text) && !text.includes("willReadFrequently"),
          ),
          [],
        );
      });
      await prepare?.(page);
      await page.goto(new URL(url, lab.site.url).href);
      return page;
    },
  };
  before(async () => {
    [lab.site, lab.browser] = await Promise.all([serveSite(0), launchChromium(args)]);
  });
  after(async () => {
    await lab.browser.close();
    lab.site.close();
  });
  return lab;
}

/** The first figure in a page or frame, or the figure that a locator already is. */
export const getFigure = (scope) =>
  "mainFrame" in scope || "parentFrame" in scope ? scope.locator("block-lab").first() : scope;

/** Waits until the figure is in a state, and has drawn it. */
export async function waitForState(scope, state) {
  const figure = getFigure(scope);
  const actual = await figure.evaluate(async (element, expected) => {
    const deadline = performance.now() + 90_000;
    while (
      ![expected, "error"].includes(element.getAttribute("state")) &&
      performance.now() < deadline
    ) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    for (let frames = 0; frames < 6; frames++) await new Promise(requestAnimationFrame);
    return [element.getAttribute("state"), element.error?.message];
  }, state);
  assert.equal(actual[0], state, actual[1]);
  return figure;
}

export const getPanel = (scope, view, side = 0) => scope.locator(`[data-view="${view}"]`).nth(side);

export const getCaption = (scope, view, side = 0) =>
  getPanel(scope, view, side).locator(".plot + .caption");

/** Waits until an element's text matches, and returns the match. */
export async function assertText(locator, pattern) {
  let text = "";
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(20)) {
    text = (await locator.allTextContents()).join(" ").replace(/\s+/g, " ").trim();
    if (pattern.test(text)) break;
  }
  assert.match(text, pattern);
  return text.match(pattern);
}

export const getPixels = (scope, view, side = 0) =>
  getPanel(scope, view, side)
    .locator("canvas")
    .evaluate((canvas) => canvas.toDataURL());

/** The fraction of a view's canvas pixels that are not transparent. */
export const getCoverage = (scope, view, side = 0) =>
  getPanel(scope, view, side)
    .locator("canvas")
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return (4 * data.filter((alpha, index) => index % 4 === 3 && alpha > 0).length) / data.length;
    });

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** axe-core finds nothing serious or critical, and nothing scrolls sideways. */
export async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
}

/** A view's SVG, as its pieces of text with the boxes that they take. */
export const getTextBoxes = (scope, view, side = 0) =>
  getFigure(scope).evaluate(
    async (figure, [view, side]) => {
      const container = document.body.appendChild(document.createElement("div"));
      container.innerHTML = await (await figure.exportView(view, "svg", side)).text();
      const [width, height] = ["width", "height"].map(
        (name) => +container.firstChild.getAttribute(name),
      );
      const texts = [...container.querySelectorAll("text[fill]")].map((text) => {
        const { x, width: length } = text.getBBox();
        // The letters themselves, without the room that a line keeps round them.
        const [base, size] = ["y", "font-size"].map((name) => +text.getAttribute(name));
        const box = {
          left: x,
          right: x + length,
          top: base - 0.72 * size,
          bottom: base + 0.1 * size,
        };
        const inside =
          box.left > -1 && box.top > -1 && box.right < width + 1 && box.bottom < height + 1;
        return { text: text.textContent, ...box, inside };
      });
      container.remove();
      return texts;
    },
    [view, side],
  );

/** No two pieces of a view's text overlap, and none is cut off. Returns the pieces. */
export async function assertLegible(scope, view) {
  const texts = await getTextBoxes(scope, view);
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const violations = texts.flatMap((box, index) => [
    ...(box.inside ? [] : [`${box.text} is cut off`]),
    ...texts
      .slice(0, index)
      .filter((other) => overlap(box, other))
      .map((other) => `${box.text} covers ${other.text}`),
  ]);
  assert.deepEqual(violations, [], view);
  return texts.map(({ text }) => text);
}

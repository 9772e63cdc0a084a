// Times the page, the element and the JavaScript API in Chromium. `node benches/browser.js` runs it alone.

import { launchChromium } from "../scripts/lib/browser.js";
import { serveSite } from "../scripts/lib/server.js";
import { FIELDS } from "../www/src/scene/fields.js";
import { markMoments, timeApi, timeExports, timeView, watchFit } from "./in-page.js";

/**
 * @typedef {{ work: string, size: string, value: number, unit: string }} Row
 * @typedef {(open: (url: string) => Promise<import("playwright-core").Page>) => AsyncGenerator<Row>} Bench
 */

/** Five communities. The sparse graphs have a mean degree of 20. */
const GRAPHS = {
  "200 dense": { nodes: 200, beta: 0.3, epsilon: 0.01 },
  "2,000 dense": { nodes: 2000, beta: 0.3, epsilon: 0.01 },
  "2,000 sparse": { nodes: 2000, beta: 0.04, epsilon: 0.0025 },
  "20,000 sparse": { nodes: 20_000, beta: 0.004, epsilon: 0.00025 },
};

/** @param {keyof typeof GRAPHS} size */
const sceneOf = (size) =>
  `#groups=5&pace=full&${Object.entries(GRAPHS[size])
    .map((entry) => entry.join("="))
    .join("&")}`;

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {Record<string, Bench>} */
const BENCHES = {
  async *coldStart(open) {
    const moments = [
      ["first fitted frame", "", "fitted"],
      ["finished fit, at full speed", "#mixed=0.15&pace=full", "done"],
    ];
    for (const [words, hash, mark] of moments) {
      const times = [];
      for (let repeat = 0; repeat < 5; repeat++) {
        const page = await open(hash);
        const moment = await page.waitForFunction(
          (name) => performance.getEntriesByName(name)[0]?.startTime,
          mark,
        );
        times.push(await moment.jsonValue());
        await page.context().close();
      }
      yield {
        work: `Page opened to ${words}`,
        size: "200 dense",
        value: median(times),
        unit: "ms",
      };
    }
  },

  async *fitting(open) {
    for (const size of /** @type {const} */ (["2,000 dense", "2,000 sparse", "20,000 sparse"])) {
      for (const model of ["lpbm", "sdrem"]) {
        const page = await open(`${sceneOf(size)}&model=${model}&iterations=100000`);
        const { frames, longTasks, longest, pause } = await page
          .locator("block-lab[state]")
          .evaluate(watchFit);
        yield {
          work: `Slowest of four views while fitting, ${model}`,
          size,
          value: frames,
          unit: "frames/s",
        };
        yield { work: `Main-thread tasks over 50 ms, ${model}`, size, value: longTasks, unit: "" };
        yield { work: `Longest wait for a timer, ${model}`, size, value: longest, unit: "ms" };
        yield { work: `Slowest of five pauses, ${model}`, size, value: pause, unit: "ms" };
        await page.context().close();
      }
    }
  },

  async *views(open) {
    const names = Object.keys(FIELDS.views.options ?? {}).filter((view) => view !== "experiment");
    for (const size of /** @type {const} */ (["200 dense", "20,000 sparse"])) {
      for (const model of ["sdrem", "lpbm"]) {
        const page = await open(`${sceneOf(size)}&model=${model}&iterations=10&holdout=0.1&at=end`);
        const figure = page.locator("block-lab[state=done]");
        for (const view of names.filter((view) => (view === "layers") === (model === "sdrem"))) {
          yield {
            work: `Draw the ${view} view`,
            size,
            value: median(await figure.evaluate(timeView, view)),
            unit: "ms",
          };
        }
        for (const row of model === "lpbm" ? await figure.evaluate(timeExports) : [])
          yield { ...row, size, unit: "ms" };
        await page.context().close();
      }
    }
  },

  async *api(open) {
    const page = await open("pkg/build.json");
    for (const size of /** @type {const} */ (["200 dense", "2,000 dense", "20,000 sparse"])) {
      const input = { url: "/pkg/index.js", design: { ...GRAPHS[size], groups: 5, seed: 1 } };
      for (const row of await page.evaluate(timeApi, input)) yield { ...row, size, unit: "ms" };
    }
  },
};

/** @param {string[]} [names] */
export async function benchBrowser(names = Object.keys(BENCHES)) {
  const [site, browser] = await Promise.all([serveSite(0), launchChromium()]);
  const open = async (/** @type {string} */ url) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(markMoments);
    await page.goto(site.url + url);
    return page;
  };
  try {
    const rows = [];
    for (const name of names) for await (const row of BENCHES[name](open)) rows.push(row);
    return rows;
  } finally {
    await browser.close();
    site.close();
  }
}

if (import.meta.main) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : undefined;
  for (const { work, size, value, unit } of await benchBrowser(names)) {
    console.log(`| ${work} | ${size} | ${+value.toPrecision(3)} ${unit} |`);
  }
}

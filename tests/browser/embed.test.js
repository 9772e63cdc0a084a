// <block-lab> on other people's pages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { fit, generate } from "../../pkg/index.js";
import { FIELDS } from "../../www/src/scene/fields.js";
import {
  assertText,
  getCaption,
  getCoverage,
  getFigure,
  getPixels,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { buildPage, useHost } from "../support/host.js";
import { createFileUrl, getFrame } from "../support/outputs.js";

const [lab, host] = [useBrowser(), useHost()];
const BUILT = new URL("../../pkg/blocklab.js", import.meta.url);
const STILL = `<img alt="A still" width="40" height="40" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E">`;
const FIGURE = `<block-lab structure="hub" nodes="90" groups="3" model="sdrem" iterations="100" seed="1" views="simplex matrix" pace="full" autoplay>${STILL}</block-lab>`;
const script = () => `<script src="${lab.site.url}pkg/blocklab.js" defer></script>`;
const origin = () => new URL(lab.site.url).origin;
const getDocumentedHeaders = () => ({
  "Content-Security-Policy": `default-src 'none'; script-src ${origin()} 'wasm-unsafe-eval'; worker-src blob:; img-src data:`,
});
const expected = await fit(await generate({ structure: "hub", nodes: 90, groups: 3, seed: 1 }), {
  model: "sdrem",
  groups: 3,
  iterations: 100,
  seed: 1,
});

async function assertFitted(scope) {
  const figure = await waitForState(scope, "done");
  assert.deepEqual(await figure.evaluate(({ result }) => [...result.memberships]), [
    ...expected.memberships,
  ]);
  assert.ok((await getCoverage(scope, "simplex")) > 0.005);
}

test("the script is at most 320 kB gzipped", () => {
  assert.ok(gzipSync(readFileSync(BUILT)).length <= 320_000);
});

test("it runs from another origin, loaded twice, and leaves the host alone", async (t) => {
  const url = host.page(
    `<script>const before = Object.keys(window)</script>${script()}${script()}${FIGURE}`,
  );
  const page = await lab.open(t, url);
  await assertFitted(page);
  for (const name of ["Restart", "Step"])
    await page.getByRole("button", { name, exact: true }).click();
  const traces =
    await page.evaluate(`[Object.keys(window).filter((name) => !before.includes(name) && !name.startsWith("__")),
    document.styleSheets.length + document.adoptedStyleSheets.length, scrollY, location.href, localStorage.length]`);
  assert.deepEqual(traces, [[], 0, 0, url, 0]);
  assert.equal(await page.getByAltText("A still").isVisible(), false);
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.getByAltText("A still").isVisible());
});

test("it runs from file://", async (t) => {
  await assertFitted(
    await lab.open(t, createFileUrl(t, buildPage(`<script src="${BUILT}"></script>${FIGURE}`))),
  );
});

test("it runs in a sandboxed frame", async (t) => {
  const page = await lab.open(
    t,
    host.page(
      `<iframe sandbox="allow-scripts" width="900" height="600" src="${host.page(script() + FIGURE)}"></iframe>`,
    ),
  );
  await assertFitted(await getFrame(page));
});

test("it runs under the documented CSP", async (t) => {
  const page = await lab.open(
    t,
    host.page(
      script() + FIGURE.replace("simplex matrix", "simplex node editor table"),
      getDocumentedHeaders(),
    ),
  );
  await assertFitted(page);
});

const LAZY_FIGURE = `<block-lab edges="a,b&#10;b,c&#10;c,a" model="sbm" views="table" at="end"></block-lab>`;

test("it passes on its nonce, and runs under Trusted Types or names what they lack", async (t) => {
  const body = script().replace("<script", '<script nonce="abc"') + LAZY_FIGURE;
  const buildUrl = (directives) =>
    host.page(body, {
      "Content-Security-Policy": `script-src 'nonce-abc' 'wasm-unsafe-eval'; worker-src blob:; ${directives}`,
    });
  const page = await lab.open(t, "about:blank", { allowed: /Trusted ?(Type|Script)/ });
  const enforced = "require-trusted-types-for 'script'";
  for (const directives of [
    "",
    enforced,
    `${enforced}; trusted-types blocklab lit-html 'allow-duplicates'`,
  ]) {
    await page.goto(buildUrl(directives));
    await assertText(page.locator("[data-view=table] .caption"), /3 of 3 nodes/);
  }
  await page.goto(buildUrl(`${enforced}; trusted-types lit-html`));
  await assertText(page.getByRole("alert"), /Add blocklab, lit-html .* to trusted-types/);
});

test("a sample gives nothing to an edge list that overrides it", async (t) => {
  const page = await lab.open(
    t,
    host.page(script() + LAZY_FIGURE.replace(" ", ' sample="karate" ').replace(' model="sbm"', "")),
  );
  const figure = await waitForState(page, "done");
  assert.equal(await page.locator(".credit, .point").count(), 0);
  assert.ok(
    await figure.evaluate(({ result }) => result.selection),
    "the number of groups is searched for",
  );
});

test("every view has the same text as on the page", async (t) => {
  const views = Object.keys(FIELDS.views.options);
  const page = await lab.open(t, "about:blank");
  const getTexts = async (url) => {
    await page.goto(url);
    const figure = await waitForState(page, "done");
    await assertText(getCaption(page, "choice"), /\d/);
    return figure.evaluate(async (figure) => {
      // An export draws every panel.
      await figure.exportView("matrix");
      const panels = [...figure.shadowRoot.querySelectorAll("[data-view]")];
      return panels.map(({ textContent }) => textContent.replace(/\s+/g, " "));
    });
  };
  for (const [settings, pattern] of [
    ["sample=karate&fit-groups=2&iterations=30&colour-by=club", /club .*: \d+%, others/],
    ["nodes=40&groups=4&level=3&features=5&model=sdrem&iterations=10", /4 groups joined into 3/],
  ]) {
    const scene = new URLSearchParams(
      `${settings}&holdout=0.1&select=node+3&at=end&views=${views.join("+")}`,
    );
    const attributes = [...scene].map(([name, value]) => `${name}="${value}"`).join(" ");
    const onPage = await getTexts(`${lab.site.url}#${scene}`);
    assert.equal(onPage.length, views.length);
    assert.match(onPage[views.indexOf("groups")], pattern);
    assert.deepEqual(
      await getTexts(host.page(`${script()}<block-lab ${attributes}></block-lab>`)),
      onPage,
    );
  }
});

test("hostile host CSS changes nothing inside it", async (t) => {
  const hostile = `* { font: italic 40px/3 serif !important; color: red !important; letter-spacing: 9px !important; text-transform: uppercase;
    direction: rtl; text-align: center; white-space: pre; box-sizing: content-box; --foreground: lime; --size: 3px }
    div, section, canvas, button, h2, p { display: none !important } html { font-size: 62.5% }`;
  const shots = [];
  for (const css of ["", hostile]) {
    const page = await lab.open(
      t,
      host.page(
        `<style>body { margin: 0; white-space: normal } ${css}</style>${script()}${FIGURE}`,
      ),
    );
    await assertFitted(page);
    shots.push(await getFigure(page).screenshot());
  }
  assert.ok(shots[0].equals(shots[1]));
});

test("it fills a wrapper that shrinks to fit, and never overflows it", async (t) => {
  const wrappers = [
    "display:flex;justify-content:center",
    "display:flex;flex-direction:column;align-items:center",
    "display:grid;place-items:center",
    "display:table;margin:auto",
    "display:inline-block",
    "float:left",
  ];
  const figures = wrappers.map(
    (style) => `<div style="${style}"><block-lab views="bars"></block-lab></div>`,
  );
  const page = await lab.open(
    t,
    host.page(`<body style="margin:0">${script()}${figures.join("")}`),
  );
  await waitForState(page, "idle");
  for (const [width, wanted] of [
    [1280, 960],
    [390, 390],
  ]) {
    await page.setViewportSize({ width, height: 900 });
    const widths = await page
      .locator("block-lab")
      .evaluateAll((all) => all.map(({ offsetWidth }) => offsetWidth));
    assert.deepEqual(
      widths,
      wrappers.map(() => wanted),
    );
  }
});

test("errors name attributes, and not the API's settings", async (t) => {
  const page = await lab.open(t, host.page(script()));
  for (const [attributes, message] of [
    ['block-matrix="0.5 0.1 0.2"', /^block-matrix must have 2 rows/],
    ['block-matrix="0.5 0.1 0.2 0.5"', /^block-matrix is not symmetric/],
    ['weight-ratio="0"', /^weight-ratio is 0\./],
    ['kl-weight="-1"', /^kl-weight is -1\./],
    ['sample="karate" fit-groups="40"', /^fit-groups asks for 40 groups/],
    ['sample="karate" compare="fit-groups=40"', /^fit-groups asks for 40 groups/],
    ['nodes="20" groups="40" fit-groups="2"', /^groups asks for 40 groups/],
    ['fit-seed="-1"', /^fit-seed /],
  ]) {
    await page.locator("body").evaluate((body, markup) => {
      body.innerHTML = markup;
    }, `<block-lab ${attributes}></block-lab>`);
    await assertText(page.getByRole("alert"), message);
  }
});

test("the table's order is read in any letter case", async (t) => {
  const page = await lab.open(
    t,
    host.page(
      `${script()}<block-lab nodes="30" model="sbm" views="table" sort="node down" at="END"></block-lab>`,
    ),
  );
  const figure = await waitForState(page, "done");
  await assertText(page.locator("th[aria-sort=descending]"), /^Node/);
  await assertText(page.locator("tbody td").first(), /^30$/);
  await figure.evaluate((figure) => figure.setAttribute("sort", "b DOWN"));
  await assertText(page.locator("th[aria-sort=descending]"), /^B/);
  await figure.evaluate((figure) => figure.setAttribute("sort", "age up"));
  await assertText(page.locator(".caption"), /no column “age”/);
});

test("custom properties restyle it", async (t) => {
  const page = await lab.open(
    t,
    host.page(
      `<style>block-lab { --blocklab-group-1: rgb(255 0 255) }</style>${script()}${FIGURE}`,
    ),
  );
  const figure = await waitForState(page, "done");
  assert.match(
    await figure.evaluate(async (figure) => (await figure.exportView("simplex")).text()),
    /rgb\(255 0 255\)/,
  );
});

test("ten figures share one compile and a few workers, wait to be seen, and keep their height", async (t) => {
  const figures = Array.from(
    { length: 10 },
    (_, seed) =>
      `<block-lab nodes="60" seed="${seed}" views="simplex trace" pace="full" autoplay></block-lab>`,
  );
  const counting =
    "<script>let compiles = 0; const compile = WebAssembly.compile; WebAssembly.compile = (bytes) => (compiles++, compile(bytes))</script>";
  let most = 0;
  const prepare = (page) =>
    page.on("worker", () => {
      most = Math.max(most, page.workers().length);
    });
  const page = await lab.open(
    t,
    host.page(`${counting}${script()}<div style="height:3000px"></div>${figures.join("")}`),
    { prepare },
  );
  await page.locator("block-lab[state=idle]").nth(9).waitFor();
  await page.waitForTimeout(300);
  assert.deepEqual([most, await page.evaluate("compiles")], [0, 0]);
  const height = await page.evaluate(() => document.documentElement.scrollHeight);

  await page.setViewportSize({ width: 1280, height: 10_000 });
  await page.locator("block-lab[state=done]").nth(9).waitFor();
  await page.setViewportSize({ width: 1280, height: 900 });
  assert.ok(most <= 5, `${most} workers`);
  assert.deepEqual(await page.evaluate("[compiles, document.documentElement.scrollHeight]"), [
    1,
    height,
  ]);
});

test("it pauses off screen and resumes", async (t) => {
  const page = await lab.open(
    t,
    host.page(
      `${script()}<block-lab pace="slow" autoplay></block-lab><div style="height:5000px"></div>`,
    ),
  );
  await assertText(page.locator(".status"), /Start|training/);
  await page.evaluate(() => scrollTo(0, 4000));
  await waitForState(page, "paused");
  await page.evaluate(() => scrollTo(0, 0));
  await waitForState(page, "running");
});

test("attributes, properties, methods and events work together", async (t) => {
  const csv = host.serve("from,to\na,b\nb,c\nc,a\nc,d\n", {}, "/edges.csv");
  const page = await lab.open(
    t,
    host.page(`${script()}<block-lab nodes="50" views="network" pace="full" controls="transport model"></block-lab>
    <block-lab views="network" at="end"><script type="text/plain">x y\ny z</script></block-lab>`),
  );
  await assertText(getCaption(page, "network"), /^50 nodes/);
  const figure = await waitForState(page, "idle");
  const events = await figure.evaluate(async (figure) => {
    const events = new Set();
    for (const type of ["progress", "done", "error"])
      figure.addEventListener(type, ({ detail }) =>
        events.add(type === "done" ? `done ${detail.groups}` : type),
      );
    await figure.play();
    figure.setAttribute("fit-groups", "2");
    events.add(`${figure.state} ${figure.result}`);
    await new Promise((resolve) => figure.addEventListener("done", resolve));
    return [...events];
  });
  assert.deepEqual(events, ["progress", "done 3", "running null", "done 2"]);

  await page.getByRole("radio", { name: "VGAE" }).check();
  assert.equal(
    await (await waitForState(page, "done")).evaluate(({ result }) => result.settings.model),
    "vgae",
  );
  for (const [name, value, words] of [
    ["sample", "karate", /^34 nodes/],
    ["edges", "p,q\nq,r", /^3 nodes/],
    ["src", csv, /^4 nodes and 4 edges/],
    ["src", host.serve("*Vertices 6\n*Edges\n1 2\n3 4", {}, "/other.net"), /^6 nodes and 2 edges/],
  ]) {
    await figure.evaluate((figure, attribute) => figure.setAttribute(...attribute), [name, value]);
    await assertText(getCaption(page, "network"), words);
  }
  await figure.evaluate((figure) =>
    Object.assign(figure, {
      graph: { ids: [..."abcde"], edges: Uint32Array.of(0, 1), directed: true },
    }),
  );
  await assertText(getCaption(page, "network"), /^5 nodes and 1 directed/);
  await page.locator("block-lab").last().scrollIntoViewIfNeeded();
  await assertText(getCaption(page, "network", 1), /^3 nodes and 2 edges/);
});

const FAILURES = {
  "a blocked worker": () => [
    /worker-src blob:/,
    "",
    FIGURE,
    { "Content-Security-Policy": `script-src ${origin()} 'wasm-unsafe-eval'; worker-src 'none'` },
  ],
  "blocked WebAssembly": () => [
    /wasm-unsafe-eval/,
    "",
    FIGURE,
    { "Content-Security-Policy": `script-src ${origin()}; worker-src blob:` },
  ],
  "missing SIMD": () => [
    /needs WebAssembly with SIMD/,
    "WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError())",
    FIGURE,
  ],
  "a wrong known answer": () => [
    /wrong answer in a test calculation/,
    // Stands in for a browser that miscomputes: the worker's results are off by one.
    `const Real = Blob; Blob = class extends Real { constructor(parts, options) { super(options?.type === "text/javascript"
      ? [parts[0].replace(".finish().objective", ".finish().objective+1")] : parts, options) } }`,
    FIGURE,
  ],
  "a bad attribute": () => [
    /model is "louvain".*lpbm, sdrem/,
    "",
    FIGURE.replace('"sdrem"', '"louvain"'),
  ],
  "an impossible attribute": () => [
    /groups.*90 nodes/,
    "",
    FIGURE.replace('groups="3"', 'groups="95"'),
  ],
  "a failed fetch": () => [
    /could not be fetched.*404/,
    "",
    FIGURE.replace("autoplay", 'src="/gone.csv"'),
  ],
  "a newer saved file": () => [
    /newer Blocklab/,
    "",
    FIGURE.replace(
      STILL,
      `${STILL}<script type="application/json">{"format":"blocklab","version":99}</script>`,
    ),
  ],
};
for (const [failure, describe] of Object.entries(FAILURES)) {
  test(`${failure} is explained, and the still image stays`, async (t) => {
    const [message, setUp, figure, headers] = describe();
    const url = host.page((setUp && `<script>${setUp}</script>`) + script() + figure, headers);
    const page = await lab.open(t, url, { allowed: /Content Security Policy|404/ });
    await waitForState(page, "error");
    await assertText(page.getByRole("alert"), message);
    assert.ok(await page.getByAltText("A still").isVisible());
  });
}

test("after a crash the worker is replaced, and the graph and settings are still there", async (t) => {
  const page = await lab.open(
    t,
    host.page(script() + FIGURE.replace('pace="full"', 'pace="slow"')),
  );
  await assertText(page.locator(".status"), /Start|Sweep/);
  const trap = () => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(trap).catch(() => {})));
  await assertText(page.getByRole("alert"), /worker was replaced/);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("full");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await assertFitted(page);
});

/** The Embed dialog of a page that shows the same scene as FIGURE. */
async function embedDialog(t, output, opening = "Already fitted") {
  const page = await lab.open(
    t,
    "#structure=hub&nodes=90&model=sdrem&iterations=100&views=simplex+matrix&at=end",
  );
  await waitForState(page, "done");
  await page.getByRole("button", { name: "Embed", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await assertFitted(dialog.locator("block-lab"));
  await dialog.getByRole("radio", { name: opening }).check();
  await dialog.getByRole("radio", { name: output }).check();
  return { page, dialog };
}

async function snippetOf({ page, dialog }, beginning) {
  await page.waitForFunction(
    (beginning) => document.querySelector("dialog textarea").value.startsWith(beginning),
    beginning,
  );
  return dialog.getByRole("textbox", { name: "Snippet" }).inputValue();
}

test("the dialog's snippet is pinned, works elsewhere, and shows its still without JavaScript", async (t) => {
  const snippet = await snippetOf(await embedDialog(t, "Script"), "<script");
  assert.match(
    snippet,
    new RegExp(
      `^<script src="${lab.site.url}v/\\d+\\.\\d+\\.\\d+/pkg/blocklab.js" defer></script>\\n<block-lab [^\\n]+</block-lab>$`,
    ),
  );
  await assertFitted(await lab.open(t, host.page(snippet, getDocumentedHeaders())));
  const feed = await lab.open(t, host.page(snippet), { javaScriptEnabled: false });
  assert.ok((await feed.getByAltText(/SDREM fitted/).boundingBox()).height > 100);
});

test("the dialog's iframe works under a strict CSP, and reports its height where it may", async (t) => {
  const snippet = await snippetOf(await embedDialog(t, "Iframe"), "<iframe");
  const strict = await lab.open(
    t,
    host.page(snippet.split("\n")[0], {
      "Content-Security-Policy": `default-src 'none'; img-src data:; frame-src ${origin()}`,
    }),
  );
  await assertFitted(await getFrame(strict));

  const narrow = await lab.open(t, host.page(snippet), { viewport: { width: 390, height: 800 } });
  const frame = await getFrame(narrow);
  await assertFitted(frame);
  await frame.waitForFunction(
    () => innerHeight > 700 && document.documentElement.scrollHeight <= innerHeight,
  );
});

test("the offline file opens fitted and makes no network request", async (t) => {
  const { page, dialog } = await embedDialog(t, "Offline file");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Download the file" }).click(),
  ]);
  const [url, requests] = [createFileUrl(t, readFileSync(await download.path())), []];
  const offline = await lab.open(t, url, {
    offline: true,
    prepare: (page) => page.on("request", (request) => requests.push(request.url())),
  });
  await assertFitted(offline);
  assert.equal(await offline.locator("a[href]").count(), 0);
  await assertText(offline.locator("body > details"), /Licences.*MIT License.*lit-html/);
  const saved = await getPixels(offline, "simplex");
  await getFigure(offline).evaluate(async (figure) => {
    figure.change({ pace: "full" });
    await figure.play();
  });
  await assertFitted(offline);
  assert.ok((await getPixels(offline, "simplex")) === saved);
  assert.deepEqual(
    requests.filter((url) => !/^(blob|data):/.test(url)),
    [url],
  );
});

const RING = "a,b\nb,c\nc,d\nd,e\ne,a\n";

for (const source of ["edges", "src"]) {
  test(`the offline file of a graph from ${source} runs again with no request`, async (t) => {
    const given =
      source === "src" ? host.serve(RING, { "Access-Control-Allow-Origin": "*" }) : RING;
    const page = await lab.open(t, "#pace=full&views=network");
    await waitForState(page, "done");
    await getFigure(page).evaluate((figure, patch) => figure.change(patch), { [source]: given });
    await assertText(page.locator("block-lab .caption"), /^5 nodes/);
    await page.getByRole("button", { name: "Embed", exact: true }).click();
    await page.getByRole("radio", { name: "Offline file" }).check();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download the file" }).click(),
    ]);
    const [url, requests] = [createFileUrl(t, readFileSync(await download.path())), []];
    const offline = await lab.open(t, url, {
      offline: true,
      prepare: (page) => page.on("request", (request) => requests.push(request.url())),
    });
    await (await waitForState(offline, "done")).evaluate((figure) => figure.change({ seed: 2 }));
    const figure = await waitForState(offline, "done");
    assert.equal(await figure.evaluate(({ graph }) => graph.ids.join("")), "abcde");
    assert.deepEqual(
      requests.filter((url) => !/^(blob|data):/.test(url)),
      [url],
    );
  });
}

test("a missing files.js is explained, with where to put it", async (t) => {
  const alone = host.serve(readFileSync(BUILT), {
    "Content-Type": "text/javascript; charset=utf-8",
  });
  const url = host.page(`<script src="${alone}"></script><block-lab edges="${RING}"></block-lab>`);
  const page = await lab.open(t, url, { allowed: /404/ });
  await assertText(page.getByRole("alert"), /files\.js is in the same folder/);
});

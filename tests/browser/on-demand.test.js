// The lazily loaded views, which an embed fetches only when its scene names one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/shell.js";
import { standaloneScript } from "../../www/src/page/standalone.js";
import { FIELDS } from "../../www/src/scene/fields.js";
import { exampleIn } from "../packaging/examples.js";
import { scratch } from "../packaging/scratch.js";
import { assertText, getCoverage, getPanel, useBrowser, waitForState } from "../support/browser.js";
import { buildPage, useHost } from "../support/host.js";

const [lab, host] = [useBrowser(), useHost()];
const read = (path) => readFileSync(join(root, path), "utf8");
const figure = (views = "simplex latent choice") =>
  `<block-lab nodes="60" views="${views}" pace="full" autoplay></block-lab>`;
const embed = (views, base = `${lab.site.url}pkg/`) =>
  `<script src="${base}blocklab.js" defer></script>${figure(views)}`;
const fileUrl = (t, files) => pathToFileURL(join(scratch(t, files), "post.html")).href;

async function openCounting(t, url) {
  const fetched = [];
  const note = (request) => fetched.push(...(request.url().match(/\w+\.js$/) ?? []));
  const page = await lab.open(t, url, { prepare: (page) => page.on("request", note) });
  return { page, fetched };
}

async function assertShown(scope) {
  await assertText(getPanel(scope, "choice").locator(".plot + .caption"), /\d/);
  await waitForState(scope, "done");
  assert.ok((await getCoverage(scope, "latent")) > 0.005);
}

test("the usual views need no second file, and the others one between them", async (t) => {
  const { page, fetched } = await openCounting(t, host.page(embed("simplex network matrix trace")));
  const element = await waitForState(page, "done");
  assert.deepEqual(fetched, ["blocklab.js"]);
  const views = Object.keys(FIELDS.views.options);
  const size = await element.evaluate(async (element, views) => {
    element.change({ views });
    return (await createImageBitmap(await element.exportView("latent", "png"))).width;
  }, views);
  assert.ok(size > 300);
  await assertShown(page);
  assert.equal(await page.getByText("Loading…").count(), 0);
  assert.deepEqual(fetched, ["blocklab.js", "views.js"]);
});

test("they load under the documented policy", async (t) => {
  const [, policy] = exampleIn("embedding.md", "http")
    .trim()
    .split(/: (.+)/);
  const headers = {
    "Content-Security-Policy": policy.replace("https://example.org", new URL(lab.site.url).origin),
  };
  await assertShown(await lab.open(t, host.page(embed(), headers)));
});

test("they load in a sandbox", async (t) => {
  const frame = `<iframe sandbox="allow-scripts" width="900" height="800" src="${host.page(embed())}"></iframe>`;
  await assertShown((await lab.open(t, host.page(frame))).frames()[1]);
});

test("they load from file://", async (t) => {
  const url = fileUrl(t, {
    "post.html": buildPage(embed(undefined, "")),
    "blocklab.js": read("pkg/blocklab.js"),
    "views.js": read("pkg/views.js"),
  });
  await assertShown(await lab.open(t, url));
});

test("the standalone script has them inside", async (t) => {
  const post = buildPage(`${figure()}<script>${await standaloneScript(read)}</script>`);
  const { page, fetched } = await openCounting(t, fileUrl(t, { "post.html": post }));
  await assertShown(page);
  assert.deepEqual(fetched, []);
});

test("without views.js the rest works, its views say where to put it, and a change tries again", async (t) => {
  const serve = (name) =>
    host.serve(read(`pkg/${name}`), { "Content-Type": "text/javascript" }, `/alone/${name}`);
  serve("blocklab.js");
  const page = await lab.open(t, host.page(embed(undefined, "/alone/")), { allowed: /404/ });
  const element = await waitForState(page, "done");
  await assertText(getPanel(page, "latent"), /views\.js is in the same folder/);
  assert.ok((await getCoverage(page, "simplex")) > 0.005);
  serve("views.js");
  await element.evaluate((element) => element.change({ seed: 2 }));
  await assertShown(page);
});

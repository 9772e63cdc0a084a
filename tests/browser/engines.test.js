// Firefox and WebKit take the same steps, in a page of ours that posts back what it saw.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { serveSite, TYPES } from "../../scripts/lib/server.js";
import { scratch } from "../packaging/scratch.js";
import { ENGINES } from "../support/engines.js";
import { buildPage } from "../support/host.js";
import { INPUTS, STEPS } from "../support/steps.js";

const HARNESS = `import * as visitor from "./visitor.js";
const report = [];
for (const run of [${STEPS.map(({ run }) => run)}]) {
  const outcome = await run(visitor, ${JSON.stringify(INPUTS)}).then(
    (actual) => ({ actual }),
    (error) => void visitor.errors.push(String(error)),
  );
  report.push({ ...outcome, errors: visitor.errors.splice(0) });
}
fetch("report", { method: "POST", body: JSON.stringify(report) });`;

/** The site is passed through this origin too, so that the harness may look inside its frames. */
async function serveHarness(t) {
  const site = await serveSite(0);
  const own = {
    "/harness.html": buildPage('<script type="module" src="harness.js"></script><body>'),
    "/harness.js": HARNESS,
    "/visitor.js": readFileSync(new URL("../support/visitor.js", import.meta.url)),
    "/post.html": buildPage(
      `<script src="${site.url}pkg/blocklab.js" defer></script><block-lab></block-lab>`,
    ),
  };
  const server = createServer(async (request, response) => {
    const path = request.url;
    if (path === "/report") return server.emit("report", await json(request), response.end());
    response.setHeader("Content-Type", TYPES[path.match(/\.\w+$/)?.[0]] ?? "text/plain");
    if (own[path]) return response.end(own[path]);
    const upstream = await fetch(site.url + path.slice(1));
    response.writeHead(upstream.status).end(Buffer.from(await upstream.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    site.close();
    server.close();
    server.closeAllConnections();
  });
  const url = `http://127.0.0.1:${server.address().port}/harness.html`;
  return { url, reported: once(server, "report") };
}

for (const { name, open, skip } of ENGINES) {
  test(name, { skip, timeout: 240_000 }, async (t) => {
    const { url, reported } = await serveHarness(t);
    const browser = await open(url, scratch(t));
    const [report] = await Promise.race([
      reported,
      browser.exited.then(() => []),
      once(t.signal, "abort").then(() => []),
    ]).finally(browser.close);
    assert.ok(report, `${name} quit before it had taken every step.`);
    for (const [index, step] of STEPS.entries())
      await t.test(step.name, () => {
        assert.deepEqual(report[index].errors, []);
        return step.check(report[index].actual);
      });
  });
}

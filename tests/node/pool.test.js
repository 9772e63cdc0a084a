// Calls that wait for a worker, and callers that keep a worker waiting.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { fit, generate, write } from "../../pkg/index.js";

const graph = await generate({ nodes: 20, groups: 2, seed: 1 });
const result = await fit(graph, { model: "sbm", groups: 2, seed: 1 });

test("waiting calls take their turns in order, and one that is cancelled gives its turn up", async () => {
  const ended = [];
  const controllers = Array.from({ length: 300 }, () => new AbortController());
  const calls = controllers.map(({ signal }, at) =>
    write("densities", graph, result, { signal, groupNames: [`g${at}`, ""] }).then(
      (text) => ended.push(Number(text.match(/,g(\d+),/)[1])),
      (error) => assert.equal(error.name, "AbortError"),
    ),
  );
  for (let at = 0; at < 300; at += 3) controllers[at].abort();
  await Promise.all(calls);
  assert.deepEqual(
    ended,
    [...controllers.keys()].filter((at) => at % 3),
  );
});

test("a waiting call is not woken for the turns of others", async () => {
  const { signal } = new AbortController();
  let looks = 0;
  signal.throwIfAborted = () => looks++;
  const earlier = Array.from({ length: 50 }, () => write("densities", graph, result));
  await Promise.all([...earlier, write("densities", graph, result, { signal })]);
  assert.equal(looks, 1);
});

test("a caller may block for 16 s while its worker starts", async () => {
  const script = `import { generate } from ${JSON.stringify(new URL("../../pkg/index.js", import.meta.url).href)};
    const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 16_000);
    process.once("worker", () => setImmediate(block));
    console.log((await generate({ nodes: 20 })).ids.length);`;
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--input-type=module",
    "-e",
    script,
  ]);
  assert.equal(stdout.trim(), "20");
});

// Long use: nothing leaks, nothing throws, and no frame outlives its scene.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, generate } from "../../pkg/index.js";
import { assertText, getCaption, useBrowser, waitForState } from "../support/browser.js";
import { useHost } from "../support/host.js";

const [lab, host] = [useBrowser(), useHost()];

/** The page's live objects, array buffers included, and DOM nodes, after a collection. */
async function memoryOf(page) {
  const tools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await tools.send("HeapProfiler.collectGarbage");
  const [{ usedSize, backingStorageSize }, { nodes }] = [
    await tools.send("Runtime.getHeapUsage"),
    await tools.send("Memory.getDOMCounters"),
  ];
  return { bytes: usedSize + backingStorageSize, nodes };
}

test("adding and removing a figure 200 times leaves no worker and no memory behind", async (t) => {
  const page = await lab.open(
    t,
    host.page(`<script src="${lab.site.url}pkg/blocklab.js"></script><body>`),
  );
  const cycle = (times) =>
    page.evaluate(async (times) => {
      for (let time = 0; time < times; time++) {
        document.body.innerHTML = `<block-lab nodes="100" model="${time % 2 ? "sdrem" : "lpbm"}" autoplay></block-lab>`;
        // Most are removed mid-run, and some while they are still loading.
        await new Promise((resolve) =>
          time % 5
            ? document.body.firstChild.addEventListener("progress", resolve)
            : setTimeout(resolve, time % 20),
        );
        await new Promise(requestAnimationFrame);
        document.body.replaceChildren();
      }
    }, times);
  const settled = async () => {
    for (let waits = 0; page.workers().length > 0 && waits < 100; waits++)
      await page.waitForTimeout(100);
    assert.equal(page.workers().length, 0);
    return memoryOf(page);
  };
  await cycle(40);
  const before = await settled();
  await cycle(200);
  const after = await settled();
  t.diagnostic(
    `${before.bytes} bytes and ${before.nodes} nodes, then ${after.bytes} and ${after.nodes}`,
  );
  assert.ok(after.bytes < before.bytes + 500_000 && after.nodes <= before.nodes);
});

test("500 random changes end with no error, no stale frame and flat memory", async (t) => {
  const page = await lab.open(t, "#iterations=60");
  const figure = await waitForState(page, "running");
  const meddle = (changes, seed) =>
    figure.evaluate(
      async (figure, [changes, seed]) => {
        let state = seed;
        const pick = (options) => {
          state = (state * 48271) % 2147483647;
          return options[state % options.length];
        };
        const faults = [];
        const listening = new AbortController();
        figure.addEventListener("error", ({ detail }) => faults.push(detail.message), listening);
        figure.addEventListener(
          "done",
          ({ detail: { labels, settings } }) => {
            if (labels.length !== figure.scene.nodes || settings.model !== figure.scene.model)
              faults.push("a stale result");
          },
          listening,
        );
        figure.addEventListener(
          "progress",
          () => figure.graph.ids.length === figure.scene.nodes || faults.push("a stale frame"),
          listening,
        );
        const actions = [
          () => figure.change({ nodes: pick([30, 80, 200]) }, pick([true, false])),
          () =>
            figure.change({
              structure: pick(["hub", "communities", "disassortative"]),
              groups: pick([2, 3, 4, 7]),
            }),
          () =>
            figure.change({ model: pick(["lpbm", "sdrem", "sbm", "vgae"]) }, pick([true, false])),
          () =>
            figure.change({
              pace: pick(["normal", "full"]),
              compare: pick(["", "", "model=sdrem"]),
            }),
          ...["pause", "play", "reset", "step", "stepPhase"].map(
            (method) => () => figure[method](),
          ),
        ];
        for (let change = 0; change < changes; change++) {
          pick(actions)();
          await new Promise((resolve) => setTimeout(resolve, pick([0, 0, 3, 10, 40])));
        }
        listening.abort();
        return faults;
      },
      [changes, seed],
    );
  const settled = async (seed) => {
    await figure.evaluate(
      (figure, seed) =>
        figure.change(
          { nodes: 150, groups: 3, structure: "hub", model: "sdrem", compare: "", seed },
          true,
        ),
      seed,
    );
    await waitForState(page, "done");
    const expected = await fit(await generate({ nodes: 150, groups: 3, structure: "hub", seed }), {
      model: "sdrem",
      groups: 3,
      iterations: 60,
      seed,
    });
    assert.deepEqual(await figure.evaluate(({ result }) => [...result.memberships]), [
      ...expected.memberships,
    ]);
    await assertText(
      getCaption(page, "simplex"),
      new RegExp(`A ${expected.sizes[0]}, B ${expected.sizes[1]}, C ${expected.sizes[2]}`),
    );
    return memoryOf(page);
  };
  assert.deepEqual(await meddle(100, 1), []);
  const before = await settled(2);
  assert.deepEqual(await meddle(500, 2), []);
  const after = await settled(3);
  t.diagnostic(`${before.bytes} bytes, then ${after.bytes}`);
  assert.ok(after.bytes < before.bytes + 2_000_000);
});

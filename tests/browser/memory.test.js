// A fit is rejected by what the device can hold.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertText, useBrowser } from "../support/browser.js";
import { useHost } from "../support/host.js";

const lab = useBrowser();
const host = useHost();
const PHONE = { isMobile: true, hasTouch: true, viewport: { width: 390, height: 800 } };

const withMemory = (value) => ({
  prepare: (page) =>
    page.addInitScript(
      (value) => Object.defineProperty(navigator, "deviceMemory", { value }),
      value,
    ),
});

/** What becomes of a fit to a ring of so many nodes: its error's message, or "begun". */
async function outcome(t, device, nodes) {
  const page = await lab.open(t, "lessons/index.html", device);
  return page.evaluate(async (nodes) => {
    const { fit } = await import("../pkg/index.js");
    const ids = Array.from({ length: nodes }, (_, node) => `${node}`);
    const edges = Uint32Array.from({ length: 2 * nodes }, (_, at) => ((at + 1) >> 1) % nodes);
    const stop = new AbortController();
    const control = { signal: stop.signal, onProgress: () => stop.abort(new Error("begun")) };
    const settings = { model: "sdrem", groups: 100, ...control };
    return fit({ ids, edges, directed: false }, settings).catch(({ message }) => message);
  }, nodes);
}

test("a computer with 8 GB keeps the general limit", async (t) => {
  assert.equal(await outcome(t, withMemory(8), 50_000), "begun");
  assert.match(await outcome(t, withMemory(8), 150_000), /and the limit is 3 GB/);
});

test("one with less rejects sooner", async (t) => {
  assert.match(await outcome(t, withMemory(2), 50_000), /limit on this device is 0.75 GB.+groups/);
});

test("a phone rejects sooner, even if it does not tell its memory", async (t) => {
  const phone = { ...PHONE, ...withMemory(undefined) };
  assert.match(await outcome(t, phone, 50_000), /limit on this device is 1 GB/);
  assert.equal(await outcome(t, phone, 5_000), "begun");
});

test("a figure shows the error", async (t) => {
  const post = host.page(`<script src="${lab.site.url}pkg/blocklab.js" defer></script>
    <block-lab model="sdrem" nodes="2000" fit-groups="20" autoplay></block-lab>`);
  const page = await lab.open(t, post, withMemory(0.01));
  await assertText(page.getByRole("alert"), /limit on this device/);
});

// A reporter for `node --test` that lists the skipped tests, each with its reason.

import { relative } from "node:path";
import { root } from "./shell.js";

/** @param {AsyncIterable<import("node:test/reporters").TestEvent>} events */
export default async function* skips(events) {
  for await (const event of events) {
    if (event.type !== "test:pass" || !event.data.skip) continue;
    const { file = "", name, skip } = event.data;
    yield `  ${relative(root, file)}: ${name} (${skip === true ? "no reason given" : skip})\n`;
  }
}

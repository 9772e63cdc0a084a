// The compressed form in which the wasm is shipped.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import core from "../../pkg/core.js";
import { packBytes } from "../../scripts/lib/pack.js";
import { unpackBytes, unpackEngine } from "../../www/src/engine/unpack.js";

test("the core unpacks to a valid module", async () => {
  assert.ok(WebAssembly.validate((await unpackEngine(core)).wasm));
});

test("incompressible bytes survive a round trip", async () => {
  const expected = createHash("shake256", { outputLength: 2 ** 17 }).digest();
  assert.deepEqual(Buffer.from(await unpackBytes(await packBytes(expected))), expected);
});

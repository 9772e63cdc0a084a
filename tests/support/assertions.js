// Assertions on plain data.

import assert from "node:assert/strict";

/** Like `deepEqual`, except that objects in `actual` may have more keys than those in `expected`. */
export function assertContains(actual, expected, path = "") {
  if (typeof expected !== "object" || expected === null)
    return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, path);
  for (const [key, value] of Object.entries(expected))
    assertContains(actual?.[key], value, `${path}.${key}`);
}

// Copying a call's input when the call is made, so that the caller may change or reuse it at once.

import { createSettingError, isList, isPrimitive, isRecord, kindOf } from "./input.js";

/** No input of ours is nested half as deep, so one that is refers to itself. */
const DEPTH = 12;

/**
 * Unlike `structuredClone`, it copies shared memory and reads proxies, and names what it rejects.
 * @param {any} value
 * @param {string} [name]
 * @returns {any}
 */
export function snapshot(value, name = "input", depth = 0) {
  if (value instanceof Blob || isPrimitive(value)) return value;
  // A Node Buffer's own `slice` makes no copy.
  if (ArrayBuffer.isView(value) && isList(value)) return Uint8Array.prototype.slice.call(value);
  if (depth < DEPTH && Array.isArray(value))
    return Array.from(value, (entry) => snapshot(entry, name, depth + 1));
  if (depth < DEPTH && isRecord(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, entry]) => [key, snapshot(entry, key, depth + 1)]),
    );
  throw createSettingError(
    name,
    `${name} cannot be ${kindOf(value)}. Check its spelling and its value.`,
  );
}

// Checking the shape of what callers pass, and converting it for the worker. Rust checks the values.

import { UNLABELLED } from "../generated/tables.js";
import { hasRankWeights } from "./earlier-results.js";

/** @import { GraphInput, Settings, Value } from "../types.js" */

/**
 * @param {string} setting
 * @param {string} message
 */
export const createSettingError = (setting, message) =>
  Object.assign(new Error(message), { setting });

/** @param {unknown} value Such as "Object", "Null" or "Promise". */
const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {unknown} value */
export const isRecord = (value) => tagOf(value) === "Object";

/** @param {unknown} value What was given, for a message. */
export const kindOf = (value) =>
  value == null
    ? `${value}`
    : tagOf(value).replace(/^([AEIO]?)/, (vowel) => `a${vowel && "n"} ${vowel}`);

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} given
 */
export const mistyped = (name, wanted, given) =>
  createSettingError(name, `${name} must be ${wanted}, but is ${kindOf(given)}.`);

/**
 * An object of options, or none.
 * @template {object} Options
 * @param {string} name
 * @param {Options | null | undefined} given
 */
export function optionsOf(name, given) {
  if (given != null && !isRecord(given)) throw mistyped(name, "an object", given);
  return /** @type {Partial<Options>} */ (given ?? {});
}

/**
 * @param {unknown} values
 * @returns {values is any[]}
 */
export const isList = (values) => /Array$/.test(tagOf(values));

/**
 * @param {string} name
 * @param {unknown} values
 * @param {string} what
 * @param {(value: any) => boolean} accepts
 */
export function listOf(name, values, what, accepts) {
  const wanted = `a flat array of ${what}`;
  if (!isList(values)) throw mistyped(name, wanted, values);
  const at = values.findIndex((value) => !accepts(value));
  if (at < 0) return values;
  const found = typeof values[at] === "number" ? values[at] : kindOf(values[at]);
  throw createSettingError(name, `${name} must be ${wanted}, but has ${found} at position ${at}.`);
}

/** @param {unknown} value A 64-bit column, as Arrow and NumPy have, holds BigInts. */
export const isNumeric = (value) => typeof value === "number" || typeof value === "bigint";

/** @param {any} value */
const isPosition = (value) => isNumeric(value) && Number(value) === Number(value) >>> 0;

/** @type {(name: string, values: unknown) => Uint32Array} */
const positions = (name, values) =>
  values instanceof Uint32Array
    ? values
    : Uint32Array.from(listOf(name, values, "whole numbers from 0", isPosition), Number);

/** @type {(name: string, values: unknown) => Float32Array} */
export const numbers = (name, values) =>
  values instanceof Float32Array
    ? values
    : Float32Array.from(listOf(name, values, "numbers", isNumeric), Number);

/**
 * @param {string} name
 * @param {unknown} values
 */
export function pairs(name, values) {
  const listed = positions(name, values);
  if (listed.length % 2)
    throw createSettingError(name, `${name} lists pairs of nodes, so its length must be even.`);
  return listed;
}

/** @type {(name: string, values: unknown) => string[]} */
export const texts = (name, values) =>
  Array.from(
    listOf(
      name,
      values,
      "strings or numbers",
      (value) => typeof value === "string" || isNumeric(value),
    ),
    String,
  );

/**
 * A graph without its names and attributes, which therefore no fit can see.
 * @param {GraphInput} graph
 */
export function nameless(graph) {
  if (!isList(graph?.ids)) {
    throw createSettingError(
      "graph",
      "graph must be { ids, edges, directed }, as generate and readGraph give. Did you await it?",
    );
  }
  const { ids, edges, directed, features, weights, modes } = graph;
  // The text "false" would count as true.
  if (![true, false, 0, 1].includes(directed ?? false))
    throw mistyped("directed", "true or false", directed);
  return {
    nodes: ids.length,
    edges: pairs("edges", edges),
    directed: Boolean(directed),
    weights: weights == null ? undefined : numbers("weights", weights),
    // Anything above 1 is rejected, and must not wrap round to 0.
    modes:
      modes == null
        ? undefined
        : Uint8Array.from(positions("modes", modes), (mode) => Math.min(mode, 255)),
    features:
      features == null
        ? undefined
        : {
            names: texts("features.names", features.names),
            offsets: positions("features.offsets", features.offsets),
            columns: positions("features.columns", features.columns),
            values: numbers("features.values", features.values ?? []),
          },
  };
}

/**
 * Options with their typed arrays made plain, which is how Rust reads a short list.
 * @template {object} Options
 * @param {Options} options
 * @returns {Options}
 */
export function withPlainLists(options) {
  /** @type {(value: any, depth: number) => unknown} */
  const plain = (value, depth) =>
    depth < 2 && isList(value)
      ? Array.from(value, (entry) => (isNumeric(entry) ? Number(entry) : plain(entry, depth + 1)))
      : value;
  const entries = Object.entries(options).map(([name, value]) => [name, plain(value, 0)]);
  return Object.fromEntries(entries);
}

/** The settings that may be "auto", which Rust spells as their absence. */
const AUTOMATIC = /** @type {const} */ (["groups", "start", "degreeCorrection"]);

/** @param {Settings} settings */
export function forRust({ pairs: wanted, ...settings }) {
  if (hasRankWeights(settings))
    throw createSettingError(
      "weights",
      'weights is "ranks", which was removed. Use "log", which also does not depend on the unit of the weights.',
    );
  const converted = withPlainLists(settings);
  for (const name of AUTOMATIC) if (converted[name] === "auto") delete converted[name];
  return { ...converted, pairs: wanted == null ? undefined : pairs("pairs", wanted) };
}

/** @type {Intl.Collator | undefined} Made when first needed, as it is slow to make. */
let collator;

/**
 * @param {string | number} a
 * @param {string | number} b
 */
export function compareValues(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(`${a}`, `${b}`);
}

/**
 * Numbers each distinct value in sorted order.
 * @param {ArrayLike<Value>} values
 */
export function classify(values) {
  const distinct = [...new Set(Array.from(values))].filter((value) => value != null);
  const classes = distinct.sort(compareValues);
  const numbers = new Map(classes.map((value, at) => [/** @type {Value} */ (value), at]));
  return {
    values: classes,
    classes: classes.map(String),
    labels: Uint32Array.from(values, (value) => numbers.get(value) ?? UNLABELLED),
  };
}

/** @param {unknown} value */
export const isPrimitive = (value) => Object(value) !== value && typeof value !== "symbol";

/**
 * A column as Rust holds one: finite numbers, text, and null for no value.
 * @type {(name: string, values: unknown) => Value[]}
 */
export function valuesOf(name, values) {
  const isValue = (/** @type {unknown} */ value) => isPrimitive(value) || value instanceof Date;
  return Array.from(
    listOf(name, values, "strings, numbers, booleans, dates or nulls", isValue),
    (value) => {
      if (typeof value === "number") return Number.isFinite(value) ? value : null;
      if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
      if (value instanceof Date) return value.toJSON();
      return value == null ? null : String(value);
    },
  );
}

/**
 * The known label of each node: the column that an import chose, or else `group`.
 * @param {GraphInput & { planted?: object, report?: { truth: string | null } }} graph
 * @returns {Value[] | undefined}
 */
export function truthOf({ attributes, report, planted }) {
  const name = (report ? report.truth : "group") ?? "";
  const column = attributes?.[name];
  if (column == null) return undefined;
  // A planted half-and-half node has no one right label.
  return valuesOf(`attributes.${name}`, column).map((label, node) =>
    planted && attributes?.mixed?.[node] ? null : label,
  );
}

// Colouring the nodes by an attribute, in place of their groups.

import { amount } from "./amount.js";

/**
 * @import { Column } from "./columns.js"
 * @typedef {{ name: string, keys: string[], colours: string[], of: Uint8Array }} Colouring
 *   `of` has each node's position in `keys` and `colours`.
 */

const MOST_KEYS = 12;
/** From low to high, and visible on both themes. */
const RAMP = ["#7b3294", "#b5487f", "#dd6b55", "#eb9f35", "#d9c92b"];
/** Values take colours from further along the palette, so that they are not read as groups. */
const FIRST_COLOUR = 6;
const REST = "#b4b8bf";

/** @type {WeakMap<Column, Omit<Colouring, "colours"> & { hasRest: boolean }>} */
const known = new WeakMap();

/** @param {Column} column The commonest classes, in their own order. */
function byClass({ classes, values }) {
  const sizes = classes.map(() => 0);
  for (const value of values) if (value in sizes) sizes[value]++;
  const kept = [...classes.keys()]
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, MOST_KEYS)
    .sort((a, b) => a - b);
  return {
    keys: kept.map((at) => classes[at]),
    keyOf: (/** @type {number} */ value) => kept.indexOf(value),
  };
}

/** @param {Column} column Ranges with about as many nodes in each. */
function byAmount({ values }) {
  const sorted = values.filter(Number.isFinite).sort();
  const starts = [
    ...new Set(RAMP.map((_, at) => sorted[Math.floor((at * sorted.length) / RAMP.length)])),
  ];
  return {
    keys: starts.map((start) => `from ${amount(start)}`),
    keyOf: (/** @type {number} */ value) => starts.findLastIndex((start) => start <= value),
  };
}

/**
 * @param {Column} column
 * @param {import("./theme.js").Theme} theme
 * @returns {Colouring}
 */
export function colouringBy(column, theme) {
  let found = known.get(column);
  if (!found) {
    const { keys, keyOf } = column.classes.length ? byClass(column) : byAmount(column);
    const of = Uint8Array.from(
      column.values,
      (value) => (keyOf(value) + keys.length + 1) % (keys.length + 1),
    );
    found = { name: column.name, keys, of, hasRest: of.includes(keys.length) };
    known.set(column, found);
  }
  const { name, keys, of, hasRest } = found;
  const colours = (column.classes.length ? theme.groups.slice(FIRST_COLOUR) : RAMP).slice(
    0,
    keys.length,
  );
  const rest = column.classes.length > keys.length ? "other" : "none";
  return { name, of, keys: hasRest ? [...keys, rest] : keys, colours: [...colours, REST] };
}

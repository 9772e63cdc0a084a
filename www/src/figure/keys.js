// Selecting a node in a picture from the keyboard, in the order of the bars and the matrices.

/** @import { Focus, ViewModel } from "../views/data/view-model.js" */

export const KEYS_HELP =
  "With the keyboard: Left and Right select a node, Up and Down change group, Home and End take a group's purest and most mixed node, and Escape clears.";

/**
 * @param {ViewModel} viewModel
 * @param {string} key
 * @param {number | undefined} selected
 * @returns {Focus | null | undefined} Undefined if the key means nothing.
 */
export function focusAfter({ order, groupOrder, frame }, key, selected) {
  const at = selected === undefined ? -1 : order.indexOf(selected);
  const sizes = groupOrder.map((group) => frame.sizes[group]).filter(Boolean);
  const starts = sizes.map((_, own) => sizes.slice(0, own).reduce((sum, size) => sum + size, 0));
  const own = starts.findLastIndex((start) => start <= at);
  const next = {
    ArrowRight: at + 1,
    ArrowLeft: Math.max(0, at) - 1,
    ArrowDown: starts[(own + 1) % starts.length],
    ArrowUp: starts.at(Math.max(0, own) - 1),
    Home: starts[Math.max(0, own)],
    End: starts[Math.max(0, own)] + sizes[Math.max(0, own)] - 1,
  }[key];
  if (next !== undefined) return { node: order.at(next % order.length) };
  return key === "Escape" && at >= 0 ? null : undefined;
}

// Numbers and names as the views write them.

/**
 * With commas between thousands. Intl would add 20 ms to the first frame.
 * @param {number} value
 */
export const count = (value) => fixed(value, 0).replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * @param {number | null | undefined} value
 * @param {number} [decimalPlaces]
 */
export const fixed = (value, decimalPlaces = 2) =>
  value == null
    ? "–"
    : (+value.toFixed(decimalPlaces) || 0).toFixed(decimalPlaces).replace("-", "−");

/**
 * @param {number} value
 * @param {string} noun
 */
export const counted = (value, noun) => `${count(value)} ${noun}${count(value) === "1" ? "" : "s"}`;

/** @param {number} value A probability, to about two figures. */
export function chance(value) {
  if (value > 0 && value < 0.00095) return value.toExponential(0).replace("-", "−");
  return value < 0.0995 ? value.toFixed(3).replace(/0$/, "") : value.toFixed(2);
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * @param {string} text
 * @param {number} [length]
 */
export const clipped = (text, length = 28) =>
  text.length > length ? `${[...text].slice(0, length - 1).join("")}…` : text;

/** @param {import("../data/view-model.js").ViewModel} viewModel */
export const sizesInWords = (viewModel) =>
  viewModel.groupOrder
    .map(
      (group) =>
        `${clipped(viewModel.getGroupTitle(group))} ${count(viewModel.frame.sizes[group])}`,
    )
    .join(", ");

/**
 * A node's largest memberships.
 * @param {import("../data/view-model.js").ViewModel} viewModel
 * @param {number} node
 */
export function sharesInWords(viewModel, node, most = 5, least = 0.005) {
  const shares = viewModel.getMemberships(node);
  return viewModel.groupOrder
    .filter((group) => shares[group] >= least)
    .sort((a, b) => shares[b] - shares[a])
    .slice(0, most)
    .map((group) => `${clipped(viewModel.getGroupTitle(group))} ${percent(shares[group])}`)
    .join(", ");
}

/** @type {(viewModel: import("../data/view-model.js").ViewModel, node: number) => string} */
export const nodeInWords = (viewModel, node) =>
  `Node ${clipped(viewModel.dataset.names[node])}: ${sharesInWords(viewModel, node)}.`;

// What the fit says of each pair, in the adjacency matrix's order.

import { isWithinSide } from "./data/edges.js";
import { chance, count } from "./draw/format.js";
import { cellsIn, drawNodeMatrix } from "./draw/node-matrix.js";

/** @import { ViewModel, View } from "./view.js" */

/**
 * @param {"probabilities" | "shared"} measure
 * @param {Pick<View, "title" | "about">} words
 * @returns {View}
 */
function pairMatrix(measure, words) {
  const isOfLinks = measure === "probabilities";
  const valuesOf = (/** @type {ViewModel} */ { frame }) =>
    frame.grid?.[measure] ?? new Float32Array();
  /** The value drawn at full strength. A few extreme pairs must not wash out the rest. */
  const fullOf = (/** @type {ViewModel} */ viewModel) => {
    const sample = valuesOf(viewModel)
      .filter((_, at) => at % 7 === 0)
      .sort();
    return isOfLinks ? sample[Math.floor(0.99 * sample.length)] : 1;
  };
  return {
    ...words,
    zoomable: true,
    legend: "named",
    selectable: true,
    needsGrid: true,
    notice: (viewModel) =>
      valuesOf(viewModel).length === 0 && "This appears once the model is running.",

    draw(renderer, viewModel, box) {
      const [values, full] = [valuesOf(viewModel), fullOf(viewModel)];
      const rowOf = new Map(
        Array.from(viewModel.frame.grid?.nodes ?? [], (node, row) => [node, row]),
      );
      const order = viewModel.order.filter((node) => rowOf.has(node));
      const [rows, side] = [order.map((node) => rowOf.get(node) ?? 0), order.length];
      const strengths = values.map((_, at) => {
        const [row, column] = [Math.floor(at / side), at % side];
        return isOfLinks && isWithinSide(viewModel.dataset.graph, order[row], order[column])
          ? 0
          : Math.min(1, values[rows[row] * side + rows[column]] / full);
      });
      return drawNodeMatrix(renderer, viewModel, cellsIn(viewModel, box), {
        order,
        side,
        strengths,
      });
    },

    describe(viewModel) {
      const shown = viewModel.frame.grid?.nodes.length ?? 0;
      const sampled =
        shown < viewModel.nodeCount
          ? ` Showing ${shown} of ${count(viewModel.nodeCount)} nodes.`
          : "";
      return `Sorted by group, from 0 (blank) to ${chance(fullOf(viewModel))} (full colour).${sampled}`;
    },
  };
}

export const fitted = pairMatrix("probabilities", {
  title: "Fitted link probabilities",
  about:
    "The chance that the model gives to each link. A good fit looks like the adjacency matrix with the noise smoothed away.",
});

export const shared = pairMatrix("shared", {
  title: "Shared membership",
  about:
    "How much each two nodes belong to the same groups (η η′). Unlike the memberships, it does not depend on what the groups are called.",
});

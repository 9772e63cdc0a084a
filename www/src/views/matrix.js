// The adjacency matrix, sorted by group.

import { rankerOf } from "./data/edges.js";
import { count, percent } from "./draw/format.js";
import { cellsIn, drawNodeMatrix } from "./draw/node-matrix.js";

/** A larger graph is binned to this many cells a side, and more when zoomed in. */
const CELLS = 250;
const MOST_CELLS = 1000;
const MOST_EDGES = 100_000;
/** The strength of the edge with the least weight. */
const LIGHTEST = 0.15;

/** @type {import("./view.js").View} */
export const matrix = {
  title: "Adjacency matrix",
  about:
    "A row and a column for each node, with a mark where two are linked, sorted by fitted group. A good fit turns scatter into blocks: on the diagonal for communities, off it for disassortative groups, and in a cross for a hub.",
  zoomable: true,
  legend: "named",
  selectable: true,

  draw(renderer, viewModel, box) {
    const { order, nodeCount } = viewModel;
    const { edges, directed, weights } = viewModel.dataset.graph;
    const side = Math.min(nodeCount, MOST_CELLS, Math.round(CELLS * (box.zoom ?? 1)));
    const cellOf = new Uint32Array(nodeCount);
    for (let at = 0; at < nodeCount; at++) cellOf[order[at]] = (at * side) / nodeCount;
    const strengths = new Float32Array(side * side);
    const stride = Math.ceil(edges.length / 2 / MOST_EDGES);
    const rankOf = weights && rankerOf(weights);
    for (let at = 0; at < edges.length; at += 2 * stride) {
      const row = cellOf[edges[at]];
      const column = cellOf[edges[at + 1]];
      const intensity = rankOf ? LIGHTEST + (1 - LIGHTEST) * rankOf(at / 2) : 1;
      strengths[row * side + column] += intensity;
      if (!directed) strengths[column * side + row] += intensity;
    }
    // A cell is at full strength when it is as crowded as the cell that a typical edge is in.
    let [sum, squares] = [0, 0];
    for (const strength of strengths) {
      sum += strength;
      squares += strength * strength;
    }
    if (side < nodeCount && sum > 0)
      for (let at = 0; at < strengths.length; at++)
        strengths[at] = Math.min(1, Math.sqrt((strengths[at] * sum) / squares));
    return drawNodeMatrix(renderer, viewModel, cellsIn(viewModel, box), { order, side, strengths });
  },

  describe(viewModel) {
    const { frame, groupCount, nodeCount, dataset } = viewModel;
    const densities = viewModel.groupOrder
      .filter((group) => frame.sizes[group] > 1)
      .map((group) => frame.observedDensities[group * groupCount + group]);
    const [low, high] = [Math.min(...densities), Math.max(...densities)].map(percent);
    const within =
      densities.length && high !== "0%"
        ? ` Within groups, ${low === high ? high : `${low} to ${high}`} of pairs are linked.`
        : "";
    const stride = Math.ceil(dataset.graph.edges.length / 2 / MOST_EDGES);
    const binned =
      nodeCount > CELLS
        ? ` Cells pool several nodes${stride > 1 ? `, from 1 edge in ${count(stride)}` : ""}.`
        : "";
    return `Sorted by group${dataset.graph.directed ? ", from row to column" : ""}.${dataset.graph.weights ? " Heavier edges are bolder." : ""}${within}${binned}`;
  },
};

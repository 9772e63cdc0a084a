// The graph in a force layout, with a pie a node.

import { html } from "lit-html";
import { isLabelled } from "./data/view-model.js";
import { inset } from "./draw/boxes.js";
import { clipped, count, counted, nodeInWords } from "./draw/format.js";
import { Labeller } from "./draw/labeller.js";
import { graphMarks, highlights, nearest, radiusFor, sampling } from "./draw/marks.js";

import { nodeNames } from "./draw/node-names.js";
import { nodeOptions } from "./widgets.js";

const MOST_EDGES = 6000;
/** How far the layout is stretched to fill a panel, which leaves more room for names. */
const MOST_STRETCH = 1.5;

/** @type {import("./view.js").View} */
export const network = {
  title: "Network",
  about:
    "Linked nodes are drawn close, whatever the fit says, and each pie shows a node's memberships. This layout hides disassortative and hub structure. Select a node, then Shift-click another to add or remove the edge to it.",
  zoomable: true,
  legend: "always",
  colourable: true,
  selectable: true,
  needsNoFit: true,
  notice: ({ dataset }) => !dataset.layout.positions && "Laying out the network…",

  draw(renderer, viewModel, box) {
    const { dataset, theme } = viewModel;
    const positions = dataset.layout.positions ?? new Float32Array();
    const radius = radiusFor(
      viewModel,
      box,
      isLabelled(viewModel.scene) ? 7 + (box.zoom ?? 1) / 2 : undefined,
    );
    const inner = inset(box, radius + 4);
    const reach = [1e-6, 1e-6];
    for (let at = 0; at < positions.length; at++)
      reach[at & 1] = Math.max(reach[at & 1], Math.abs(positions[at]));
    const fills = [inner.width / reach[0] / 2, inner.height / reach[1] / 2];
    const scales = fills.map((fill) => Math.min(fill, MOST_STRETCH * Math.min(...fills)));
    const centre = [inner.x + inner.width / 2, inner.y + inner.height / 2];
    const points = positions.map((position, at) => centre[at & 1] + scales[at & 1] * position);

    graphMarks(renderer, viewModel, box, { points, radius, mostEdges: MOST_EDGES, key: [dataset] });
    nodeNames(renderer, new Labeller(renderer, theme, box), viewModel, { points, radius, box });
    highlights(renderer, viewModel, points, radius, box);
    return nearest(viewModel, points);
  },

  describe(viewModel) {
    const [{ graph }, { scoredColumn }] = [viewModel.dataset, viewModel];
    if (viewModel.node !== null)
      return `${nodeInWords(viewModel, viewModel.node)} ${counted(viewModel.neighbours.length, "neighbour")}.`;
    const wrong =
      viewModel.scene.truth === "revealed" && viewModel.recovery && !viewModel.isBlank
        ? ` ${count(viewModel.misplaced.length)} misplaced, ringed in red.${scoredColumn ? ` Scored against “${clipped(scoredColumn)}”.` : ""}`
        : "";
    const weighted = graph.weights ? " Heavier edges are bolder." : "";
    return `${count(viewModel.nodeCount)} nodes and ${counted(graph.edges.length / 2, graph.directed ? "directed edge" : "edge")}.${weighted}${wrong}${sampling(viewModel, MOST_EDGES)}`;
  },

  body: (viewModel, actions) =>
    html`<div class="row options">${nodeOptions(viewModel, actions)}</div>`,
};

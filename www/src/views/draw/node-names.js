// Which nodes get their names written in a picture.

import { isLabelled } from "../data/view-model.js";
import { clipped } from "./format.js";
import { circle, getPosition, nodeStride } from "./marks.js";

/** @import { ViewModel } from "./renderer.js" */

/** Up to this many nodes in sight are all named, if need be with leaders. */
const FEW = 40;
/** Otherwise there is a name for so many square ems. */
const ROOM = 55;
/** With more nodes in sight than this, names would have nowhere to go that is free of them. */
const MOST_AVOIDED = 300;
const MOST_TRIED = 150;
const SIZE = 0.92;

/** @type {WeakMap<object, number[]>} */
const byDegree = new WeakMap();

/** @param {ViewModel} viewModel The nodes that are drawn, from the best linked down. */
function bestLinked({ dataset: { graph }, nodeCount }) {
  if (!byDegree.has(graph)) {
    const degrees = new Uint32Array(nodeCount);
    for (let at = 0; at < graph.edges.length; at++) degrees[graph.edges[at]]++;
    const stride = nodeStride(nodeCount);
    const drawn = Array.from({ length: Math.ceil(nodeCount / stride) }, (_, at) => at * stride);
    byDegree.set(
      graph,
      drawn.sort((a, b) => degrees[b] - degrees[a]),
    );
  }
  return byDegree.get(graph) ?? [];
}

/** @param {ViewModel} viewModel The best linked, the bridges and each group's typical members in turn. */
function byInterest(viewModel) {
  const { groups = [], bridges = [] } = viewModel.groupSummary ?? {};
  const linked = bestLinked(viewModel);
  const round = (/** @type {number} */ at) => [
    linked[at],
    ...bridges.slice(2 * at, 2 * at + 2),
    ...groups.map(({ typical }) => typical[at]),
  ];
  return [...new Set([...[0, 1, 2].flatMap(round), ...linked])].filter(
    (node) => node !== undefined,
  );
}

/**
 * @param {import("./renderer.js").Renderer} renderer
 * @param {import("./labeller.js").Labeller} labeller
 * @param {ViewModel} viewModel
 * @param {{ points: Float32Array, radius: number, box: import("./renderer.js").Box,
 *   isPiled?: (node: number) => boolean }} layout `isPiled` is given where nodes crowd together.
 */
export function nodeNames(renderer, labeller, viewModel, { points, radius, box, isPiled }) {
  if (!isLabelled(viewModel.scene)) return;
  const { theme, frame, dataset } = viewModel;
  const seen = byInterest(viewModel).filter((node) => labeller.sees(...getPosition(points, node)));
  if (seen.length <= MOST_AVOIDED)
    for (const node of seen) labeller.avoid(...getPosition(points, node), radius);
  const wanted = seen.filter((node) => !viewModel.isDimmed(frame.labels[node]) && !isPiled?.(node));
  const { width, height } = box.viewport ?? box;
  const few = seen.length <= FEW && !isPiled;
  let left = few ? FEW : (width * height) / (ROOM * theme.em ** 2) / (isPiled ? 1.5 : 1);
  for (const [rank, node] of wanted.slice(0, MOST_TRIED).entries()) {
    if (left < 1) break;
    const position = getPosition(points, node);
    const style = {
      size: SIZE,
      fill: theme.foreground,
      reach: few ? 14 : rank < 12 ? 2 : 0,
      unseen: node === viewModel.node,
    };
    if (!labeller.write(clipped(dataset.names[node], 22), [...position, radius], style)) continue;
    left--;
    // Among specks, a name needs a mark to belong to.
    if (seen.length > MOST_AVOIDED)
      circle(
        renderer,
        { fill: viewModel.getNodeColour(node), stroke: theme.foreground },
        ...position,
        Math.max(2.5, radius),
      );
  }
}

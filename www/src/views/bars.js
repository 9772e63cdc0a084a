// Every membership of every node, as sorted stacked bars.

import { inset } from "./draw/boxes.js";
import { counted, nodeInWords } from "./draw/format.js";
import { lines } from "./draw/marks.js";

const MOST_BARS = 400;

/** @param {number} nodes */
const strideFor = (nodes, zoom = 1) => Math.ceil(nodes / (MOST_BARS * Math.min(zoom, 8)));

/** @type {import("./view.js").View} */
export const bars = {
  title: "Membership bars",
  about:
    "One thin bar a node, split by its memberships and sorted by its largest group. Unlike a polygon, it hides nothing however many groups there are.",
  wide: true,
  zoomable: true,
  legend: "named",
  selectable: true,

  draw(renderer, viewModel, box) {
    const { frame, groupCount, nodeCount, order, theme } = viewModel;
    const { x, y, width, height } = inset(box, 0.8 * theme.em, 2, 2.2 * theme.em, 3.2 * theme.em);
    const across = (/** @type {number} */ position) =>
      x + (Math.min(position, nodeCount) * width) / nodeCount;
    const shown = order.filter((_, at) => at % strideFor(nodeCount, box.zoom) === 0);
    const edge = (/** @type {number} */ bar) => across(bar * strideFor(nodeCount, box.zoom));
    let below = new Float32Array(shown.length);
    for (const group of viewModel.groupOrder) {
      const above = below.map(
        (level, bar) => level + frame.memberships[shown[bar] * groupCount + group],
      );
      // One outline for the whole group leaves no seams between its bars.
      renderer.drawShape(
        { fill: viewModel.getGroupColour(group), alpha: viewModel.isDimmed(group) ? 0.15 : 1 },
        (path) => {
          for (let bar = 0; bar < shown.length; bar++)
            for (const end of [0, 1]) path.lineTo(edge(bar + end), y + height * (1 - above[bar]));
          for (let bar = shown.length - 1; bar >= 0; bar--)
            for (const end of [1, 0]) path.lineTo(edge(bar + end), y + height * (1 - below[bar]));
        },
      );
      below = above;
    }
    for (const share of [0, 0.5, 1])
      renderer.drawText(`${100 * share}%`, x - 0.4 * theme.em, y + height * (1 - share), {
        align: "right",
      });
    let start = 0;
    for (const group of viewModel.groupOrder) {
      const [from, to] = [across(start), across(start + frame.sizes[group])];
      start += frame.sizes[group];
      lines(renderer, { stroke: theme.panel, width: 1.5 }, [[to, y, to, y + height]]);
      if (to - from > 0.7 * theme.em)
        renderer.drawText(
          viewModel.getGroupLetter(group),
          (from + to) / 2,
          y + height + 1.4 * theme.em,
          {
            bold: true,
          },
        );
    }

    const [wrong, thickness] = [new Set(viewModel.misplaced), Math.max(1.5, width / nodeCount)];
    renderer.drawShape({ fill: theme.warning }, (path) => {
      if (wrong.size)
        for (const [at, node] of order.entries())
          if (wrong.has(node)) path.rect(across(at), y + height + 1, thickness, 5);
    });
    const { node } = viewModel;
    if (node !== null)
      renderer.drawShape({ stroke: theme.foreground, width: 1.5 }, (path) =>
        path.rect(across(order.indexOf(node)) - 1, y - 2, thickness + 2, height + 4),
      );
    return (left, top) => {
      const under = order[Math.floor(((left - x) / width) * nodeCount)];
      if (under === undefined) return null;
      return top > y + height ? viewModel.createFocus(frame.labels[under]) : { node: under };
    };
  },

  describe(viewModel) {
    if (viewModel.node !== null) return nodeInWords(viewModel, viewModel.node);
    const stride = strideFor(viewModel.nodeCount);
    return `${counted(viewModel.groupCount, "group")}, with the purest nodes of each on its left.${stride > 1 ? ` Showing 1 node in ${stride}; zoom for more.` : ""}`;
  },
};

// The graph laid out by its memberships, with a pie a node.

import { fitted, inset } from "./draw/boxes.js";
import { nodeInWords, sizesInWords } from "./draw/format.js";
import { Labeller } from "./draw/labeller.js";
import {
  badge,
  besideNodes,
  graphMarks,
  highlights,
  nearest,
  radiusFor,
  sampling,
} from "./draw/marks.js";
import { nodeNames } from "./draw/node-names.js";

/** Successive seeds of a sunflower, which fill a disc evenly. */
const GOLDEN_ANGLE = 2.399963;
/** The edges move with the nodes, so fewer can be drawn than in the network view. */
const MOST_EDGES = 3000;

/** @type {import("./view.js").View} */
export const map = {
  title: "Membership map",
  about:
    "Each group has a home, and a node sits between the homes of its groups. Edges then show how groups relate: inside the discs for communities, between them when disassortative, and fanning out from a hub.",
  zoomable: true,
  legend: "named",
  colourable: true,
  selectable: true,

  draw(renderer, viewModel, box) {
    const { frame, groupCount, nodeCount, theme } = viewModel;
    const square = fitted(inset(box, 2.2 * theme.em, 2.2 * theme.em));
    // Discs of this radius, as a share of the ring's, leave room for the edges between them.
    const disc = groupCount === 1 ? 1 : Math.min(0.5, 0.66 * Math.sin(Math.PI / groupCount));
    const ring = groupCount === 1 ? 0 : square.width / 2 / (1 + disc);
    const widest = disc * (ring || square.width / 2);
    const toPosition = (/** @type {number} */ group, /** @type {number} */ distance) => {
      const angle =
        (2 * Math.PI * viewModel.ring.indexOf(group)) / groupCount -
        (groupCount === 2 ? Math.PI / 2 : 0);
      return [
        square.x + square.width / 2 + distance * Math.sin(angle),
        square.y + square.width / 2 - distance * Math.cos(angle),
      ];
    };
    const homes = frame.sizes.map((_, group) => toPosition(group, ring));
    const spacing = widest / Math.sqrt(Math.max(...frame.sizes));
    const seated = frame.sizes.map(() => 0);
    const points = new Float32Array(2 * nodeCount);
    for (let node = 0; node < nodeCount; node++) {
      const seat = seated[frame.labels[node]]++;
      let x = spacing * Math.sqrt(seat + 0.5) * Math.cos(seat * GOLDEN_ANGLE);
      let y = spacing * Math.sqrt(seat + 0.5) * Math.sin(seat * GOLDEN_ANGLE);
      for (let group = 0; group < groupCount; group++) {
        x += frame.memberships[node * groupCount + group] * homes[group][0];
        y += frame.memberships[node * groupCount + group] * homes[group][1];
      }
      points[2 * node] = x;
      points[2 * node + 1] = y;
    }

    const radius = Math.max(1.3, Math.min(radiusFor(viewModel, box), 0.75 * spacing));
    graphMarks(renderer, viewModel, box, {
      points,
      radius,
      mostEdges: MOST_EDGES,
      key: [frame, viewModel.ring.join()],
    });
    /** @type {[number, number[]][]} */
    const badges = viewModel.groupOrder.map((group) => [
      group,
      toPosition(group, ring + spacing * Math.sqrt(frame.sizes[group]) + 1.2 * theme.em),
    ]);
    const labeller = new Labeller(renderer, theme, box);
    for (const [group, at] of badges) {
      badge(
        renderer,
        viewModel,
        group,
        at,
        groupCount > 12 ? 0.8 : 1,
        besideNodes(viewModel, group),
      );
      labeller.avoid(at[0], at[1], theme.em, true);
    }
    if (!viewModel.context.running)
      nodeNames(renderer, labeller, viewModel, { points, radius, box });
    highlights(renderer, viewModel, points, radius, box);
    return nearest(viewModel, points, badges);
  },

  describe(viewModel) {
    if (viewModel.node !== null) return nodeInWords(viewModel, viewModel.node);
    const sizes =
      viewModel.groupCount > 8 ? `${viewModel.groupCount} groups` : sizesInWords(viewModel);
    return `Nodes placed by their memberships: ${sizes}.${sampling(viewModel, MOST_EDGES)}`;
  },
};

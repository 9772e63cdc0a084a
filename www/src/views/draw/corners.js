// What is written at a simplex's corners: the group's name, and how many nodes are piled there.

import { clipped, count } from "./format.js";
import { circle } from "./marks.js";

/** @import { ViewModel } from "./renderer.js" */

/** Nodes with this share of one corner are drawn on top of each other. */
export const PILED = 0.9;

/**
 * @param {ViewModel} viewModel
 * @param {number[][]} members The groups of each corner.
 * @returns {(node: number) => number} The corner that a node is piled in, or -1.
 */
export function pileFinder({ frame, groupCount }, members) {
  const cornerOf = frame.sizes.map((_, group) => members.findIndex((own) => own.includes(group)));
  return (node) => {
    const corner = cornerOf[frame.labels[node]];
    let share = 0;
    for (const group of members[corner] ?? [])
      share += frame.memberships[node * groupCount + group];
    return share >= PILED ? corner : -1;
  };
}

/**
 * @param {ViewModel} viewModel
 * @param {number[][]} members
 */
export function pileSizes(viewModel, members) {
  const [sizes, pileOf] = [members.map(() => 0), pileFinder(viewModel, members)];
  for (let node = 0; node < viewModel.nodeCount && !viewModel.isBlank; node++) {
    const corner = pileOf(node);
    if (corner >= 0) sizes[corner]++;
  }
  return sizes;
}

/**
 * A halo for each pile, whose area is in proportion to its nodes.
 * @param {import("./renderer.js").Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {import("./simplex.js").Simplex} simplex
 * @param {number[]} piles
 */
export function drawPiles(renderer, viewModel, { corners, members, spread }, piles) {
  const widest = viewModel.theme.em * Math.min(2.2, 5 / Math.sqrt(corners.length));
  for (const [at, [x, y]] of spread ? [] : corners.entries()) {
    const [group, ...others] = members[at];
    const fill =
      others.length || viewModel.colouring
        ? viewModel.theme.muted
        : viewModel.getGroupColour(group);
    circle(
      renderer,
      { fill, alpha: 0.16 },
      x,
      y,
      widest * Math.sqrt((piles[at] * 2) / Math.max(2 * Math.max(...piles), viewModel.nodeCount)),
    );
  }
}

/**
 * @param {import("./labeller.js").Labeller} labeller
 * @param {ViewModel} viewModel
 * @param {import("./simplex.js").Simplex} simplex
 * @param {[group: number, position: number[]][]} badges
 * @param {number[]} piles
 */
export function labelCorners(
  labeller,
  viewModel,
  { corners, members, centre, spread },
  badges,
  piles,
) {
  const radius = viewModel.theme.em;
  for (const [, [x, y]] of badges) labeller.avoid(x, y, radius, true);
  for (const [x, y] of corners) labeller.avoid(x, y, radius);
  for (const [at, [group, ...others]] of members.entries()) {
    const badge = others.length ? undefined : badges.find(([own]) => own === group)?.[1];
    // A strip is full of nodes, so its ends are labelled above it.
    const [x, y] = spread ? [corners[at][0], corners[at][1] - spread / 2] : (badge ?? corners[at]);
    if (!labeller.sees(x, y)) continue;
    const name = others.length ? "all the rest" : clipped(viewModel.names[group].called, 20);
    const pile = piles[at] > 1 ? `×${count(piles[at])}` : "";
    const text = `${name} ${pile}`.trim();
    const toward = spread ? -Math.PI / 2 : Math.atan2(y - centre[1], x - centre[0]);
    if (text)
      labeller.write(text, [x, y, spread ? 0 : radius], {
        bold: Boolean(name),
        reach: name ? 4 : 1,
        toward,
      });
  }
}

// The shapes that hold memberships: a strip, a triangle, a tetrahedron, and a polygon beyond that.

import { fitted, inset } from "./boxes.js";
import { badge, besideNodes, lines } from "./marks.js";

/**
 * @import { Box, Renderer, ViewModel } from "./renderer.js"
 * @typedef {object} Simplex
 * @property {number[][]} corners Where each is on the canvas.
 * @property {number[][]} members The groups that each corner stands for.
 * @property {number} groups How many the fit has, which is more than the members of one side.
 * @property {number[]} centre
 * @property {number} spread How far nodes are scattered across a strip, which has only one dimension.
 */

/** Spreads consecutive nodes evenly over 0 to 1. */
const GOLDEN = 0.6180339887;
const TETRAHEDRON = [
  [0, -1, 0],
  ...[0, 1, 2].map((at) => [
    0.943 * Math.cos((at * 2 * Math.PI) / 3),
    1 / 3,
    0.943 * Math.sin((at * 2 * Math.PI) / 3),
  ]),
];
const TILT = 0.3;

/**
 * @param {number} corners
 * @param {number} angle
 * @returns {{ positions: number[][], aspect: number }} Positions within 0 to 1.
 */
function outline(corners, angle) {
  if (corners === 1) return { positions: [[0.5, 0.5]], aspect: 1 };
  if (corners === 2)
    return {
      positions: [
        [0, 0.5],
        [1, 0.5],
      ],
      aspect: 1.8,
    };
  if (corners === 3)
    return {
      positions: [
        [0.5, 0],
        [1, 1],
        [0, 1],
      ],
      aspect: 2 / Math.sqrt(3),
    };
  if (corners === 4) {
    const turned = TETRAHEDRON.map(([x, y, z]) => [
      x * Math.cos(angle) + z * Math.sin(angle),
      y * Math.cos(TILT) + (z * Math.cos(angle) - x * Math.sin(angle)) * Math.sin(TILT),
    ]);
    return {
      positions: turned.map(([x, y]) => [0.5 + x / 1.886, (y + 0.955) / 1.552]),
      aspect: 1.886 / 1.552,
    };
  }
  const angles = Array.from({ length: corners }, (_, at) => (2 * Math.PI * at) / corners);
  return {
    positions: angles.map((turn) => [0.5 + Math.sin(turn) / 2, 0.5 - Math.cos(turn) / 2]),
    aspect: 1,
  };
}

/**
 * @param {ViewModel} viewModel
 * @param {Box} box
 * @param {{ angle?: number, members?: number[][] }} [options]
 * @returns {Simplex}
 */
export function simplexIn(viewModel, box, { angle = 0.35, members } = {}) {
  const grouped =
    members ??
    (viewModel.groupCount > 4 ? viewModel.ring : viewModel.groupOrder).map((group) => [group]);
  const { positions, aspect } = outline(grouped.length, angle);
  const margin = 2.7 * viewModel.theme.em;
  const inner = fitted(
    inset(box, margin, margin, grouped.length === 3 ? 0.75 * margin : margin),
    aspect,
  );
  const corners = positions.map(([x, y]) => [
    inner.x + x * inner.width,
    inner.y + y * inner.height,
  ]);
  const centre = [0, 1].map(
    (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length,
  );
  return {
    corners,
    members: grouped,
    groups: viewModel.groupCount,
    centre,
    spread: grouped.length === 2 ? inner.height : 0,
  };
}

/**
 * @param {Simplex} simplex
 * @param {Float32Array} memberships
 * @param {number} [only] The node that every row belongs to, when they are its draws.
 */
export function project({ corners, members, groups, spread }, memberships, only) {
  const [xs, ys] = [new Float32Array(groups), new Float32Array(groups)];
  for (const [corner, inCorner] of members.entries())
    for (const group of inCorner) [xs[group], ys[group]] = corners[corner];
  const points = new Float32Array((2 * memberships.length) / groups);
  for (let row = 0; row < points.length / 2; row++) {
    let x = 0;
    let y = spread * 0.9 * ((((only ?? row) * GOLDEN) % 1) - 0.5);
    for (let group = 0; group < groups; group++) {
      x += memberships[row * groups + group] * xs[group];
      y += memberships[row * groups + group] * ys[group];
    }
    points[2 * row] = x;
    points[2 * row + 1] = y;
  }
  return points;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
export const between = (from, to, share) =>
  from.map((start, axis) => start + share * (to[axis] - start));

/**
 * Draws the shape, its grid and its corners' letters.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Simplex} simplex
 * @param {boolean} [scaled] Whether a strip has its percentages.
 * @returns {[group: number, position: number[]][]} The badges.
 */
export function drawSimplex(
  renderer,
  viewModel,
  { corners, members, centre, spread },
  scaled = false,
) {
  const { theme } = viewModel;
  const [faint, firm] = [{ stroke: theme.line }, { stroke: theme.muted, alpha: 0.7 }];
  if (spread) {
    const [top, bottom] = [centre[1] - spread / 2, centre[1] + spread / 2];
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      const [x] = between(corners[0], corners[1], share);
      lines(renderer, share % 1 ? faint : firm, [[x, top, x, bottom]]);
      const letter = share === 1 ? ` ${viewModel.getGroupLetter(members[1][0])}` : "";
      if (scaled) renderer.drawText(`${100 * share}%${letter}`, x, bottom + theme.em);
    }
  } else if (corners.length === 3) {
    const grid = corners.flatMap((corner, at) =>
      [0.2, 0.4, 0.6, 0.8].map((share) =>
        [1, 2].flatMap((step) => between(corner, corners[(at + step) % 3], share)),
      ),
    );
    lines(renderer, faint, grid);
  } else if (corners.length > 4) {
    const radii = corners.map((corner) => [...corner, ...centre]);
    lines(renderer, faint, radii);
  }
  const joined = (/** @type {number} */ at) =>
    corners.length === 4 ? corners.slice(at + 1) : [corners[(at + 1) % corners.length]];
  const sides = corners.flatMap((corner, at) => joined(at).map((other) => [...corner, ...other]));
  if (!spread) lines(renderer, firm, sides);

  const apart =
    corners.length > 4
      ? Math.hypot(corners[0][0] - corners[1][0], corners[0][1] - corners[1][1])
      : Infinity;
  return corners.flatMap((corner, at) => {
    const distance = Math.hypot(corner[0] - centre[0], corner[1] - centre[1]);
    const position =
      distance < 1
        ? [corner[0], corner[1] - 2 * theme.em]
        : between(centre, corner, 1 + (1.6 * theme.em) / distance);
    const [group, ...others] = members[at];
    if (others.length) return [];
    badge(
      renderer,
      viewModel,
      group,
      position,
      Math.min(1, apart / (2 * theme.em)),
      besideNodes(viewModel, group),
    );
    return [/** @type {[number, number[]]} */ ([group, position])];
  });
}

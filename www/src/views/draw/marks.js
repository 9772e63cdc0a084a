// Marks that several views share. Points are an x and a y for each node in turn, or NaN for one
// that is not shown.

import { drawEdges } from "./edges.js";
import { clipped } from "./format.js";
import { widthOf } from "./measure.js";

/** @import { Box, Hit, Renderer, ViewModel } from "./renderer.js" */

const TURN = 2 * Math.PI;
/** Beyond this many, an even sample of the nodes is drawn. */
const MOST_NODES = 3000;
/** A mark smaller than this is a square, which is far quicker to fill and looks the same. */
const ROUND_RADIUS = 2.2;
const DIMMED = 0.12;

/** @param {number} nodes */
export const nodeStride = (nodes) => Math.ceil(nodes / MOST_NODES);

/**
 * What a caption says about sampling.
 * @param {ViewModel} viewModel
 * @param {number} [mostEdges] Given by the views that draw edges and pies.
 */
export function sampling({ nodeCount, dataset }, mostEdges = Infinity) {
  const strides = {
    node: nodeStride(nodeCount),
    edge: Math.ceil(dataset.graph.edges.length / 2 / mostEdges),
  };
  const parts = Object.entries(strides)
    .filter(([, stride]) => stride > 1)
    .map(([what, stride]) => `1 ${what} in ${stride}`);
  const hint = mostEdges < Infinity && nodeCount > 600 ? " Zoom in for pies." : "";
  return (parts.length ? ` Showing ${parts.join(" and ")}.` : "") + hint;
}

/** @type {(renderer: Renderer, style: import("./renderer.js").Style, x: number, y: number, radius: number) => void} */
export const circle = (renderer, style, x, y, radius) =>
  renderer.drawShape(style, (path) => {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, TURN);
  });

/** @type {(points: Float32Array, node: number) => [x: number, y: number]} */
export const getPosition = (points, node) => [points[2 * node], points[2 * node + 1]];

/**
 * @param {Renderer} renderer
 * @param {import("./renderer.js").Style} style
 * @param {number[][]} segments Each is x, y, x, y.
 */
export function lines(renderer, style, segments) {
  renderer.drawShape(style, (path) => {
    for (const [x0, y0, x1, y1] of segments) {
      path.moveTo(x0, y0);
      path.lineTo(x1, y1);
    }
  });
}

/**
 * A radius at which this many nodes share the box.
 * @param {ViewModel} viewModel
 * @param {Box} box
 * @param {number} [most]
 */
export function radiusFor({ nodeCount }, { width, height }, most = 11) {
  return Math.max(
    1.3,
    Math.min(most, (0.2 * Math.min(width, height)) / Math.sqrt(nodeCount / nodeStride(nodeCount))),
  );
}

/**
 * A mark a node, in the colour of its largest group or of its attribute.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Float32Array} points
 * @param {number} radius
 * @param {number} [opacity]
 */
export function dots(renderer, viewModel, points, radius, opacity = 0.72) {
  const { frame, colouring } = viewModel;
  const colours =
    colouring?.colours ?? frame.sizes.map((_, group) => viewModel.getGroupColour(group));
  const dimmed = frame.sizes.map((_, group) => viewModel.isDimmed(group));
  const styles = [1, DIMMED].flatMap((share) =>
    colours.map((fill) => ({ fill, alpha: opacity * share })),
  );
  const specks = styles.map(() => /** @type {number[]} */ ([]));
  for (
    let node = 0, stride = nodeStride(viewModel.nodeCount);
    node < viewModel.nodeCount;
    node += stride
  ) {
    const [x, y] = getPosition(points, node);
    if (Number.isNaN(x)) continue;
    const label = frame.labels[node];
    const style = (colouring ? colouring.of[node] : label) + (dimmed[label] ? colours.length : 0);
    if (radius < ROUND_RADIUS) specks[style].push(x, y);
    else circle(renderer, styles[style], x, y, radius);
  }
  for (const [at, style] of styles.entries()) renderer.drawPoints(style, specks[at], 1.8 * radius);
}

/**
 * A pie a node. Slivers too thin to see take the largest group's colour.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Float32Array} points
 * @param {number} radius
 */
function pies(renderer, viewModel, points, radius) {
  if (radius < ROUND_RADIUS || viewModel.colouring)
    return dots(renderer, viewModel, points, radius, 1);
  const { frame, groupCount, groupOrder, theme } = viewModel;
  for (
    let node = 0, stride = nodeStride(viewModel.nodeCount);
    node < viewModel.nodeCount;
    node += stride
  ) {
    const [x, y, label] = [points[2 * node], points[2 * node + 1], frame.labels[node]];
    const alpha = viewModel.isDimmed(label) ? DIMMED : 1;
    if (radius > 3) circle(renderer, { fill: theme.panel, alpha }, x, y, radius + 0.8);
    circle(renderer, { fill: viewModel.getGroupColour(label), alpha }, x, y, radius);
    let angle = -TURN / 4;
    for (const group of groupOrder) {
      const [from, sweep] = [angle, TURN * frame.memberships[node * groupCount + group]];
      angle += sweep;
      if (group === label || sweep * radius < 1.5) continue;
      renderer.drawShape({ fill: viewModel.getGroupColour(group), alpha }, (path) => {
        path.moveTo(x, y);
        path.arc(x, y, radius, from, from + sweep);
      });
    }
  }
}

/**
 * A group's letter on its colour.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {number} group
 * @param {number[]} position
 */
export function badge(
  renderer,
  viewModel,
  group,
  [x, y],
  size = 1,
  stroke = viewModel.getGroupColour(group),
) {
  const { theme } = viewModel;
  const alpha = viewModel.isDimmed(group) ? 0.3 : 1;
  circle(
    renderer,
    { fill: theme.panel, stroke, width: 2.5 * size, alpha },
    x,
    y,
    0.85 * size * theme.em,
  );
  renderer.drawText(viewModel.getGroupLetter(group), x, y + 0.5, {
    bold: true,
    size: size * (viewModel.getGroupLetter(group).length > 1 ? 0.75 : 1),
  });
}

/** @type {(viewModel: ViewModel, group: number) => string} Among nodes coloured by an attribute, a group has no colour. */
export const besideNodes = (viewModel, group) =>
  viewModel.colouring ? viewModel.theme.muted : viewModel.getGroupColour(group);

/**
 * Rings the misplaced nodes, and rings and names the one in focus.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Float32Array} points
 * @param {number} radius
 * @param {Box} box
 */
export function highlights(renderer, viewModel, points, radius, box) {
  const { node, theme } = viewModel;
  const stride = nodeStride(viewModel.nodeCount);
  const style = { stroke: theme.warning, width: radius < ROUND_RADIUS ? 0.7 : 1.6 };
  const ring = Math.max(ROUND_RADIUS, radius * 1.2 + 1.5);
  for (const wrong of viewModel.misplaced)
    if (wrong % stride === 0 && !Number.isNaN(points[2 * wrong]))
      circle(renderer, style, ...getPosition(points, wrong), ring);
  if (node === null || Number.isNaN(points[2 * node])) return;
  const [x, y] = getPosition(points, node);
  circle(renderer, { stroke: theme.foreground, width: 2 }, x, y, radius + 3);
  const name = clipped(viewModel.dataset.names[node]);
  const [width, room] = [widthOf(theme, name, { bold: true }) + 6, (box.viewport ?? box).width];
  const left = Math.max(0, x + radius + 5 + width < room ? x + radius + 5 : x - radius - 5 - width);
  renderer.drawShape({ fill: theme.panel, alpha: 0.9 }, (path) =>
    path.rect(left, y - 0.7 * theme.em, width, 1.4 * theme.em),
  );
  renderer.drawText(name, left + 3, y, { bold: true, align: "left" });
}

/**
 * The edges of the node in focus.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Float32Array} points
 */
function spokes(renderer, { node, neighbours, theme }, points) {
  if (node === null) return;
  const style = { stroke: theme.foreground, alpha: 0.6 };
  for (const other of neighbours.slice(0, 500))
    lines(renderer, style, [[...getPosition(points, node), ...getPosition(points, other)]]);
}

/**
 * @param {ViewModel} viewModel
 * @param {Float32Array} points
 * @param {[group: number, position: number[]][]} [badges]
 * @returns {Hit}
 */
export const nearest =
  (viewModel, points, badges = []) =>
  (x, y) => {
    const onBadge = badges.find(
      ([, [left, top]]) => Math.hypot(left - x, top - y) < viewModel.theme.em,
    );
    if (onBadge) return viewModel.createFocus(onBadge[0]);
    let [best, least] = [-1, 16 ** 2];
    for (
      let node = 0, stride = nodeStride(viewModel.nodeCount);
      node < viewModel.nodeCount;
      node += stride
    ) {
      const distance = (points[2 * node] - x) ** 2 + (points[2 * node + 1] - y) ** 2;
      if (distance < least) [best, least] = [node, distance];
    }
    return best < 0 ? null : { node: best };
  };

/**
 * The edges and a pie a node. The edges are drawn again only when the box or `key` changes.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Box} box
 * @param {{ points: Float32Array, radius: number, mostEdges: number, key: unknown[] }} layout
 */
export function graphMarks(renderer, viewModel, box, { points, radius, mostEdges, key }) {
  const { muted, em } = viewModel.theme;
  renderer.drawCachedLayer([...key, muted, em, box.x, box.y, box.height, box.zoom], (renderer) =>
    drawEdges(renderer, viewModel, { points, radius, mostEdges }),
  );
  spokes(renderer, viewModel, points);
  pies(renderer, viewModel, points, radius);
}

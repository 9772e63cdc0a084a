// A graph's edges, with their weights and, where there is room, their directions.

import { rankerOf } from "../data/edges.js";

/** @import { Renderer, ViewModel } from "./renderer.js" */

/** Up to this many edges each have a width and an arrowhead. More are hairlines in a few shades. */
const MOST_DETAILED = 600;
const SHADES = 3;

/**
 * @param {Renderer} renderer
 * @param {import("./renderer.js").Style} style
 * @param {number[]} segment
 * @param {number} radius Of the node that it points at.
 */
function arrowhead(renderer, style, [x0, y0, x1, y1], radius) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length <= 2 * radius) return;
  const [dx, dy, size] = [(x1 - x0) / length, (y1 - y0) / length, 3 + radius / 2];
  const [x, y] = [x1 - (radius + 1) * dx, y1 - (radius + 1) * dy];
  renderer.drawShape(style, (path) => {
    path.moveTo(x, y);
    for (const wing of [-0.4, 0.4])
      path.lineTo(x - size * (dx + wing * dy), y - size * (dy - wing * dx));
    path.closePath();
  });
}

/**
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {{ points: Float32Array, radius: number, mostEdges: number }} layout
 */
export function drawEdges(renderer, { dataset, theme }, { points, radius, mostEdges }) {
  const { edges, weights, directed } = dataset.graph;
  const total = edges.length / 2;
  const stride = Math.ceil(total / mostEdges);
  const alpha = Math.max(0.05, Math.min(0.55, 6 / Math.sqrt(total / stride)));
  const [stroke, rankOf] = [theme.muted, weights && rankerOf(weights)];
  const shades = Array.from({ length: rankOf ? SHADES : 1 }, () => /** @type {number[]} */ ([]));
  for (let edge = 0; edge < total; edge += stride) {
    const [from, to] = [2 * edges[2 * edge], 2 * edges[2 * edge + 1]];
    const segment = [points[from], points[from + 1], points[to], points[to + 1]];
    const rank = rankOf?.(edge) ?? 0;
    if (rankOf && total <= MOST_DETAILED)
      renderer.drawShape({ stroke, alpha, width: 0.5 + 3 * rank ** 3 }, (path) => {
        path.moveTo(segment[0], segment[1]);
        path.lineTo(segment[2], segment[3]);
      });
    else shades[Math.min(SHADES - 1, Math.floor(rank * SHADES))].push(...segment);
    if (directed && total <= MOST_DETAILED)
      arrowhead(renderer, { fill: stroke, alpha: 0.8 }, segment, radius);
  }
  for (const [shade, segments] of shades.entries())
    renderer.drawHairlines(
      { stroke, alpha: Math.min(1, rankOf ? alpha * 0.4 * 2.2 ** shade : alpha) },
      segments,
    );
}

// An autoencoder's latent means and variances.

import { html, nothing } from "lit-html";
import { chart, extent, insideAxes } from "./draw/chart.js";
import { clipped, fixed } from "./draw/format.js";
import {
  circle,
  dots,
  getPosition,
  highlights,
  nearest,
  radiusFor,
  sampling,
} from "./draw/marks.js";
import { modelButton } from "./widgets.js";

/** @import { ViewModel } from "./view.js" */

const MOST_RINGS = 200;

const hasEncoder = (/** @type {ViewModel["model"]} */ { phases }) => phases.includes("encode");

/** @param {ViewModel} viewModel */
const dimensionsOf = ({ frame, nodeCount }) => frame.means.length / nodeCount;

/** The first of the two dimensions shown. */
const firstOf = (/** @type {ViewModel} */ viewModel) =>
  Math.max(0, Math.min(dimensionsOf(viewModel) - 2, viewModel.scene.dimension - 1));

/** @type {import("./view.js").View} */
export const latent = {
  title: "Latent space",
  about:
    "The encoder gives each node a mean μ, drawn as a dot, and a spread σ, drawn as a ring. Each epoch draws a position z from that normal distribution, and a softmax turns it into memberships.",
  zoomable: true,
  legend: "always",
  colourable: true,
  selectable: true,
  notice(viewModel, actions) {
    if (!hasEncoder(viewModel.model))
      return html`This model has no latent space.${modelButton(actions, hasEncoder)}`;
    if (viewModel.frame.variances.length === 0) return "The latent space appears after the start.";
    return dimensionsOf(viewModel) === 0 && "With one group, the latent space has no dimensions.";
  },

  draw(renderer, viewModel, box) {
    const { frame, theme, nodeCount } = viewModel;
    const [dimensions, first] = [dimensionsOf(viewModel), firstOf(viewModel)];
    const [across, up] = [first, first + 1].map((axis) =>
      frame.variances.map((variance, node) =>
        axis < dimensions ? frame.means[node * dimensions + axis] : Math.sqrt(variance),
      ),
    );
    const inner = insideAxes(box, theme);
    // Both axes share a scale, so that a spread is a circle, and it changes only in whole steps.
    const reach = Math.ceil(Math.max(3, ...extent([across, up]).map(Math.abs)) + 0.5);
    const scale = Math.min(inner.width, inner.height) / (2 * reach);
    const range = (/** @type {number} */ length) => [-length / scale / 2, length / scale / 2];
    const flat = dimensions === 1;
    const { x, y } = chart(renderer, theme, inner, {
      x: range(inner.width),
      y: flat ? [0, Math.max(2, extent([up])[1])] : range(inner.height),
      xTitle: `μ${first + 1}`,
      yTitle: flat ? "σ" : `μ${first + 2}`,
    });
    const points = Float32Array.from({ length: 2 * nodeCount }, (_, at) =>
      at % 2 ? y(up[at >> 1]) : x(across[at >> 1]),
    );
    const ring = (
      /** @type {number} */ node,
      /** @type {import("./draw/renderer.js").Style} */ style,
    ) =>
      circle(
        renderer,
        style,
        ...getPosition(points, node),
        scale * Math.sqrt(frame.variances[node]),
      );
    for (let node = 0; node < nodeCount && !flat; node += Math.ceil(nodeCount / MOST_RINGS)) {
      ring(node, {
        stroke: viewModel.getGroupColour(frame.labels[node]),
        alpha: viewModel.isDimmed(frame.labels[node]) ? 0.03 : 0.16,
      });
    }
    const radius = radiusFor(viewModel, box, 5) * 0.7;
    dots(renderer, viewModel, points, radius);
    if (viewModel.node !== null && !flat) ring(viewModel.node, { stroke: theme.foreground });
    highlights(renderer, viewModel, points, radius, box);
    return nearest(viewModel, points);
  },

  describe(viewModel) {
    const { node, frame, dataset } = viewModel;
    const [dimensions, first] = [dimensionsOf(viewModel), firstOf(viewModel)];
    if (node !== null) {
      const means = Array.from(
        frame.means.subarray(node * dimensions, (node + 1) * dimensions).subarray(first, first + 2),
        (mean) => fixed(mean),
      );
      return `${clipped(dataset.names[node])}: μ = ${means.join(", ")}; σ² = ${fixed(frame.variances[node])}.`;
    }
    const shown =
      dimensions > 2
        ? `Dimensions ${first + 1} and ${first + 2} of ${dimensions}`
        : dimensions === 2
          ? "Both dimensions"
          : "The one dimension, against σ";
    return `${shown}.${dimensions > 1 ? " Each ring is one standard deviation." : ""}${sampling(viewModel)}`;
  },

  body(viewModel, { change }) {
    const [dimensions, first] = [dimensionsOf(viewModel), firstOf(viewModel)];
    const next = () => change({ dimension: first + 2 < dimensions ? first + 2 : 1 });
    return dimensions > 2
      ? html`<div class="row options"><button @click=${next}>Next dimensions</button></div>`
      : nothing;
  },
};

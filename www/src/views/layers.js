// SDREM's layers as a row of simplexes, with what flows between them.

import { html, nothing } from "lit-html";
import { titlesWith } from "../scene/models.js";
import { inset, tiles } from "./draw/boxes.js";
import { clipped, count, fixed, percent } from "./draw/format.js";
import { dots, highlights, nearest, radiusFor, sampling } from "./draw/marks.js";
import { drawSimplex, project, simplexIn } from "./draw/simplex.js";
import { modelButton, namedChip } from "./widgets.js";

/** @import { ViewModel } from "./view.js" */

const LISTED = 4;

const hasLayers = (/** @type {ViewModel["model"]} */ { settings }) => settings.includes("layers");

/**
 * The features whose weight leans most toward a group.
 * @param {ViewModel} viewModel
 */
function topFeatures({ frame, groupCount, settings, dataset }) {
  const names =
    settings.variant === "plain" ? dataset.names : (dataset.graph.features?.names ?? []);
  const top = frame.sizes.map(() => /** @type {{ name: string, weight: number }[]} */ ([]));
  for (let feature = 0; feature < frame.featureWeights.length / groupCount; feature++) {
    const row = frame.featureWeights.subarray(feature * groupCount, (feature + 1) * groupCount);
    const weight = Math.max(...row);
    top[row.indexOf(weight)].push({ name: names[feature], weight });
  }
  return top.map((found) => found.sort((a, b) => b.weight - a.weight).slice(0, LISTED));
}

/**
 * Whom the node in focus takes its memberships from, in the last layer.
 * @param {ViewModel} viewModel
 */
function sources({ node, result, dataset }) {
  if (node === null || !result?.propagation) return nothing;
  const { offsets, parents, weights } = result.propagation;
  const own = weights
    .subarray(weights.length - parents.length)
    .subarray(offsets[node], offsets[node + 1]);
  const total = own.reduce((sum, weight) => sum + weight, 0);
  const largest = [...own.keys()].sort((a, b) => own[b] - own[a]).slice(0, LISTED);
  const name = (/** @type {number} */ at) =>
    at === 0 ? "itself" : clipped(dataset.names[parents[offsets[node] + at]]);
  return html`<p class="caption">In the last layer, ${clipped(dataset.names[node])} draws on: ${largest.map((at) => `${name(at)} (${percent(own[at] / total)})`).join(", ")}.</p>`;
}

/** @type {import("./view.js").View} */
export const layers = {
  title: "SDREM's layers",
  about:
    "The first layer's memberships come from the features. Each later layer mixes a node's own with its neighbours', by the weights B, and the last explains the edges. Counts carry the evidence back up, and thin out as they go.",
  wide: true,
  legend: "named",
  colourable: true,
  selectable: true,
  notice: (viewModel, actions) =>
    hasLayers(viewModel.model)
      ? viewModel.frame.layerMemberships.length === 0 && "The layers appear after the start."
      : html`Only ${titlesWith(hasLayers)} has layers.${modelButton(actions, hasLayers)}`,

  draw(renderer, viewModel, box) {
    const { frame, theme } = viewModel;
    const size = frame.memberships.length;
    const origin = frame.featureWeights.length ? "from features" : "from the prior";
    const hits = tiles(box, frame.latentCounts.length).map((tile, layer) => {
      const middle = tile.x + tile.width / 2;
      renderer.drawText(`Layer ${layer + 1}`, middle, tile.y + 0.7 * theme.em, { bold: true });
      const counts = frame.latentCounts[layer];
      const inherited =
        layer === 0 ? origin : `${percent(1 - frame.ownShares[layer - 1])} from neighbours`;
      renderer.drawText(inherited, middle, tile.y + tile.height - 1.9 * theme.em);
      renderer.drawText(
        `${counts < 10 ? fixed(counts, 1) : count(counts)} counts a node`,
        middle,
        tile.y + tile.height - 0.7 * theme.em,
      );
      const shape = simplexIn(
        viewModel,
        inset(tile, 1.5 * theme.em, 0.3 * theme.em, 2.7 * theme.em),
      );
      const badges = drawSimplex(renderer, viewModel, shape);
      const points = project(
        shape,
        frame.layerMemberships.subarray(layer * size, (layer + 1) * size),
      );
      const radius = radiusFor(viewModel, tile, 5) * 0.8;
      dots(renderer, viewModel, points, radius);
      highlights(renderer, viewModel, points, radius, tile);
      return nearest(viewModel, points, badges);
    });
    return (x, y) => hits.map((hit) => hit(x, y)).find(Boolean) ?? null;
  },

  describe: (viewModel) =>
    `Latent counts per node, from the first layer to the last: ${viewModel.frame.latentCounts.map((counts) => fixed(counts, 1)).join(", ")}.${viewModel.groupCount > 4 ? " Polygons are projections." : ""}${sampling(viewModel)}`,

  body(viewModel, actions) {
    if (viewModel.frame.featureWeights.length === 0) return sources(viewModel);
    const top = topFeatures(viewModel);
    return html`${sources(viewModel)}<h3>Top features</h3>
      <ul class="listing">${viewModel.groupOrder.map((group) => html`<li>${namedChip(viewModel, group, actions)} ${top[group].map(({ name }) => clipped(name)).join(", ") || "none"}</li>`)}</ul>`;
  },
};

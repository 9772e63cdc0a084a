// The curve for choosing the number of groups.

import { html } from "lit-html";
import { FIELDS } from "../scene/fields.js";
import { control } from "./controls.js";
import { chart, extent, insideAxes } from "./draw/chart.js";
import { counted } from "./draw/format.js";
import { circle } from "./draw/marks.js";

/**
 * The curve as pairs of groups and score, and those pairs from the highest score down.
 * @param {import("./view.js").ViewModel} viewModel
 */
function curveOf({ search }) {
  const {
    best = 0,
    finest = 0,
    blends = 0,
    scores = [],
    criterion = "blockModel",
  } = search.selection ?? {};
  const points = scores.map((score) => [score.groups, score[criterion] ?? 0]);
  const ranked = points.toSorted((a, b) => b[1] - a[1]);
  // `finest` comes from the block model's evidence, so it has no meaning on another criterion's curve.
  const hasTwoLevels = criterion === "blockModel" && finest > best;
  return { best, finest, hasTwoLevels, blends, criterion, points, ranked };
}

/** @param {ReturnType<typeof curveOf>} curve */
function describeLevels({ best, finest, ranked: [[peak]] }) {
  const peakNote = peak === finest ? "" : ` The score peaks at ${peak}.`;
  return `The default is ${counted(best, "group")}, and the evidence supports up to ${finest}. Blocks fit this network only roughly, so the default joins closely linked groups.${peakNote}`;
}

/** @param {ReturnType<typeof curveOf>} curve */
function describeBest({ best, blends, criterion, ranked: [[peak, top], second] }) {
  const lead = `The best is ${counted(best, "group")}`;
  if (peak === best) {
    if (!second) return `${lead}.`;
    return top - second[1] < 1
      ? `${lead}, but ${second[0]} scores as well.`
      : `${lead}, ${counted(top - second[1], "nat")} ahead of the next.`;
  }
  const atPeak = `${lead}. The score peaks at ${peak}`;
  if (criterion !== "blockModel") return `${atPeak}, but not all of those are in use.`;
  if (blends === 0) return `${atPeak}, in a partition that the search did not keep.`;
  const counts = peak === best + blends ? "those" : `the ${best + blends} that the search kept`;
  return `${atPeak}, but ${blends} of ${counts} ${blends > 1 ? "are blends" : "is a blend"} of the others, made of mixed nodes.`;
}

/**
 * The curve's height at a number of groups, which the search may have stepped over.
 * @param {number[][]} points
 * @param {number} groups
 */
function heightAt(points, groups) {
  const after = points.findIndex(([tried]) => tried >= groups);
  if (after < 1) return points[0][1];
  const [[from, low], [to, high]] = points.slice(after - 1);
  return low + ((high - low) * (groups - from)) / (to - from);
}

/** @type {import("./view.js").View} */
export const choice = {
  title: "How many groups",
  about:
    "Each number of groups is scored by how much better than one group it explains the edges and their weights, less the cost of describing it. Mixed nodes can score as groups of their own, so groups that are blends of others are not counted. In many real networks, triangles that blocks cannot explain keep paying for smaller groups: the default is then a coarser level, and the finest is marked too. On sparse graphs the number runs low.",
  needsNoFit: true,
  needsSearch: true,
  notice(viewModel) {
    const { selection, errorMessage } = viewModel.search;
    const waiting =
      viewModel.settings.groups === "auto"
        ? "The scores appear when the fit ends."
        : "Searching for the number of groups…";
    return errorMessage ?? (!selection && waiting);
  },

  draw(renderer, viewModel, box) {
    const { theme } = viewModel;
    const { best, finest, hasTwoLevels, criterion, points, ranked } = curveOf(viewModel);
    const plot = chart(renderer, theme, insideAxes(box, theme, { left: 4.8 }), {
      x: [0.5, Math.max(viewModel.finest.groupCount, ...points.map(([groups]) => groups)) + 0.5],
      y: extent([points.map(([, value]) => value)]),
      xTitle: "Groups",
      yTitle: `Score: ${FIELDS.criterion.options?.[criterion]}`,
      wholeX: true,
    });
    plot.rule(viewModel.finest.groupCount, "fitted");
    plot.line({ stroke: theme.foreground }, points, true);
    /** @type {number[][]} */
    const labelPositions = [];
    /** @type {(groups: number, text: string, width: number) => void} */
    const mark = (groups, text, width) => {
      const [x, y] = [plot.x(groups), plot.y(heightAt(points, groups))];
      circle(renderer, { stroke: theme.foreground, width }, x, y, 7);
      // A label goes below those of the marks beside it.
      const occupied = labelPositions.filter(([otherX]) => Math.abs(otherX - x) < 4 * theme.em);
      const labelY = Math.max(
        y + 1.4 * theme.em,
        ...occupied.map(([, otherY]) => otherY + 1.1 * theme.em),
      );
      labelPositions.push([x, labelY]);
      renderer.drawText(text, x, labelY, { halo: true, bold: width > 1 });
    };
    const [[peak]] = ranked;
    mark(best, hasTwoLevels ? "default" : "best", 2);
    if (hasTwoLevels) mark(finest, "finest", 2);
    if (peak !== best && !(hasTwoLevels && peak === finest)) mark(peak, "peak", 1);
    return undefined;
  },

  describe(viewModel) {
    const curve = curveOf(viewModel);
    const { criterion, points } = curve;
    const gaps = points.some(([groups], index) => groups !== points[0][0] + index)
      ? " Only the numbers with dots were tried."
      : "";
    const half = criterion === "aic" ? " This AIC has half the printed penalty." : "";
    return `${curve.hasTwoLevels ? describeLevels(curve) : describeBest(curve)}${gaps}${half}`;
  },

  body(viewModel, { change }) {
    const { best, finest, hasTwoLevels } = curveOf(viewModel);
    const buttons = (hasTwoLevels ? [best, finest] : [best])
      .filter((groupCount) => groupCount > 0 && groupCount !== viewModel.finest.groupCount)
      .map(
        (fitGroups) =>
          html`<button @click=${() => change({ fitGroups })}>Fit ${fitGroups}</button>`,
      );
    return html`${control("criterion", viewModel.scene, change, { prefix: `choice-${viewModel.fitIndex}-` })}
      ${buttons.length ? html`<div class="row options">${buttons}</div>` : ""}`;
  },
};

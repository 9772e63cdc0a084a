// The objective after each sweep or epoch, and the ARI and the share error where the truth is known.

import { html } from "lit-html";
import { inset } from "./draw/boxes.js";
import { chart, extent, insideAxes } from "./draw/chart.js";
import { capitalised, clipped, count, fixed } from "./draw/format.js";
import { widthOf } from "./draw/measure.js";

/** @import { ViewModel } from "./view.js" */

const MOST_POINTS = 400;
/** The share of a trace on each side of a point that its smoothed line takes in. */
const SMOOTHING = 0.04;
/** Chains take colours from further along the palette, so that they are not read as groups. */
const FIRST_CHAIN_COLOUR = 8;

/**
 * Each chain's series up to the frame that is shown.
 * @param {ViewModel} viewModel
 * @param {"objective" | "ari" | "error"} measure
 */
const seriesOf = ({ traces, frame }, measure) =>
  traces.map((trace, chain) => trace[measure].subarray(0, frame.lengths[chain]));

/**
 * The charts under the objective's: those that the truth allows, with the value to print on each.
 * @param {ViewModel} viewModel
 */
function truthCharts({ recovery, scoredColumn, hasTrueMemberships, shareError, traces, result }) {
  const title = scoredColumn ? `ARI against ${clipped(scoredColumn, 20)}` : "ARI";
  const traced = hasTrueMemberships && (!result || traces[0].error.length);
  return /** @type {{ measure: "ari" | "error", title: string, value?: number | null }[]} */ ([
    ...(recovery ? [{ measure: "ari", title, value: recovery.ari }] : []),
    ...(traced ? [{ measure: "error", title: "Share error", value: shareError }] : []),
  ]);
}

/** @param {Float64Array} series */
function thinned(series) {
  const stride = Math.ceil(series.length / MOST_POINTS);
  return Array.from({ length: Math.ceil(series.length / stride) || 0 }, (_, at) => [
    at * stride + 1,
    series[at * stride],
  ]);
}

/**
 * A mean of the points about each. The window narrows toward the start, where the climb is steep.
 * @param {number[][]} points
 */
const smoothed = (points) =>
  points.map(([iteration], at) => {
    const reach = Math.min(at, Math.ceil(points.length * SMOOTHING));
    const near = points.slice(at - reach, at + reach + 1);
    return [iteration, near.reduce((sum, [, value]) => sum + value, 0) / near.length];
  });

/** @param {ViewModel} viewModel */
const scoresInWords = ({ recovery, scoredColumn, shareError, dataset: { graph } }) => [
  recovery &&
    `ARI ${fixed(recovery.ari)} against the ${graph.planted ? "planted" : "known"} groups${scoredColumn ? ` in “${clipped(scoredColumn)}”` : ""}${graph.planted && graph.attributes?.mixed ? " of the pure nodes" : ""}.`,
  shareError != null && `Share error ${fixed(shareError)}.`,
];

/** @type {import("./view.js").View} */
export const trace = {
  title: "Trace",
  about:
    "Deep LPBM climbs its ELBO, which is noisy because each epoch takes one draw: the bold line is a moving mean. SDREM wanders, and its log-likelihood should level off before burn-in ends. Its default run is doubled until the chains have mixed, and the burn-in is always the first half. The two cannot be compared. ARI is 1 when the groups match the truth and about 0 by chance. The share error is the typical share of a node that is in the wrong group: SDREM ends with an average, which errs less than its single draws. Several chains are overlaid.",
  notice(viewModel) {
    const { phases, title } = viewModel.model;
    const scores = viewModel.isBlank ? [] : scoresInWords(viewModel).filter(Boolean);
    return (
      phases.length === 0 &&
      html`${scores.map((score) => html`<strong>${score}</strong> `)}The ${title.toLowerCase()} is the start alone, so it has no sweeps or epochs to trace.`
    );
  },

  draw(renderer, viewModel, box) {
    const { frame, theme, model } = viewModel;
    const { em } = theme;
    const inner = insideAxes(box, theme, { right: 1.5, left: 4.8 });
    const below = truthCharts(viewModel);
    const lowerHeight = (below.length > 1 ? 0.19 : 0.27) * inner.height;
    const pitch = lowerHeight + 2.2 * em;
    const objectives = seriesOf(viewModel, "objective").map(thinned);
    const values = objectives.flat().map(([, value]) => value);
    const shared = { x: [0, frame.iterations], wholeX: true, xTitle: capitalised(model.iteration) };
    const upperBox = inset(inner, 0, 0, below.length * pitch, 0);
    if (model.abilities.pooled) {
      renderer.drawShape({ fill: theme.wash, alpha: 0.7 }, (path) =>
        path.rect(inner.x, inner.y, inner.width / 2, inner.height),
      );
      // It follows the axis's title, which on a phone takes the whole of the first half.
      const after = Math.max(inner.width / 2, widthOf(theme, model.objective, { bold: true }) + em);
      renderer.drawText("← burn-in", inner.x + after, inner.y - 0.9 * em, { align: "left" });
    }
    const upper = chart(renderer, theme, upperBox, {
      ...shared,
      xTitle: below.length ? undefined : shared.xTitle,
      y: extent([values]),
      yTitle: model.objective,
    });
    if (values.length === 0)
      renderer.drawText(
        "Begins after the start",
        upperBox.x + upperBox.width / 2,
        upperBox.y + upperBox.height / 2,
        { halo: true },
      );
    const styleOf = (/** @type {number} */ chain) =>
      viewModel.traces.length > 1
        ? {
            stroke: theme.groups[(chain + FIRST_CHAIN_COLOUR) % theme.groups.length],
            width: 1.1,
            alpha: 0.85,
          }
        : { stroke: theme.foreground, width: 1.3 };
    for (const [chain, points] of objectives.entries())
      upper.line({ ...styleOf(chain), width: 1, alpha: 0.3 }, points);
    for (const [chain, points] of objectives.entries())
      upper.line({ ...styleOf(chain), width: 2 }, smoothed(points));
    for (const [at, { measure, title, value }] of below.entries()) {
      const beneath = (below.length - 1 - at) * pitch;
      const lowerBox = inset(inner, inner.height - lowerHeight - beneath, 0, beneath, 0);
      const series = seriesOf(viewModel, measure).map(thinned);
      const most = Math.max(0.2, extent([series.flat().map(([, value]) => value)])[1]);
      const lower = chart(renderer, theme, lowerBox, {
        ...shared,
        xTitle: beneath ? undefined : shared.xTitle,
        y: measure === "ari" ? [-0.05, 1] : [0, Math.ceil(5 * most) / 5],
        yTitle: title,
      });
      for (const [chain, points] of series.entries())
        lower.line({ ...styleOf(chain), width: 1.8 }, points);
      if (value != null && !viewModel.isBlank)
        renderer.drawText(fixed(value), lowerBox.x + lowerBox.width, lowerBox.y - 0.9 * em, {
          align: "right",
          bold: true,
          size: 1.2,
        });
    }
    return undefined;
  },

  describe(viewModel) {
    const { result, traces } = viewModel;
    const latest =
      result?.objective ?? seriesOf(viewModel, "objective")[viewModel.frame.chain ?? -1]?.at(-1);

    const rHat = Math.max(0, ...(result?.convergence ?? []).map(({ rHat }) => rHat ?? 0));
    return [
      latest !== undefined && `${viewModel.model.objective} ${count(latest)}.`,
      ...scoresInWords(viewModel),
      viewModel.finest.groupCount > viewModel.groupCount &&
        `The lines are of all ${viewModel.finest.groupCount} groups.`,
      traces.length > 1 &&
        `${traces.length} chains${result ? `, agreeing at ARI ${fixed(result.agreement)}` : ""}.`,
      rHat > 0 && `R-hat ${fixed(rHat)}.`,
    ]
      .filter(Boolean)
      .join(" ");
  },
};

// Every model's ARI as the signal fades into the noise.

import { html } from "lit-html";
import { MODEL_NAMES, modelOf } from "../scene/models.js";
import { isGenerated } from "../scene/settings.js";
import { chart, DASHES, insideAxes, keyAbove } from "./draw/chart.js";
import { counted, fixed } from "./draw/format.js";
import { circle } from "./draw/marks.js";

/** @import { Actions, ViewModel } from "./view.js" */

/**
 * @param {ViewModel} viewModel
 * @param {Actions} actions
 */
const runButton = ({ scene }, actions, label = "Run the experiment") =>
  html`<button class="main" ?disabled=${!isGenerated(scene)} @click=${actions.runExperiment}>${label}</button>`;

/** @type {import("./view.js").View} */
export const experiment = {
  title: "Noise experiment",
  about:
    "Fresh graphs of the present design, with pure nodes, are drawn with β falling toward ε, or with edited blocks fading toward their mean, and every model fits each with its default settings, but for a short run of SDREM. Below the detectability threshold, no efficient method is known to beat chance on a large graph.",
  wide: true,
  once: true,
  needsNoFit: true,
  notice(viewModel, actions) {
    if (isGenerated(viewModel.scene) && viewModel.scene.truth === "hidden")
      return "The experiment would give away the planted design, which is hidden.";
    if (viewModel.context.experiment) return false;
    return isGenerated(viewModel.scene)
      ? html`How faint can the groups get before each model loses them?${runButton(viewModel, actions)}`
      : "The experiment needs a generated graph.";
  },

  draw(renderer, { theme, context }, box) {
    const { experiment } = context;
    if (!experiment) return undefined;
    const { design, signals, runs, threshold } = experiment;
    const styles = MODEL_NAMES.map((_, at) => ({
      stroke: theme.groups[at],
      dash: DASHES[at],
      width: 2.2,
    }));
    const below = keyAbove(
      renderer,
      theme,
      box,
      MODEL_NAMES.map((model, at) => [modelOf({ model }).title, styles[at]]),
    );
    const plot = chart(renderer, theme, insideAxes(below, theme, { right: 1.5 }), {
      x: [design.blockMatrix ? 0 : design.epsilon, signals[0]],
      y: [-0.05, 1.02],
      xTitle: design.blockMatrix
        ? "Share of the edited blocks' contrast"
        : `Signal β, with noise ε = ${design.epsilon}`,
      yTitle: "ARI",
    });
    if (threshold !== null && threshold < signals[0])
      plot.rule(threshold, "detectability threshold");
    for (const [at, style] of styles.entries()) {
      const own = runs.filter((run) => run.model === MODEL_NAMES[at]);
      for (const { signal, ari } of own)
        circle(
          renderer,
          { fill: style.stroke, alpha: 0.4 },
          plot.x(signal),
          plot.y(Math.max(-0.05, ari)),
          2.4,
        );
      const means = signals.flatMap((signal) => {
        const there = own.filter((run) => run.signal === signal);
        return there.length
          ? [[signal, there.reduce((sum, run) => sum + run.ari, 0) / there.length]]
          : [];
      });
      plot.line(style, means);
    }
    return undefined;
  },

  describe({ context }) {
    const { experiment } = context;
    if (!experiment) return "";
    const { design, runs, total, threshold, errorMessage } = experiment;
    const known =
      threshold === null
        ? "No threshold is known for this design."
        : `The threshold is at β = ${fixed(threshold, 3)}.`;
    return (
      errorMessage ??
      `${runs.length} of ${total} fits: ${design.blockMatrix ? "edited blocks" : design.structure}, ${design.nodes} nodes, ${counted(design.groups, "group")}. Dots are fits and lines their means. ${runs.length ? known : ""}`
    );
  },

  body(viewModel, actions) {
    return html`<div class="row options">${viewModel.context.experiment?.running ? html`<button @click=${actions.stopExperiment}>Stop</button>` : runButton(viewModel, actions, "Run again")}</div>`;
  },
};

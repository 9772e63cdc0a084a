// How well the fit predicts links that it never saw.

import { html } from "lit-html";
import { chart, DASHES, insideAxes, keyAbove } from "./draw/chart.js";
import { counted, fixed } from "./draw/format.js";

const METHODS = /** @type {const} */ ([
  ["fit", "Fit"],
  ["start", "Start"],
  ["commonNeighbours", "Common neighbours"],
]);

/** @type {import("./view.js").View} */
export const roc = {
  title: "Link prediction",
  about:
    "Some pairs are hidden from the fit, which then ranks them. The curve shows the links found against the false alarms. The area under it, AUC, is 0.5 for guessing and 1 for a perfect ranking.",
  notice({ scene, result }, { change }) {
    if (scene.holdout === 0)
      return html`No pairs are held out.<button @click=${() => change({ holdout: 0.1 })}>Hold out 10% and fit again</button>`;
    return result
      ? !result.heldOut && result.notes.at(-1)
      : "The held-out pairs are scored when the fit ends.";
  },

  draw(renderer, { theme, result }, box) {
    const curves = METHODS.map(([method, name], at) => {
      const { auc = 0, roc: rates = [] } = result?.heldOut?.[method] ?? {};
      const style = {
        stroke: at ? theme.muted : theme.foreground,
        dash: DASHES[at],
        width: at ? 1.4 : 2.2,
      };
      return { text: `${name} ${fixed(auc)}`, style, rates };
    });
    const below = keyAbove(
      renderer,
      theme,
      box,
      curves.map(({ text, style }) => [text, style]),
    );
    const plot = chart(renderer, theme, insideAxes(below, theme), {
      x: [0, 1],
      y: [0, 1],
      xTitle: "Share of non-links flagged",
      yTitle: "Share of links found",
    });
    plot.line({ stroke: theme.line, width: 1 }, [
      [0, 0],
      [1, 1],
    ]);
    for (const { style, rates } of curves)
      plot.line(
        style,
        Array.from({ length: rates.length / 2 }, (_, point) => [
          rates[2 * point],
          rates[2 * point + 1],
        ]),
      );
    return undefined;
  },

  describe({ result }) {
    const aucs = METHODS.map(
      ([method, name]) => `${name.toLowerCase()} ${fixed(result?.heldOut?.[method].auc, 3)}`,
    );
    return `AUC on ${counted(result?.heldOut?.links ?? 0, "held-out link")}: ${aucs.join(", ")}.`;
  },
};

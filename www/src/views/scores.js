// One table of scores, with a column for each fit.

import { html } from "lit-html";
import { getShareError } from "./data/view-model.js";
import { count, fixed } from "./draw/format.js";

/** @import { ShownFit as Fit } from "./data/fits.js" */

/**
 * @param {Fit} fit
 * @param {"rHat" | "ess" | "tailEss"} measure
 */
const diagnostics = ({ result }, measure) =>
  result?.convergence.flatMap((quantity) => quantity[measure] ?? []) ?? [];

/**
 * @param {number | null | undefined} value
 * @param {number} [decimalPlaces]
 */
const known = (value, decimalPlaces) =>
  value != null && Number.isFinite(value) && fixed(value, decimalPlaces);

/** @typedef {Record<string, (fit: Fit) => unknown>} Rows */

/** @type {Rows} */
const AGAINST_TRUTH = {
  ARI: ({ frame }) => known(frame?.recovery?.ari),
  "Share error": (fit) => known(getShareError(fit)),
  NMI: ({ frame }) => known(frame?.recovery?.nmi),
  "Misplaced nodes": ({ frame }) => frame?.recovery && count(frame.recovery.misplaced.length),
  "Membership error H": (fit) => fit.result && known(fit.score?.membershipError),
};

/** @type {Rows} */
const ROWS = {
  Groups: ({ frame, finest }) =>
    finest ? `${frame?.groups}, joined from ${finest.frame?.groups}` : frame?.groups,
  "Most groups supported": ({ result }) => result?.selection?.finest,
  ...AGAINST_TRUTH,
  "Held-out AUC": ({ result }) => known(result?.auc, 3),
  "AUC of the start": ({ result }) => known(result?.heldOut?.start.auc, 3),
  "AUC of common neighbours": ({ result }) => known(result?.heldOut?.commonNeighbours.auc, 3),
  "Average precision": ({ result }) => known(result?.heldOut?.fit.averagePrecision, 3),
  "Log loss": ({ result }) => result?.heldOut?.fit.logLoss?.toPrecision(3),
  "Stability of the search": ({ result, finest }) => !finest && known(result?.stability),
  "ARI between chains": ({ result }) => known(result?.agreement),
  "Largest R-hat": (fit) => known(Math.max(...diagnostics(fit, "rHat"))),
  "Smallest effective sample": (fit) => known(Math.min(...diagnostics(fit, "ess")), 0),
  "Smallest in the tails": (fit) => known(Math.min(...diagnostics(fit, "tailEss")), 0),
  "Nodes not converged": ({ result }) =>
    result?.convergence.some(({ name }) => name === "memberships") &&
    count(result.unconvergedNodes.length),
  "Degree correction": ({ result }) => result && (result.degreeCorrection ? "on" : "off"),
  Verdict: ({ result }) => result?.verdict.title,
};

/** @type {import("./view.js").View} */
export const scores = {
  title: "Scores",
  about:
    "Only measures that mean the same for every model. ARI and NMI compare labels with the truth, and leave half-and-half nodes out. The share error is the typical share of a node that is in the wrong group, and H is the Deep LPBM paper's measure: for both, 0 is best. Hold pairs out to get AUC, precision and log loss, where a lower loss is better. Stability is the mean ARI between independent searches for the groups. A large graph has only one search.",
  once: true,
  notice: ({ isBlank }) => isBlank && "Not fitted yet.",

  body({ fits, showsTruth, scoredColumn }) {
    const rows = Object.entries(ROWS)
      .filter(([name]) => showsTruth || !(name in AGAINST_TRUTH))
      .map(([name, text]) => ({ name, cells: fits.tracks.map(text) }));
    return html`<div class="scroll" tabindex="0" role="group" aria-label="Scores"><table>
      <thead><tr><th>Measure</th>${fits.tracks.map(({ title }) => html`<th>${title}</th>`)}</tr></thead>
      <tbody>${rows.filter(({ cells }) => cells.some(Boolean)).map(({ name, cells }) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell || "–"}</td>`)}</tr>`)}</tbody>
    </table></div>
    ${scoredColumn && html`<p class="caption">Scored against “${scoredColumn}”.</p>`}`;
  },
};

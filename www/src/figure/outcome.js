// What the figure says in words: what to look for, and the verdict on each fit.

import { html, nothing } from "lit-html";
import { relettered } from "../engine/letters.js";
import { DEFAULTS } from "../scene/fields.js";
import { forSecondFit, isGenerated, signature } from "../scene/settings.js";

/**
 * @import { Change } from "../views/data/actions.js"
 * @import { ViewModel } from "../views/data/view-model.js"
 */

/**
 * A button that fits the number of groups that the verdict advises, or else the finest level.
 * @param {ViewModel} viewModel
 * @param {Change} change
 */
function renderRefitOffer({ result, fits, fitIndex, context }, change) {
  if (!result) return nothing;
  const { text, supportedGroups } = result.verdict;
  const renderButton = (/** @type {number} */ fitGroups) => {
    const patch = fitIndex ? forSecondFit(context.scene, { fitGroups }) : { fitGroups };
    return html`<button @click=${() => change({ ...patch, level: null })}>Fit ${fitGroups} groups</button>`;
  };
  if (text.endsWith(`fit ${supportedGroups}.`))
    return html`<p class="refit">${renderButton(supportedGroups)}</p>`;
  const finestCount = result.selection?.finest ?? 0;
  const fittedCount = fits.tracks[fitIndex].finest?.result?.groups ?? result.groups;
  return finestCount > fittedCount
    ? html`<p class="refit">This is a coarse view: the evidence supports up to ${finestCount} smaller groups. ${renderButton(finestCount)}</p>`
    : nothing;
}

/** @param {ViewModel} viewModel */
function renderVerdict(viewModel) {
  const { result, fits, fitIndex, scene } = viewModel;
  if (!result) return nothing;
  const { level, title, text, evidence } = result.verdict;
  const titles = result.sizes.map((_, group) => viewModel.getGroupTitle(group));
  // The verdict on one group says how many the evidence supports, which would solve a puzzle.
  const isPuzzle = scene.truth === "hidden" && isGenerated(scene) && scene.fitGroups === 1;
  return html`<details class="verdict" data-level=${isPuzzle ? "weak" : level}>
    <summary><strong>${fits.tracks.length > 1 ? `${fits.tracks[fitIndex].title}: ` : ""}${isPuzzle ? "One group" : title}.</strong>
      ${isPuzzle ? "Fit more groups to look for structure." : relettered(text, titles)} ${result.notes.join(" ")} <span class="why">Evidence</span></summary>
    ${evidence} A nat is a unit of information, like the bit. Degrees were ${result.degreeCorrection ? "" : "not "}corrected for.
  </details>`;
}

/**
 * @param {ViewModel[]} viewModels
 * @param {boolean} current Whether they are of the present scene.
 * @param {Change} change
 */
export function outcome(viewModels, current, change) {
  const [first] = viewModels;
  const { scene, dataset, result } = first ?? {};
  const isDefaultFit =
    scene &&
    signature(scene, "edit", "fit") === signature(DEFAULTS, "edit", "fit") &&
    scene.groups === null &&
    !result?.fittedBy;
  const warns = scene && isGenerated(scene) && scene.truth !== "hidden";
  const lead = (isDefaultFit && dataset.point) || (warns && dataset.graph.notes?.join(" "));
  const renderFit = (/** @type {ViewModel} */ viewModel) =>
    html`${renderVerdict(viewModel)}${renderRefitOffer(viewModel, change)}`;
  return html`<div class="outcome" role="status">
    ${lead ? html`<p class="point">${lead}</p>` : nothing}${current ? viewModels.map(renderFit) : nothing}
  </div>`;
}

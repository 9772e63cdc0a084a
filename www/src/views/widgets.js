// Small pieces of markup that several views share.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { modelOf, modelsWith } from "../scene/models.js";
import { isGenerated } from "../scene/settings.js";
import { checkbox, inputOf, select } from "./controls.js";
import { isLabelled } from "./data/view-model.js";
import { clipped } from "./draw/format.js";

/**
 * @import { Actions } from "./data/actions.js"
 * @import { Focus, ViewModel } from "./data/view-model.js"
 */

/**
 * @param {unknown} content
 * @param {Focus} focus
 * @param {Actions} actions
 * @param {{ kind: string, style?: string, label: string }} look
 */
const pointer = (content, focus, actions, { kind, style = "", label }) =>
  html`<button class=${kind} .style=${style} aria-label=${label} @click=${() => actions.select(focus)}
    @pointerenter=${(/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && actions.hover(focus)}
    @pointerleave=${() => actions.hover(null)}>${content}</button>`;

/**
 * @param {ViewModel} viewModel
 * @param {number} group
 * @param {Actions} actions
 */
export const groupChip = (viewModel, group, actions) =>
  pointer(viewModel.getGroupLetter(group), viewModel.createFocus(group), actions, {
    kind: "group",
    style: `border-color:${viewModel.getGroupColour(group)}`,
    label: `Group ${viewModel.getGroupLetter(group)} ${viewModel.names[group].called}`.trim(),
  });

/**
 * @param {ViewModel} viewModel
 * @param {number} node
 * @param {Actions} actions
 */
export const nodeChip = (viewModel, node, actions) =>
  pointer(clipped(viewModel.dataset.names[node]), { node }, actions, {
    kind: "node",
    style: `border-color:${viewModel.getGroupColour(viewModel.frame.labels[node])}`,
    label: `${clipped(viewModel.dataset.names[node])}, group ${viewModel.getGroupTitle(viewModel.frame.labels[node])}`,
  });

/**
 * A group's chip, and its name if it has one.
 * @type {(viewModel: ViewModel, group: number, actions: Actions) => unknown}
 */
export const namedChip = (viewModel, group, actions) =>
  html`${groupChip(viewModel, group, actions)} ${clipped(viewModel.names[group].called)}`;

/**
 * Switches to the first model that suits a view.
 * @param {Actions} actions
 * @param {Parameters<typeof modelsWith>[0]} suits
 */
export function modelButton({ change }, suits) {
  const [model] = modelsWith(suits);
  return html`<button @click=${() => change({ model })}>Fit ${modelOf({ model }).title}</button>`;
}

/**
 * Joins the fitted groups into fewer.
 * @param {ViewModel} viewModel
 * @param {Actions} actions
 */
export function levelSlider({ finest, scene, result }, { change }) {
  const most = finest.groupCount;
  if (most < 3 || !result) return nothing;
  const level = Math.min(most, scene.level ?? most);
  const set = (/** @type {Event} */ event) => {
    const wanted = inputOf(event).valueAsNumber;
    change({ level: wanted < most ? wanted : null }, true);
  };
  const text = level < most ? `${most} groups joined into ${level}` : `All ${most} groups`;
  return html`<div class="level"><span>Fewer</span>
    <input type="range" aria-label="Groups shown" aria-valuetext=${text} min="2" max=${most} .value=${live(`${level}`)} @input=${set}>
    <b>${text}</b></div>`;
}

/**
 * Says that the groups are joined, unless a view has the slider that says so.
 * @param {ViewModel[]} viewModels
 * @param {Actions} actions
 */
export function renderLevelNotice(viewModels, { change }) {
  const joined = viewModels.find(({ finest, groupCount }) => groupCount < finest.groupCount);
  if (!joined || ["groups", "tree"].some((view) => joined.scene.views.includes(view)))
    return nothing;
  return html`<div class="row joined" role="status"><b>Every view and score is of ${joined.finest.groupCount} groups joined into ${joined.groupCount}.</b>
    <button @click=${() => change({ level: null }, true)}>Show all ${joined.finest.groupCount}</button></div>`;
}

/**
 * What the nodes are labelled and coloured by, where there is a choice.
 * @param {ViewModel} viewModel
 * @param {Actions} actions
 */
export function nodeOptions({ scene, columns }, { change }) {
  if (isGenerated(scene) && scene.labels === "auto" && !scene.colourBy) return nothing;
  const labelled = isLabelled(scene);
  const colours = [["", "group"], ...columns.map(({ name }) => [name, clipped(name)])];
  return html`<label>${checkbox(labelled, () => change({ labels: labelled ? "off" : "on" }))} Names</label>
    ${columns.length ? html`<label>Colour by ${select({ value: scene.colourBy, set: (colourBy) => change({ colourBy }) }, colours)}</label>` : nothing}`;
}

// What Share and Embed say goes out: a user's own graph by name, with a box for each column.

import { html, nothing } from "lit-html";
import { checkbox } from "../views/controls.js";
import { count } from "../views/draw/format.js";

const NAMED_FEATURES = 30;

export const REFITS =
  "This result is from a saved file. An address holds no result, and fits again: if another release saved it, the numbers will differ.";

/** @param {string[]} names */
function featureList(names) {
  const more = names.length - NAMED_FEATURES;
  return `${names.slice(0, NAMED_FEATURES).join(", ")}${more > 0 ? ` and ${count(more)} more` : ""}`;
}

/**
 * @param {import("./disclosure.js").Disclosure} disclosure The boxes change it.
 * @param {import("../scene/fields.js").Scene} scene
 * @param {() => void} onChange
 */
export function contents(disclosure, scene, onChange) {
  const { graph, includesFeatures } = disclosure;
  const parts = [
    "node ids",
    "edges",
    graph.weights && "weights",
    graph.modes && "each node's side",
  ];
  /** @type {(label: string, note: string, isChecked: boolean, set: (isChecked: boolean) => void) => unknown} */
  const renderBox = (label, note, isChecked, set) => {
    const toggle = () => {
      set(!isChecked);
      onChange();
    };
    return html`<label>${checkbox(isChecked, toggle)}
      <span>${label}${note ? html` <small>(${note})</small>` : nothing}</span></label>`;
  };
  const boxes = disclosure
    .listColumns(scene)
    .map(({ name, roles, isIncluded }) =>
      renderBox(name, roles.join(", "), isIncluded, (isChecked) =>
        disclosure.columnChoices.set(name, isChecked),
      ),
    );
  if (graph.features)
    boxes.unshift(
      renderBox(
        "The features",
        featureList(graph.features.names),
        includesFeatures,
        (isChecked) => {
          disclosure.includesFeatures = isChecked;
        },
      ),
    );
  return html`<fieldset class="contents">
    <legend>What others can read</legend>
    <p>Your graph's ${new Intl.ListFormat("en-GB").format(parts.filter((part) => typeof part === "string"))}.
      ${boxes.length ? "Of its columns, only those that are ticked:" : nothing}</p>
    ${boxes.length ? html`<div class="columns">${boxes}</div>` : nothing}
    ${graph.features && !includesFeatures ? html`<p>Without the features, the fit may differ from yours.</p>` : nothing}
  </fieldset>`;
}

// What the reader understood, with a control for each guess.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { titlesWith } from "../scene/models.js";
import { inputOf, optionButtons } from "../views/controls.js";
import { count } from "../views/draw/format.js";
import { networkFileOf } from "./import-attempt.js";

/**
 * @import { Alternative, ReadOptions } from "../types.js"
 * @import { Importer } from "./importer.js"
 */

const FEATURES_LABEL = `Features for ${titlesWith((model) => model.abilities.features)}`;

/**
 * @param {string} label
 * @param {Alternative[]} alternatives
 * @param {unknown} value
 * @param {(value: string | boolean) => void} choose
 */
const choice = (label, alternatives, value, choose) => html`<label class="choice">${label}
  <select @change=${(/** @type {Event} */ event) => choose(alternatives[Number(inputOf(event).value)].value)}>
    ${value === undefined ? html`<option selected disabled>Choose…</option>` : nothing}
    ${alternatives.map((one, at) => html`<option value=${at} .selected=${live(one.value === value)}>${one.label}</option>`)}
  </select></label>`;

/**
 * @param {string} name
 * @param {Alternative[]} alternatives
 * @param {(value: string | boolean) => void} choose
 */
const readings = (
  name,
  alternatives,
  choose,
) => html`<p>${name} can be read in more than one way. Which is meant?</p>
  <div class="readings">${alternatives.map(
    ({ value, label, preview = [] }) => html`<div>
      <button @click=${() => choose(value)}>${label}</button>
      <ul>${preview.map((line) => html`<li>${line}</li>`)}</ul>
    </div>`,
  )}</div>`;

/** @param {Importer} importer */
function failure(importer) {
  if (!importer.failed) return nothing;
  const { error, retry } = importer.failed;
  const { setting = "", alternatives = [], guesses = { [setting]: alternatives } } = error;
  const dismiss = html`<button @click=${() => importer.dismiss()}>Dismiss</button>`;
  if ("ambiguous" in error) {
    const [name] = error.message.split(" can be read");
    return html`<div class="card stack question" role="alert">
      ${readings(name, alternatives, (value) => retry({ [setting]: value }))}
      <div class="row">${dismiss}</div>
    </div>`;
  }
  const another = (/** @type {[string, Alternative[]]} */ [option, offered]) =>
    choice(`Try another ${option}`, offered, undefined, (value) => retry({ [option]: value }));
  return html`<div class="error stack" role="alert">
    <p>${error.message} The graph on the screen is unchanged.</p>
    <div class="row">
      ${Object.entries(guesses)
        .filter(([, offered]) => offered.length)
        .map(another)}
      ${dismiss}
    </div>
  </div>`;
}

/** @param {Importer} importer */
function offer(importer) {
  if (!importer.offered) return nothing;
  const { doubt, accept } = importer.offered;
  return html`<div class="card row question" role="alert">${doubt}
    <button @click=${accept}>Open it as a new graph</button>
    <button @click=${() => importer.dismiss()}>Dismiss</button></div>`;
}

/** Guesses that decide what the columns are, so that changing one voids any choice of column. */
const SHAPING = ["edgesFile", "sheet", "format", "separator", "header"];
const NO_COLUMNS = {
  source: undefined,
  target: undefined,
  weight: undefined,
  listSeparator: undefined,
};
const NODE_SHAPING = ["edgesFile", "nodeSheet", "nodeSeparator", "nodeHeader"];
const NO_ROLES = { id: undefined, names: undefined, truth: undefined, features: undefined };

/** @param {string[][]} rows */
const preview = (rows) => html`<div class="scroll" tabindex="0" role="group" aria-label="Preview">
  <table>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</table>
</div>`;

/** @param {Importer} importer */
function report(importer) {
  if (!importer.current) return nothing;
  const { graph } = importer.current;
  // A correction builds on one that is still being read.
  const pending = importer.reading?.attempt;
  const { files, options, saved } = pending ?? importer.current;
  const { report, notes } = graph;
  const chosenFeatures = pending?.options.features ?? report.features;
  const correct = (/** @type {ReadOptions} */ patch) =>
    importer.correct({ files, saved, options: { ...options, ...patch } });
  const guess = (/** @type {typeof report.choices[0]} */ { option, label, value, alternatives }) =>
    choice(label, alternatives, Reflect.get(pending?.options ?? {}, option) ?? value, (chosen) =>
      correct({
        ...(SHAPING.includes(option) && NO_COLUMNS),
        ...(NODE_SHAPING.includes(option) && NO_ROLES),
        [option]: chosen,
        ...(option === "truth" && { features: chosenFeatures.filter((name) => name !== chosen) }),
      }),
    );
  const candidates = report.featureCandidates.filter((name) => name !== report.truth);
  const features = optionButtons({
    label: FEATURES_LABEL,
    name: "features",
    options: Object.fromEntries(candidates.map((name) => [name, name])),
    chosen: chosenFeatures,
    many: true,
    choose: (features) => correct({ features }),
  });
  const bulkButtons = html`<button aria-label="All features" @click=${() => correct({ features: candidates })}>All</button>
    <button aria-label="No features" @click=${() => correct({ features: [] })}>None</button>`;
  const second = graph.modes?.reduce((sum, mode) => sum + mode, 0) ?? 0;
  const kinds = [
    report.weighted &&
      html`<div class="row">The edges have weights. <button @click=${() => correct({ weight: "" })}>Read without weights</button></div>`,
    report.twoMode &&
      html`<div class="row">Two-mode, with sides of ${count(report.nodes - second)} and ${count(second)} nodes. <button @click=${() => correct({ twoMode: false })}>Read as one mode</button></div>`,
  ];
  const network = networkFileOf(importer.current);
  const table = importer.current.files.find((file) => file !== network);
  const traits = [report.format, report.weighted && "weighted", report.twoMode && "two-mode"];
  const [warning, ...others] = report.warnings;
  const unfit = report.notFeatures.slice(0, 20).map(([name, reason]) => `“${name}”: ${reason}`);
  return html`<section class="card report" aria-label="Import report">
    <details>
      <summary><strong>${report.files.join(" and ")}</strong>: ${count(report.nodes)} nodes and ${count(report.edges)} ${report.directed ? "directed" : "undirected"} edges. ${traits.filter(Boolean).join(", ")}. <b>Check or correct</b></summary>
      <div class="stack">
        ${notes.length ? html`<ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>` : nothing}
        ${saved ? nothing : kinds.filter(Boolean)}
        ${report.preview.length ? preview(report.preview) : nothing}
        <div class="row">${report.choices.map(guess)}</div>
        ${candidates.length ? html`<div class="row features">${FEATURES_LABEL} ${candidates.length > 1 ? bulkButtons : nothing} ${features}</div>` : nothing}
        ${unfit.length ? html`<p class="unfit">Cannot be features. ${unfit.join("; ")}.</p>` : nothing}
        <div class="row">
          <button @click=${() => importer.pick(true)}>${table ? "Replace the" : "Add a"} node table…</button>
          ${table ? html`<button @click=${() => importer.openAlone(table)}>Open ${table.name} as a network</button>` : nothing}
        </div>
      </div>
    </details>
    ${warning ? html`<p class="warning">${warning} ${others.length ? `The report has ${others.length} more.` : ""}</p>` : nothing}
  </section>`;
}

/** @param {Importer} importer */
export function importReport(importer) {
  const { reading } = importer;
  const progress =
    reading &&
    html`<div class="card row" role="status">Reading ${reading.name}…
      <progress aria-label="Reading" value=${reading.progress}></progress><button @click=${reading.cancel}>Cancel</button></div>`;
  // Another network's report starts closed again.
  const network = importer.current && networkFileOf(importer.current);
  // The progress goes last, so that the controls do not move under the pointer.
  return html`${failure(importer)}${offer(importer)}${keyed(network, report(importer))}${progress}`;
}

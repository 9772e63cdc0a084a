// The graph, model and comparison panels beside the figure.

import { html, nothing } from "lit-html";
import { FIELDS, keysIn } from "../scene/fields.js";
import { appliesTo, MODEL_NAMES, modelOf } from "../scene/models.js";
import { forSecondFit, isGenerated } from "../scene/settings.js";
import { formatOverrides, isOverridable, parseOverrides } from "../scene/text.js";
import { checkbox, control, help, PATTERN } from "../views/controls.js";

/**
 * @import { Change } from "../views/data/actions.js"
 * @import { Key, Scene } from "../scene/fields.js"
 */

/** On a phone the panels begin closed, so that the figure is on the first screen. */
const ROOMY = matchMedia("(min-width: 860px)").matches;

/** A sampler's default run can take most of a minute, which is long for a first comparison. */
const COMPARED_SWEEPS = 1000;
/** A comparison needs held-out pairs, so ticking it holds some out until it is unticked. */
const COMPARED_HOLDOUT = 0.1;
/** What the user held out before ticking it. */
let ownHoldout = 0;

/** @type {Key[]} */
const MAIN = ["model", "fitGroups", "weights"];
/** Under "More", any other setting goes between these two lists. */
const FIRST = ["start", "recipe", "degreeCorrection", "holdout", "chains"];
const LAST = ["criterion", "fitSeed"];
const OTHERS = keysIn("fit").filter((key) => ![...MAIN, ...FIRST, ...LAST].includes(key));
const MORE = /** @type {Key[]} */ ([
  ...FIRST,
  ...OTHERS.filter((key) => FIELDS[key].label),
  ...LAST,
]);

/**
 * @param {string} title
 * @param {string} summary
 * @param {unknown} content
 */
const panel = (title, summary, content) =>
  html`<details class="card" ?open=${ROOMY}><summary><h2>${title}</h2><span>${summary}</span></summary><div class="stack">${content}</div></details>`;

/**
 * @param {string} title
 * @param {unknown} content
 */
const more = (title, content) =>
  html`<details class="more"><summary>${title}</summary><div class="stack">${content}</div></details>`;

/**
 * @param {Scene} scene
 * @param {Change} change
 * @param {import("./importer.js").Importer} importer
 */
function graphPanel(scene, change, importer) {
  const controls = (/** @type {Key[]} */ keys) => keys.map((key) => control(key, scene, change));
  const own = scene.file || scene.src || scene.edges;
  const source = own ? "Your file" : (FIELDS.sample.options?.[scene.sample] ?? "");
  const [hidden, edited] = [scene.truth === "hidden", scene.blockMatrix.length > 0];
  const pattern = edited
    ? html`<p class="hint">The blocks were edited by hand. Choosing a structure replaces them.</p>`
    : controls(PATTERN);
  const generated = hidden
    ? html`${controls(["nodes"])}<p class="hint">The planted design is hidden. <strong>Truth</strong>, under Model, shows it.</p>`
    : html`${controls(["structure", "nodes"])}${pattern}${controls(["mixed"])}
    ${more("More graph settings", controls(["dirichlet", "zeta", "sizes", "tail", "features", "directed", "weightRatio", "twoMode", "seed"]))}`;
  const design = hidden
    ? "Hidden design"
    : edited
      ? "Edited blocks"
      : FIELDS.structure.options?.[scene.structure];
  return panel(
    "Graph",
    isGenerated(scene) ? `${design}, ${scene.nodes} nodes` : source,
    html`${control("sample", own ? { ...scene, sample: source } : scene, change)}
      ${isGenerated(scene) ? generated : nothing}
      <div class="row">
        <button @click=${() => importer.pick()}>Open a file…</button>
        <button @click=${() => importer.askForText()}>Paste…</button>
        ${isGenerated(scene) ? html`<button title="Draws the graph again with the next seed" @click=${() => change({ seed: scene.seed + 1 })}>Redraw</button>` : nothing}
      </div>`,
  );
}

/**
 * @param {Scene} scene
 * @param {Change} change
 * @param {string} prefix
 * @param {boolean} hasWeights
 */
function modelControls(scene, change, prefix, hasWeights) {
  const blank = isGenerated(scene) ? "As planted" : "Auto";
  const controls = (/** @type {Key[]} */ keys) =>
    keys
      .filter((key) => appliesTo(key, modelOf(scene)) && (!prefix || isOverridable(key)))
      // A choice that was made stays in reach, as it may be why there is no fit.
      .filter((key) => key !== "weights" || hasWeights || scene.weights !== "auto")
      .map((key) => control(key, scene, change, { prefix, blank }));
  return html`${controls(MAIN)}${more("More model settings", controls(MORE))}`;
}

/**
 * @param {Scene} scene
 * @param {Change} change
 * @param {boolean} hasWeights
 */
function comparison(scene, change, hasWeights) {
  const overrides = parseOverrides(scene.compare);
  const second = { ...scene, ...overrides };
  /** @type {Change} */
  const override = (patch) => {
    // The brief run was chosen for the first rival, and not by the user.
    const unbrief = patch.model && overrides.iterations === COMPARED_SWEEPS;
    change(forSecondFit(scene, { ...(unbrief && { iterations: scene.iterations }), ...patch }));
  };
  const rival = MODEL_NAMES[scene.model === MODEL_NAMES[1] ? 0 : 1];
  const brief = modelOf({ model: rival }).abilities.pooled && scene.iterations === null;
  const first = formatOverrides({ model: rival, ...(brief && { iterations: COMPARED_SWEEPS }) });
  const toggle = () => {
    const { compare, holdout } = scene;
    if (compare)
      change({ compare: "", holdout: holdout === COMPARED_HOLDOUT ? ownHoldout : holdout });
    else change({ compare: first, holdout: holdout || COMPARED_HOLDOUT });
    ownHoldout = compare ? 0 : holdout;
  };
  return html`<div class="control">
      <label class="label" for="compare">Compare with a second fit</label>
      ${help("comparing", "Runs another model, or other settings, beside the first. Both see the same graph and are tested on the same held-out pairs.")}
      ${checkbox(Boolean(scene.compare), toggle, "compare")}
    </div>
    ${scene.compare ? html`<div class="stack second" role="group" aria-label="Second fit">${modelControls(second, override, "second-", hasWeights)}</div>` : nothing}`;
}

/**
 * @param {Scene} scene
 * @param {Change} change
 * @param {import("./importer.js").Importer} importer
 * @param {{ hasTruth: boolean, hasWeights: boolean }} graph
 */
export const settings = (scene, change, importer, { hasTruth, hasWeights }) => html`
  ${graphPanel(scene, change, importer)}
  ${panel(
    "Model",
    modelOf(scene).title,
    html`${modelControls(scene, change, "", hasWeights)}${comparison(scene, change, hasWeights)}${hasTruth ? control("truth", scene, change) : nothing}`,
  )}`;

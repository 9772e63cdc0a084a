// The page: one figure, the panels that set its scene, and the dialogs that take it elsewhere.

import { html, nothing, render } from "lit-html";

import "../figure/define.js";
import { LAZY_VIEWS } from "../views/lazy-views.js";
import { addViews } from "../views/on-demand.js";
import { showAppearance } from "./appearance.js";
import { createConfirmedChange } from "./confirm-redraw.js";
import { openEmbed } from "./embed-dialog.js";
import { openExport } from "./export-dialog.js";
import { importReport } from "./import-report.js";
import { Importer } from "./importer.js";
import { settings } from "./settings.js";
import { openShare } from "./share-dialog.js";
import { UrlSync } from "./url-sync.js";
import { viewPicker } from "./view-picker.js";

addViews(LAZY_VIEWS);

const figure = /** @type {import("../figure/element.js").BlockLab} */ (
  /** @type {unknown} */ (document.querySelector("block-lab"))
);
const importer = new Importer(figure, draw);
const urlSync = new UrlSync(figure, notify);
const change = createConfirmedChange(figure, resetControls);
let [hasTruth, hasWeights] = [true, false];
const isWeighted = () => Boolean(figure.graph?.weights);
/** A planted graph has true shares even when no node has a label. */
const isScored = () => figure.status?.ari !== null || Boolean(figure.graph?.planted);

/**
 * @param {string} id
 * @param {unknown} content
 */
const fill = (id, content) =>
  render(content, /** @type {HTMLElement} */ (document.getElementById(id)));

/** @param {string} message */
function notify(message) {
  fill(
    "notice",
    message
      ? html`<p class="error row" role="alert">${message} <button @click=${() => notify("")}>Dismiss</button></p>`
      : nothing,
  );
}

function draw() {
  const { scene, status } = figure;
  hasTruth = status ? isScored() : hasTruth;
  hasWeights = figure.graph ? isWeighted() : hasWeights;
  showAppearance(scene, change);
  fill("settings", settings(scene, change, importer, { hasTruth, hasWeights }));
  const waiting = scene.file && !figure.ownGraph;
  fill("import", [
    importReport(importer),
    waiting
      ? html`<div class="row"><button class="main" @click=${() => importer.pick()}>Open this link's file…</button></div>`
      : nothing,
  ]);
  fill("views", viewPicker(scene, change));
}

/** A redraw leaves typed text alone, so each text box is first set back to the scene's value. */
function resetControls() {
  for (const input of document.querySelectorAll("input"))
    if (["number", "text"].includes(input.type)) input.value = input.defaultValue;
  draw();
}

fill(
  "actions",
  html`<button @click=${() => openShare(figure, urlSync)}>Share</button>
    <button @click=${() => openExport(figure)}>Export</button>
    <button @click=${() => openEmbed(figure)}>Embed</button>`,
);
for (const event of ["scenechange", "statechange"]) figure.addEventListener(event, draw);
figure.addEventListener(
  "progress",
  () => (hasTruth === isScored() && hasWeights === isWeighted()) || draw(),
);
addEventListener("popstate", () => urlSync.loadScene().then(draw));
urlSync.loadScene().then(draw);

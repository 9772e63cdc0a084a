// Downloads: results as tables, views as pictures, and the whole scene.

import { html, nothing } from "lit-html";
import { writable, write } from "../engine/write.js";
import { modelOf } from "../scene/models.js";
import { optionButtons } from "../views/controls.js";
import { VIEWS } from "../views/index.js";
import { copy, download, openDialog } from "./dialog.js";
import { exported, withPlantedMeans } from "./exported.js";

/** @type {Record<import("../types.js").ExportKind, [label: string, file: string]>} */
const FILES = {
  memberships: ["Memberships", "memberships.csv"],
  graphml: ["Graph with memberships", "graph.graphml"],
  probabilities: ["Fitted block matrix", "block-matrix.csv"],
  densities: ["Observed densities", "observed-densities.csv"],
  planted: ["Planted blocks", "planted-blocks.csv"],
  links: ["Likeliest missing links", "missing-links.csv"],
  scores: ["Scores", "scores.csv"],
  selection: ["Choice of groups", "choice-of-groups.csv"],
  blocks: ["Raw block parameters", "raw-block-parameters.csv"],
  latent: ["Latent means and variances", "latent.csv"],
  layers: ["Layers", "layers.csv"],
  features: ["Feature weights", "feature-weights.csv"],
  propagation: ["Propagation weights", "propagation.csv"],
  methods: ["Methods paragraph", "methods.txt"],
};

const KINDS = /** @type {(keyof typeof FILES)[]} */ (Object.keys(FILES));

/** @param {import("../figure/element.js").BlockLab} figure */
export function openExport(figure) {
  let side = 0;
  /** @type {{ result?: unknown, kinds: (keyof typeof FILES)[], methods: string }} */
  let offer = { kinds: [], methods: "" };

  /** @type {{ progress: number, cancel: () => void } | null} A file that is taking a while. */
  let writing = null;

  /** @param {keyof typeof FILES} kind */
  async function textOf(kind) {
    const { graph, result, options } = await exported(figure, side);
    const own = new AbortController();
    const cancel = () => own.abort(new Error("Cancelled."));
    dialog.signal.addEventListener("abort", cancel);
    const onProgress = (/** @type {{ progress: number }} */ { progress }) => {
      writing = { progress, cancel };
      dialog.refresh();
    };
    const source = kind === "planted" ? withPlantedMeans(graph, result) : graph;
    return write(kind, source, result, { ...options, signal: own.signal, onProgress }).finally(
      () => {
        writing = null;
      },
    );
  }

  /** Writes the paragraph ahead, as a browser only lets Copy work within the click itself. */
  function refresh() {
    const shown = figure.results[side];
    if (shown && shown !== offer.result) {
      offer = { result: shown, kinds: [], methods: "" };
      const own = offer;
      dialog.attempt(async () => {
        const { graph, result, options } = await exported(figure, side);
        const kinds = await writable(graph, result);
        own.methods = await write("methods", graph, result, options);
        own.kinds = KINDS.filter((kind) => kinds.includes(kind));
      });
    }
    dialog.draw();
  }

  /**
   * @param {unknown} label
   * @param {string} name
   * @param {() => Promise<Blob | string> | string} make
   */
  const button = (label, name, make) =>
    html`<button aria-description=${name} @click=${() => dialog.attempt(async () => download(`blocklab-${name}`, await make()))}>${label}</button>`;

  function results() {
    const { results } = figure;
    if (!results[side]) return html`<p>Results can be exported once the fit has ended.</p>`;
    const choose = (/** @type {string[]} */ [chosen]) => {
      side = Number(chosen);
      refresh();
    };
    const options = Object.fromEntries(
      results.map(({ settings }, at) => [
        at,
        `${at ? "Second" : "First"}: ${modelOf(settings).title}`,
      ]),
    );
    const file = (/** @type {keyof typeof FILES} */ kind) =>
      button(
        html`${FILES[kind][0]} <small>.${FILES[kind][1].split(".")[1]}</small>`,
        FILES[kind][1],
        () => textOf(kind),
      );
    return html`${results.length > 1 ? optionButtons({ label: "Fit", name: "side", options, chosen: [`${side}`], choose }) : nothing}
      <div class="row">${offer.kinds.map(file)}</div>
      ${writing ? html`<div class="row">Writing… <progress aria-label="Writing" value=${writing.progress}></progress><button @click=${writing.cancel}>Cancel</button></div>` : nothing}
      <textarea readonly rows="5" aria-label="Methods paragraph" placeholder="Writing…" .value=${offer.methods}></textarea>
      <div class="row"><button ?disabled=${!offer.methods} @click=${() => dialog.attempt(() => copy(offer.methods))}>Copy the paragraph</button></div>`;
  }

  /** @param {string} name */
  const sideOf = (name) => (VIEWS[name].once ? 0 : side);

  /** @param {string} name A view with nothing to draw shows a notice over its canvas. */
  function hasImage(name) {
    const panel = figure.shadowRoot?.querySelectorAll(`[data-view="${name}"]`)[sideOf(name)];
    return panel?.querySelector("canvas") && !panel.querySelector(".notice");
  }

  function viewModels() {
    const names = figure.graph ? figure.scene.views.filter(hasImage) : [];
    if (names.length === 0) return html`<p>No view that is shown has a picture.</p>`;
    const row = (
      /** @type {string} */ name,
    ) => html`<tr><th scope="row">${VIEWS[name].title}</th><td>
      ${/** @type {const} */ (["svg", "png"]).map((format) => button(format.toUpperCase(), `${name}.${format}`, () => figure.exportView(name, format, sideOf(name))))}</td></tr>`;
    return html`<table class="pictures">${names.map(row)}</table>`;
  }

  const dialog = openDialog(
    "Export",
    () => html`<h3>Results</h3>${results()}
    <h3>Pictures</h3>${viewModels()}
    <h3>Everything</h3>
    <div class="row">${button(html`Scene, graph and result <small>.json</small>`, "scene.json", () => figure.save())} Drop it on this page to open it as it was.</div>`,
  );
  // A layout or a search that ends gives its view a picture, and changes no state.
  const panels = new MutationObserver(dialog.draw);
  panels.observe(figure.shadowRoot ?? figure, { childList: true, subtree: true });
  figure.addEventListener("statechange", refresh);
  dialog.element.addEventListener("close", () => {
    panels.disconnect();
    figure.removeEventListener("statechange", refresh);
  });
  refresh();
}

// The link to what is on the screen. A run that is playing waits while the dialog is open.

import { html, nothing } from "lit-html";
import { packGraph } from "../scene/link.js";
import { checkbox } from "../views/controls.js";
import { contents, REFITS } from "./contents.js";
import { copy, openDialog } from "./dialog.js";
import { Disclosure } from "./disclosure.js";

/**
 * @param {import("../figure/element.js").BlockLab} figure
 * @param {import("./url-sync.js").UrlSync} urlSync
 */
export function openShare(figure, urlSync) {
  const ownGraph = () => (figure.scene.file ? figure.ownGraph : null);
  /** @type {{ disclosure: Disclosure, packed: string } | null} */
  let included = null;
  let held = false;

  /** A run that is making for the scene's own step is left to get there. */
  const isPlaying = () => figure.state === "running" && figure.scene.at.length === 0;

  function hold() {
    held ||= isPlaying();
    if (isPlaying()) figure.pause();
    dialog.draw();
  }

  /** @param {Disclosure} disclosure */
  function include(disclosure) {
    const own = { disclosure, packed: "" };
    included = own;
    dialog.refresh();
    dialog.attempt(async () => {
      try {
        own.packed = await packGraph(disclosure.redact(figure.scene).graph);
      } catch (error) {
        if (included === own) included = null;
        throw error;
      }
    });
  }

  function toggle() {
    const graph = ownGraph();
    if (graph && !included) return include(new Disclosure(graph));
    included = null;
    dialog.refresh();
  }

  /** After Back or Forward. Leave to publish one graph is not leave to publish another. */
  function follow() {
    if (included?.disclosure.graph === ownGraph()) include(included.disclosure);
    else included = null;
    held = false;
    hold();
    dialog.refresh();
  }

  function offer() {
    const box = html`<label class="row">${checkbox(included !== null, toggle)} Put my graph in the link</label>`;
    if (!included) return html`${box}<p>Without it, the link asks for the file.</p>`;
    const { disclosure } = included;
    return html`${box}${contents(disclosure, figure.scene, () => include(disclosure))}`;
  }

  function content() {
    const { scene } = included?.disclosure.redact(figure.scene) ?? figure;
    const link =
      isPlaying() || included?.packed === ""
        ? ""
        : urlSync.buildLink(included?.packed ?? "", scene);
    return html`<p>This link opens the same scene, at the same step.</p>
      ${figure.isRestored ? html`<p>${REFITS} To keep it, send the saved file.</p>` : nothing}
      <textarea readonly rows="4" aria-label="Link" placeholder="Writing…" .value=${link}></textarea>
      ${ownGraph() ? offer() : nothing}
      <div class="row"><button class="main" ?disabled=${!link} @click=${() => dialog.attempt(() => copy(link))}>Copy the link</button></div>`;
  }

  const dialog = openDialog("Share", content);
  const { signal } = dialog;
  // A figure that has yet to be seen may begin to play behind the dialog.
  figure.addEventListener("statechange", hold, { signal });
  figure.addEventListener("progress", dialog.draw, { signal });
  urlSync.addEventListener("read", follow, { signal });
  signal.addEventListener("abort", () => held && figure.state !== "done" && figure.play());
  hold();
}

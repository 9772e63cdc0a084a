// Asks before a setting draws another graph, to which the user's edge edits would not apply.

import { html } from "lit-html";
import { isGenerated, withConsequences } from "../scene/settings.js";
import { counted } from "../views/draw/format.js";
import { openDialog } from "./dialog.js";

/**
 * `figure.change`, with a question first if the change would discard edits.
 * @param {import("../figure/element.js").BlockLab} figure
 * @param {() => void} onClose Restores the controls, which show the change that was not made.
 * @returns {import("../views/data/actions.js").Change}
 */
export const createConfirmedChange = (figure, onClose) => (patch, instant) => {
  const { scene } = figure;
  const next = { ...scene, ...withConsequences(scene, patch) };
  if (!isGenerated(next) || !isGenerated(scene) || next.edits.length === scene.edits.length)
    return figure.change(patch, instant);
  // A slider that is being dragged goes on firing behind the dialog.
  if (document.querySelector("dialog")) return;
  const discard = () => {
    figure.change(patch, instant);
    dialog.close();
  };
  const dialog = openDialog(
    "Draw another graph?",
    () => html`<p>This change discards your ${counted(scene.edits.length / 2, "edge edit")}.</p>
      <div class="row"><button class="main" @click=${() => dialog.close()}>Keep this graph</button>
        <button @click=${discard}>Discard and redraw</button></div>`,
  );
  dialog.signal.addEventListener("abort", onClose);
};

// A sweep or an epoch, one phase at a time.

import { html, nothing } from "lit-html";
import { titlesWith } from "../scene/models.js";
import { count, counted } from "./draw/format.js";
import { typeset } from "./draw/formula.js";
import { ARRAYS, notesOn, repeatedPhases } from "./phase-notes.js";

/** @param {import("../scene/models.js").ModelInfo} model The notes tell how partial memberships come about. */
const isExplained = ({ phases, abilities }) => phases.length > 0 && abilities.shares;

/** @param {import("../engine/live.js").Change[] | null} changes */
function changesInWords(changes) {
  if (!changes?.length) return nothing;
  const each = changes.map(
    ({ name, entries, moved, size }) =>
      `${ARRAYS[name] ?? name} by ${+(100 * size).toPrecision(2)}% (${count(moved)} of ${counted(entries, "number")})`,
  );
  return html`<p class="changed"><strong>Changed:</strong> ${each.join("; ")}.</p>`;
}

/** @type {import("./view.js").View} */
export const steps = {
  title: "Inside a step",
  about:
    "Next phase runs one phase of the real fit and says what it changed. The default start is already near the answer; from a random one you can watch the model search.",
  notice: ({ model }) =>
    !isExplained(model) && `Choose ${titlesWith(isExplained)} to step through its phases.`,

  body({ frame, model, scene, settings, context }, actions) {
    // While it plays, phases pass hundreds of times a second, and marking one would only flicker.
    const stopped = !context.running;
    const [now, repeated] = [notesOn(frame.phase), repeatedPhases(model)];
    const random = scene.start === "random";
    const phase = (/** @type {string} */ name) => {
      const [notes, current] = [notesOn(name, settings.recipe), stopped && name === frame.phase];
      return html`<li aria-current=${current ? "step" : nothing}>
        <strong>${notes.title}${current && frame.layer ? `, layer ${frame.layer}` : ""}</strong>
        <span class="formula">${notes.formulas?.map((formula) => html`<math>${typeset(formula)}</math>    `)}</span>
        ${current ? html`<p>${notes.sentence}</p>${changesInWords(frame.changes)}` : nothing}
      </li>`;
    };
    return html`<div class="row">
        <button class="main" @click=${actions.stepPhase}>Next phase</button>
        <button @click=${() => actions.change({ start: random ? "auto" : "random" })}>${random ? "Use the default start" : "Start from random"}</button>
      </div>
      <div aria-live=${stopped ? "polite" : "off"}>
        <ol class="phases">${repeated.map(phase)}</ol>
        ${repeated.includes(frame.phase) || frame.phase === "summary" ? nothing : html`<p class="caption"><strong>${now.title}.</strong> ${now.sentence}</p>`}
      </div>`;
  },
};

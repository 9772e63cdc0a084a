// Tuning a figure for another page, with a live preview and three ways to take it there.

import { html, nothing } from "lit-html";
import { FIELDS } from "../scene/fields.js";
import { modelOf } from "../scene/models.js";
import { isGenerated, isPuzzle } from "../scene/settings.js";
import { nameOf } from "../scene/text.js";
import { control, inputOf, optionButtons } from "../views/controls.js";
import { contents, REFITS } from "./contents.js";
import { copy, download, openDialog } from "./dialog.js";
import { Preview } from "./preview.js";
import { elementSnippet, iframeSnippet, offlineFile } from "./snippets.js";

/** @import { Key, Scene } from "../scene/fields.js" */

const OUTPUTS = { element: "Script", iframe: "Iframe", offline: "Offline file" };
/** @type {Record<string, string>} */
const ADVICE = {
  element: "For most blogs. Feeds, print and readers without JavaScript get the still image.",
  iframe:
    "For sites that refuse other people's scripts. The second line is optional, and fits the frame to the figure.",
  offline: "One HTML file with everything in it, which needs no network.",
};
/** @type {Key[]} */
const DESIGN_CONTROLS = ["structure", "beta", "epsilon", "mixed"];
const PUZZLE_REFITS =
  "This result is from a saved file, which would show the hidden design, so the figure fits again.";
const TOO_LARGE = "This graph is too large for an iframe. Take the script or the offline file.";

/** @param {Omit<Parameters<typeof optionButtons>[0], "name">} group */
const picker = (group) =>
  html`<div class="control"><span class="label">${group.label}</span>${optionButtons({ ...group, name: `embed-${group.label}` })}</div>`;

/** @param {Scene} scene */
function readerControls(scene) {
  // These show a puzzle's design. One that is already ticked stays, so that it can be unticked.
  const design = DESIGN_CONTROLS.filter((key) => !isPuzzle(scene) || scene.controls.includes(key));
  /** @type {Key[]} */
  const offered = [...(isGenerated(scene) ? design : []), "model", "fitGroups", "start", "truth"];
  return {
    transport: "Play and step",
    ...Object.fromEntries(offered.map((key) => [nameOf(key), FIELDS[key].label ?? ""])),
  };
}

/** @param {import("../figure/element.js").BlockLab} original */
export function openEmbed(original) {
  const preview = new Preview(original, () => dialog.refresh());
  const { figure } = preview;
  /** @type {{ output: string, opening: string, alt: string | null }} "shown" opens as the preview stands. */
  const chosen = { output: "element", opening: "play", alt: null };
  const change = (/** @type {Partial<Scene>} */ patch) => figure.change(patch);
  const alt = () =>
    chosen.alt ??
    `${modelOf(figure.scene).title} fitted to a network, showing each node's group memberships.`;

  /** @param {Partial<typeof chosen>} choice */
  function choose(choice) {
    Object.assign(chosen, choice);
    if (choice.output) preview.standalone = choice.output === "offline";
    dialog.refresh();
  }

  /** @param {string[]} controls A figure that waits can be started only by its transport. */
  function chooseControls(controls) {
    if (chosen.opening === "wait" && !controls.includes("transport")) chosen.opening = "play";
    change({ controls });
  }

  /** @returns {import("./snippets.js").Embed | null} */
  function embed() {
    const { snapshot } = preview;
    if (!snapshot) return null;
    const { scene, fits } = snapshot;
    const asShown = chosen.opening === "shown";
    const at = scene.at.length ? scene.at : ["0"];
    return {
      ...snapshot,
      scene: { ...scene, at: asShown ? at : [], autoplay: chosen.opening === "play" },
      fits: asShown ? fits : [],
      alt: alt(),
    };
  }

  function opening() {
    const midway = preview.snapshot?.fits.length === 0;
    const shown = midway ? "step" : "fitted";
    return picker({
      label: "On opening",
      options: {
        play: "Plays",
        wait: "Waits",
        ...(midway && { step: "At this step" }),
        fitted: "Already fitted",
      },
      chosen: [chosen.opening === "shown" ? shown : chosen.opening],
      choose([value]) {
        if (value === "fitted" && figure.state !== "done") change({ at: ["end"] });
        const { controls } = figure.scene;
        if (value === "wait" && !controls.includes("transport"))
          change({ controls: ["transport", ...controls] });
        choose({ opening: value === "play" || value === "wait" ? value : "shown" });
      },
    });
  }

  function output() {
    const ready = embed();
    const waiting = figure.error
      ? "The preview has failed, and says why."
      : "Fitting… Pause the preview to embed it as it stands.";
    if (chosen.output === "offline") {
      const save = async () =>
        ready ? download("blocklab-figure.html", await offlineFile(ready)) : waiting;
      return html`<div class="row"><button class="main" ?disabled=${!ready} @click=${() => dialog.attempt(save)}>Download the file</button></div>
        ${ready ? nothing : html`<p class="hint">${waiting}</p>`}`;
    }
    const snippet =
      ready &&
      (chosen.output === "iframe"
        ? iframeSnippet(ready, figure.offsetHeight)
        : elementSnippet(ready));
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    return html`<textarea readonly rows="4" aria-label="Snippet" placeholder=${ready ? TOO_LARGE : waiting} .value=${snippet ?? ""}></textarea>
      ${isLocal ? html`<p class="hint">This points at your own computer. For a public page, host the folder that <code>npm run site</code> writes and press Embed there, or take the offline file.</p>` : nothing}
      <div class="row"><button class="main" ?disabled=${!snippet} @click=${() => dialog.attempt(() => copy(snippet ?? ""))}>Copy the snippet</button></div>`;
  }

  function content() {
    const [{ scene }, { disclosure, snapshot }] = [figure, preview];
    const noStill = snapshot?.still === "" && chosen.output !== "iframe";
    return html`<div class="embed">
      <div class="stack">
        ${picker({ label: "Output", options: OUTPUTS, chosen: [chosen.output], choose: ([output]) => choose({ output }) })}
        <p class="hint">${ADVICE[chosen.output]} ${noStill ? "None of these views has a picture, so the alt text stands in for the still." : nothing}</p>
        ${snapshot?.restored && isPuzzle(scene) ? html`<p>${PUZZLE_REFITS}</p>` : nothing}
        ${snapshot?.restored && !isPuzzle(scene) && chosen.output === "iframe" ? html`<p>${REFITS} The script and the offline file keep it.</p>` : nothing}
        ${output()}
        ${disclosure && scene.file ? contents(disclosure, scene, () => preview.publish()) : nothing}
        ${scene.src || scene.edges ? html`<p><strong>Others can read all of your graph's ${scene.src ? "file, at its address" : "text"}.</strong></p>` : nothing}
        ${opening()}
        ${control("theme", scene, change, { prefix: "embed-" })}
        <label class="stack">Alt text<input type="text" .value=${alt()} @input=${(/** @type {Event} */ event) => choose({ alt: inputOf(event).value })}></label>
        ${picker({ label: "Controls for the reader", options: readerControls(scene), chosen: scene.controls, many: true, choose: chooseControls })}
        ${control("views", scene, change, { prefix: "embed-" })}
      </div>
      <div role="group" aria-label="Preview">${figure}</div>
    </div>`;
  }

  const dialog = openDialog("Embed", content);
  dialog.element.classList.add("wide");
}

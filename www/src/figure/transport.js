// Play, step and restart, the timeline, and a line that says what the run is doing.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { FIELDS } from "../scene/fields.js";
import { isOpenEnded, modelOf } from "../scene/models.js";
import { inputOf, select } from "../views/controls.js";
import { capitalised, count, counted } from "../views/draw/format.js";
import { notesOn, repeatedPhases } from "../views/phase-notes.js";

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  step: "M6 6v12l8.5-6zM16 6h2.4v12H16z",
  restart: "M12 2 7 6l5 4V7a6 6 0 1 1-6 6H4a8 8 0 1 0 8-8z",
};

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => unknown} action
 */
const button = (icon, label, action, { main = false, disabled = false } = {}) => html`
  <button ?disabled=${disabled} class=${main ? "round main" : "round"} aria-label=${label} title=${label} @click=${action}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[icon]}/></svg>
  </button>`;

/** @param {number} seconds */
const roughly = (seconds) =>
  seconds < 90 ? `${Math.ceil(seconds / 5) * 5} s` : `${Math.round(seconds / 60)} min`;

/** @param {import("./player.js").Player} player */
function describe({ timeline, state }) {
  const track = timeline?.tracks.find((track) => !track.result) ?? timeline?.tracks[0];
  if (state === "error") return "Stopped";
  if (!timeline || !track?.frame) return state === "idle" ? "Ready" : "Making the graph…";
  if (state === "idle") return "Ready. Press play.";
  const { phase, chain, iteration, iterations, groups } = track.frame;
  const model = modelOf(track.settings);
  if (state === "done")
    return model.phases.length ? `Done after ${counted(iterations, model.iteration)}` : "Done";
  const open = isOpenEnded(track.settings);
  const burning = model.abilities.pooled && iteration <= iterations / 2 ? ", burning in" : "";
  const doing =
    iteration > 0 || repeatedPhases(model).includes(phase)
      ? `${capitalised(model.iteration)} ${count(iteration)} of ${count(iterations)}${open ? " or more" : ""}${burning}`
      : notesOn(phase).title;
  const chains =
    track.traces.length > 1 ? `Chain ${(chain ?? 0) + 1} of ${track.traces.length} · ` : "";
  const left = state === "running" && timeline.secondsLeft(track);
  return (
    (chain === null ? `Trying ${counted(groups, "group")}` : chains + doing) +
    (left && left > 6 ? ` · about ${roughly(left)} ${open ? "to the next check" : "left"}` : "")
  );
}

/**
 * @param {import("./player.js").Player} player
 * @param {import("../views/data/actions.js").Actions} actions
 * @param {import("../scene/fields.js").Scene} scene
 */
export function transport(player, actions, scene) {
  const running = player.state === "running";
  const scrub = (/** @type {Event} */ event) =>
    actions.scrub(inputOf(event).valueAsNumber, event.type === "change");
  const [{ timeline }, status] = [player, describe(player)];
  const { label, help, options = {} } = FIELDS.pace;
  return html`<div class="transport" part="transport">
    ${button("restart", "Restart", actions.reset)}
    ${button(running ? "pause" : "play", running ? "Pause" : "Play", running ? actions.pause : actions.play, { main: true })}
    ${button("step", "Step", actions.step, { disabled: player.state === "done" })}
    <div class="timeline">
      <span class="status">${status}</span>
      <input type="range" aria-label="Progress" aria-valuetext=${status} min="0" max="1" step="0.005"
        .value=${live(`${timeline?.scrubbed ?? timeline?.progress ?? 0}`)} @input=${scrub} @change=${scrub}>
    </div>
    ${select({ label, title: help, value: scene.pace, set: (pace) => actions.change({ pace }) }, Object.entries(options))}
  </div>`;
}

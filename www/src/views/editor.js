// The planted block matrix, with cells to drag.

import { html, nothing } from "lit-html";
import { isGenerated } from "../scene/settings.js";
import { chance, counted } from "./draw/format.js";

const MOST_GROUPS = 8;
/** Pixels of dragging for the whole range of a cell. */
const TRAVEL = 250;
/** Pixels that a finger may wander without meaning to. */
const SLACK = 8;
const KEYS = /** @type {Record<string, number>} */ ({
  ArrowUp: 0.01,
  ArrowRight: 0.01,
  ArrowDown: -0.01,
  ArrowLeft: -0.01,
  PageUp: 0.1,
  PageDown: -0.1,
  Home: -1,
  End: 1,
});

/**
 * The blocks that the generator takes: of a two-mode graph, those from the first side to the second.
 * @param {import("../scene/saved.js").SceneGraph} graph
 */
function editable({ planted, modes }) {
  const { groups: all = 0, blockMatrix = [] } = planted ?? {};
  const first = modes ? all / 2 : 0;
  const cells = Array.from(blockMatrix).filter(
    (_, at) => at < (all - first) * all && at % all >= first,
  );
  return { groups: all - first, first, blockMatrix: cells };
}

/** @type {import("./view.js").View<{ held?: { value: number, x: number, y: number } }>} */
export const editor = {
  title: "Edit the blocks",
  about:
    "The chance of a link between each two planted groups. Change a cell and the graph is drawn and fitted again. Planted groups have numbers and fitted ones letters, because a model cannot know what you called them.",
  once: true,
  notice({ scene, dataset }, { change }) {
    const groups = isGenerated(scene) && editable(dataset.graph).groups;
    if (!groups) return "Only a generated graph has planted blocks to edit.";
    if (scene.truth === "hidden")
      return html`The planted blocks are hidden. <button @click=${() => change({ truth: "design" })}>Edit them, with no score</button>`;
    if (groups > MOST_GROUPS) return `Blocks can be edited with up to ${MOST_GROUPS} groups.`;
    return (
      scene.edits.length > 0 &&
      html`Changing a block draws another graph. Discard your ${counted(scene.edits.length / 2, "edge edit")}? <button @click=${() => change({ edits: [] }, true)}>Discard and edit the blocks</button>`
    );
  },

  body({ scene, dataset, theme }, { change }, memory) {
    const { groups, first, blockMatrix } = editable(dataset.graph);
    // The scene is ahead of the graph on the screen while a cell is being dragged.
    const cells =
      scene.blockMatrix.length === blockMatrix.length
        ? scene.blockMatrix
        : blockMatrix.map((cell) => +cell.toPrecision(6));
    const cell = (/** @type {number} */ value, /** @type {number} */ at) => {
      const [row, column] = [Math.floor(at / groups), at % groups];
      const set = (/** @type {number} */ wanted) => {
        const changed = (/** @type {number} */ other) =>
          other === at || (!scene.directed && !scene.twoMode && other === column * groups + row);
        const next = +Math.min(1, Math.max(0, wanted)).toFixed(2);
        if (Math.abs(wanted - value) >= 0.005 && next !== value)
          change({ blockMatrix: cells.map((old, other) => (changed(other) ? next : old)) }, true);
      };
      const press = (/** @type {PointerEvent} */ event) => {
        /** @type {HTMLElement} */ (event.currentTarget).setPointerCapture(event.pointerId);
        memory.held = { value, x: event.clientX, y: event.clientY };
      };
      const drag = (/** @type {PointerEvent} */ event) => {
        const target = /** @type {HTMLElement} */ (event.currentTarget);
        if (!memory.held || !target.hasPointerCapture(event.pointerId)) return;
        const [right, up] = [event.clientX - memory.held.x, memory.held.y - event.clientY];
        // A finger that goes up or down is scrolling the page.
        if (event.pointerType !== "touch") set(memory.held.value + up / TRAVEL);
        else if (Math.abs(right) > Math.max(SLACK, Math.abs(up)))
          set(memory.held.value + right / TRAVEL);
      };
      const key = (/** @type {KeyboardEvent} */ event) => {
        if (!KEYS[event.key]) return;
        event.preventDefault();
        set(value + KEYS[event.key]);
      };
      const fill = `background:linear-gradient(to top,color-mix(in srgb,${theme.muted} 45%,transparent) ${100 * value}%,${theme.wash} 0)`;
      return html`${column === 0 ? html`<b>${row + 1}</b>` : nothing}<div role="slider" tabindex="0" aria-orientation="vertical"
        aria-label="Planted group ${row + 1} to ${first + column + 1}" aria-valuemin="0" aria-valuemax="1" aria-valuenow=${value}
        .style=${fill} @pointerdown=${press} @pointermove=${drag} @keydown=${key}>${chance(value)}</div>`;
    };
    return html`<div class="cells" .style=${`grid-template-columns:1.2em repeat(${groups},minmax(0,1fr))`}>
        <b></b>${Array.from({ length: groups }, (_, column) => html`<b>${first + column + 1}</b>`)}${cells.map(cell)}
      </div>
      <div class="row"><p class="caption">Drag a cell up or down (sideways with a finger), or use the arrow keys.</p>
        ${scene.blockMatrix.length ? html`<button @click=${() => change({ blockMatrix: [] }, true)}>Reset</button>` : nothing}
        ${scene.truth === "design" ? html`<button @click=${() => change({ truth: "hidden" })}>Hide the blocks</button>` : nothing}</div>`;
  },
};

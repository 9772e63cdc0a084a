// What pressing or pointing in a figure does.

import { isWithinSide } from "../views/data/edges.js";
import { renamed } from "../views/data/group-names.js";
import { formatFocus } from "../views/data/view-model.js";

/**
 * @typedef {{ player: import("./player.js").Player, input: import("./input.js").Input,
 *   experiment: import("./experiment.js").NoiseExperiment }} Parts
 */

/**
 * @param {Parts} parts
 * @param {Pick<import("../views/view.js").Actions, "change" | "play" | "pause" | "step" | "stepPhase" | "reset">
 *   & Pick<import("../element.js").BlockLabElement, "graph"> & EventTarget} figure
 * @returns {Omit<import("../views/view.js").Actions, "hover" | "redraw">}
 */
export const actionsOf = ({ player, input, experiment }, figure) => ({
  change: (patch, instant) => figure.change(patch, instant),
  select(focus) {
    const select = formatFocus(focus);
    figure.change({ select: `${select}` === `${input.scene.select}` ? [] : select });
  },
  renameGroup(frame, group, name) {
    figure.change({ groupNames: renamed(input.scene.groupNames, frame, group, name) });
  },
  toggleEdge(from, to) {
    if (!figure.graph || from === to || isWithinSide(figure.graph, from, to)) return;
    figure.change({ edits: [...input.scene.edits, from, to] }, true);
  },
  play: () => figure.play(),
  pause: () => figure.pause(),
  step: () => figure.step(),
  stepPhase: () => figure.stepPhase(),
  reset: () => figure.reset(),
  async scrub(progress, settle) {
    if (!player.timeline) return;
    await player.scrub(progress, settle);
    figure.dispatchEvent(new CustomEvent("scenechange"));
  },
  runExperiment: () => experiment.run(input.scene),
  stopExperiment: () => experiment.stop(),
});

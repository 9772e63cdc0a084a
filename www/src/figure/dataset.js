// The graph that a figure shows: what its nodes are called and what is known of them.

import { classify, nameless, truthOf } from "../engine/input.js";

import { jobs, liveRuns } from "../engine/pool.js";

import { signature } from "../scene/settings.js";
import { unedited } from "./edits.js";
import { GALLERY } from "./gallery.js";
import { graphOf } from "./source.js";

/**
 * @import { Saved, SceneGraph } from "../scene/saved.js"
 * @import { Scene } from "../scene/fields.js"
 * @import { Dataset } from "../views/data/fits.js"
 */

/** A graph this small is laid out before it is shown, so that layout, fit and drawing do not compete. */
const QUICK_LAYOUT_NODES = 3000;

/**
 * @param {SceneGraph} graph
 * @param {Scene} scene
 * @returns {Dataset}
 */
function datasetOf(graph, scene) {
  nameless(graph);
  const { attributes = {}, report, planted } = graph;
  const column = truthOf(graph);
  const truth = column ? classify(column) : null;
  if (truth && planted)
    truth.classes = truth.classes.map((group) => `planted ${Number(group) + 1}`);
  const sample = scene.file || scene.src || scene.edges ? undefined : GALLERY[scene.sample];
  const named = attributes[report?.names ?? ""];
  return {
    graph,
    names: graph.ids.map((id, node) => String(named?.[node] ?? id)),
    truth,
    credit: sample?.credit ?? "",
    point: sample?.point ?? "",
    defaultGroups: planted && !scene.file ? planted.groups : "auto",
    layout: { positions: null },
  };
}

/** Keeps the last dataset, so that a change to the fit alone does not make and lay out the graph again. */
export class DatasetCache {
  /** @type {{ signature: string, given: SceneGraph | null, dataset: Dataset, layout: AbortController } | null} */
  #last = null;
  #onLayout;

  /** @param {() => void} onLayout */
  constructor(onLayout) {
    this.#onLayout = onLayout;
  }

  /**
   * @param {Scene} scene
   * @param {SceneGraph | null} given
   * @param {Saved | undefined} saved
   * @param {AbortSignal} signal
   */
  async get(scene, given, saved, signal) {
    const wanted = signature(scene, "graph");
    if (!saved && this.#last?.signature === wanted && this.#last.given === given)
      return this.#last.dataset;
    const making = saved ? unedited(saved) : graphOf(scene, given, signal);
    liveRuns.warm();
    const graph = await making;
    signal.throwIfAborted();
    const [dataset, layout] = [datasetOf(graph, scene), new AbortController()];
    this.clear();
    this.#last = { signature: wanted, given, dataset, layout };
    const laidOut = jobs
      .run("layout", { ...nameless(graph), features: undefined }, { signal: layout.signal })
      .then((positions) => {
        dataset.layout.positions = positions;
        this.#onLayout();
      })
      // Without a layout only the network view is missing, and the fit reports a bad graph better.
      .catch(() => {});
    if (graph.ids.length <= QUICK_LAYOUT_NODES) await laidOut;
    return dataset;
  }

  clear() {
    this.#last?.layout.abort();
    this.#last = null;
  }
}

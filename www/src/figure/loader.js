// Builds a timeline from a scene: its graph, its fits, and the points at which they open.

import { parseCheckpoint } from "../engine/checkpoint.js";
import { migrateFit } from "../scene/migrate-fit.js";
import { isStepCount, migrateStepCount } from "../scene/migrate-step-count.js";
import { fitsOf, isGenerated } from "../scene/settings.js";
import { inAttributeNames, parseOverrides } from "../scene/text.js";
import { DatasetCache } from "./dataset.js";
import { toggled } from "./edits.js";
import { Timeline } from "./timeline.js";

/**
 * @import { Point } from "../engine/live.js"
 * @import { Scene } from "../scene/fields.js"
 * @import { Outcome, Saved, SceneGraph } from "../scene/saved.js"
 * @typedef {object} LoadedScene
 * @property {Timeline} timeline
 * @property {Outcome[] | null} savedFits One for each track, if they replace fitting.
 * @property {Point[] | null} points One for each track, if the scene has `at`.
 */

/**
 * The point that a scene's `at` gives for one of its fits.
 * @param {Scene} scene
 * @param {number} fitIndex
 * @returns {Point}
 */
function resolvePoint(scene, fitIndex) {
  let token = scene.at[fitIndex] ?? scene.at[0];
  if (isStepCount(token)) {
    const overrides = fitIndex ? parseOverrides(scene.compare) : {};
    token = migrateStepCount(Number(token), { ...scene, ...overrides });
  }
  const checkpoint = parseCheckpoint(token);
  return checkpoint ? { checkpoint } : { steps: token === "end" ? Infinity : 1 };
}

export class Loader {
  #datasets;
  #listeners;
  #abortController = new AbortController();

  /** @param {import("./track.js").Listeners} listeners Of the timelines, and of a failed load. */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#datasets = new DatasetCache(listeners.change);
  }

  /** Aborted when the current load is cancelled. */
  get signal() {
    return this.#abortController.signal;
  }

  /**
   * @param {Scene} scene
   * @param {SceneGraph | null} ownGraph The user's graph, for a scene with `file`.
   * @param {Saved | undefined} saved
   * @returns {Promise<LoadedScene | undefined>} Undefined if the load failed.
   */
  async load(scene, ownGraph, saved) {
    const { signal } = this;
    const fail = (/** @type {Error} */ error) => signal.aborted || this.#listeners.fail(error);
    try {
      const unedited = await this.#datasets.get(scene, ownGraph, saved, signal);
      const dataset = { ...unedited, graph: toggled(unedited.graph, scene.edits) };
      const fits = fitsOf(scene, dataset.defaultGroups);
      const savedFits = saved?.fits.length === fits.length ? saved.fits : null;
      for (const fit of savedFits ?? []) await migrateFit(fit, dataset.graph, signal);
      const timeline = new Timeline(dataset, fits, {
        change: this.#listeners.change,
        fail: (error) => fail(inAttributeNames(error, scene)),
      });
      const points = scene.at.length ? fits.map((_, index) => resolvePoint(scene, index)) : null;
      return { timeline, savedFits, points };
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      // A file reader's error names reading options and quotes the file, so it is not reworded.
      fail(isGenerated(scene) ? inAttributeNames(error) : error);
    }
  }

  /** Cancels the current load, and silences the errors of its timeline. */
  cancel() {
    this.#abortController.abort();
    this.#abortController = new AbortController();
  }

  clearCache() {
    this.#datasets.clear();
  }
}

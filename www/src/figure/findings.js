// The fits that the views receive: coarsened to the scene's level, with matched letters and group summaries.

import { nameless } from "../engine/input.js";
import { analyzeLevel, convertResultSettings } from "../engine/levels.js";
import { columnsOf } from "../views/data/columns.js";

/**
 * @import { FitAtLevel } from "../engine/levels.js"
 * @import { Frame } from "../engine/live.js"
 * @import { Result } from "../types.js"
 * @import { Dataset, Fits, ShownFit } from "../views/data/fits.js"
 * @import { Timeline } from "./timeline.js"
 * @typedef {{ level: number | null, needsGroupSummary: boolean }} LevelOptions
 * @typedef {{ source: Result | null, overrides: Partial<ShownFit> }} Analysis `overrides` replaces
 *   fields of the track whose result is `source`.
 */

/**
 * @param {Timeline} timeline
 * @returns {ShownFit[]}
 */
const getUncoarsenedFits = ({ tracks, matched }) =>
  tracks.map(({ title, settings, frame, result, traces, score, search }, fitIndex) => ({
    ...{ title, settings, frame, result, traces, score, search },
    letterIndices:
      fitIndex > 0 && matched && matched.length === frame?.groups
        ? matched
        : [...(frame?.sizes.keys() ?? [])],
  }));

/** @param {Dataset} dataset */
function flattenColumns(dataset) {
  const columns = columnsOf(dataset);
  const nodeCount = dataset.names.length;
  const values = new Float64Array(columns.length * nodeCount);
  for (const [index, column] of columns.entries()) values.set(column.values, index * nodeCount);
  return { values, classCounts: Uint32Array.from(columns, (column) => column.classes.length) };
}

/**
 * @param {Frame} frame
 * @param {Result | null} result
 * @param {FitAtLevel} response
 * @returns {Partial<ShownFit>}
 */
function buildOverrides(frame, result, { coarse, ...overrides }) {
  if (!coarse || !result) return overrides;
  const { arrangement, shared, score } = coarse;
  const grid = frame.grid && shared && { ...frame.grid, shared };
  return {
    ...overrides,
    result: { ...result, ...coarse.result },
    frame: { ...frame, ...coarse.result, ...arrangement, grid },
    score,
  };
}

/**
 * @param {Timeline} timeline
 * @param {LevelOptions} options
 * @returns {Promise<Analysis[]>} One for each track, or none if the tracks are shown as they are.
 */
async function analyzeTimeline({ dataset, tracks }, { level, needsGroupSummary }) {
  const groupCount = Math.max(1, Math.floor(level ?? Infinity));
  // A timeline is shown only once every track has a frame.
  const frames = tracks.map(({ frame }) => /** @type {Frame} */ (frame));
  const results = tracks.map(({ result }) => result);
  const fits = results.map((result, fitIndex) => {
    const { memberships, labels, groups } = result ?? frames[fitIndex];
    return {
      ...{ memberships, labels, groups },
      settings: convertResultSettings(result?.settings ?? {}),
      lower: result?.lower,
      mixedProbabilities: result?.mixedProbabilities,
      result: result && groupCount < groups ? result : undefined,
      hasGrid: Boolean(frames[fitIndex].grid),
    };
  });
  if (!fits.some(({ result, lower }) => result || (needsGroupSummary && lower))) return [];
  const responses = await analyzeLevel({
    graph: nameless(dataset.graph),
    fits,
    groupCount,
    truth: dataset.truth?.labels,
    plantedMemberships: dataset.graph.planted?.memberships,
    columns: needsGroupSummary ? flattenColumns(dataset) : undefined,
  });
  return responses.map((response, fitIndex) => ({
    source: results[fitIndex],
    overrides: buildOverrides(frames[fitIndex], results[fitIndex], response),
  }));
}

export class Findings {
  /** @type {Error | null} */
  error = null;
  /** @type {Analysis[]} */
  #analyses = [];
  /** @type {unknown[]} The options and results of the latest request. */
  #requestKey = [];
  #queue = Promise.resolve();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Requests the analysis for `options`, and returns the previous level until it arrives.
   * @param {Timeline} timeline
   * @param {LevelOptions} options
   * @returns {Fits}
   */
  getFits(timeline, options) {
    this.#requestAnalysis(timeline, options);
    const tracks = getUncoarsenedFits(timeline).map((track, fitIndex) => {
      const { source, overrides } = this.#analyses[fitIndex] ?? {};
      if (!track.result || source !== track.result) return track;
      return { ...track, ...overrides, finest: overrides.result ? track : undefined };
    });
    return { dataset: timeline.dataset, tracks };
  }

  /** Resolves once `getFits` reflects the latest request. */
  get settled() {
    return this.#queue;
  }

  /**
   * @param {Timeline} timeline
   * @param {LevelOptions} options
   */
  #requestAnalysis(timeline, options) {
    const results = [0, 1].map((fitIndex) => timeline.tracks[fitIndex]?.result);
    const key = [options.level, options.needsGroupSummary, ...results];
    if (key.every((part, index) => part === this.#requestKey[index])) return;
    this.#requestKey = key;
    this.#queue = this.#queue.then(async () => {
      // A slider makes requests faster than the worker responds, so superseded ones are skipped.
      if (key !== this.#requestKey) return;
      try {
        [this.#analyses, this.error] = [await analyzeTimeline(timeline, options), null];
      } catch (error) {
        [this.#analyses, this.error] = [[], /** @type {Error} */ (error)];
      }
      this.#onChange();
    });
  }

  clear() {
    [this.#analyses, this.#requestKey, this.error] = [[], [], null];
  }
}

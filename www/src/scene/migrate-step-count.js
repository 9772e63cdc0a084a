// Release 0.1.0 wrote `at` as a step count. This converts one to a checkpoint, from the number of
// steps that each stage of a fit took in that release.

import { formatCheckpoint } from "../engine/checkpoint.js";
import { LIMITS } from "../generated/tables.js";
import { isGenerated } from "./settings.js";

/** @import { Scene } from "./fields.js" */

// The search for the group count and the spectral initialization ran until convergence, so these
// are median lengths. All other lengths in this file are exact.
/** @type {Record<string, number>} */
const SEARCH_STEPS_BY_SAMPLE = { davis: 600, lesmis: 1250, florentine: 650, sampson: 700 };
const DEFAULT_SEARCH_STEPS = 950;
const HEAVY_TAIL_SEARCH_STEPS = 1400;
const SPECTRAL_INITIALIZATION_STEPS = 180;
/** On a graph with uneven degrees, the tuned recipe repeated the search with degree correction. */
const REPEATED_SEARCH_FACTOR = 2.2;

/** @param {string} token One of a scene's `at`. */
export const isStepCount = (token) => Number(token) > 1;

/** @param {Scene} scene */
function estimateSearchSteps({ sample, tail, recipe, degreeCorrection }) {
  const steps =
    SEARCH_STEPS_BY_SAMPLE[sample] ?? (tail ? HEAVY_TAIL_SEARCH_STEPS : DEFAULT_SEARCH_STEPS);
  const hasUnevenDegrees = tail !== null || ["karate", "lesmis"].includes(sample);
  const isRepeated = hasUnevenDegrees && recipe === "tuned" && degreeCorrection === "auto";
  return isRepeated ? Math.round(REPEATED_SEARCH_FACTOR * steps) : steps;
}

/**
 * The stage lengths of a fit in 0.1.0, with that release's defaults.
 * @param {Scene} scene
 */
function getStageLengths(scene) {
  const { model, sample } = scene;
  const isPaper = scene.recipe === "paper";
  const isPaperLpbm = isPaper && model === "lpbm";
  const hasDefaultGroupCount = isGenerated(scene) || ["karate", "davis"].includes(sample);
  const groupCount = scene.fitGroups ?? scene.groups;
  const hasSearch = groupCount === null ? !hasDefaultGroupCount : groupCount === "auto";
  const isDefaultSpectral = scene.start === "auto" && !isPaper;
  // The block model consists of its initialization alone.
  const isSpectral = isDefaultSpectral || scene.start === "spectral" || model === "sbm";
  const otherInitializationSteps = scene.start === "features" ? 42 : 1;
  const layerCount = scene.variant === "simplified" ? 1 : (scene.layers ?? 3);
  const defaultIterationCount = model === "sdrem" ? 1000 : isPaperLpbm ? 900 : 300;
  return {
    searchSteps: hasSearch ? estimateSearchSteps(scene) : 0,
    firstChainReusesSearch: hasSearch && isDefaultSpectral,
    initializationSteps: isSpectral ? SPECTRAL_INITIALIZATION_STEPS : otherInitializationSteps,
    pretrainSteps: model === "lpbm" && scene.encoder ? (isPaper ? 300 : 100) : 0,
    stepsPerIteration: model === "sdrem" ? 2 + 2 * layerCount : 4,
    iterationCount: model === "sbm" ? 0 : (scene.iterations ?? defaultIterationCount),
    chainCount: scene.chains ?? (isPaperLpbm ? 10 : 1),
  };
}

/**
 * @param {number} stepCount
 * @param {Scene} scene With the overrides of `compare` applied, for the second fit.
 * @returns {string} A checkpoint, or "end" if `stepCount` is past the last iteration.
 */
export function migrateStepCount(stepCount, scene) {
  const lengths = getStageLengths(scene);
  /** @type {(chain: number | null, phase: string, ordinal: number) => string} */
  const formatPreliminary = (chain, phase, ordinal) =>
    formatCheckpoint({ chain, iteration: 0, phase, ordinal });

  let remaining = Math.floor(stepCount);
  if (remaining <= lengths.searchSteps) return formatPreliminary(null, "blockModel", remaining);
  remaining -= lengths.searchSteps;
  for (let chain = 0; chain < Math.min(lengths.chainCount, LIMITS.chains); chain++) {
    if (chain > 0 || !lengths.firstChainReusesSearch) {
      if (remaining <= lengths.initializationSteps)
        return formatPreliminary(chain, "blockModel", remaining);
      remaining -= lengths.initializationSteps;
    }
    if (remaining <= lengths.pretrainSteps) return formatPreliminary(chain, "pretrain", remaining);
    remaining -= lengths.pretrainSteps;
    const iterationSteps = lengths.iterationCount * lengths.stepsPerIteration;
    if (remaining <= iterationSteps) {
      const iteration = Math.floor(remaining / lengths.stepsPerIteration);
      return formatCheckpoint({ chain, iteration });
    }
    remaining -= iterationSteps;
  }
  return "end";
}

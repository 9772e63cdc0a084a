// A finished fit at a coarser level of its merge tree. worker/level.js computes it.

import { replaceRankWeights } from "./earlier-results.js";
import { createSettingError, forRust, nameless, optionsOf } from "./input.js";
import { nodesOf } from "./models.js";
import { jobs } from "./pool.js";

/**
 * @import { Portrait as GroupSummary } from "../generated/types.js"
 * @import { Fitted, Result, Score } from "../types.js"
 * @typedef {Fitted & Pick<Result, "lower" | "upper" | "draws" | "merges" | "joined" | "verdict">} Coarsened
 *   The fields of a result that coarsening replaces.
 */

/**
 * @typedef {object} LevelFit One of a figure's fits, finished or running.
 * @property {object} settings
 * @property {Float32Array} memberships
 * @property {Uint32Array} labels
 * @property {number} groups
 * @property {Float32Array} [lower] Present once the fit has finished.
 * @property {Float32Array} [mixedProbabilities] Present once the fit has finished.
 * @property {Result} [result] Present only if it is to be coarsened.
 * @property {boolean} hasGrid Whether the coarse fit needs a matrix of shared memberships.
 */

/**
 * @typedef {object} LevelRequest
 * @property {ReturnType<typeof nameless>} graph
 * @property {LevelFit[]} fits
 * @property {number} groupCount
 * @property {Uint32Array} [truth]
 * @property {Float32Array} [plantedMemberships]
 * @property {{ values: Float64Array, classCounts: Uint32Array }} [columns] The node attributes, column
 *   after column. Group summaries are computed only if this is present.
 */

/**
 * @typedef {object} FitAtLevel
 * @property {{ result: Coarsened, arrangement: import("./live.js").Arrangement,
 *   shared: Float32Array | null, score: Score | null }} [coarse] Present if the fit was coarsened.
 * @property {number[]} [letterIndices] Present if they differ from those of the uncoarsened fit.
 * @property {GroupSummary} [groupSummary]
 */

/** @param {import("../types.js").Settings} settings A result's, with which the core scores its levels. */
export const convertResultSettings = (settings) => forRust(replaceRankWeights(settings, "log"));

/** @type {(request: LevelRequest) => Promise<FitAtLevel[]>} One worker call, for all the fits. */
export const analyzeLevel = (request) => jobs.run("analyzeLevel", request);

/** @type {typeof import("../types.js").coarsen} */
export async function coarsen(graph, result, groups, control) {
  const { signal } = optionsOf("control", control);
  nodesOf(result);
  if (!result.settings || !result.merges || !result.joined)
    throw createSettingError("result", "result must be the whole of what fit gave.");
  if (!Number.isInteger(groups) || groups < 1 || groups > result.groups)
    throw createSettingError("groups", `groups must be a whole number from 1 to ${result.groups}.`);
  const input = {
    graph: nameless(graph),
    settings: convertResultSettings(result.settings),
    result,
    groups,
  };
  /** @type {Coarsened} */
  const coarsened = await jobs.run("coarsen", input, { signal });
  if (groups === result.groups) return { ...result, merges: coarsened.merges };
  const joined = result.joined.length
    ? result.joined.map((group) => coarsened.joined[group])
    : coarsened.joined;
  return { ...result, ...coarsened, joined };
}

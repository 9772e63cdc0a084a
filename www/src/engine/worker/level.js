// Everything that a figure needs to show its fits at one level of the merge tree.

import * as wasm from "#core";

import { networkOf } from "./run.js";

/**
 * @import { Result } from "../../types.js"
 * @import { Coarsened, FitAtLevel, LevelFit, LevelRequest } from "../levels.js"
 */

/**
 * @param {{ graph: LevelRequest["graph"], settings: object, result: Result, groups: number }} input
 * @returns {Coarsened}
 */
export function coarsenResult({ graph, settings, result, groups }) {
  const { draws, merges, degreeCorrection, stability, agreement, convergence } = result;
  const maxRHat = Math.max(1, ...convergence.map(({ rHat }) => rHat ?? 1));
  return wasm.coarsen(
    networkOf(graph),
    settings,
    result,
    draws,
    merges,
    degreeCorrection,
    stability,
    agreement,
    maxRHat,
    groups,
    result.verdict.supportedGroups,
  );
}

/**
 * @param {LevelFit} fit
 * @param {LevelRequest} request
 * @returns {FitAtLevel}
 */
function analyzeFit(fit, { graph, groupCount, truth, plantedMemberships, columns }) {
  /** @type {FitAtLevel} */
  const response = {};
  const { settings, result } = fit;
  if (result) {
    const coarsened = coarsenResult({ graph, settings, result, groups: groupCount });
    const { memberships, labels, sizes, joined } = coarsened;
    response.letterIndices = sizes.map((_, group) => joined.indexOf(group));
    response.coarse = {
      result: coarsened,
      arrangement: wasm.arrange(memberships, groupCount, truth),
      shared: fit.hasGrid ? wasm.shared(memberships, groupCount) : null,
      score: plantedMemberships
        ? wasm.score(memberships, groupCount, truth ?? labels, plantedMemberships)
        : null,
    };
  }
  const { memberships, groups, lower, mixedProbabilities } = response.coarse?.result ?? fit;
  if (columns && lower) {
    const { values, classCounts } = columns;
    const fitted = { memberships, groups, mixedProbabilities };
    response.groupSummary = wasm.portray(
      networkOf(graph),
      settings,
      fitted,
      lower,
      values,
      classCounts,
    );
  }
  return response;
}

/**
 * @param {LevelRequest} request
 * @returns {FitAtLevel[]}
 */
export function analyzeLevel(request) {
  const responses = request.fits.map((fit) => analyzeFit(fit, request));
  const [first, second] = responses;
  if (second && (first.coarse || second.coarse)) {
    // Each group of the second fit takes the letter of the first fit's group that it best matches.
    const { labels } = first.coarse?.result ?? request.fits[0];
    const reference = labels.map((label) => first.letterIndices?.[label] ?? label);
    const { memberships, groups } = second.coarse?.result ?? request.fits[1];
    second.letterIndices = wasm.arrange(memberships, groups, undefined, reference).matched;
  }
  return responses;
}

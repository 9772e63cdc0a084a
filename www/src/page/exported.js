// What the page's files are written from, so that they hold what the screen shows.

import { groupLetter } from "../engine/letters.js";
import { showsTruth } from "../scene/settings.js";
import { groupNames } from "../views/data/group-names.js";
import { computePlantedMeans } from "../views/data/planted-means.js";

/**
 * @import { SceneGraph } from "../scene/saved.js"
 * @import { Result } from "../types.js"
 */

/**
 * A user's own columns are kept, but nothing is scored against them.
 * @param {SceneGraph} graph
 * @returns {SceneGraph}
 */
const withoutTruth = ({ planted, attributes, ...graph }) => ({
  ...graph,
  attributes: planted ? {} : attributes,
  report: { names: graph.report?.names ?? null, truth: null },
});

/**
 * The graph from which the planted blocks are written. Where the screen shows means over pairs, the
 * fitted groups stand for the planted ones.
 * @param {SceneGraph} graph
 * @param {Result} result
 * @returns {SceneGraph}
 */
export function withPlantedMeans(graph, result) {
  const blockMatrix = computePlantedMeans(graph, result, result.joined.length > 0);
  if (!graph.planted || !blockMatrix) return graph;
  const { groups, memberships, labels } = result;
  const planted = { ...graph.planted, groups, memberships, blockMatrix };
  return { ...graph, attributes: { group: [...labels] }, planted };
}

/**
 * The arguments of `write` for one of a figure's finished fits.
 * @param {import("../figure/element.js").BlockLab} figure
 * @param {number} side 0, or 1 for the second fit of a comparison.
 * @returns {Promise<{ graph: SceneGraph, result: Result, options: import("../types.js").WriteOptions }>}
 */
export async function exported(figure, side) {
  const { result, finest, letterIndices = [] } = (await figure.shownFits())?.tracks[side] ?? {};
  const { graph, scene } = figure;
  if (!graph || !result) throw new Error("Results can be exported once the fit has ended.");
  return {
    graph: showsTruth(scene) ? graph : withoutTruth(graph),
    result,
    options: {
      letters: letterIndices.map(groupLetter),
      groupNames: groupNames(scene.groupNames, result, finest?.result).map(({ called }) => called),
      edits: scene.edits,
      about: true,
    },
  };
}

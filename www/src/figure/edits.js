// Adding and removing edges by hand.

import { isWithinSide } from "../views/data/edges.js";

/** @import { SceneGraph } from "../scene/saved.js" */

/** @param {Float32Array} weights The lower median, so that whole counts stay whole. */
const medianOf = (weights) => Float32Array.from(weights).sort()[(weights.length - 1) >> 1] ?? 1;

/**
 * The graph with each listed pair's edge added if it was absent, or removed if it was there. Doing
 * it twice gives the same edges and weights back.
 * @param {SceneGraph} graph
 * @param {number[]} pairs
 * @returns {SceneGraph}
 */
export function toggled(graph, pairs) {
  if (pairs.length === 0) return graph;
  const nodes = graph.ids.length;
  if (pairs.length % 2 || pairs.some((node) => !(node in graph.ids))) {
    throw Object.assign(
      new Error(`edits must be pairs of node positions from 0 to ${nodes - 1}.`),
      { setting: "edits" },
    );
  }
  /** @type {(ends: ArrayLike<number>, at: number) => number} */
  const key = (ends, at) =>
    graph.directed || ends[at] < ends[at + 1]
      ? ends[at] * nodes + ends[at + 1]
      : ends[at + 1] * nodes + ends[at];
  const changed = new Set();
  for (let at = 0; at < pairs.length; at += 2)
    if (!changed.delete(key(pairs, at))) changed.add(key(pairs, at));

  const edited = { ...graph };
  const [edges, weights] = /** @type {number[][]} */ ([[], []]);
  /** @type {Record<number, number>} */
  const removedWeights = {};
  for (let at = 0; at < graph.edges.length; at += 2) {
    const [pair, weight] = [key(graph.edges, at), graph.weights?.[at / 2]];
    if (!changed.delete(pair)) {
      edges.push(graph.edges[at], graph.edges[at + 1]);
      if (weight !== undefined) weights.push(weight);
    } else if (weight !== undefined) removedWeights[pair] = weight;
  }
  const median = graph.weights && changed.size ? medianOf(graph.weights) : 1;
  for (const added of changed) {
    const [from, to] = [Math.floor(added / nodes), added % nodes];
    edges.push(from, to);
    weights.push(graph.removedWeights?.[added] ?? median);
    // No control adds such an edge, but a version 1 scene may hold one.
    if (isWithinSide(graph, from, to)) edited.modes = undefined;
  }
  edited.edges = Uint32Array.from(edges);
  return graph.weights
    ? { ...edited, weights: Float32Array.from(weights), removedWeights }
    : edited;
}

/**
 * A saved file's graph as it was before its edits.
 * @param {import("../scene/saved.js").Saved} saved
 * @returns {SceneGraph}
 */
export function unedited({ graph, scene }) {
  const { removedWeights, ...original } = toggled(graph, scene.edits);
  return original;
}

// What a scene keeps of an import, and what an import keeps of a scene.

import { toggled } from "../figure/edits.js";
import { formatNames, parseNames } from "../scene/names.js";
import { formatReading } from "../scene/reading.js";
import { isWithinSide } from "../views/data/edges.js";
import { findPositions } from "../views/data/view-model.js";

/**
 * @import { ReadOptions } from "../types.js"
 * @import { SceneGraph } from "../scene/saved.js"
 * @import { Scene } from "../scene/fields.js"
 */

/**
 * Four characters that tell a graph from most others. They go in links, so they are too few to
 * hold anything of it.
 * @param {SceneGraph} graph
 */
export function fingerprintOf({ ids, edges, directed, weights, features }) {
  let hash = Number(directed);
  const add = (/** @type {number} */ value) => {
    hash = Math.imul(hash ^ value, 0x9e3779b1);
    hash ^= hash >>> 15;
  };
  for (const id of ids) for (let at = 0; at <= id.length; at++) add(id.charCodeAt(at) || 1);
  for (const end of edges) add(end + 1);
  for (const bits of new Uint32Array(Float32Array.from(weights ?? []).buffer)) add(bits);
  add(features?.names.length ?? 0);
  return ((hash >>> 0) % 36 ** 4).toString(36).padStart(4, "0");
}

/**
 * What lets a link read the same files the same way. It does not name them.
 * @param {SceneGraph} graph
 * @param {ReadOptions} options
 */
export const recordOf = (graph, options) => ({
  read: formatReading({ ...options, edgesFile: undefined }),
  fingerprint: fingerprintOf(graph),
});

/**
 * @param {ArrayLike<unknown>} one
 * @param {ArrayLike<unknown>} other
 */
const areEqual = (one, other) =>
  one.length === other.length &&
  Array.prototype.every.call(one, (value, at) => value === other[at]);

/** @type {(graph: SceneGraph, from: number, to: number) => boolean} */
const hasEdge = ({ edges, directed }, from, to) =>
  findPositions(from, edges).some((index) => edges[index ^ 1] === to && !(directed && index % 2));

/**
 * The edits that add and remove in `after` the edges that `edits` did in `before`.
 * @param {number[]} edits
 * @param {SceneGraph} before
 * @param {SceneGraph} after
 * @param {(node: number) => number | undefined} mapNode
 */
function mapEdits(edits, before, after, mapNode) {
  const edited = toggled(before, edits);
  /** @type {Map<string, number[]>} */
  const pairs = new Map();
  for (let index = 0; index < edits.length; index += 2) {
    const isPresent = hasEdge(edited, edits[index], edits[index + 1]);
    const [from, to] = [mapNode(edits[index]), mapNode(edits[index + 1])];
    if (from === undefined || to === undefined || isWithinSide(after, from, to)) continue;
    // An undirected edge that was removed may now be an arc in either direction.
    const arcs =
      isPresent || before.directed
        ? [[from, to]]
        : [
            [from, to],
            [to, from],
          ];
    for (const arc of arcs)
      if (hasEdge(after, arc[0], arc[1]) !== isPresent)
        pairs.set(`${after.directed ? arc : [Math.min(...arc), Math.max(...arc)]}`, arc);
  }
  return [...pairs.values()].flat();
}

/**
 * The part of a scene that still holds after a correction.
 * @param {Scene} scene
 * @param {SceneGraph} before
 * @param {SceneGraph} after
 * @returns {Partial<Scene>}
 */
export function keptThrough(scene, before, after) {
  const isAlike = before.directed === after.directed && before.edges.length === after.edges.length;
  if (isAlike && areEqual(before.ids, after.ids) && areEqual(before.edges, after.edges))
    return scene;
  // A node table may add nodes, which moves the others.
  const positions = new Map(after.ids.map((id, node) => [id, node]));
  const mapNode = (/** @type {number} */ node) => positions.get(before.ids[node]);
  const names = parseNames(scene.groupNames)
    .map((name) => ({ ...name, nodes: name.nodes.flatMap((node) => mapNode(node) ?? []) }))
    .filter(({ nodes }) => nodes.length > 0);
  const { fitGroups, views, colourBy } = scene;
  const edits = mapEdits(scene.edits, before, after, mapNode);
  return { file: true, fitGroups, views, colourBy, edits, groupNames: formatNames(names) };
}

// The planted block matrix, for fitted groups that each hold several planted ones.

import { truthOf } from "../../engine/input.js";

/**
 * The mean planted link probability over the pairs of pure nodes between each two fitted groups.
 * @param {import("../../scene/saved.js").SceneGraph} graph
 * @param {Pick<import("../../types.js").Fitted, "labels" | "groups">} fit
 * @param {boolean} isCoarsened
 * @returns {Float32Array | null} By rows, with NaN where there is no pair. Null if each fitted group
 *   can be matched to one planted group instead.
 */
export function computePlantedMeans(graph, { labels, groups }, isCoarsened) {
  const { planted } = graph;
  if (!planted || (!isCoarsened && groups >= planted.groups)) return null;
  /** @type {Map<number, number>[]} For each fitted group, its node count in each planted group. */
  const counts = Array.from({ length: groups }, () => new Map());
  for (const [node, label] of (truthOf(graph) ?? []).entries())
    if (typeof label === "number")
      counts[labels[node]].set(label, (counts[labels[node]].get(label) ?? 0) + 1);
  return Float32Array.from({ length: groups ** 2 }, (_, index) => {
    const [row, column] = [Math.floor(index / groups), index % groups];
    let [sum, totalPairCount] = [0, 0];
    for (const [from, fromCount] of counts[row])
      for (const [to, toCount] of counts[column]) {
        const pairCount = fromCount * (toCount - Number(row === column && from === to));
        sum += pairCount * planted.blockMatrix[from * planted.groups + to];
        totalPairCount += pairCount;
      }
    return sum / totalPairCount;
  });
}

// What a graph says of its edges, beyond their ends.

/** Ranks are only drawn, so an even sample of this many weights fixes them well enough. */
const SAMPLED = 2000;

/**
 * Whether two nodes are on one side of a two-mode graph, and so cannot be linked.
 * @type {(graph: import("../../types.js").Graph, from: number, to: number) => boolean}
 */
export const isWithinSide = ({ modes }, from, to) => (modes ? modes[from] === modes[to] : false);

/**
 * Gives an edge's rank by weight, from 0 to 1. Equal weights share the middle of their ranks.
 * @param {Float32Array} weights
 * @returns {(edge: number) => number}
 */
export function rankerOf(weights) {
  const length = Math.min(SAMPLED, weights.length);
  const sample = Float32Array.from(
    { length },
    (_, at) => weights[Math.floor((at * weights.length) / length)],
  ).sort();
  /** @type {(weight: number, orEqual: boolean) => number} */
  const below = (weight, orEqual) => {
    let low = 0;
    for (let high = length; low < high;) {
      const middle = (low + high) >> 1;
      if (sample[middle] < weight || (orEqual && sample[middle] === weight)) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return (edge) => {
    const weight = Math.fround(weights[edge]);
    return (below(weight, false) + below(weight, true)) / (2 * length);
  };
}

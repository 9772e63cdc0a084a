// A point in a run, identified by chain, iteration and phase. Unlike a step count, a checkpoint
// is stable when a release changes the number of steps before it.

/**
 * @typedef {object} Checkpoint
 * @property {number | null} chain From 0, or null in the search for the number of groups.
 * @property {number} iteration The sweeps or epochs that the chain has finished.
 * @property {string} [phase] The last completed phase of the next iteration, if that has begun.
 * @property {number} [ordinal] The phase's layer, or else its step number, from 1.
 */

/** @param {Checkpoint} checkpoint */
export const formatCheckpoint = ({ chain, iteration, phase, ordinal = 1 }) =>
  [chain === null ? "search" : `chain${chain + 1}-${iteration}`, phase, ordinal > 1 && ordinal]
    .filter(Boolean)
    .join("-");

/**
 * @param {string} text Such as chain1-240, chain2-0-pretrain-30 or search-blockModel-7.
 * @returns {Checkpoint | null}
 */
export function parseCheckpoint(text) {
  const match = /^(?:search|chain([1-9]\d*)-(\d+))(?:-([a-z]+)(?:-([1-9]\d*))?)?$/i.exec(text);
  if (!match) return null;
  const [, chain, iteration = 0, phase, ordinal = 1] = match;
  return {
    chain: chain ? Number(chain) - 1 : null,
    iteration: +iteration,
    phase,
    ordinal: +ordinal,
  };
}

/**
 * Returns a function that maps each status of one run to its checkpoint. It must be called for every
 * step before a chain's first iteration ends, as those steps differ only in their count.
 * @returns {(status: import("../types.js").Status) => Checkpoint}
 */
export function createCheckpointTracker() {
  /** @type {Record<string, number>} */
  const counts = {};
  return ({ chain, iteration, phase, layer, endedIteration }) => {
    if (endedIteration && chain !== null) return { chain, iteration };
    const key = `${chain} ${phase}`;
    counts[key] = iteration ? 1 : (counts[key] ?? 0) + 1;
    return { chain, iteration, phase, ordinal: layer ?? counts[key] };
  };
}

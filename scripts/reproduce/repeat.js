// Repeating an experiment, one fit at a time.

/**
 * @template T, R
 * @param {Iterable<T>} items
 * @param {(item: T) => Promise<R>} run
 */
export async function inTurn(items, run) {
  const results = [];
  for (const item of items) results.push(await run(item));
  return results;
}

/**
 * @template R
 * @param {number} count
 * @param {(seed: number) => Promise<R>} run
 */
export const overSeeds = (count, run) =>
  inTurn(
    Array.from({ length: count }, (_, at) => at + 1),
    run,
  );

/**
 * The mean, as text.
 * @param {(number | null | undefined)[]} values
 */
export const mean = (values, digits = 3) =>
  (values.map(Number).reduce((sum, value) => sum + value) / values.length)
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, "");

/**
 * How many of the values pass, as text.
 * @template T
 * @param {T[]} values
 * @param {(value: T) => boolean} passes
 */
export const tally = (values, passes) => `${values.filter(passes).length}/${values.length}`;

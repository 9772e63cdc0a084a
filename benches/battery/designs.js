// Block-model designs drawn at random, so that nobody chooses the graphs that a search is judged on.

import { score } from "../../pkg/index.js";

/**
 * @typedef {object} Design
 * @property {number} nodeCount
 * @property {number} groupCount
 * @property {keyof typeof STRUCTURES} structure
 * @property {number} high The link probability where the structure calls for links.
 * @property {number} low The link probability elsewhere.
 * @property {number} sizeSpread The standard deviation of the log group sizes.
 * @property {number} degreeSpread The standard deviation of the log degree parameters.
 * @property {boolean} directed
 * @property {"none" | "noise" | "product" | "informative"} weights
 * @property {number} weightShift What a high block adds to the log of an informative weight.
 */

/** Each block's position from `low` (0) to `high` (1), on the log scale. */
const STRUCTURES = /** @satisfies {Record<string, (a: number, b: number) => number>} */ ({
  communities: (a, b) => Number(a === b),
  disassortative: (a, b) => Number(a !== b),
  hub: (a, b) => Number(a === b || a === 0 || b === 0),
  nested: (a, b) => (a === b ? 1 : 0.6 * Number(a >> 1 === b >> 1)),
  chain: (a, b) => (a === b ? 1 : 0.6 * Number(Math.abs(a - b) === 1)),
});

/** @param {number} seed */
function createRandom(seed) {
  // Park and Miller's minimal standard generator, from a scrambled seed.
  let state = ((Math.imul(seed, 0x9e3779b1) >>> 0) % 2147483646) + 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    logUniform: (/** @type {number} */ min, /** @type {number} */ max) =>
      min * (max / min) ** uniform(),
    /** @type {<T>(options: T[]) => T} */
    choose: (options) => options[Math.floor(uniform() * options.length)],
  };
}

/** @typedef {ReturnType<typeof createRandom>} Random */

/**
 * @param {Random} random
 * @returns {Design}
 */
function drawDesign({ uniform, logUniform, choose }) {
  const nodeCount = Math.round(logUniform(60, 1200));
  const high = logUniform(0.04, 0.95);
  return {
    nodeCount,
    groupCount: Math.round(logUniform(2, Math.min(70, nodeCount / 5))),
    structure: choose(/** @type {Design["structure"][]} */ (Object.keys(STRUCTURES))),
    high,
    low: high * logUniform(0.003, 0.65),
    sizeSpread: choose([0, 0.6]),
    degreeSpread: choose([0, 0, logUniform(0.3, 0.8)]),
    directed: uniform() < 0.2,
    weights: uniform() < 0.5 ? "none" : choose(["noise", "product", "informative"]),
    weightShift: logUniform(0.7, 3),
  };
}

/**
 * Shuffled labels, with at least three nodes in each group.
 * @param {Design} design
 * @param {Random} random
 */
function drawLabels({ nodeCount, groupCount, sizeSpread }, { uniform, normal }) {
  const targets = Array.from({ length: groupCount }, () => Math.exp(sizeSpread * normal()));
  const sizes = targets.map(() => 3);
  for (let count = 3 * groupCount; count < nodeCount; count++) {
    const deficits = targets.map((target, group) => target / sizes[group]);
    sizes[deficits.indexOf(Math.max(...deficits))]++;
  }
  return sizes
    .flatMap((size, group) => Array.from({ length: size }, () => ({ group, key: uniform() })))
    .sort((a, b) => a.key - b.key)
    .map(({ group }) => group);
}

/**
 * A graph of the design, and whether it is solvable: a node that is told the true parameters and
 * all other labels finds its own (ARI 0.97), and the labels gain twice what they cost to state.
 * @param {Design} design
 * @param {Random} random
 */
async function drawGraph(design, random) {
  const { nodeCount, groupCount, high, low, directed } = design;
  const labels = drawLabels(design, random);
  const spread = design.degreeSpread;
  const degreeParameters = labels.map(() => Math.exp(spread * random.normal() - spread ** 2 / 2));
  const nodeEffects = labels.map(() => (design.weights === "product" ? random.normal() : 0));
  const shift = design.weights === "informative" ? design.weightShift : 0;
  const groups = Array.from({ length: groupCount }, (_, group) => group);
  const levels = groups.map((a) => groups.map((b) => STRUCTURES[design.structure](a, b)));
  const rates = levels.map((row) => row.map((level) => low * (high / low) ** level));
  const fractions = groups.map((a) => labels.filter((label) => label === a).length / nodeCount);
  const meanRate = labels.reduce(
    (sum, a) => sum + groups.reduce((row, b) => row + fractions[b] * rates[a][b], 0) / nodeCount,
    0,
  );

  const logPosteriors = labels.map(() => fractions.map(Math.log));
  const [edges, logWeights] = /** @type {number[][]} */ ([[], []]);
  let gain = 0;
  for (let i = 0; i < nodeCount; i++) {
    for (let j = directed ? 0 : i + 1; j < nodeCount; j++) {
      if (i === j) continue;
      const [a, b, factor] = [labels[i], labels[j], degreeParameters[i] * degreeParameters[j]];
      const getProbability = (/** @type {number} */ rate) => Math.min(0.99, factor * rate);
      const linked = random.uniform() < getProbability(rates[a][b]);
      const residual = linked ? shift * levels[a][b] + random.normal() : 0;
      const computeLogLikelihood = (/** @type {number} */ rate, /** @type {number} */ level) =>
        linked
          ? Math.log(getProbability(rate)) - (residual - shift * level) ** 2 / 2
          : Math.log1p(-getProbability(rate));
      for (const k of groups) {
        logPosteriors[i][k] += computeLogLikelihood(rates[k][b], levels[k][b]);
        logPosteriors[j][k] += computeLogLikelihood(rates[a][k], levels[a][k]);
      }
      gain += computeLogLikelihood(rates[a][b], levels[a][b]);
      gain -= computeLogLikelihood(meanRate, shift ? residual / shift : 0);
      if (!linked) continue;
      edges.push(i, j);
      logWeights.push(residual);
    }
  }
  // One group explains the log weights by their mean alone.
  const mean = logWeights.reduce((sum, value) => sum + value, 0) / logWeights.length;
  const variance =
    logWeights.reduce((sum, value) => sum + (value - mean) ** 2, 0) / logWeights.length;
  gain += (logWeights.length * (1 + Math.log(variance))) / 2;

  const cost = -labels.reduce((sum, label) => sum + Math.log(fractions[label]), 0);
  const memberships = Float32Array.from(
    logPosteriors.flatMap((row) => groups.map((k) => Number(k === row.indexOf(Math.max(...row))))),
  );
  const oracle = /** @type {any} */ ({ memberships, groups: groupCount });
  const solvable = gain >= 2 * cost && ((await score(oracle, labels)).ari ?? 0) >= 0.97;
  const weights = Float32Array.from(logWeights, (value, index) =>
    Math.exp(value + nodeEffects[edges[2 * index]] + nodeEffects[edges[2 * index + 1]]),
  );
  const graph = {
    ids: labels.map((_, node) => String(node)),
    edges: Uint32Array.from(edges),
    directed,
    ...(design.weights === "none" ? {} : { weights }),
  };
  return { design, graph, labels, solvable };
}

/**
 * The first `count` solvable designs of a draw, each with a graph and its true labels.
 * @param {number} seed
 * @param {number} count
 */
export async function* drawBattery(seed, count) {
  const random = createRandom(seed);
  for (let remaining = count; remaining > 0;) {
    const { solvable, ...instance } = await drawGraph(drawDesign(random), random);
    if (!solvable) continue;
    remaining--;
    yield instance;
  }
}

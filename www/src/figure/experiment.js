// The noise experiment: every model, while the planted groups fade into noise.

import { fit, generate, score } from "../engine/models.js";
import { MODEL_NAMES, modelOf } from "../scene/models.js";
import { designOf } from "../scene/settings.js";

/** @import { Experiment } from "../views/data/fits.js" */

const LEVELS = 10;
const GRAPHS_A_LEVEL = 3;
const MOST_NODES = 500;
/** Near the threshold a sampler's default run would be doubled to its limit. */
const BRIEF_SAMPLING = { iterations: 500, chains: 1 };

/**
 * The levels crowd toward no signal, where the scores change, and begin well above the threshold.
 * @param {Experiment["design"]} design
 * @param {number | null} threshold
 */
function signalsOf({ blockMatrix, beta, epsilon }, threshold) {
  const minSpan = Math.max(0.1, 2 * ((threshold ?? 0) - epsilon));
  const [none, top] = blockMatrix
    ? [0, 1]
    : [epsilon, Math.min(1, Math.max(beta, epsilon + minSpan))];
  return Array.from(
    { length: LEVELS },
    (_, level) => none + (top - none) * (1 - level / LEVELS) ** 1.7,
  );
}

/**
 * @param {Experiment["design"]} design
 * @param {number} signal
 */
function faded(design, signal) {
  const cells = design.blockMatrix?.flat();
  if (!cells) return { ...design, beta: signal };
  const mean = cells.reduce((sum, cell) => sum + cell, 0) / cells.length;
  const fade = (/** @type {number} */ cell) => signal * cell + (1 - signal) * mean;
  return { ...design, blockMatrix: design.blockMatrix?.map((row) => row.map(fade)) };
}

export class NoiseExperiment {
  /** @type {Experiment | null} */
  latest = null;
  #abandon = new AbortController();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {import("../scene/fields.js").Scene} scene */
  async run(scene) {
    this.stop();
    const { signal } = this.#abandon;
    const planted = designOf(scene);
    // The ARI needs pure nodes, and features would be a signal that does not fade.
    const design = {
      ...planted,
      nodes: Math.min(planted.nodes, MOST_NODES),
      mixed: 0,
      dirichlet: undefined,
      features: 0,
    };
    const groups = design.twoMode ? 2 * design.groups : design.groups;
    const signals = signalsOf(design, null);
    const total = LEVELS * GRAPHS_A_LEVEL * MODEL_NAMES.length;
    /** @type {Experiment} */
    const experiment = { design, signals, runs: [], total, threshold: null, running: true };
    this.latest = experiment;
    this.#onChange();

    const trials = Array.from({ length: LEVELS * GRAPHS_A_LEVEL }, (_, index) => index).values();
    const work = async () => {
      for (const index of trials) {
        const [strength, seed] = [experiment.signals[index % LEVELS], scene.seed + index];
        const graph = await generate({ ...faded(design, strength), seed, signal });
        for (const model of MODEL_NAMES) {
          const length = modelOf({ model }).abilities.pooled ? BRIEF_SAMPLING : {};
          const result = await fit(graph, { model, groups, seed, signal, ...length });
          // Every node here is pure, so each has a label to score.
          const ari = /** @type {number} */ ((await score(result, graph)).ari);
          experiment.runs.push({ model, signal: strength, ari });
          this.#onChange();
        }
      }
    };
    try {
      // The generator gives the threshold, which does not depend on beta.
      const { threshold } = (await generate({ ...design, signal })).planted;
      Object.assign(experiment, { threshold, signals: signalsOf(design, threshold) });
      // Two at a time leaves a worker for the rest of the page.
      await Promise.all([work(), work()]);
    } catch (error) {
      if (!signal.aborted) experiment.errorMessage = /** @type {Error} */ (error).message;
    }
    experiment.running = false;
    this.#onChange();
  }

  stop() {
    this.#abandon.abort();
    this.#abandon = new AbortController();
  }

  clear() {
    this.stop();
    this.latest = null;
  }
}

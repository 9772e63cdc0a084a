// Times one piece of work through the built package. It runs as a child process of run.js, so that
// its peak memory is its own.

import * as blocklab from "../pkg/index.js";

/** @import { Graph, Settings, Design, Result } from "../pkg/index.js" */

/**
 * @typedef {object} Task
 * @property {keyof typeof WORK} work
 * @property {Graph} graph
 * @property {Settings} [settings]
 * @property {Design} [design]
 * @property {import("../pkg/index.js").ExportKind} [kind]
 *
 * @typedef {{ ms: number, megabytes: number, ari?: number, groups?: number }} Measurement
 */

/** Short work is repeated for about this long, and its median is taken. */
const REPEAT_MS = 700;
/** Work that takes longer than this is run once, and other work at least three times. */
const ONCE_MS = 20_000;

/** The processor time of this process, with its workers. */
function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * @template T
 * @param {() => Promise<T>} run
 */
async function timed(run) {
  const [times, end] = [/** @type {number[]} */ ([]), now() + REPEAT_MS];
  for (;;) {
    const began = now();
    const outcome = await run();
    times.push(now() - began);
    if (now() > end && (times.length > 2 || times[0] > ONCE_MS))
      return { ms: times.sort((a, b) => a - b)[times.length >> 1], outcome };
  }
}

/** @type {(graph: Graph, result: Result) => Promise<number | undefined>} */
const ariOf = async (graph, result) =>
  (graph.attributes?.group && (await blocklab.score(result, graph.attributes.group)).ari) ??
  undefined;

/** @satisfies {Record<string, (task: Omit<Task, "work">) => Promise<{ ms: number, outcome?: unknown }>>} */
const WORK = {
  generate: ({ design }) => timed(() => blocklab.generate(design)),
  read({ graph: { edges } }) {
    const line = (/** @type {unknown} */ _, /** @type {number} */ at) =>
      `n${edges[2 * at]},n${edges[2 * at + 1]}\n`;
    const bytes = Buffer.from(Array.from({ length: edges.length / 2 }, line).join(""));
    return timed(() => blocklab.readGraph({ name: "edges.csv", bytes }));
  },
  fit: ({ graph, settings }) => timed(() => blocklab.fit(graph, settings)),
  async coarsen({ graph, settings }) {
    const result = await blocklab.fit(graph, { ...settings, iterations: 10, encoder: false });
    return timed(() => blocklab.coarsen(graph, result, 3));
  },
  async export({ graph, settings, kind = "graphml" }) {
    const model = kind === "propagation" ? "sdrem" : "sbm";
    const result = await blocklab.fit(graph, { ...settings, model, iterations: 2, chains: 1 });
    await blocklab.write("blocks", graph, result);
    return timed(() => blocklab.write(kind, graph, result));
  },
  /** One sweep or epoch: the time between the first and last reports from inside the chain. */
  async step({ graph, settings }) {
    /** @type {number[][]} */
    const marks = [];
    await blocklab.fit(graph, {
      ...settings,
      onProgress({ iteration = 0, iterations = 0 }) {
        const isNew = iteration > (marks.at(-1)?.[0] ?? 0);
        if (isNew && iteration < iterations) marks.push([iteration, now()]);
      },
    });
    const [first, last] = [marks[0], marks[marks.length - 1]];
    return { ms: (last[1] - first[1]) / (last[0] - first[0]) };
  },
};

process.once("message", async (/** @type {Task} */ task) => {
  // The first fits pay for starting a worker and for the optimising compiler.
  const small = await blocklab.generate();
  for (const model of /** @type {const} */ (["lpbm", "sdrem", "lpbm"])) {
    await blocklab.fit(small, { model, iterations: 200 });
  }
  const before = process.memoryUsage.rss();
  /** @type {{ ms: number, outcome?: unknown }} */
  const { ms, outcome } = await WORK[task.work](task);
  const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
  const result = /** @type {Result} */ (outcome);
  const ari = task.work === "fit" ? await ariOf(task.graph, result) : undefined;
  process.send?.({ ms, megabytes, ari, groups: result?.groups }, () => process.exit());
});

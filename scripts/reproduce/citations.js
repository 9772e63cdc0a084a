// The SDREM paper's experiments in link prediction.

import { fit } from "../../pkg/index.js";
import { table } from "../lib/markdown.js";
import { readNetwork } from "../lib/networks.js";
import { inTurn, mean, overSeeds } from "./repeat.js";
import { largestRHat } from "./shares.js";

/** @import { Graph, Result, Settings } from "../../pkg/index.js" */

const CITATIONS = /** @type {const} */ (["Cora", "Citeseer"]);
const RECIPES = /** @type {const} */ ([
  ["Paper", "paper"],
  ["Default", "tuned"],
]);

/** @type {Settings} */
const PROTOCOL = { model: "sdrem", groups: 20, layers: 4, holdout: 0.1 };

/** @param {Result[]} results */
const meanAuc = (results) => mean(results.map(({ auc }) => auc));

/** @param {string} folder */
export async function prediction(folder) {
  const graphs = await inTurn(CITATIONS, (name) => readNetwork(folder, name));
  const run = (/** @type {number} */ splits, /** @type {Settings} */ settings) =>
    inTurn(graphs, (graph) =>
      overSeeds(splits, (seed) => fit(graph, { ...PROTOCOL, seed, ...settings })),
    );
  const [sdrem, lpbm] = [await run(1, { layers: undefined }), await run(3, { model: "lpbm" })];
  const longer = await inTurn(graphs.entries(), ([at, graph]) => {
    const { settings } = sdrem[at][0];
    return fit(graph, { ...settings, iterations: 4 * Number(settings.iterations) });
  });
  /** @type {(name: string, fits: Result[][], read?: (result: Result) => number | null | undefined, digits?: number) => (string | number)[]} */
  const row = (name, fits, read = ({ auc }) => auc, digits = 3) => [
    name,
    fits[0].length,
    ...fits.map((results) => mean(results.map(read), digits)),
  ];
  const rows = [
    row("SDREM, default", sdrem),
    row("Its start alone", sdrem, ({ heldOut }) => heldOut?.start.auc),

    row(
      "The same at four times the sweeps",
      longer.map((result) => [result]),
    ),
    row("SDREM, paper", await run(1, { recipe: "paper" })),
    row("Deep LPBM, default", lpbm),
    row("Its start alone", lpbm, ({ heldOut }) => heldOut?.start.auc),
    row("VGAE", await run(3, { model: "vgae" })),
    row("Common neighbours", lpbm, ({ heldOut }) => heldOut?.commonNeighbours.auc),
    row("SDREM's default sweeps", sdrem, ({ settings }) => settings.iterations, 0),
    row("Its largest R-hat", sdrem, largestRHat, 2),
  ];
  return [
    `Mean AUC with 10% of the pairs held out and 20 groups. SDREM's own AUCs were published only as
plots. Kipf and Welling report 0.914 on Cora for VGAE with features, on another split.`,
    table(["", "Splits", ...CITATIONS], rows),
    `SDREM predicts about as well as its start, and no better. A default run reaches its limit of work
before R-hat has settled on graphs of this size, so the longer run is the check that the AUC holds.`,
  ];
}

/** @param {string} folder */
export async function architecture(folder) {
  const [cora, citeseer] = await inTurn(CITATIONS, (name) => readNetwork(folder, name));
  /** Several tables share a setting, which is fitted once. @type {Map<string, Result>} */
  const known = new Map();
  /** @type {(graph: Graph, settings: Settings) => Promise<Result>} */
  const fitOnce = async (graph, given) => {
    const settings = {
      ...PROTOCOL,
      variant: "standard",
      iterations: 1000,
      chains: 1,
      seed: 1,
      recipe: "tuned",
      ...given,
    };
    const key = JSON.stringify([graph.ids.length, settings]);
    const result = known.get(key) ?? (await fit(graph, /** @type {Settings} */ (settings)));
    known.set(key, result);
    return result;
  };
  /** @type {(title: string, name: keyof Settings, values: (number | string)[], fixed?: Settings, graph?: Graph) => Promise<string>} */
  const curve = async (title, name, values, fixed = {}, graph = cora) => {
    const rows = await inTurn(RECIPES, async ([label, recipe]) => [
      label,
      ...(await inTurn(values, async (value) =>
        meanAuc([await fitOnce(graph, { ...fixed, recipe, [name]: value })]),
      )),
    ]);
    return table([title, ...values], rows);
  };
  const counts = await inTurn(RECIPES, async ([label, recipe]) => [
    label,
    ...(await inTurn([cora, citeseer], async (graph) => {
      const { latentCounts } = await fitOnce(graph, { recipe, layers: 3 });
      return latentCounts.map((count) => count.toFixed(1)).join(", ");
    })),
  ]);
  const variants = ["standard", "plain", "inde", "simplified"];
  const blogs = await readNetwork(folder, "French blogs");
  return [
    `AUC on Cora from one chain of 1,000 sweeps on one split, so differences of 0.02 may be chance.
Unless varied, there are 20 groups and 4 layers, and 10% is held out. The paper has only plots.`,
    await curve("Groups, with 3 layers", "groups", [10, 20, 30], { layers: 3 }),
    await curve("Layers", "layers", [1, 2, 3, 4, 5]),
    await curve("Share held out", "holdout", [0.1, 0.5, 0.9]),
    await curve("Variant", "variant", variants),
    "The `full` variant has a weight for every pair, so it is compared on the French blogs, in 8 groups:",
    await curve("Variant", "variant", [...variants, "full"], { groups: 8 }, blogs),
    `Latent counts per node in layers 1, 2 and 3 of 3. The last layer's are about M, which the prior
M ~ Gam(N, 1) holds near the number of nodes; the published counts are far below that.`,
    table(["", ...CITATIONS], [["Published", "2.3, 7.0, 290.1", "2.5, 7.8, 533.7"], ...counts]),
  ];
}

// Real networks, against their publishers' labels.

import { chooseGroups, fit, score } from "../../pkg/index.js";
import { table } from "../lib/markdown.js";
import { listLabels, NETWORKS, readNetwork } from "../lib/networks.js";
import { chosenBy, PAPER_CRITERIA } from "./planted.js";
import { inTurn, mean, overSeeds } from "./repeat.js";
import { largestRHat } from "./shares.js";

/** @import { Criterion, Graph, Settings, Value } from "../../pkg/index.js" */
/** @import { Network } from "../lib/networks.js" */

/**
 * A network's largest component, and its labels.
 * @param {string} folder
 * @param {Network} network
 */
async function largestComponent(folder, network) {
  const { ids, edges, directed, attributes } = await readNetwork(folder, network);
  const parents = ids.map((_, i) => i);
  /** @type {(i: number) => number} */
  const rootOf = (i) => (parents[i] === i ? i : rootOf(parents[i]));
  for (let at = 0; at < edges.length; at += 2) parents[rootOf(edges[at])] = rootOf(edges[at + 1]);
  const components = ids.map(() => /** @type {number[]} */ ([]));
  for (const i of ids.keys()) components[rootOf(i)].push(i);
  const kept = components.reduce((best, next) => (next.length > best.length ? next : best));
  const places = new Map(kept.map((i, place) => [i, place]));
  const graph = {
    ids: kept.map((i) => ids[i]),
    edges: edges.filter((i) => places.has(i)).map((i) => Number(places.get(i))),
    directed,
  };
  return { graph, truth: kept.map((i) => attributes[NETWORKS[network].truth][i]) };
}

/**
 * @param {{ graph: Graph, truth: Value[] }} network
 * @param {number} seeds
 * @param {Settings} settings
 */
const trials = ({ graph, truth }, seeds, settings) =>
  overSeeds(seeds, async (seed) => {
    const result = await fit(graph, { groups: new Set(truth).size, seed, ...settings });
    return { result, ...(await score(result, truth)) };
  });

/** @param {string} folder */
export async function labelled(folder) {
  /** @type {Network[]} */
  const names = ["Karate", "Football", "Adjnoun", "Political blogs", "French blogs"];
  const networks = await inTurn(names, (name) => largestComponent(folder, name));
  /** @type {[string, number, Settings][]} */
  const methods = [
    ["Deep LPBM, default", 10, {}],
    ["SDREM, default", 3, { model: "sdrem" }],
    ["SBM, default", 10, { model: "sbm" }],
    ["Deep LPBM, no degree correction", 10, { degreeCorrection: false }],
    ["Deep LPBM, paper", 2, { recipe: "paper" }],
    ["SDREM, paper", 2, { model: "sdrem", recipe: "paper" }],
  ];
  const rows = await inTurn(methods, async ([name, seeds, settings]) => {
    const cells = await inTurn(networks, (network) => trials(network, seeds, settings));
    return [name, seeds, ...cells.map((cell) => mean(cell.map(({ ari }) => ari)))];
  });
  return [
    "Mean ARI on the largest component, without weights, with as many groups as the publisher has labels.",
    table(["", "Seeds", ...names], rows),
  ];
}

/** @param {string} folder */
export async function asPublished(folder) {
  /** @type {Network[]} */
  const names = [
    "Senate",
    "School",
    "UK faculty",
    "Fly",
    "Karate",
    "Dolphins",
    "Political books",
    "Adjnoun",
    "Football",
    "French blogs",
    "LFR A",
    "LFR C",
  ];
  const rows = await inTurn(names, async (name) => {
    const graph = await readNetwork(folder, name);
    const truth = listLabels(graph, name);
    const groups = new Set(truth.filter((label) => label !== null)).size;
    const run = (/** @type {number} */ seeds, /** @type {Settings} */ settings) =>
      trials({ graph, truth }, seeds, { groups, ...settings });
    const fits = [
      await run(10, { model: "sbm", weights: "ignore" }),
      await run(10, { model: "sbm" }),
      await run(10, {}),
      await run(1, { model: "sdrem" }),
    ];
    const [{ result: sampled }] = fits[3];
    return [
      name,
      [graph.weights && "weighted", graph.directed && "directed"].filter(Boolean).join(", "),
      groups,
      ...fits.map((cell) =>
        mean(
          cell.map(({ ari }) => ari),
          2,
        ),
      ),
      largestRHat(sampled).toFixed(2),
    ];
  });
  return [
    `Whole networks with default settings. ARI is with the publisher's number of groups, over 10 seeds, or
one for SDREM.`,
    table(
      ["", "Kind", "Labels", "Start, weights ignored", "Start", "Deep LPBM", "SDREM", "Its R-hat"],
      rows,
    ),
  ];
}

/** @param {string} folder */
export async function frenchBlogs(folder) {
  const network = await largestComponent(folder, "French blogs");
  const candidates = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
  const criteria = /** @type {Criterion[]} */ (Object.keys(PAPER_CRITERIA));
  const rows = await inTurn(/** @type {const} */ (["paper", "tuned"]), async (recipe) => {
    const settings = { recipe, candidates, seed: 1 };
    const selection = await chooseGroups(network.graph, { ...settings, criterion: "aic" });
    const fits = await trials(network, 3, { recipe, groups: 8 });
    return [
      recipe === "paper" ? "Paper" : "Default",
      ...criteria.map((by) => chosenBy(selection, by)),
      mean(fits.map(({ ari }) => ari)),
      mean(fits.map(({ nmi }) => nmi)),
    ];
  });
  return [
    `The number of groups that Deep LPBM's criteria choose from 2 to 12 (one seed), and the agreement
with the nine parties at the paper's eight groups (3 seeds).`,
    table(
      ["", ...Object.values(PAPER_CRITERIA), "ARI at 8", "NMI at 8"],
      [["Published", 8, "", "", "", "", ""], ...rows],
    ),
  ];
}

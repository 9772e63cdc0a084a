// The Deep LPBM paper's experiments on planted graphs, and one of ours.

import { chooseGroups, fit, generate, score } from "../../pkg/index.js";
import { table } from "../lib/markdown.js";
import { inTurn, mean, overSeeds, tally } from "./repeat.js";

/** @import { Criterion, Design, Selection, Settings } from "../../pkg/index.js" */

export const STRUCTURES = /** @type {const} */ (["communities", "disassortative", "hub"]);
const CELLS = [0.2, 0.3].flatMap((beta) => STRUCTURES.map((structure) => ({ structure, beta })));
const COLUMNS = CELLS.map(({ structure, beta }) => `${structure}, ${beta}`);

/** @satisfies {Record<string, Settings>} */
const METHODS = {
  "Deep LPBM, paper": { recipe: "paper" },
  "Deep LPBM, default": {},
  "SDREM, paper": { model: "sdrem", recipe: "paper" },
  "SDREM, default but 1,000 sweeps": { model: "sdrem", iterations: 1000 },
  "SBM from K-means": { model: "sbm", recipe: "paper" },
  "SBM, default": { model: "sbm" },
  VGAE: { model: "vgae" },
};

/** The paper's mean ARI, in the order of `CELLS`. */
const PUBLISHED = {
  "Deep LPBM": [0.99, 0.39, 0.89, 1, 1, 1],
  "SBM from K-means": [1, 1, 0.95, 1, 1, 1],
  VGAE: [0.97, 0, 0.64, 1, 0, 0.72],
};

/**
 * Fits five groups to each of so many graphs.
 * @param {number} graphs
 * @param {Design} design
 * @param {Settings} settings
 */
export const trials = (graphs, design, settings) =>
  overSeeds(graphs, async (seed) => {
    const graph = await generate({ ...design, seed });
    const result = await fit(graph, { groups: 5, seed, ...settings });
    return { graph, result, ...(await score(result, graph)) };
  });

export async function clustering() {
  const rows = (/** @type {number} */ nodes, /** @type {number} */ graphs, wanted = /./) =>
    inTurn(
      Object.entries(METHODS).filter(([name]) => wanted.test(name)),
      async ([name, settings]) => {
        const cells = await inTurn(CELLS, (cell) => trials(graphs, { ...cell, nodes }, settings));
        return [name, ...cells.map((cell) => mean(cell.map(({ ari }) => ari)))];
      },
    );
  const published = Object.entries(PUBLISHED).map(([name, scores]) => [
    `${name}, published`,
    ...scores.map((ari) => ari.toFixed(2)),
  ]);
  return [
    "Mean ARI with 5 groups and epsilon 0.01, by structure and beta. 200 nodes, 10 graphs a cell:",
    table(["", ...COLUMNS], [...published, ...(await rows(200, 10))]),
    "500 nodes, 2 graphs a cell. We have no published figures at this size.",
    table(["", ...COLUMNS], await rows(500, 2, /LPBM|SBM|VGAE/)),
  ];
}

/**
 * The groups in use in the candidate that a criterion prefers.
 * @param {Selection} selection
 * @param {Criterion} by
 */
export const chosenBy = ({ scores, best }, by) =>
  by === "blockModel"
    ? best
    : scores.reduce((best, next) => (Number(next[by]) > Number(best[by]) ? next : best)).occupied;

/** @type {Partial<Record<Criterion, string>>} */
export const PAPER_CRITERIA = {
  aic: "AIC",
  printedAic: "AIC as printed",
  bic: "BIC",
  icl: "ICL",
};

/**
 * A row for each criterion that the settings compute.
 * @param {string} name
 * @param {Design[]} designs
 * @param {number} graphs
 * @param {Settings} settings
 */
async function selectionRows(name, designs, graphs, settings) {
  const candidates = [2, 3, 4, 5, 6, 10, 16];
  const cells = await inTurn(designs, (design) =>
    overSeeds(graphs, async (seed) =>
      chooseGroups(await generate({ ...design, seed }), { candidates, seed, ...settings }),
    ),
  );
  const criteria = settings.criterion ? PAPER_CRITERIA : { blockModel: "Block model" };
  return Object.entries(criteria).map(([by, label]) => [
    `${label}, ${name}`,
    ...Array(CELLS.length - cells.length).fill(""),
    ...cells.map((cell) =>
      tally(cell, (selection) => chosenBy(selection, /** @type {Criterion} */ (by)) === 5),
    ),
  ]);
}

export async function selection() {
  /** @type {(nodes: number, graphs: number, paperGraphs: number, chains: number) => Promise<string[][]>} */
  const rows = async (nodes, graphs, paperGraphs, chains) => {
    const [designs, criterion] = [CELLS.map((cell) => ({ ...cell, nodes })), "aic"];
    const paper = /** @type {Settings} */ ({ criterion, recipe: "paper", chains });
    return [
      ...(await selectionRows("paper", designs.slice(3), paperGraphs, paper)),
      ...(await selectionRows("default fit", designs, graphs, { criterion: "aic" })),
      ...(await selectionRows("the default", designs, 10, {})),
    ];
  };
  const published = [
    ["AIC, published", "", "", "", "10/10", "10/10", "9/10"],
    ["BIC and ICL, published", "", "", "", "0/10", "0/10", "0/10"],
  ];
  return [
    `Graphs on which 5 groups are chosen from 2, 3, 4, 5, 6, 10 and 16, out of those tried. A group
that ends empty is not counted. "AIC" has half the printed penalty. 200 nodes:`,
    table(["", ...COLUMNS], [...published, ...(await rows(200, 5, 2, 10))]),
    "500 nodes, with 2 restarts in the paper's recipe in place of 10:",
    table(["", ...COLUMNS], await rows(500, 2, 1, 2)),
  ];
}

export async function random() {
  const rows = await inTurn([0.02, 0.07, 0.2], async (beta) => {
    const design = { groups: 1, beta };
    const chosen = await trials(20, design, { groups: "auto" });
    const forced = await trials(20, design, {});
    return [
      beta,
      tally(chosen, ({ result }) => result.groups === 1),
      tally(forced, ({ result }) => result.verdict.level === "clear"),
    ];
  });
  const clear = await inTurn(STRUCTURES, (structure) => trials(10, { structure }, {}));
  return [
    "Erdős–Rényi graphs of 200 nodes, fitted by Deep LPBM with default settings.",
    table(["Density", "One group chosen", "Five forced groups called clear"], rows),
    `The three planted structures at beta 0.3 are called clear on
${tally(clear.flat(), ({ result }) => result.verdict.level === "clear")} graphs.`,
  ];
}

export async function mixing() {
  const zetas = [0.2, 0.4, 0.6, 0.8, 1];
  const names = /** @type {const} */ (["Deep LPBM, paper", "Deep LPBM, default", "SBM, default"]);
  const curves = await inTurn(
    STRUCTURES.flatMap((structure) => names.map((name) => ({ structure, name }))),
    async ({ structure, name }) => {
      const cells = await inTurn(zetas, (zeta) => trials(3, { structure, zeta }, METHODS[name]));
      const errors = cells.map((cell) => mean(cell.map((trial) => trial.membershipError)));
      return [structure, name, ...errors];
    },
  );
  return [
    `The paper's membership error H (lower is better) as zeta rises from uniform memberships to pure
ones. 200 nodes, beta 0.3, 3 graphs a cell. The paper has only a plot.`,
    table(["", "", ...zetas.map((zeta) => `zeta ${zeta}`)], curves),
    `Such a graph is exactly a block model with a flatter matrix, so H mostly rewards shrinking toward
the centre.`,
  ];
}

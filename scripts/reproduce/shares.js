// What the models add to their start: the shares of mixed nodes, their intervals and their number.

import { chooseGroups, fit, generate, score } from "../../pkg/index.js";
import { table } from "../lib/markdown.js";
import { STRUCTURES, trials } from "./planted.js";
import { inTurn, mean, overSeeds, tally } from "./repeat.js";

/** @import { Design, GeneratedGraph, Result, Settings } from "../../pkg/index.js" */

const rms = (/** @type {number[]} */ errors) => Math.hypot(...errors) / Math.sqrt(errors.length);

/** @param {Result} result */
export const largestRHat = ({ convergence }) =>
  Math.max(...convergence.map(({ rHat }) => rHat ?? 1));

/**
 * Where each of the `reference` shares stands in a fit, whose groups have other names.
 * @param {Float32Array} reference
 * @param {Result} result
 */
function places(reference, { memberships, groups }) {
  const overlaps = Array.from({ length: groups }, () => Array(groups).fill(0));
  for (const [at, share] of reference.entries())
    for (let k = 0; k < groups; k++)
      overlaps[at % groups][k] += share * memberships[at - (at % groups) + k];
  const matched = overlaps.map((row) => row.indexOf(Math.max(...row)));
  return Array.from(reference, (_, at) => at - (at % groups) + matched[at % groups]);
}

/**
 * @param {GeneratedGraph} graph
 * @param {Result} result
 */
function measures({ planted }, result) {
  const { memberships, lower, upper } = result;
  const all = places(planted.memberships, result);
  const [halves, pure] = [0.5, 1].map((share) =>
    all.filter((_, at) => planted.memberships[at] === share),
  );
  return [
    rms(halves.map((at) => memberships[at] - 0.5)),
    rms(pure.map((at) => memberships[at] - 1)),
    Number(mean(halves.map((at) => Number(lower[at] <= 0.5 && 0.5 <= upper[at])))),
    Number(mean(halves.map((at) => upper[at] - lower[at]))),
  ];
}

const MEASURES = ["Halves", "Pure", "Covered", "Width", "Two seeds", "R-hat at most 1.05"];

/**
 * @param {Design} design
 * @param {Settings} settings
 * @param {number} graphs
 */
export async function halvesRow(design, settings, graphs) {
  const common = { groups: design.groups ?? 3, ...settings };
  const fits = await trials(graphs, { groups: 3, mixed: 0.3, ...design }, common);
  const all = fits.map(({ graph, result }) => measures(graph, result));
  const [error, pure, covered, width] = all[0].map((_, at) =>
    mean(
      all.map((one) => one[at]),
      2,
    ),
  );
  const [{ graph, result }] = fits;
  if (!result.lower.length) return [error, pure, "", "", "", ""];
  const again = await fit(graph, { ...common, seed: 100 });
  const gaps = places(result.memberships, again).map(
    (place, at) => again.memberships[place] - result.memberships[at],
  );
  const results = [...fits.map((one) => one.result), again];
  const mixed = result.convergence.length ? tally(results, (one) => largestRHat(one) <= 1.05) : "";
  return [error, pure, covered, width, rms(gaps).toFixed(2), mixed];
}

/** @type {[string, Settings, number][]} */
export const SHARERS = [
  ["The start", { model: "sbm" }, 10],
  ["Deep LPBM", {}, 10],
  ["SDREM", { model: "sdrem" }, 2],
];

/** @param {[string, Design][]} designs */
export async function halvesTable(designs, models = SHARERS) {
  const rows = await inTurn(designs, ([label, design]) =>
    inTurn(models, async ([name, settings, graphs]) => [
      label,
      name,
      ...(await halvesRow(design, settings, graphs)),
    ]),
  );
  return table(["", "", ...MEASURES], rows.flat());
}

export async function halves() {
  const sized = (/** @type {Design} */ size) =>
    halvesTable(STRUCTURES.map((structure) => [structure, { structure, ...size }]));
  const many = await inTurn([1000, 2000], async (nodes) => [
    nodes,
    ...(await halvesRow({ nodes, groups: 20 }, {}, 3)).slice(0, 5),
  ]);
  return [
    `Three groups are given, and 30% of the nodes are half in each of two. "Halves" and "Pure" are the
rms errors of true shares of 0.5 and 1. "Covered" is the share of halves inside their 90% intervals,
and "Width" is those intervals' mean. "Two seeds" is the rms difference between two fits of one graph.
Settings are the defaults. There are 10 graphs a cell, or 2 for SDREM. 200 nodes, beta 0.3:`,
    await sized({}),
    "1,000 nodes, beta 0.06 and epsilon 0.002:",
    await sized({ nodes: 1000, beta: 0.06, epsilon: 0.002 }),
    "Deep LPBM with 20 communities at beta 0.3, 3 graphs a row:",
    table(["Nodes", ...MEASURES.slice(0, 5)], many),
  ];
}

/**
 * On how many graphs of 3, 4 and 5 groups the default search is right, by structure.
 * @param {Design} design
 * @param {number} graphs
 */
export const rightNumbers = (design, graphs) =>
  inTurn(STRUCTURES, async (structure) => {
    const cells = await inTurn([3, 4, 5], (groups) =>
      overSeeds(graphs, async (seed) => {
        const graph = await generate({ ...design, structure, groups, seed });
        return (await chooseGroups(graph, { seed })).best === graph.planted.groups;
      }),
    );
    return tally(cells.flat(), Boolean);
  });

export async function kinds() {
  /** @type {[string, Design][]} */
  const designs = STRUCTURES.flatMap((structure) => [
    [`${structure}, weighted`, { structure, weightRatio: 3 }],
    [`${structure}, directed`, { structure, directed: true }],
  ]);
  /** @type {typeof SHARERS} */
  const models = [SHARERS[1], ["SDREM, 2,000 sweeps", { model: "sdrem", iterations: 2000 }, 2]];
  return [
    `The same at 200 nodes, with weights three times as large where the structure calls for a link, or
with each direction drawn on its own.`,
    await halvesTable(designs, models),
  ];
}

export async function blends() {
  /** @type {[string, Design][]} */
  const designs = [
    ["Pure, beta 0.2", { beta: 0.2 }],
    ["15% halves", { mixed: 0.15 }],
    ["30% halves", { mixed: 0.3 }],
    ["30% halves, 400 nodes, degree tail 2.5", { mixed: 0.3, nodes: 400, tail: 2.5 }],
    ["30% halves, directed", { mixed: 0.3, directed: true }],
    ["30% halves, weighted", { mixed: 0.3, weightRatio: 3 }],
    ["30% halves, weighted, 500 nodes", { mixed: 0.3, weightRatio: 3, nodes: 500 }],
    ["30% halves, two modes, 400 nodes", { mixed: 0.3, twoMode: true, nodes: 400 }],
    ["Dirichlet 0.3, 1,000 nodes", { dirichlet: 0.3, nodes: 1000 }],
    ["Dirichlet 0.3", { dirichlet: 0.3 }],
  ];
  const rows = await inTurn(designs, async ([name, design]) => [
    name,
    ...(await rightNumbers(design, design.nodes ? 2 : 4)),
  ]);
  return [
    `Graphs of 3, 4 and 5 groups on which the default search is right. Unless stated they have 200 nodes
and beta 0.3. The last row's groups are near the limit of detection, and too few are found.`,
    table(["", ...STRUCTURES], rows),
  ];
}

export async function randomStarts() {
  /** @type {[string, Settings, number][]} */
  const methods = [
    ["Block model", { model: "sbm" }, 20],
    ["Deep LPBM", {}, 20],
    ["SDREM, 2,000 sweeps", { model: "sdrem", iterations: 2000 }, 3],
  ];
  const rows = await inTurn(methods, async ([name, settings, graphs]) => {
    const cells = await inTurn(STRUCTURES, (structure) =>
      overSeeds(graphs, async (seed) => {
        const graph = await generate({ structure, groups: 3, seed });
        return (
          await score(await fit(graph, { ...settings, groups: 3, start: "random", seed }), graph)
        ).ari;
      }),
    );
    return [name, graphs, ...cells.map((cell) => mean(cell, 2))];
  });
  return [
    'Mean ARI with `start: "random"`, on 200 nodes in 3 groups at beta 0.3.',
    table(["", "Graphs", ...STRUCTURES], rows),
  ];
}

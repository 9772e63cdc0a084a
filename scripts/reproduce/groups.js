// The default choice of groups, on designs drawn at random and on real networks.

import { tabulateBattery } from "../../benches/battery/run.js";
import { peerSearch } from "../../benches/peers.js";
import { fit, score } from "../../pkg/index.js";
import { table } from "../lib/markdown.js";
import { listLabels, NETWORKS, readNetwork } from "../lib/networks.js";
import { inTurn, mean, overSeeds } from "./repeat.js";

/** @import { Network } from "../lib/networks.js" */

export async function reportBattery() {
  return [
    `Designs have 60 to 1,200 nodes in 2 to 70 groups of equal or log-normal sizes: communities,
disassortative, hub, nested pairs or a chain, at densities from 0.04 to 0.95. A third have log-normal
degrees, a fifth direction, and half weights, which are noise, a product of node effects or informative.
A design is kept if a node that is told everything else finds its own label (ARI 0.97), and the labels
gain twice what they cost. The search was tuned on draw 1, and this is draw 2.
\`npm run bench -- battery\` takes a fresh one.`,
    await tabulateBattery(2, 200),
  ];
}

/** @param {string} directory */
export async function reportChosenGroups(directory) {
  const names = /** @type {Network[]} */ (Object.keys(NETWORKS)).filter(
    (name) => name !== "Pubmed",
  );
  const python = process.env.PYTHON ?? "python3";
  const columns = await inTurn(names, async (name) => {
    const graph = await readNetwork(directory, name);
    const labels = listLabels(graph, name);
    const groups = new Set(labels.filter((label) => label !== null)).size * (graph.modes ? 2 : 1);
    const [chosen, given] = await inTurn([{}, { groups }], (settings) =>
      overSeeds(3, (seed) => fit(graph, { ...settings, seed })),
    );
    const aris = await inTurn([chosen, given], async (results) =>
      mean(await inTurn(results, async (result) => (await score(result, labels)).ari)),
    );
    const peers = await inTurn([false, true], (weighted) =>
      peerSearch(python, "leiden", graph, { labels, weighted }),
    );
    const [{ selection, stability, verdict }] = chosen;
    const levels = `${selection?.best} of ${selection?.finest}`;
    const details = [groups, levels, stability?.toFixed(2) ?? "", verdict.title];
    return { details, aris: [...peers.map((peer) => peer?.ari), ...aris].map(Number) };
  });
  const format = (/** @type {number[]} */ aris) => (aris.some(Number.isNaN) ? "" : mean(aris, 2));
  const rows = columns.map(({ details, aris }, index) => [
    names[index],
    ...aris.map((ari) => format([ari])),
    ...details,
  ]);
  const means = columns[0].aris.map((_, index) => format(columns.map(({ aris }) => aris[index])));
  const header = ["Leiden", "With weights", "K chosen", "K given", "Labels", "Chosen, of finest"];
  return [
    `ARI of the default fit over 3 seeds, on the nodes that have an edge and one label. The last three
columns are the first seed's. Leiden is igraph's, on modularity, from the Python that \`PYTHON\` names.
**All these networks were used in tuning the search,** above all the default level, so expect less on others.`,
    table(["", ...header, "Stability", "Verdict"], [...rows, ["Mean", ...means, "", "", "", ""]]),
  ];
}

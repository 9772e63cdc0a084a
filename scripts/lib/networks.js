// The public networks that the benchmarks and the reproduction read from a folder.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readGraph } from "../../pkg/index.js";
import { fail } from "./shell.js";

/** @param {string} name */
const tables = (name, directed = false) => ({
  files: [`${name}-edges.csv`, `${name}-nodes.csv`],
  truth: "label",
  directed,
});

/** Each network's files, and the attribute that holds its publisher's labels. */
export const NETWORKS = {
  Karate: { files: ["karate-networkx.graphml"], truth: "club" },
  Football: { files: ["football.gml"], truth: "value" },
  Adjnoun: { files: ["adjnoun.gml"], truth: "value" },
  "Political blogs": { files: ["polblogs.gml"], truth: "value" },
  "French blogs": { files: ["fblog-edges.csv", "fblog-nodes.csv"], truth: "PolParty" },
  Cora: { files: ["cora.cites", "cora.content.gz"], truth: "class" },
  Citeseer: { files: ["citeseer.cites", "citeseer.content.gz"], truth: "class" },
  Pubmed: { files: ["Pubmed-Diabetes.DIRECTED.cites.tab"], truth: "", directed: false },
  Dolphins: tables("dolphins"),
  "Political books": tables("polbooks"),
  Senate: tables("senate"),
  School: tables("school"),
  "UK faculty": tables("ukfaculty", true),
  Fly: tables("fly", true),
  "LFR A": tables("lfrA"),
  "LFR C": tables("lfrC"),
  "Senate, two modes": tables("senate2mode"),
  Hospital: tables("hospital"),
  EuroSiS: tables("eurosis", true),
  "Facebook ego": tables("fb414"),
  Lawyers: tables("lazega_cowork", true),
  Wisconsin: {
    ...tables("wisconsin", true),
    files: ["wisconsin-edges.csv", "wisconsin-nodes.csv.gz"],
  },
};

/** @typedef {keyof typeof NETWORKS} Network */

/**
 * @param {string} folder
 * @param {Network} network
 */
export function readNetwork(folder, network) {
  const read = (/** @type {string} */ name) => {
    const path = join(folder, name);
    if (!existsSync(path)) fail(`${path} is missing. docs/results.md says where to get it.`);
    return { name, bytes: readFileSync(path) };
  };
  const about = NETWORKS[network];
  return readGraph(about.files.map(read), "directed" in about ? { directed: about.directed } : {});
}

/**
 * The publisher's label of each node. It is null for a node with no edge, or in two groups.
 * @param {Awaited<ReturnType<typeof readGraph>>} graph
 * @param {Network} network
 */
export function listLabels({ edges, attributes }, network) {
  const linkedNodes = new Set(edges);
  return attributes[NETWORKS[network].truth].map((label, node) =>
    linkedNodes.has(node) && !`${label}`.includes("|") ? label : null,
  );
}

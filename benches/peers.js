// The native tools that Blocklab is compared with. Each is run only if it is installed.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { score } from "../pkg/index.js";
import { output, root } from "../scripts/lib/shell.js";

/** @import { Fitted, GeneratedGraph, Graph, Value } from "../pkg/index.js" */

/**
 * What a Python script prints as JSON when given the graph's edge list, or null if it cannot run.
 * @param {string} python
 * @param {string} script
 * @param {Graph} graph
 * @param {string[]} args
 */
function runOnEdgeList(python, script, { edges, weights }, args = []) {
  const directory = mkdtempSync(join(tmpdir(), "blocklab-"));
  const path = join(directory, "edges.txt");
  writeFileSync(path, Array.from(edges, (node, index) => node + (index % 2 ? "\n" : " ")).join(""));
  if (weights) writeFileSync(`${path}.weights`, weights.join("\n"));
  const printed = output(python, [script, path, ...args]);
  rmSync(directory, { recursive: true });
  return printed ? JSON.parse(printed) : null;
}

/**
 * Milliseconds for an epoch of Deep LPBM in PyTorch.
 * @param {string} python
 * @param {string} script
 * @param {GeneratedGraph} graph
 * @returns {number | undefined}
 */
export function torchEpoch(python, script, graph) {
  const epochs = String(Math.ceil(6e4 / graph.ids.length));
  const args = [String(graph.planted.groups), epochs, "--pretrain", "20"];
  return runOnEdgeList(python, script, graph, args)?.ms_per_epoch;
}

/**
 * A peer's search for the groups and their number.
 * @param {string} python
 * @param {"blockmodel" | "leiden"} script graph-tool's, or igraph's.
 * @param {Graph} graph
 * @param {{ labels?: Value[], weighted?: boolean }} options The true labels, and whether Leiden takes weights.
 */
export async function peerSearch(python, script, graph, options = {}) {
  const args = options.weighted && graph.weights ? ["--weights"] : [];
  const printed = runOnEdgeList(python, join(root, "benches", `${script}.py`), graph, args);
  if (!printed) return undefined;
  const { labels, groups, ms } = printed;
  const memberships = new Float32Array(graph.ids.length * groups);
  for (const [node, label] of labels.entries()) memberships[node * groups + label] = 1;
  const fitted = /** @type {Fitted} */ ({ memberships, groups });
  const truth = options.labels ?? (graph.attributes?.group && graph);
  const ari = truth && (await score(fitted, truth)).ari;
  return { ms: Number(ms), ari, groups: Number(groups) };
}

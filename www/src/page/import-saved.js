// Saved files: telling them from other JSON, and choosing names, truth and features in them again.

import { getTruthName } from "../views/data/columns.js";

/**
 * @import { ImportedGraph } from "../types.js"
 * @import { SceneGraph } from "../scene/saved.js"
 * @import { Attempt } from "./import-attempt.js"
 */

/**
 * The file's text if Blocklab saved it, in whatever order its keys now stand.
 * @param {File} file
 */
export async function savedText(file) {
  if (!(await file.slice(0, 200).text()).trimStart().startsWith("{")) return null;
  const text = await file.text();
  if (!/"format"\s*:\s*"blocklab"/.test(text)) return null;
  try {
    return JSON.parse(text).format === "blocklab" ? text : null;
  } catch {
    // Opening it says that it is damaged.
    return text;
  }
}

/**
 * A saved graph's nodes as a file, so that the reader can give their attributes other roles.
 * @param {string} name
 * @param {SceneGraph} graph
 * @returns {Attempt}
 */
export function attemptOf(name, graph) {
  const columns = Object.entries(graph.attributes ?? {});
  const nodes = graph.ids.map((key, node) => ({
    key,
    attributes: Object.fromEntries(columns.map(([name, values]) => [name, values[node]])),
  }));
  const filled = columns.filter(([, values]) => values.some((value) => value !== null));
  const known = filled.map(([name]) => name);
  const role = (/** @type {string | null | undefined} */ name) =>
    name && known.includes(name) ? name : "";
  const truth = role(getTruthName(graph));
  const isFeature = (/** @type {string} */ name) =>
    name !== truth &&
    graph.features?.names.some((one) => one === name || one.startsWith(`${name}=`));
  const features = known.filter(isFeature);
  return {
    files: [new File([JSON.stringify({ nodes, edges: [] })], name)],
    options: { format: "json", names: role(graph.report?.names), truth, features },
    saved: { graph, features },
  };
}

/**
 * The saved graph, with the roles that were read.
 * @param {ImportedGraph} read
 * @param {NonNullable<Attempt["saved"]>} saved
 * @returns {ImportedGraph}
 */
export function withRoles(read, { graph, features }) {
  const added = read.ids.length - graph.ids.length;
  if (added)
    throw new Error(
      `The node table lists ${added} more than the saved graph's nodes. Remove those rows, or open it with the original network file.`,
    );
  const choices = read.report.choices.filter(
    ({ option }) => !["format", "directed", "twoMode", "edgesFile"].includes(option),
  );
  return {
    ...graph,
    notes: graph.notes ?? [],
    attributes: { ...graph.attributes, ...read.attributes },
    // Features that came from no attribute, such as words, stay until others are chosen.
    features: `${read.report.features}` === `${features}` ? graph.features : read.features,
    report: {
      ...read.report,
      format: "Saved file",
      preview: [],
      choices,
      edges: graph.edges.length / 2,
      directed: graph.directed,
      weighted: Boolean(graph.weights),
      twoMode: Boolean(graph.modes),
    },
  };
}

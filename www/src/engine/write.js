// A result as files, which Rust writes.

import { correctMethods, replaceRankWeights } from "./earlier-results.js";
import {
  classify,
  createSettingError,
  isPrimitive,
  listOf,
  mistyped,
  nameless,
  numbers,
  optionsOf,
  pairs,
  texts,
  truthOf,
  valuesOf,
} from "./input.js";
import { nodesOf, plantedShares } from "./models.js";
import { fileJobs } from "./pool.js";

/**
 * @import { ExportKind, GraphInput, Planted, Result, WriteOptions } from "../types.js"
 * @typedef {GraphInput & { planted?: Planted, report?: { names: string | null, truth: string | null } }} Source
 */

/** @param {Result} result No file holds the draws, which are most of its size. Ranks were fitted as counts. */
function convertResult(result) {
  nodesOf(result);
  return { ...result, settings: replaceRankWeights(result.settings, "counts"), draws: [] };
}

/**
 * The names that an import chose to show, where there are any. A node without one shows its id.
 * @param {Source} graph
 * @param {string[]} ids
 */
function namesOf({ attributes, report }, ids) {
  const column = report?.names ? attributes?.[report.names] : null;
  if (!column) return [];
  const names = valuesOf(`attributes.${report?.names}`, column);
  return ids.map((id, node) => String(names[node] ?? id));
}

/**
 * The known labels and, for a generated graph, what was planted for each.
 * @param {Source} graph
 */
function truthFor(graph) {
  const column = truthOf(graph);
  if (!column) return null;
  if (column.length !== graph.ids.length)
    throw createSettingError(
      "attributes",
      "attributes must have one value a node in the truth column.",
    );
  const { labels, values } = classify(column);
  if (!graph.planted) return { labels };
  const cells = numbers("planted.blockMatrix", graph.planted.blockMatrix);
  const groups = Math.sqrt(cells.length);
  const classes = values.map(Number);
  const blockMatrix = classes.map((from) => classes.map((to) => cells[from * groups + to] ?? NaN));
  return { labels, shares: plantedShares(graph), blockMatrix };
}

/** @param {Source} graph */
const attributesOf = ({ attributes }) =>
  Object.fromEntries(
    Object.entries(optionsOf("attributes", attributes)).map(([name, column]) => [
      name,
      valuesOf(`attributes.${name}`, column),
    ]),
  );

/** @param {Omit<WriteOptions, "signal" | "onProgress">} options */
function checked({ groupNames, letters, edits, about, ...others }) {
  const [unknown] = Object.keys(others);
  if (unknown)
    throw createSettingError(
      unknown,
      `${unknown} is not an option of write, which takes groupNames, letters, edits, about, signal and onProgress.`,
    );
  if (typeof (about ?? false) !== "boolean") throw mistyped("about", "true or false", about);
  const names = listOf("groupNames", groupNames ?? [], "strings", isPrimitive);
  return {
    groupNames: Array.from(names, (name) => String(name ?? "")),
    letters: texts("letters", letters ?? []),
    edits: pairs("edits", edits ?? []),
    about,
  };
}

/**
 * The kinds of file that there is something for.
 * @param {Source} graph
 * @param {Result} result
 * @returns {Promise<ExportKind[]>}
 */
export async function writable(graph, result) {
  const kinds = await fileJobs.run("writable", convertResult(result));
  const pure = graph.planted && truthOf(graph)?.filter((label) => label !== null);
  return pure && pure.length > 1 ? [...kinds, "planted"] : kinds;
}

/** @type {typeof import("../types.js").write} */
export async function write(kind, graph, result, given) {
  if (typeof kind !== "string") throw mistyped("kind", 'a string such as "memberships"', kind);
  const { signal, onProgress, ...options } = optionsOf("options", given);
  const { nodes, features, ...network } = nameless(graph);
  const ids = texts("ids", graph.ids);
  const input = {
    kind,
    graph: {
      ...network,
      ids,
      attributes: kind === "graphml" ? attributesOf(graph) : null,
      features: features && { names: features.names },
    },
    result: convertResult(result),
    options: {
      ...checked(options),
      nodeNames: namesOf(graph, ids),
      truth: kind === "scores" || kind === "planted" ? truthFor(graph) : null,
    },
  };
  const text = await fileJobs.run("write", input, { signal, onProgress });
  return kind === "methods" ? correctMethods(text, result) : text;
}

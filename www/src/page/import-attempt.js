// An attempt is some files and how to read them. An import is an attempt with its graph.

/**
 * @import { ImportedGraph, ReadOptions } from "../types.js"
 * @import { SceneGraph } from "../scene/saved.js"
 * @typedef {{ files: File[], options: ReadOptions, saved?: { graph: SceneGraph, features: string[] } }} Attempt
 * @typedef {Attempt & { graph: ImportedGraph }} Import
 */

const MAX_SCANNED_BYTES = 1e7;

/** The options that belong to one node table. */
const OF_NODE_TABLE = ["id", "joinOn", "nodeSeparator", "nodeHeader", "names", "truth", "features"];

/**
 * @param {Import} imported
 * @param {string} option
 */
const chosen = ({ graph }, option) =>
  graph.report.choices.find((choice) => choice.option === option)?.value;

/** @param {Import} imported */
export function networkFileOf(imported) {
  const name = `${chosen(imported, "edgesFile")}`;
  const holdsEdges = (/** @type {File} */ file) =>
    name === file.name || name.startsWith(`${file.name} (sheet `);
  return imported.files.find(holdsEdges) ?? imported.files[0];
}

/**
 * The present network with another node table.
 * @param {Import} current
 * @param {File[]} tables
 * @returns {Attempt}
 */
export function withNodeTable(current, tables) {
  const network = networkFileOf(current);
  const kept = Object.entries(current.options).filter(([key]) => !OF_NODE_TABLE.includes(key));
  const apart = (/** @type {File} */ file) =>
    file.name === network.name ? new File([file], `${file.name} (node table)`) : file;
  const options = { ...Object.fromEntries(kept), edgesFile: network.name };
  const hasOwnTable = current.files.length === 1 && chosen(current, "nodeSheet");
  return {
    files: [network, ...tables.map(apart)],
    options: hasOwnTable ? { ...options, nodeSheet: "" } : options,
    saved: current.saved,
  };
}

/**
 * A node table that is read alone gives no edges, an edge a row, or a grid of yes and no.
 * @param {ImportedGraph} graph
 */
export const couldListNodes = ({ report: { format, edges, nodes } }) =>
  edges === 0 || format === "Two-mode matrix" || (format === "Edge list" && edges < 1.5 * nodes);

/**
 * Whether a file has about one row for each of most of a graph's nodes.
 * @param {File} file
 * @param {ImportedGraph | undefined} alone The file read as a network, if it can be.
 * @param {string[]} ids
 */
export async function listsMostNodes(file, alone, ids) {
  const rows = alone ? [] : (await file.slice(0, MAX_SCANNED_BYTES).text()).split(/[\r\n]+/);
  const cells = new Set(alone?.ids ?? rows.flatMap((row) => row.split(/\s*[,;\t"]\s*/)));
  return (
    rows.length < 1.5 * ids.length && 2 * ids.filter((id) => cells.has(id)).length >= ids.length
  );
}

/**
 * Almost any text can be read in these formats, so reading it does not show that it is a network.
 * @param {ImportedGraph} graph
 */
export const isFreeText = ({ report: { format } }) =>
  ["Edge list", "Adjacency list"].includes(format);

/**
 * Stray words and prose read as a few edges, or as an adjacency list.
 * @param {ImportedGraph} graph
 */
export const isPlainlyNetwork = ({ report: { format, edges, nodes } }) =>
  edges >= Math.max(3, nodes - 1) && format !== "Adjacency list";

// The attributes that can describe a group or colour the nodes.

import { classify } from "../../engine/input.js";
import { UNLABELLED } from "../../generated/tables.js";

/**
 * @import { Dataset } from "./fits.js"
 * @typedef {{ name: string, values: Float64Array, classes: string[], isTruth: boolean }} Column
 *   Values are positions in `classes`, or amounts if there are none. NaN is missing.
 */

const MOST_COLUMNS = 40;
const MOST_CLASSES = 200;
/** Numbers with more values than this are amounts. */
const MOST_CODES = 12;

/** @type {WeakMap<object, Column[]>} By a dataset's names, which its edited copies share. */
const known = new WeakMap();

/** @param {Dataset["graph"]} graph The name of the column that fits are scored against, if any. */
export const getTruthName = ({ report }) => (report ? report.truth : "group");

/**
 * @param {Dataset} dataset
 * @param {string} name
 * @returns {Column[]} None if it has one value, or nearly one a node.
 */
function columnOf({ graph, truth }, name) {
  const cells = graph.attributes?.[name] ?? [];
  const isTruth = name === getTruthName(graph);
  const distinct = [...new Set(cells)].filter((cell) => cell != null);
  if (
    !isTruth &&
    distinct.length > MOST_CODES &&
    distinct.every((cell) => typeof cell === "number")
  )
    return [
      {
        name,
        isTruth,
        classes: [],
        values: Float64Array.from(cells, (cell) => Number(cell ?? Number.NaN)),
      },
    ];
  if (distinct.length < 2 || distinct.length > Math.min(MOST_CLASSES, 0.8 * cells.length))
    return [];
  const { classes, labels } = (isTruth && truth) || classify(cells);
  const values = Float64Array.from(labels, (label) => (label === UNLABELLED ? Number.NaN : label));
  return [{ name, isTruth, classes, values }];
}

/** @param {Dataset} dataset */
export function columnsOf(dataset) {
  const { attributes = {}, report, planted } = dataset.graph;
  const columns =
    known.get(dataset.names) ??
    Object.keys(attributes)
      .filter((name) => name !== report?.names && !(planted && name === "mixed"))
      .flatMap((name) => columnOf(dataset, name))
      .slice(0, MOST_COLUMNS);
  known.set(dataset.names, columns);
  return columns;
}

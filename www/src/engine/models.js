// Generating, fitting and scoring.

import {
  classify,
  createSettingError,
  forRust,
  isList,
  mistyped,
  nameless,
  numbers,
  optionsOf,
  truthOf,
  valuesOf,
  withPlainLists,
} from "./input.js";
import { jobs } from "./pool.js";

/** @import * as api from "../types.js" */

/** @param {unknown} matrix Rows, or flat and square, as `planted.blockMatrix` is. */
function inRows(matrix) {
  if (!isList(matrix) || typeof matrix[0] !== "number") return matrix;
  const side = Math.sqrt(matrix.length);
  if (side % 1)
    throw createSettingError(
      "blockMatrix",
      `blockMatrix has ${matrix.length} numbers, so it is not square.`,
    );
  return Array.from({ length: side }, (_, row) => matrix.slice(row * side, (row + 1) * side));
}

/** @type {typeof api.generate} */
export async function generate(given) {
  const { signal, ...design } = optionsOf("design", given);
  const plain = withPlainLists(design);
  return jobs.run("generate", { ...plain, blockMatrix: inRows(plain.blockMatrix) }, { signal });
}

/** @type {(operation: string) => (graph: api.GraphInput, given?: api.Settings & api.Control) => Promise<any>} */
const onGraph = (operation) => async (graph, given) => {
  const { signal, onProgress, ...settings } = optionsOf("settings", given);
  const input = { graph: nameless(graph), settings: forRust(settings) };
  return jobs.run(operation, input, { signal, onProgress });
};

/** @type {typeof api.fit} */
export const fit = onGraph("fit");

/** @type {typeof api.chooseGroups} */
export const chooseGroups = onGraph("chooseGroups");

/**
 * The number of nodes in a result.
 * @param {api.Fitted} result
 */
export function nodesOf(result) {
  const { memberships, groups } = result ?? {};
  if (isList(memberships) && Number.isInteger(groups)) {
    const nodes = memberships.length / groups;
    if (nodes > 0 && Number.isInteger(nodes)) return nodes;
  }
  throw createSettingError("result", "result must be what fit gave. Did you await it?");
}

/** @param {api.GraphInput & { planted?: api.Planted }} graph */
export const plantedShares = ({ planted }) =>
  planted ? numbers("planted.memberships", planted.memberships) : undefined;

/** @type {typeof api.score} */
export async function score(result, truth) {
  const nodes = nodesOf(result);
  const wanted = `a graph with a truth column, or ${nodes} labels, one a node`;
  const graph = /** @type {api.GraphInput | undefined} */ (Object(truth).ids && truth);
  if (!graph && !isList(truth)) throw mistyped("truth", wanted, truth);
  const values = graph ? truthOf(graph) : valuesOf("truth", truth);
  if (values?.length !== nodes) throw createSettingError("truth", `truth must be ${wanted}.`);
  return jobs.run("score", {
    memberships: numbers("result.memberships", result.memberships),
    groups: result.groups,
    labels: classify(values).labels,
    shares: graph ? plantedShares(graph) : undefined,
  });
}

// Fits the battery's graphs, and counts the outcomes.

import { fit, score } from "../../pkg/index.js";
import { table } from "../../scripts/lib/markdown.js";
import { drawBattery } from "./designs.js";

/** @import { Settings } from "../../pkg/index.js" */

/**
 * Each method's outcome on each of `count` designs, with the number of groups chosen.
 * @param {number} seed
 * @param {number} count
 * @param {Record<string, Settings>} methods
 */
export async function runBattery(seed, count, methods) {
  const outcomes = [];
  for await (const { design, graph, labels } of drawBattery(seed, count)) {
    for (const [method, settings] of Object.entries(methods)) {
      const result = await fit(graph, { ...settings, seed });
      const ari = Number((await score(result, labels)).ari);
      const hasExactCount = result.groups === design.groupCount;
      outcomes.push({ method, design, ari, hasExactCount, level: result.verdict.level });
    }
  }
  return outcomes;
}

/**
 * The block model and the default fit on one draw of the battery, as a Markdown table.
 * @param {number} seed
 * @param {number} count
 */
export async function tabulateBattery(seed, count) {
  const methods = { "Block model": /** @type {Settings} */ ({ model: "sbm" }), "Deep LPBM": {} };
  const outcomes = await runBattery(seed, count, methods);
  const baseline = outcomes.filter(({ method }) => method === "Block model");
  const rows = Object.keys(methods).map((name) => {
    const own = outcomes.filter(({ method }) => method === name);
    const subsets = [
      own.filter(({ ari }) => ari >= 0.85),
      own.filter(({ hasExactCount }) => hasExactCount),
      own.filter(({ ari, level }) => ari < 0.6 && level === "clear"),
      own.filter(({ ari }, index) => ari < baseline[index].ari - 0.05),
    ];
    return [name, ...subsets.map(({ length }) => `${length}/${count}`)];
  });
  const header = ["ARI at least 0.85", "Exact K", "Under 0.6, yet clear", "0.05 below its start"];
  return table(["", ...header], rows);
}

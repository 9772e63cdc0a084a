// Beginning and ending a run in the wasm.

import * as wasm from "#core";
import { MODELS } from "../../generated/tables.js";

/** @param {ReturnType<typeof import("../input.js").nameless>} graph */
export const networkOf = ({ nodes, edges, directed, features, weights, modes }) =>
  new wasm.Network(nodes, edges, directed, features, weights, modes);

/**
 * Runs to the end. Rust's settings are one type for all models, so those of others are dropped.
 * @param {wasm.Run} run
 * @returns {import("../../types.js").Result}
 */
export function finish(run) {
  const result = run.finish();
  const own = MODELS[/** @type {import("../../types.js").Model} */ (result.settings.model)];
  for (const name of Object.values(MODELS).flatMap((model) => model.settings))
    if (!own.settings.includes(name)) delete result.settings[name];
  return result;
}

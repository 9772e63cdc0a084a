// Questions to the core's table of models, so that no other file need know a model by name.

import { MODELS } from "../generated/tables.js";

/** @typedef {Omit<typeof MODELS.lpbm, "phases"> & { phases: string[] }} ModelInfo */

export const MODEL_NAMES = /** @type {import("../types.js").Model[]} */ (Object.keys(MODELS));

/**
 * @param {{ model?: string }} holder A scene or a fit's settings.
 * @returns {ModelInfo}
 */
export const modelOf = ({ model }) => MODELS[/** @type {keyof typeof MODELS} */ (model)];

/** @param {(model: ModelInfo) => unknown} test */
export const modelsWith = (test) => MODEL_NAMES.filter((model) => test(MODELS[model]));

/** @param {(model: ModelInfo) => unknown} test */
export const titlesWith = (test) =>
  modelsWith(test)
    .map((model) => MODELS[model].title)
    .join(" or ");

/**
 * A setting that no model lists applies to all.
 * @param {string} setting
 * @param {ModelInfo} model
 */
export const appliesTo = (setting, model) =>
  model.settings.includes(setting) ||
  modelsWith(({ settings }) => settings.includes(setting)).length === 0;

/**
 * Whether a run is doubled until its chains have mixed, so that its length is not known beforehand.
 * @param {import("../types.js").Settings} settings
 */
export const isOpenEnded = (settings) =>
  modelOf(settings).abilities.pooled && settings.iterations == null && settings.recipe !== "paper";

// In format 1, three gallery networks had settings of their own, which a scene left out. This writes
// them into the scene, so that its group names, level and checkpoint still refer to the same fit.

import { DEFAULTS, VERSION } from "./fields.js";
import { isStepCount } from "./migrate-step-count.js";
import { formatOverrides, parseOverrides } from "./text.js";

/** @import { Key, Scene } from "./fields.js" */

/** @type {Record<string, Partial<Scene>>} */
const IMPLIED_SETTINGS = {
  karate: { fitGroups: 2 },
  lesmis: { weights: "ignore" },
  florentine: { fitGroups: 2, klWeight: 0.1, chains: 8 },
};

/**
 * The entries of `implied` whose keys `settings` has at their defaults.
 * @param {Partial<Scene>} implied
 * @param {Partial<Scene>} settings
 */
const selectUnset = (implied, settings) =>
  Object.fromEntries(
    /** @type {[Key, unknown][]} */ (Object.entries(implied)).filter(
      ([key]) => settings[key] === DEFAULTS[key],
    ),
  );

/**
 * @param {Scene} scene
 * @returns {Partial<Scene>} Empty if `scene` means the same in both formats.
 */
function findImpliedSettings(scene) {
  // A step count is older than these settings.
  if (scene.file || scene.at.some(isStepCount)) return {};
  const { fitGroups, ...implied } = IMPLIED_SETTINGS[scene.sample] ?? {};
  // `fitGroups` would override both `groups` and its control.
  const usesGroups = scene.groups !== null || scene.controls.includes("groups");
  if (fitGroups) Object.assign(implied, usesGroups ? { groups: fitGroups } : { fitGroups });
  const overrides = parseOverrides(scene.compare);
  const unsetOverrides = selectUnset(implied, overrides);
  return {
    ...selectUnset(implied, scene),
    ...(Object.keys(unsetOverrides).length > 0 && {
      compare: formatOverrides({ ...overrides, ...unsetOverrides }),
    }),
  };
}

/**
 * @param {Scene} scene
 * @param {string | number} version The format of the link or file that held `scene`.
 * @returns {Scene}
 */
export const migrateScene = (scene, version) =>
  Number(version) === 1 ? { ...scene, ...findImpliedSettings(scene) } : scene;

/** @param {Scene} scene Gives the earliest format that holds it, so that more releases can open it. */
export const getFormatVersion = (scene) =>
  Object.keys(findImpliedSettings(scene)).length > 0 ? VERSION : 1;

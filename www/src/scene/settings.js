// From a scene to what the engine takes.

import { DEFAULTS, keysIn, PLANTED_GROUPS } from "./fields.js";
import { appliesTo, modelOf } from "./models.js";
import { formatOverrides, formatValue, isOverridable, nameOf, parseOverrides } from "./text.js";
import { FINDINGS } from "./view-sets.js";

/**
 * @import { Key, Scene, Section } from "./fields.js"
 */

/** @param {Scene} scene */
export const isGenerated = (scene) => !(scene.file || scene.src || scene.edges || scene.sample);

/** @param {Scene} scene Whether the planted design must stay out of sight. */
export const isPuzzle = (scene) => scene.truth === "hidden" && isGenerated(scene);

/** @param {Scene} scene Whether the known groups, and scores against them, may be shown. */
export const showsTruth = ({ truth }) => truth === "shown" || truth === "revealed";

/**
 * Text that changes when any field of these sections does.
 * @param {Scene} scene
 * @param {...Section} sections
 */
export const signature = (scene, ...sections) =>
  keysIn(...sections)
    .map((key) => formatValue(scene[key]))
    .join("\n");

/**
 * @param {Scene} scene
 * @returns {Omit<import("../types.js").Design, "blockMatrix"> & { nodes: number, groups: number, beta: number, epsilon: number, blockMatrix?: number[][] }}
 */
export function designOf(scene) {
  const { nodes, beta, epsilon, mixed, zeta, directed, twoMode, features, seed, sizes } = scene;
  const cells = scene.blockMatrix;
  const side = Math.ceil(Math.sqrt(cells.length));
  const groups =
    typeof scene.groups === "number" ? scene.groups : side || sizes.length || PLANTED_GROUPS;
  return {
    ...{ nodes, groups, beta, epsilon, mixed, zeta, directed, twoMode, features, seed },
    structure: /** @type {"hub"} */ (scene.structure),
    dirichlet: scene.dirichlet ?? undefined,
    weightRatio: scene.weightRatio ?? undefined,
    tail: scene.tail ?? undefined,
    sizes: sizes.length ? sizes : undefined,
    blockMatrix: side
      ? Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side))
      : undefined,
  };
}

/**
 * Every setting of the fit, and of the one that it is compared with, whichever model it is for.
 * @param {Scene} scene
 * @param {number | "auto"} defaultGroups The number of groups to fit if the scene gives none.
 * @returns {Record<string, any>[]}
 */
function sidesOf(scene, defaultGroups) {
  const sides = scene.compare ? [scene, { ...scene, ...parseOverrides(scene.compare) }] : [scene];
  return sides.map((side) => {
    const { fitGroups, fitSeed, degreeCorrection, compare, ...settings } = Object.fromEntries(
      keysIn("fit").map((key) => [key, side[key]]),
    );
    // The generator counts the groups of one side, and a fit those of both.
    const doubled = side.twoMode && isGenerated(side) && typeof side.groups === "number";
    return {
      ...settings,
      groups: fitGroups ?? (doubled ? 2 * Number(side.groups) : side.groups) ?? defaultGroups,
      weights: side.weights === "auto" ? null : side.weights,
      seed: fitSeed ?? side.seed,
      degreeCorrection: degreeCorrection === "auto" ? "auto" : degreeCorrection === "true",
    };
  });
}

/**
 * For each fit, the settings that its model takes, and a title that says how it differs from the other.
 * @param {Scene} scene
 * @param {number | "auto"} defaultGroups The number of groups to fit if the scene gives none.
 * @returns {{ settings: import("../types.js").Settings, title: string }[]}
 */
export const fitsOf = (scene, defaultGroups) =>
  sidesOf(scene, defaultGroups).map((own, side, sides) => {
    const [model, other] = [modelOf(own), sides[1 - side] ?? own];
    const taken = Object.entries(own).filter(([key]) => appliesTo(key, model));
    const differences = taken
      .filter(([key, value]) => key !== "model" && value !== null && value !== other[key])
      .map(
        ([key, value]) =>
          `${nameOf(key).replaceAll("-", " ")} ${{ true: "on", false: "off" }[String(value)] ?? value}`,
      );
    return { settings: Object.fromEntries(taken), title: [model.title, ...differences].join(", ") };
  });

/**
 * A change that is made from the second fit of a comparison: its fit settings go into `compare`.
 * @param {Scene} scene
 * @param {Partial<Scene>} patch
 * @returns {Partial<Scene>}
 */
export function forSecondFit(scene, patch) {
  const entries = /** @type {[Key, unknown][]} */ (Object.entries(patch));
  const own = entries.filter(([key]) => isOverridable(key));
  if (own.length === 0) return patch;
  const overrides = Object.entries({
    ...parseOverrides(scene.compare),
    ...Object.fromEntries(own),
  });
  const differing = overrides.filter(
    ([key, value]) => formatValue(value) !== formatValue(scene[/** @type {Key} */ (key)]),
  );
  return {
    ...Object.fromEntries(entries.filter(([key]) => !isOverridable(key))),
    compare: formatOverrides({ model: scene.model, ...Object.fromEntries(differing) }),
  };
}

/** @param {number[]} cells A square matrix, which is made symmetric. */
function symmetrised(cells) {
  const side = Math.round(Math.sqrt(cells.length));
  const mirror = (/** @type {number} */ at) => cells[(at % side) * side + Math.floor(at / side)];
  return cells.map((cell, at) => +((cell + mirror(at)) / 2).toFixed(4));
}

/**
 * A user's change, plus the clearing of whatever it would contradict.
 * @param {Scene} scene
 * @param {Partial<Scene>} patch
 * @returns {Partial<Scene>}
 */
export function withConsequences(scene, patch) {
  const touches = (/** @type {Key[]} */ ...keys) => keys.some((key) => key in patch);
  const next = { ...scene, ...patch };
  const isReal = Boolean(patch.sample || patch.file);
  const opensOn = (/** @type {boolean} */ real) => (real ? FINDINGS : DEFAULTS.views);
  /** @type {[boolean, Partial<Scene>][]} */
  const rules = [
    [touches(...keysIn("graph", "edit", "fit")), { at: [] }],
    [
      touches("sample", "file"),
      { sample: "", file: false, src: "", edges: "", groups: null, fitGroups: null },
    ],
    [touches("sample", "file", "nodes"), { select: [], zoom: [] }],
    [touches(...keysIn("graph")) && isGenerated(scene), { edits: [] }],
    [touches("sample", "file"), { edits: [], read: "", fingerprint: "" }],
    [
      touches("sample", "file") && `${scene.views}` === `${opensOn(!isReal)}`,
      { views: opensOn(isReal) },
    ],
    [touches("sample", "file"), { colourBy: "" }],
    [touches("sample", "file", "groups", "fitGroups"), { level: null }],
    [
      touches("sample", "file") ||
        (isGenerated(scene) && touches("nodes", "groups", "sizes", "twoMode", "seed")),
      { groupNames: "" },
    ],
    [
      touches("directed", "twoMode") && !next.directed && !next.twoMode,
      { blockMatrix: symmetrised(scene.blockMatrix) },
    ],
    [touches("structure", "beta", "epsilon", "groups"), { blockMatrix: [] }],
    [touches("groups"), { sizes: [] }],
    [Number(patch.dirichlet) > 0, { mixed: 0 }],
    [Number(patch.mixed) > 0, { dirichlet: null }],
    [
      Boolean(patch.sizes?.length) && next.blockMatrix.length === 0,
      { groups: patch.sizes?.length },
    ],
  ];
  return Object.assign(
    {},
    ...rules.filter(([applies]) => applies).map(([, cleared]) => cleared),
    patch,
  );
}

/** @param {Scene} scene A comparison shows its scores unasked. */
export const viewsOf = ({ views, compare }) =>
  compare && !views.includes("scores") ? [...views, "scores"] : views;

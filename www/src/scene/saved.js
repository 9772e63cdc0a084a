// The saved file: a scene, its graph and its results, as versioned JSON. docs/saved-formats.md has the layout.

import writtenBy from "built:version";
import { getFormatVersion, migrateScene } from "./migrate-scene.js";
import { checkVersion, fromEntries, toEntries } from "./text.js";
import { findInvalidPath } from "./validate.js";

/**
 * @typedef {import("../types.js").Graph & { planted?: import("../types.js").Planted,
 *   report?: { names: string | null, truth: string | null },
 *   removedWeights?: Record<number, number> }} SceneGraph An edited graph keeps the weights of the
 *   edges that it lost, by from * nodes + to, so that a saved file's edits can be undone.
 * @typedef {{ result: import("../types.js").Result, grid: import("../engine/live.js").Grid | null,
 *   ring: number[] }} Outcome
 * @typedef {{ scene: import("./fields.js").Scene, graph: SceneGraph, fits: Outcome[] }} Saved
 */

const FORMAT = "blocklab";
const TYPED = [Float32Array, Float64Array, Uint32Array, Uint8Array];

/** @param {number} value The shortest decimal that reads back as the same 32-bit float. */
function shortest(value) {
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === value ? short : Number(value.toPrecision(9));
}

/** @param {Saved} saved */
export function toJson({ scene, graph, fits }) {
  // The rest of an import report holds rows of the user's file, which the graph does not need.
  const report = graph.report && { names: graph.report.names, truth: graph.report.truth };
  // A caller's own graph may hold plain arrays.
  const edges = Uint32Array.from(graph.edges);
  const weights = graph.weights && Float32Array.from(graph.weights);
  const modes = graph.modes && Uint8Array.from(graph.modes);
  const file = {
    format: FORMAT,
    version: getFormatVersion(scene),
    writtenBy,
    scene: Object.fromEntries(toEntries(scene)),
    graph: { ...graph, edges, weights, modes, report },
    fits,
  };
  return JSON.stringify(file, (_, value) => {
    const type = TYPED.find((type) => value instanceof type);
    return type
      ? { type: type.name, values: Array.from(value, type === Float32Array ? shortest : Number) }
      : value;
  });
}

/**
 * A written typed array as a real one. One that holds a null, a text or a number that does not fit
 * its type stays as it is, to be rejected.
 * @param {any} value
 */
function revived(value) {
  const { type: name, values } = value ?? {};
  const type = TYPED.find((type) => type.name === name);
  if (!type || !Array.isArray(values) || !values.every(Number.isFinite)) return value;
  const array = type.from(values);
  return name.startsWith("Float") || values.every((entry, at) => entry === array[at])
    ? array
    : value;
}

/**
 * @param {string} text
 * @returns {Saved}
 */
export function fromJson(text) {
  const damaged = (/** @type {string} */ why) =>
    new Error(`This saved file is damaged: ${why}. Export it again.`);
  let file;
  try {
    file = JSON.parse(text, (_, value) => revived(value));
  } catch {
    throw damaged("it is not whole JSON");
  }
  if (file?.format !== FORMAT) throw new Error("This is not a file that Blocklab saved.");
  checkVersion(file.version, "file");
  const { scene, errors } = fromEntries(Object.entries(file.scene ?? {}));
  if (errors.length) throw damaged(errors[0].replace(/\.$/, ""));
  const invalidPath = findInvalidPath(file, scene);
  if (invalidPath) throw damaged(`its ${invalidPath} is missing, or does not match the rest`);
  if (file.writtenBy && file.writtenBy !== writtenBy)
    for (const { result } of file.fits) result.fittedBy ??= file.writtenBy;
  return { scene: migrateScene(scene, file.version), graph: file.graph, fits: file.fits };
}

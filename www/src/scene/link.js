// A scene as the part of a link after the #, which browsers never send to a server.

import { DEFAULTS, keysIn, VERSION } from "./fields.js";
import { getFormatVersion, migrateScene } from "./migrate-scene.js";
import { fromJson, toJson } from "./saved.js";
import { isPuzzle } from "./settings.js";
import { checkVersion, fromEntries, nameOf, toEntries } from "./text.js";

/** Longer links break in mail and chat programs. */
const LONGEST_GRAPH = 30_000;
/** A link cannot unpack to more than this. */
const UNPACKED_BYTES = 5_000_000;

/** @param {string} bytes One a character, which are given in base64url. */
const encoded = (bytes) =>
  btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
const decoded = (/** @type {string} */ text) =>
  atob(text.replaceAll("-", "+").replaceAll("_", "/"));

/** @param {[name: string, text: string]} entry A puzzle that was cut short stays, to be reported. */
export function spelledOut(entry) {
  try {
    return entry[0] === "puzzle" ? [...new URLSearchParams(decoded(entry[1]))] : [entry];
  } catch {
    return [entry];
  }
}

/**
 * The entries of a link or a snippet. A puzzle's design is encoded as one, since a class can read both.
 * @param {import("./fields.js").Scene} scene
 * @returns {[name: string, text: string][]}
 */
export function toPublicEntries(scene) {
  const secret = isPuzzle(scene) ? keysIn("graph").map(nameOf) : [];
  const design = toEntries(scene).filter(([name]) => secret.includes(name));
  const others = toEntries(scene).filter(([name]) => !secret.includes(name));
  return design.length
    ? [["puzzle", encoded(`${new URLSearchParams(design)}`)], ...others]
    : others;
}

/**
 * @param {import("./fields.js").Scene} scene
 * @param {string} [packedGraph] From `packGraph`.
 */
export function toHash(scene, packedGraph) {
  const entries = [
    ["v", `${getFormatVersion(scene)}`],
    ...toPublicEntries(scene),
    ...(packedGraph ? [["data", packedGraph]] : []),
  ];
  return `#${new URLSearchParams(entries)}`;
}

/** @param {import("./saved.js").SceneGraph} graph All of it goes in, so pass only what may be published. */
export async function packGraph(graph) {
  const tooLarge = new Error("This graph is too large for a link. Send the saved file instead.");
  if (graph.edges.length > 4 * LONGEST_GRAPH) throw tooLarge;
  const json = new Blob([toJson({ scene: DEFAULTS, graph, fits: [] })]);
  const bytes = new Uint8Array(
    await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer(),
  );
  if (bytes.length > LONGEST_GRAPH * 0.75 || json.size > UNPACKED_BYTES) throw tooLarge;
  return encoded(String.fromCharCode(...bytes));
}

/** @param {string} packed */
async function unpackGraph(packed) {
  const bytes = Uint8Array.from(decoded(packed), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > UNPACKED_BYTES) throw new Error("too large");
      out.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(limit);
  return fromJson(await new Response(unpacked).text()).graph;
}

/**
 * Whatever can be read of a link, and a sentence for each thing that cannot.
 * @param {string} hash
 */
export async function fromHash(hash) {
  const parameters = new URLSearchParams(hash.replace(/^#/, ""));
  const [version, packed] = [parameters.get("v") ?? VERSION, parameters.get("data")];
  try {
    checkVersion(version, "link");
  } catch (error) {
    return {
      scene: DEFAULTS,
      graph: null,
      packed: null,
      errors: [/** @type {Error} */ (error).message],
    };
  }
  const { scene, errors } = fromEntries(
    [...parameters].filter(([name]) => name !== "v" && name !== "data").flatMap(spelledOut),
  );
  const graph = packed ? await unpackGraph(packed).catch(() => null) : null;
  if (packed && !graph) errors.push("The graph in it was cut short or altered.");
  return { scene: migrateScene(scene, version), graph, packed: graph && packed, errors };
}

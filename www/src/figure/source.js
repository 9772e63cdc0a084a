// Where a scene's graph comes from.

import { generate } from "../engine/models.js";
import { readGraph } from "../engine/read.js";
import { parseReading } from "../scene/reading.js";
import { designOf } from "../scene/settings.js";
import { galleryGraph } from "./gallery.js";

/**
 * @import { SceneGraph } from "../scene/saved.js"
 * @import { Scene } from "../scene/fields.js"
 */

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function download(url, signal) {
  const failed = (/** @type {string} */ why) =>
    new Error(`The graph could not be fetched from ${url}: ${why}.`);
  const response = await fetch(url, { signal }).catch(() => {
    throw failed(
      "the address is unreachable, or its server does not allow other sites to read it (CORS)",
    );
  });
  if (!response.ok) throw failed(`the server answered ${response.status}`);
  const content = await response.blob().catch(() => {
    throw failed("the connection broke before the whole file had arrived");
  });
  return new File([content], new URL(response.url || url).pathname.split("/").pop() ?? "");
}

/**
 * @param {File} file
 * @param {Scene} scene
 * @param {AbortSignal} signal
 */
const read = (file, scene, signal) =>
  readGraph(file, {
    directed: scene.directed || undefined,
    ...parseReading(scene.read),
    signal,
  }).catch((error) => {
    if (error.ambiguous) error.message += ` Give your choice as read="${error.setting}=…".`;
    throw error;
  });

/**
 * @param {Scene} scene
 * @param {SceneGraph | null} given The graph for a scene that says `file`.
 * @param {AbortSignal} signal
 * @returns {Promise<SceneGraph>}
 */
export async function graphOf(scene, given, signal) {
  if (scene.file && given) return given;
  if (scene.file)
    throw new Error(
      "This scene was made with a file that is not part of it. Open that file to see it.",
    );
  if (scene.src) return read(await download(scene.src, signal), scene, signal);
  if (scene.edges) return read(new File([scene.edges], "The edges attribute"), scene, signal);
  if (!scene.sample) return generate({ ...designOf(scene), signal });
  return galleryGraph(scene.sample);
}

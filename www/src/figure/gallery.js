// The well-known networks that a scene can name.

import davis from "../gallery/davis.json";
import florentine from "../gallery/florentine.json";
import karate from "../gallery/karate.json";
import lesmis from "../gallery/lesmis.json";
import sampson from "../gallery/sampson.json";

/** @import { SceneGraph } from "../scene/saved.js" */

/**
 * @type {Record<string, Omit<SceneGraph, "edges" | "weights" | "modes"> & { edges: number[],
 *   weights?: number[], modes?: number[], credit: string, truth: string | null,
 *   point: string }>} `point` says what a fit with the default settings shows.
 */
export const GALLERY = {
  karate: {
    ...karate,
    point: "A club that split in two. Its friendships alone tell nearly every member's side.",
  },
  davis: {
    ...davis,
    point:
      "Which women went to which events. Two circles each kept to their own events, and met at a few.",
  },
  lesmis: {
    ...lesmis,
    point:
      "Which characters meet, and how often. Each plot has its own cast, and a few cross between plots.",
  },
  florentine: {
    ...florentine,
    point:
      "Marriages between the Medici, the Strozzi and their rivals and allies. The defaults find no groups: 20 marriages are too few to tell a bloc from chance.",
  },
  sampson: {
    ...sampson,
    point:
      "Who liked whom in a monastery that was about to break up. Liking stayed mostly within three factions.",
  },
};

/**
 * @param {string} sample
 * @returns {SceneGraph}
 */
export function galleryGraph(sample) {
  const { ids, edges, directed, weights, modes, attributes, truth } = GALLERY[sample];
  return {
    ids,
    edges: Uint32Array.from(edges),
    directed,
    weights: weights && Float32Array.from(weights),
    modes: modes && Uint8Array.from(modes),
    attributes,
    report: { names: null, truth },
  };
}

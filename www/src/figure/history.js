// Past frames to scrub through, thinned evenly to stay within a budget.

import { buffersIn } from "../engine/buffers.js";

/** @import { Frame } from "../engine/live.js" */

const MOST_FRAMES = 300;
const MOST_BYTES = 32e6;

export class History {
  /** @type {Frame[]} */
  #frames = [];
  #bytes = 0;
  /** The least progress between two kept frames. */
  #spacing = 1 / MOST_FRAMES;

  /** @param {Frame} frame */
  add(frame) {
    const last = this.#frames.at(-1);
    if (last && frame.progress < last.progress + this.#spacing) return;
    // Later traces begin with these, so one copy serves all.
    const kept = { ...frame, traces: [], changes: null };
    this.#frames.push(kept);
    this.#bytes += bytesOf(kept);
    if (this.#bytes <= MOST_BYTES) return;
    this.#frames = this.#frames.filter((_, at) => at % 2 === 0);
    this.#bytes = this.#frames.reduce((sum, kept) => sum + bytesOf(kept), 0);
    this.#spacing = Math.max(2 * this.#spacing, frame.progress / this.#frames.length);
  }

  /**
   * @param {number} progress
   * @returns {Frame | undefined}
   */
  before(progress) {
    return this.#frames.findLast((frame) => frame.progress <= progress) ?? this.#frames[0];
  }
}

/** @param {Frame} frame */
const bytesOf = (frame) => buffersIn(frame).reduce((sum, buffer) => sum + buffer.byteLength, 0);

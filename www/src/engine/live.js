// The figure's handle on a watched fit. worker/live.js is the other side.

import { forRust, nameless } from "./input.js";
import { liveRuns } from "./pool.js";

/**
 * @import { Fitted, Graph, Result, Settings, Status, Trace } from "../types.js"
 * @import { Checkpoint } from "./checkpoint.js"
 * @typedef {{ graph: ReturnType<typeof nameless>, settings: object, truth: Uint32Array | undefined,
 *   shares: Float32Array | undefined }} LiveInput
 * @typedef {{ name: string, entries: number, moved: number, size: number }} Change
 * @typedef {{ nodes: Uint32Array, probabilities: Float32Array, shared: Float32Array }} Grid
 * @typedef {{ ari: number, nmi: number, classes: (number | null)[], misplaced: Uint32Array }} Recovery
 * @typedef {{ order: Uint32Array, ring: number[], recovery: Recovery | null }} Arrangement
 * @typedef {Status & Fitted & Arrangement & { traces: Trace[], grid: Grid | null, changes: Change[] | null,
 *   lengths: number[], checkpoint: Checkpoint, moving: boolean, turn: number }} Frame
 *   `lengths` has each chain's iterations, and `turn` counts the orders obeyed so far.
 * @typedef {{ frame: Frame, result: Result, reach?: number }} Ending
 * @typedef {{ steps?: number, progress?: number, checkpoint?: Checkpoint }} Point
 * @typedef {({ kind: "play", seconds?: number } & Point) | { kind: "pause" | "step" | "phase" }} Order
 *   Play stops at its point, and is paced so that a whole run would take `seconds`.
 * @typedef {(Order & { turn: number }) | { kind: "drawn", gridded: boolean } | { kind: "close" }} Command
 */

export class LiveRun {
  #send;
  #turn = 0;
  #arrive = () => {};
  #closed = false;
  /** The steps that the last frame had taken. */
  steps = 0;

  /**
   * @param {{ graph: Graph & { planted?: { memberships: Float32Array } }, settings: Settings, truth: Uint32Array | undefined }} input
   * @param {{ frame: (frame: Frame) => void, end: (ending: Ending) => void, fail: (error: Error) => void }} on
   */
  constructor({ graph, settings, truth }, on) {
    const shares = graph.planted?.memberships;
    const input = { graph: nameless(graph), settings: forRust(settings), truth, shares };
    const { response, send } = liveRuns.share("live", input, (/** @type {Frame} */ frame) => {
      if (this.#closed) return;
      this.steps = frame.steps;
      on.frame(frame);
      if (!frame.moving && frame.turn === this.#turn) this.#arrive();
    });
    this.#send = send;
    const settle = (/** @type {(value: any) => void} */ tell) => (/** @type {unknown} */ value) => {
      if (!this.#closed) tell(value);
      this.steps = Number.POSITIVE_INFINITY;
      this.#closed = true;
      this.#arrive();
    };
    response.then(settle(on.end), settle(on.fail));
  }

  /**
   * Resolves once the run has done as told, has ended, or has been told something else.
   * @param {Order} order
   * @returns {Promise<void>}
   */
  async order(order) {
    if (this.#closed) return;
    this.#arrive();
    this.#send({ ...order, turn: ++this.#turn });
    await new Promise((resolve) => {
      this.#arrive = () => resolve(null);
    });
  }

  /**
   * Asks for the next frame.
   * @param {boolean} gridded Whether it should have link probabilities.
   */
  drawn(gridded) {
    if (!this.#closed) this.#send({ kind: "drawn", gridded });
  }

  close() {
    if (!this.#closed) this.#send({ kind: "close" });
    this.#closed = true;
    this.#arrive();
  }
}

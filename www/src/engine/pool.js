// A bounded number of workers, started when needed and ended when idle, which frees their memory.

import { buffersIn } from "./buffers.js";
import { coreEngine, filesEngine } from "./compile.js";
import { mistyped } from "./input.js";
import { snapshot } from "./snapshot.js";
import { inNode } from "./spawn.js";
import { Thread } from "./thread.js";

const IDLE_MS = 2000;

/** @typedef {{ thread: Thread, users: number, idle?: ReturnType<typeof setTimeout> }} Slot */

/** @param {Slot} slot */
function retireWhenIdle(slot) {
  clearTimeout(slot.idle);
  slot.idle = setTimeout(() => slot.thread.stop(), IDLE_MS);
  if (inNode) /** @type {NodeJS.Timeout} */ (slot.idle).unref();
}

class Pool {
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Set<() => void>} What begins each call that has no worker yet, oldest first. */
  #waiting = new Set();
  /** It is kept, and never run to its end, as a new one would pass over every deleted entry. */
  #queue = this.#waiting.values();
  #engine;
  #size;

  /**
   * @param {typeof coreEngine} engine
   * @param {number} size
   */
  constructor(engine, size) {
    this.#engine = engine;
    this.#size = size;
  }

  /** The least busy worker, which may be a new one. */
  #quietest() {
    this.#slots = this.#slots
      .filter(({ thread }) => !thread.stopped)
      .sort((a, b) => a.users - b.users);
    if (this.#slots[0]?.users !== 0 && this.#slots.length < this.#size) {
      this.#slots.unshift({ thread: new Thread(this.#engine()), users: 0 });
    }
    return this.#slots[0];
  }

  /** Gets a worker ready for an operation that is about to come. */
  warm() {
    const slot = this.#quietest();
    if (slot.users === 0) retireWhenIdle(slot);
  }

  /**
   * Starts an operation that yields, so that others can share its worker.
   * @param {Parameters<Thread["call"]>} call
   */
  share(...call) {
    const slot = this.#quietest();
    slot.users++;
    clearTimeout(slot.idle);
    const { response, ...controls } = slot.thread.call(...call);
    const release = () => {
      if (--slot.users === 0) retireWhenIdle(slot);
      this.#beginWaiting();
    };
    return { response: response.finally(release), ...controls };
  }

  #beginWaiting() {
    while (this.#waiting.size > 0 && this.#quietest().users === 0) {
      const begin = /** @type {() => void} */ (this.#queue.next().value);
      this.#waiting.delete(begin);
      begin();
    }
  }

  /**
   * Runs an operation on a worker of its own, so that cancelling can simply end the worker. The
   * input is copied before this returns.
   * @param {string} operation
   * @param {unknown} input
   * @param {import("../types.js").Control} [control]
   * @returns {Promise<any>}
   */
  async run(operation, input, { signal, onProgress } = {}) {
    if (signal != null && typeof signal.throwIfAborted !== "function")
      throw mistyped("signal", "an AbortSignal, such as a controller's signal", signal);
    if (onProgress != null && typeof onProgress !== "function")
      throw mistyped("onProgress", "a function", onProgress);
    signal?.throwIfAborted();
    const copy = snapshot(input);
    /** @type {(reason: unknown) => void} */
    let cancel;
    const abort = () => cancel(signal?.reason);
    /** @param {any} status */
    const report = (status) => {
      try {
        onProgress?.(status);
      } catch (error) {
        cancel(error);
      }
    };
    signal?.addEventListener("abort", abort);
    return new Promise((resolve, reject) => {
      const begin = () => {
        const call = this.share(operation, copy, report, buffersIn(copy));
        cancel = call.cancel;
        resolve(call.response);
      };
      cancel = (reason) => {
        this.#waiting.delete(begin);
        reject(reason);
      };
      this.#waiting.add(begin);
      this.#beginWaiting();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }
}

/** Generating, laying out, and fits that nobody watches. */
export const jobs = new Pool(coreEngine, 3);
/** The fits that figures show. */
export const liveRuns = new Pool(coreEngine, 2);
export const fileJobs = new Pool(filesEngine, 1);

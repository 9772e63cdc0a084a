// One worker, and the calls in flight on it. worker/serve.js is the other side.

import { spawn, unstarted } from "./spawn.js";

const CRASHED =
  "The calculation ran out of memory or hit a fault, and its worker was replaced. Your graph and settings are kept: try again, with fewer groups, layers or chains if the graph is large.";

/**
 * @typedef {{ script: string, module: WebAssembly.Module }} Engine
 * @typedef {object} Call
 * @property {(response: any) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {((event: any) => void) | undefined} onEvent
 */

export class Thread {
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #nextId = 0;
  /** @type {import("./spawn.js").Port | undefined} */
  #port;
  /** @type {Promise<void>} */
  #ready;
  #started = false;
  stopped = false;

  /** @param {Promise<Engine>} engine */
  constructor(engine) {
    this.#ready = this.#start(engine).catch((error) => this.stop(error));
  }

  /** @param {Promise<Engine>} engine */
  async #start(engine) {
    const { script, module } = await engine;
    const fail = (/** @type {unknown} */ cause) =>
      this.stop(this.#started ? new Error(CRASHED, { cause }) : unstarted(cause));
    this.#port = await spawn(script, (message) => this.#receive(message), fail).catch(
      (cause) => void fail(cause),
    );
    if (this.stopped) return this.#port?.stop();
    const { id, response } = this.#expect();
    this.#port?.post({ id, operation: "start", input: module });
    await response;
    this.#started = true;
  }

  /** @param {Call["onEvent"]} [onEvent] */
  #expect(onEvent) {
    const id = this.#nextId++;
    /** @type {Promise<any>} */
    const response = new Promise((resolve, reject) =>
      this.#calls.set(id, { resolve, reject, onEvent }),
    );
    this.#port?.hold(true);
    return { id, response };
  }

  /**
   * @param {string} operation
   * @param {unknown} input
   * @param {Call["onEvent"]} [onEvent]
   * @param {ArrayBuffer[]} [handed] Buffers of the input that the worker may have, uncopied.
   */
  call(operation, input, onEvent, handed) {
    const { id, response } = this.#expect(onEvent);
    /** @type {(message: object, handed?: ArrayBuffer[]) => void} */
    const post = (message, handed) =>
      void this.#ready
        .then(() => this.#port?.post({ id, ...message }, handed))
        .catch((error) => this.#take(id)?.reject(error));
    post({ operation, input }, handed);
    return {
      response,
      send: (/** @type {unknown} */ command) => post({ command }),
      /** Once the call has its response, the worker may be another's. */
      cancel: (/** @type {unknown} */ reason) => void (this.#calls.has(id) && this.stop(reason)),
    };
  }

  /** @param {number} id */
  #take(id) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    this.#port?.hold(this.#calls.size > 0);
    return call;
  }

  /** @param {{ id: number, event?: unknown, response?: unknown, error?: { message: string }, crashed?: boolean }} message */
  #receive({ id, event, response, error, crashed }) {
    if (crashed) this.stop(new Error(CRASHED, { cause: error?.message }));
    else if (event) this.#calls.get(id)?.onEvent?.(event);
    else if (!error) this.#take(id)?.resolve(response);
    else this.#take(id)?.reject(Object.assign(new Error(error.message), error));
  }

  /**
   * Ends the worker, and rejects its calls.
   * @param {unknown} [reason]
   */
  stop(reason) {
    this.stopped = true;
    this.#port?.stop();
    for (const { reject } of this.#calls.values()) reject(reason);
    this.#calls.clear();
  }
}

// The worker's side of the protocol in ../thread.js.

import { buffersIn } from "../buffers.js";

/**
 * @typedef {object} Channel
 * @property {(event: unknown) => void} emit Tells the caller something before the response.
 * @property {(listener: (command: any) => void) => void} listen Hears the caller's commands.
 * @typedef {Record<string, (input: any, channel: Channel) => unknown>} Operations
 */

const scope = /** @type {Worker} */ (/** @type {unknown} */ (self));

/** @param {object} message */
const post = (message) => scope.postMessage(message, [...new Set(buffersIn(message))]);

/** @param {Operations} operations */
export function serve(operations) {
  /** @type {Map<number, (command: unknown) => void>} */
  const listeners = new Map();
  scope.onmessage = async ({ data: { id, operation, input, command } }) => {
    if (command) return listeners.get(id)?.(command);
    try {
      const emit = (/** @type {unknown} */ event) => post({ id, event });
      post({
        id,
        response: await operations[operation](input, {
          emit,
          listen: (listener) => listeners.set(id, listener),
        }),
      });
    } catch (thrown) {
      const { message, ...details } = /** @type {any} */ (thrown ?? {});
      // After a trap or a failed allocation the instance's memory cannot be trusted.
      const crashed = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
      post({
        id,
        crashed,
        error: { message: message ?? String(thrown), ...details },
      });
    } finally {
      listeners.delete(id);
    }
  };
}

// Starting a worker from its text, in a browser or in Node.

import { explainTrustedTypesError, toScriptUrl } from "./trusted-types.js";

/**
 * @typedef {object} Port
 * @property {(message: unknown, handed?: ArrayBuffer[]) => void} post
 * @property {(busy: boolean) => void} hold Whether Node should stay alive for this worker.
 * @property {() => void} stop
 */

export const inNode =
  typeof document === "undefined" && Boolean(globalThis.process?.versions?.node);

/** A worker that a page blocks may report nothing at all, so silence for this long counts as that. */
const SILENT_SECONDS = 15;

/** @param {any} cause */
export const unstarted = (cause) =>
  new Error(
    inNode
      ? `Node could not start the worker thread that Blocklab runs in (${cause?.message}).`
      : (explainTrustedTypesError(cause) ??
          "This page does not allow the background worker that Blocklab runs in. Allow worker-src blob: in its Content Security Policy, or use the iframe embed."),
    { cause },
  );

/** Gives a Node worker the two members of a browser worker's scope that ours use. */
const NODE_SCOPE = `const self = {};
import("node:worker_threads").then(({ parentPort }) => {
  self.postMessage = (...message) => parentPort.postMessage(...message);
  parentPort.on("message", (data) => self.onmessage({ data }));
});`;

/**
 * A classic worker from a Blob is the one kind that starts from another origin, from file:// and in
 * a sandboxed frame.
 * @param {string} script
 * @param {(message: any) => void} onMessage
 * @param {(cause?: unknown) => void} onFailure
 * @returns {Promise<Port>}
 */
export async function spawn(script, onMessage, onFailure) {
  if (inNode) {
    // Named indirectly, so that bundlers for the browser leave it alone.
    const threads = ["node", "worker_threads"].join(":");
    /** @type {typeof import("node:worker_threads")} */
    const { Worker } = await import(/* @vite-ignore */ /* webpackIgnore: true */ threads);
    const worker = new Worker(NODE_SCOPE + script, { eval: true, execArgv: [] });
    worker.on("message", onMessage).on("error", onFailure);
    return {
      post: (message, handed) => worker.postMessage(message, handed),
      hold: (busy) => void (busy ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(toScriptUrl(url));
  // Ticks are counted, and not time, as a page that is itself busy or asleep hears nothing either.
  let ticks = 0;
  const silence = setInterval(() => ++ticks === SILENT_SECONDS && onFailure(), 1000);
  worker.onmessage = ({ data }) => {
    clearInterval(silence);
    onMessage(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure();
  };
  return {
    post: (message, handed = []) => worker.postMessage(message, handed),
    hold() {},
    stop() {
      clearInterval(silence);
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

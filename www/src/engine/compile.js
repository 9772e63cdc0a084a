// Turning a bundled engine into a compiled module, once for all workers.

import browsers from "built:browsers";
import core from "built:core";
import { deviceBytes } from "./device.js";
import { loadFiles } from "./load-files.js";
import { explainTrustedTypesError } from "./trusted-types.js";
import { unpackEngine } from "./unpack.js";

const UNSUPPORTED = `This browser cannot run Blocklab, which needs WebAssembly with SIMD, in ${browsers}, or later. If yours has it, the page's Content Security Policy must allow 'wasm-unsafe-eval'.`;
const NOT_LOADED =
  "The file readers and writers could not be loaded. Check the connection, and that files.js is in the same folder as Blocklab's script, from the same release, and allowed by the page's Content Security Policy.";

/** @param {typeof core} engine */
async function compile(engine) {
  try {
    const { script, wasm } = await unpackEngine(engine);
    // bindings/wasm/src/models.rs reads this in the worker, which cannot tell a tablet from a computer.
    const device = `var deviceBytes=${deviceBytes()};`;
    return { script: script + device, module: await WebAssembly.compile(wasm) };
  } catch (cause) {
    throw new Error(UNSUPPORTED, { cause });
  }
}

/**
 * Remembers a success, and tries again after a failure.
 * @param {() => Promise<import("./thread.js").Engine>} create
 */
function memoizeAsync(create) {
  /** @type {ReturnType<typeof create> | undefined} */
  let cached;
  return () => {
    cached ??= create().catch((error) => {
      cached = undefined;
      throw error;
    });
    return cached;
  };
}

export const coreEngine = memoizeAsync(() => compile(core));

export const filesEngine = memoizeAsync(async () => {
  const files = await loadFiles().catch((cause) =>
    Promise.reject(new Error(explainTrustedTypesError(cause) ?? NOT_LOADED, { cause })),
  );
  return compile(files);
});

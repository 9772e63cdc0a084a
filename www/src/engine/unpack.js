// Decompresses the output of scripts/lib/pack.js.

import xz from "xz-decompress";

/**
 * @typedef {object} PackedEngine
 * @property {string} packed A wasm module and then its worker's script, as one xz stream in base64.
 * @property {number} wasmLength In bytes.
 */

/** @param {string} base64 An xz stream. */
export function unpackBytes(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new xz.XzReadableStream(new Blob([bytes]).stream())).arrayBuffer();
}

/** @param {PackedEngine} engine */
export async function unpackEngine({ packed, wasmLength }) {
  const bytes = await unpackBytes(packed);
  return {
    wasm: bytes.slice(0, wasmLength),
    script: new TextDecoder().decode(bytes.slice(wasmLength)),
  };
}

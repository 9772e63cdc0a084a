// Compresses an engine for www/src/engine/unpack.js.

import { buffer } from "node:stream/consumers";
import lzma from "lzma-native";

// The package's type declarations omit these constants.
const { CHECK_CRC32, FILTER_LZMA2, MODE_NORMAL, MF_BT4 } = /** @type {any} */ (lzma);

/** The decoder allocates `dictSize` bytes. `lc` and `pb` suit code that has no alignment. */
const XZ_OPTIONS = /** @type {any} */ ({
  check: CHECK_CRC32,
  filters: [
    {
      id: FILTER_LZMA2,
      options: {
        mode: MODE_NORMAL,
        mf: MF_BT4,
        niceLen: 273,
        depth: 512,
        dictSize: 2 ** 21,
        lc: 4,
        pb: 0,
      },
    },
  ],
});

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<string>} An xz stream in base64.
 */
export async function packBytes(bytes) {
  const encoder = lzma.createStream("streamEncoder", XZ_OPTIONS);
  encoder.end(bytes);
  return (await buffer(encoder)).toString("base64");
}

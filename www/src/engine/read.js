// Reading files, which pkg/files.js does.

import { LIMITS } from "../generated/tables.js";
import { createSettingError, optionsOf } from "./input.js";
import { fileJobs } from "./pool.js";

/** @param {any} file */
function contentOf(file) {
  const { bytes } = file ?? {};
  if (ArrayBuffer.isView(bytes))
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  // A File's own `bytes` is a method, so it is told apart by what it is.
  if (file instanceof Blob) return file;
  throw createSettingError(
    "files",
    "files must be File objects or { name, bytes }, with bytes a Uint8Array or an ArrayBuffer.",
  );
}

/** @type {typeof import("../types.js").readGraph} */
export async function readGraph(given, corrections) {
  const { signal, onProgress, ...options } = optionsOf("options", corrections);
  const listed =
    typeof given === "object" && given && Symbol.iterator in given ? [...given] : [given];
  const files = listed.map((file) => ({
    content: contentOf(file),
    name: String(file.name ?? "The file"),
  }));
  // A file past the limit is rejected here, before it is copied anywhere.
  const large = files.find(
    ({ content }) => (content instanceof Blob ? content.size : content.length) > LIMITS.fileBytes,
  );
  if (large)
    throw new Error(
      `${large.name} holds more than the limit of ${LIMITS.fileBytes / 1e6} MB. Save a smaller part of the network.`,
    );

  return fileJobs.run("read", { files, options }, { signal, onProgress });
}

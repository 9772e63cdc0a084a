// The worker that reads and writes files.

import * as wasm from "#files";

import { serve } from "./serve.js";

/** @param {{ content: Blob | Uint8Array }} file */
const load = async ({ content }) =>
  content instanceof Uint8Array ? content : new Uint8Array(await content.arrayBuffer());

serve({
  start: (module) => void wasm.initSync({ module }),
  async read({ files, options }, { emit }) {
    const names = files.map((/** @type {{ name: string }} */ { name }) => name);
    const contents = await Promise.all(files.map(load));
    try {
      const onProgress = (/** @type {number} */ progress) => emit({ progress });
      const { graph, report } = wasm.readGraph(names, contents, options, onProgress);
      return { ...graph, report };
    } catch (thrown) {
      const error = /** @type {import("../../types.js").BlocklabError} */ (thrown);
      const [format, separator] = ["format", "separator"].map(wasm.alternatives);
      if (error.setting) error.alternatives ??= wasm.alternatives(error.setting);
      else error.guesses = { format, separator };
      throw error;
    }
  },
  writable: wasm.writable,
  write: ({ kind, graph, result, options }, { emit }) =>
    wasm.write(kind, graph, result, options, (/** @type {number} */ progress) =>
      emit({ progress }),
    ),
});

// Bundles www/src and the WebAssembly builds into pkg/.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, transform } from "esbuild";
import { knownAnswer } from "../../www/src/engine/worker/known-answer.js";
import { IN_WORDS, TARGET } from "./minimums.js";
import { banner } from "./notices.js";
import { packBytes } from "./pack.js";
import { root, version, wasmFolder } from "./shell.js";

const getSourcePath = (/** @type {string} */ path) => join(root, "www", "src", path);
const getOutputPath = (/** @type {string} */ name) => join(root, "pkg", name);

/** @type {import("esbuild").BuildOptions} */
const COMMON_OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: TARGET,
  legalComments: "eof",
  metafile: true,
};

/** The path of every file that has gone into a bundle. */
const inputs = new Set();

/** @param {import("esbuild").BuildOptions} options */
async function buildEntry(options) {
  const { metafile, outputFiles = [] } = await build({ ...COMMON_OPTIONS, ...options });
  for (const path of Object.keys(metafile?.inputs ?? {})) inputs.add(path);
  return outputFiles;
}

/**
 * Supplies the modules that www/src/built.d.ts declares.
 * @param {Record<string, string>} modules
 * @returns {import("esbuild").Plugin}
 */
const createVirtualModules = (modules) => ({
  name: "virtual",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
    onResolve({ filter: /^\.\//, namespace: "built" }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
      contents: modules[path],
      resolveDir: root,
    }));
  },
});

/**
 * lit-html lists its version in a global, and an embed must leave its host's globals alone.
 * @type {import("esbuild").Plugin}
 */
const noLitGlobal = {
  name: "no-lit-global",
  setup({ onLoad }) {
    onLoad({ filter: /lit-html[\\/]lit-html\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/\(\w+\.litHtmlVersions\?\?=\[\]\)/, "[]"),
    }));
  },
};

/** @type {import("esbuild").Plugin} */
const cssAsText = {
  name: "css-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), {
        loader: "css",
        minify: true,
        target: TARGET,
      });
      return { contents: code, loader: "text" };
    });
  },
};

/** What the models give here, for every browser to match at start-up. */
async function computeKnownAnswer() {
  const core = await import(pathToFileURL(join(wasmFolder("core"), "blocklab.js")).href);
  core.initSync({ module: readFileSync(join(wasmFolder("core"), "blocklab_bg.wasm")) });
  return knownAnswer(core);
}

/**
 * A worker's script and its wasm, as JSON. xz makes them a quarter smaller than gzip does.
 * @param {"core" | "files"} name
 */
async function packEngine(name) {
  const [script] = await buildEntry({
    entryPoints: [getSourcePath(`engine/worker/${name}.js`)],
    format: "iife",
    write: false,
    define: { "import.meta.url": '""' },
    plugins: [
      createVirtualModules({ "built:answer": `export default ${await computeKnownAnswer()}` }),
    ],
  });
  const wasm = readFileSync(join(wasmFolder(name), "blocklab_bg.wasm"));
  return JSON.stringify({
    wasmLength: wasm.length,
    packed: await packBytes(Buffer.concat([wasm, script.contents])),
  });
}

/**
 * Where a file that loads on demand leaves its content. It is valid in a module and in a classic
 * script, and www/src/engine/load-files.js takes it from either.
 * @param {string} name
 */
const buildExportTarget = (name) =>
  `(globalThis.document?.currentScript??globalThis)[Symbol.for("blocklab ${name} ${version}")]`;

/** @returns {Promise<string[]>} The paths of all that was bundled. */
export async function bundle() {
  mkdirSync(getOutputPath(""), { recursive: true });
  const core = `export default ${await packEngine("core")};\n`;
  writeFileSync(getOutputPath("core.js"), `${banner}\n${core}`);
  writeFileSync(
    getOutputPath("files.js"),
    `${banner}\n${buildExportTarget("files")}=${await packEngine("files")};\n`,
  );

  const shared = {
    "built:browsers": `export default "${IN_WORDS}"`,
    "built:views": 'export default () => import("./views.js")',
    "built:version": `export default "${version}"`,
    "built:files": 'export default () => import("./files.js")',
  };
  const asModules = createVirtualModules({
    ...shared,
    "built:core": 'export { default } from "./core.js"',
  });
  const asOneScript = createVirtualModules({
    ...shared,
    "built:core": core,
  });
  /** @type {[string, string, "esm" | "iife", import("esbuild").Plugin][]} */
  const outputs = [
    ["index.js", "index.js", "esm", asModules],
    ["page/main.js", "page.js", "esm", asModules],
    ["figure/define.js", "blocklab.js", "iife", asOneScript],
    ["page/embed.js", "embed.js", "iife", asModules],
    ["page/lesson.js", "lesson.js", "iife", asModules],
  ];
  for (const [entry, name, format, modules] of outputs) {
    await buildEntry({
      banner: { js: banner },
      entryPoints: [getSourcePath(entry)],
      outfile: getOutputPath(name),
      format,
      plugins: [modules, noLitGlobal, cssAsText],
    });
  }
  await buildEntry({
    banner: { js: banner },
    stdin: {
      contents: `import { LAZY_VIEWS } from "./lazy-views.js"; ${buildExportTarget("views")} = LAZY_VIEWS;`,
      resolveDir: getSourcePath("views"),
    },
    outfile: getOutputPath("views.js"),
    format: "iife",
    plugins: [noLitGlobal],
  });
  await buildEntry({
    banner: { css: banner },
    entryPoints: [getSourcePath("page/site.css")],
    outfile: getOutputPath("site.css"),
  });
  writeFileSync(
    getOutputPath("server.js"),
    "// `blocklab/element` on a server, where there is no DOM to define it in.\n",
  );
  copyFileSync(getSourcePath("generated/types.d.ts"), getOutputPath("core-types.d.ts"));
  writeFileSync(
    getOutputPath("index.d.ts"),
    readFileSync(getSourcePath("types.d.ts"), "utf8").replaceAll(
      "./generated/types.js",
      "./core-types.js",
    ),
  );
  writeFileSync(
    getOutputPath("blocklab.d.ts"),
    readFileSync(getSourcePath("element.d.ts"), "utf8").replace("./types.js", "./index.js"),
  );
  return [...inputs];
}

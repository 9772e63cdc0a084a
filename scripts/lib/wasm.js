// Builds the binding's two WebAssembly modules into target/wasm.

import { cpSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, root, run, wasmFolder } from "./shell.js";

/**
 * An embed downloads the core, and at the default settings it would exceed the script's size limit.
 * Optimising for size makes it ten times slower, because the SIMD kernels need their short loops
 * unrolled. So it is optimised for speed, without the passes that add the most code: the kernels
 * are vectorised explicitly, and marked where they must be inlined.
 */
const COMPACT_CODE_FLAGS = [
  "-Copt-level=2",
  "-Cno-vectorize-loops",
  "-Cno-vectorize-slp",
  ...[
    "inline-threshold=10",
    "inlinehint-threshold=60",
    "inlinecold-threshold=0",
    "inline-cold-callsite-threshold=0",
    "unroll-runtime=false",
    "unroll-allow-partial=false",
    "unroll-allow-peeling=false",
  ].map((option) => `-Cllvm-args=-${option}`),
];

/** Similar functions compress better side by side, and worse once inlined into their one caller. */
const COMPACT_CODE_PASSES = [
  "--reorder-functions-by-name",
  "-Oz",
  "--skip-pass=inlining-optimizing",
  "--low-memory-unused",
];

/** Each module's cargo feature, rustc flags and wasm-opt arguments. */
const MODULES = {
  core: { feature: "models", rustFlags: COMPACT_CODE_FLAGS, optimization: COMPACT_CODE_PASSES },
  files: { feature: "files", rustFlags: [], optimization: ["-Os"] },
};

/** Panic messages hold source paths, which would otherwise name the machine that built them. */
function getPathRemappings() {
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  return [
    ...readdirSync(registries).map((name) => `${join(registries, name)}=crates`),
    `${output("rustc", ["--print", "sysroot"])}=rust`,
  ].map((mapping) => `--remap-path-prefix=${mapping}`);
}

/**
 * @param {("core" | "files")[]} names
 * @param {boolean} debug Whether to skip wasm-opt, which removes the functions' names.
 */
export function buildWasm(names, debug) {
  run("cargo", ["fetch", "--locked", "--quiet"]);
  for (const name of names) {
    const { feature, rustFlags, optimization } = MODULES[name];
    const flags = JSON.stringify([...getPathRemappings(), ...rustFlags]);
    const outputDirectory = wasmFolder(name);
    run("wasm-pack", [
      ...["--quiet", "build", "bindings/wasm", "--mode", "no-install", "--no-pack"],
      ...["--target", "web", "--out-dir", outputDirectory, "--out-name", "blocklab"],
      ...["--", "--locked", "--no-default-features", "--features", feature],
      ...["--config", `target.wasm32-unknown-unknown.rustflags=${flags}`],
      // With separate target directories, one module's flags do not invalidate the other's cache.
      ...["--target-dir", wasmFolder(`${name}-build`)],
    ]);
    // With these declarations committed, type-checking the workers needs no wasm build.
    const declarations = join(root, "www/src/generated", `${name}-wasm.d.ts`);
    cpSync(join(outputDirectory, "blocklab.d.ts"), declarations);
    if (debug) continue;
    const wasm = join(outputDirectory, "blocklab_bg.wasm");
    const strip = ["--strip-producers", "--strip-target-features"];
    run("wasm-opt", [wasm, ...optimization, ...strip, "-o", wasm]);
  }
}

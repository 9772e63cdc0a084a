// Rebuilds pkg/. `--core` skips the file readers' wasm, `--js` skips all the Rust, and `--debug`
// keeps the wasm's function names. All are for working, and leave pkg/ marked as stale.

import { writeManifest } from "./lib/build-manifest.js";
import { writeNotices } from "./lib/notices.js";
import { installBuildTools, installNodePackages } from "./lib/setup.js";
import { run } from "./lib/shell.js";

const flags = ["--core", "--js", "--debug"].map((flag) => process.argv.includes(flag));
const [coreOnly, jsOnly, debug] = flags;
const isFullBuild = !flags.includes(true);

// The modules that need these packages can be imported only afterwards.
installNodePackages();
if (!jsOnly) {
  (await import("./lib/compatibility.js")).checkCompatibility();
  installBuildTools();
  const generator = ["--package", "blocklab-wasm", "generated_files"];
  run("cargo", ["test", "--quiet", ...generator], {
    BLOCKLAB_GENERATE: "1",
    // The generator runs for a moment, and optimising the crate for it would take a minute.
    CARGO_PROFILE_DEV_OPT_LEVEL: "0",
    CARGO_TARGET_DIR: "target/generator",
  });
  const { buildWasm } = await import("./lib/wasm.js");
  buildWasm(coreOnly ? ["core"] : ["core", "files"], debug);
}
const { bundle } = await import("./lib/bundle.js");
const inputs = await bundle();
if (!jsOnly) writeNotices(inputs);
if (isFullBuild) writeManifest();

// `npm test`: fetches what is missing, then runs the linters, the type checker and every test.

import { globSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findChromium, NO_CHROMIUM } from "./lib/browser.js";
import { isBuildCurrent } from "./lib/build-manifest.js";
import { installNodePackages, installRustTools } from "./lib/setup.js";
import { fail, root, run, runAside, succeeds } from "./lib/shell.js";

const WASM = [
  "--package=blocklab-wasm",
  "--target=wasm32-unknown-unknown",
  "--no-default-features",
];
const SKIPS = join(root, "target", "skipped.txt");

/** @returns {Promise<{ passed: boolean, printed: string }>} */
async function checkRust() {
  const builds = [
    ["--workspace", "--all-targets"],
    [...WASM, "--features=models"],
    [...WASM, "--features=files"],
  ];
  const lints = builds.map((build) => [
    "clippy",
    "--locked",
    "--quiet",
    ...build,
    "--",
    "-Dwarnings",
  ]);
  let printed = "";
  for (const args of [...lints, ["test", "--locked", "--workspace"]]) {
    const outcome = await runAside("cargo", args);
    printed += outcome.printed;
    if (!outcome.passed) return { passed: false, printed };
  }
  return { passed: true, printed };
}

function checkJavaScript() {
  const files = globSync("tests/**/*.test.js", { cwd: root });
  mkdirSync(join(SKIPS, ".."), { recursive: true });
  return succeeds("node", [
    "--test",
    "--test-concurrency=2",
    ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
    ...["--test-reporter=./scripts/lib/skips.js", `--test-reporter-destination=${SKIPS}`],
    ...files.sort(),
  ]);
}

if (!isBuildCurrent())
  fail("pkg/ was not built from these sources. Run `npm run build` and commit it.");
if (!findChromium()) fail(NO_CHROMIUM);
installNodePackages();
installRustTools();

run("cargo", ["fmt", "--all", "--check"]);
run("biome", ["ci", "--error-on-warnings"]);
run("tsc", []);
run("cargo", ["fetch", "--locked", "--quiet"]);

// Browser tests spend much of their time waiting, and Rust takes up what they leave.
const [rust, javaScriptPassed] = await Promise.all([checkRust(), checkJavaScript()]);
console.log(rust.printed);

const ignored = [...rust.printed.matchAll(/^test (.+) \.\.\. ignored(?:, (.+))?$/gm)].map(
  ([, name, reason = "no reason given"]) => `  ${name} (${reason})\n`,
);
const skipped = readFileSync(SKIPS, "utf8") + ignored.join("");
console.log(skipped ? `Skipped:\n${skipped}` : "No test was skipped.");
const failed = [rust.passed ? [] : "Rust", javaScriptPassed ? [] : "JavaScript"].flat();
if (failed.length > 0) fail(`The ${failed.join(" and ")} checks failed.`);

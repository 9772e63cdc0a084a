// Installs the missing dependencies of the build and the tests.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, run, tryRun } from "./shell.js";

// The lockfile of 0.15.2 needs webpki-roots 1.0.11, which not every registry mirror serves.
const WASM_PACK_VERSIONS = ["0.15.2", "0.15.1"];
const BUNDLE_LICENSES_VERSION = "5.0.0";
const TARGET = "wasm32-unknown-unknown";

// The tools run for a second at a time, and compile four times faster unoptimised.
const UNOPTIMISED = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "0", CARGO_PROFILE_RELEASE_LTO: "off" };

export function installNodePackages() {
  const installedLockfile = join(root, "node_modules", ".package-lock.json");
  const lockfileTime = statSync(join(root, "package-lock.json")).mtimeMs;
  if (!existsSync(installedLockfile) || statSync(installedLockfile).mtimeMs < lockfileTime)
    run("npm", ["ci", "--include=dev"]);
}

export function installRustTools() {
  const sysroot = output("rustc", ["--print", "sysroot"]);
  if (!sysroot) fail("Building needs Rust. Install it from https://rustup.rs and try again.");
  if (!existsSync(join(sysroot, "lib", "rustlib", TARGET)))
    run("rustup", ["target", "add", TARGET]);
  if (!output("cargo", ["clippy", "--version"]) || !output("cargo", ["fmt", "--version"])) {
    run("rustup", ["component", "add", "clippy", "rustfmt"]);
  }
}

/** Installs the tools that only the build needs. */
export function installBuildTools() {
  installRustTools();
  const lockfile = readFileSync(join(root, "Cargo.lock"), "utf8");
  const bindgenVersion = lockfile.match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1] ?? "";
  installCrate("cargo-bundle-licenses", [BUNDLE_LICENSES_VERSION], ["cargo", "bundle-licenses"]);
  installCrate("wasm-pack", WASM_PACK_VERSIONS, ["wasm-pack"]);
  installCrate("wasm-bindgen-cli", [bindgenVersion], ["wasm-bindgen"]);
}

/**
 * Unless `command --version` prints one of `versions`, installs the first of them that builds.
 * @param {string} crate
 * @param {string[]} versions
 * @param {string[]} command
 */
function installCrate(crate, versions, [program, ...args]) {
  const getVersion = () =>
    output(program, [...args, "--version"]).match(/\d+\.\d+\.\S+/)?.[0] ?? "no version";
  if (versions.includes(getVersion())) return;
  const installedVersion = versions.find((version) =>
    tryRun("cargo", ["install", `${crate}@${version}`, "--locked", "--force"], UNOPTIMISED),
  );
  if (!installedVersion) fail(`Installing ${crate} ${versions.join(" or ")} failed.`);
  if (getVersion() !== installedVersion)
    fail(
      `Installed ${crate} ${installedVersion}, but PATH has ${getVersion()} of it. Put cargo's bin directory first in PATH.`,
    );
}

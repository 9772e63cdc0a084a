// Ties pkg/ to the sources that it was built from. Compilers differ from machine to machine, so a
// rebuild cannot be compared byte for byte; hashes of both sides can.

import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { root, version } from "./shell.js";

const SOURCE_PATTERNS = [
  "{src,www/src,.cargo}/**",
  "bindings/wasm/{Cargo.toml,src/**}",
  "scripts/{build.js,lib/*.js}",
  "{Cargo.toml,Cargo.lock,package-lock.json,LICENSE,NOTICE.md}",
];
const MANIFEST_PATH = "pkg/build.json";

/** @param {string[]} patterns */
function hashFiles(patterns) {
  const paths = globSync(patterns, { cwd: root, exclude: [MANIFEST_PATH] })
    .filter((path) => statSync(join(root, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"));
  const hash = createHash("sha256");
  for (const path of paths.sort()) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  return hash.digest("hex");
}

function computeManifest() {
  const manifest = { version, sources: hashFiles(SOURCE_PATTERNS), outputs: hashFiles(["pkg/**"]) };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

export function writeManifest() {
  writeFileSync(join(root, MANIFEST_PATH), computeManifest());
}

/** Whether pkg/ is the unmodified output of a full build of the current sources. */
export function isBuildCurrent() {
  const path = join(root, MANIFEST_PATH);
  return existsSync(path) && readFileSync(path, "utf8") === computeManifest();
}

// The licences of everything in pkg/. cargo-bundle-licenses finds the crates' texts, and esbuild's
// record of its inputs names the npm packages.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, version } from "./shell.js";

/**
 * @typedef {object} Work
 * @property {string} name
 * @property {string} version
 * @property {string} licence
 * @property {string[]} texts
 * @property {boolean} whole Whether its package has every text that binds us.
 */

const NOTICES = "licences.txt";

/** Where a crate offers a choice, the first of these that it offers is taken. */
const PREFERRED = "MIT,Apache-2.0";

const read = (/** @type {string[]} */ ...path) => readFileSync(join(root, ...path), "utf8").trim();

/** The comment that opens each bundle. */
export const banner = `/*! Blocklab ${version}

${read("LICENSE")}

It contains work by others, whose notices are in ${NOTICES}, distributed beside this file. */`;

/** The names and versions of the third-party crates that are compiled into the wasm. */
export function compiledCrates() {
  const edges = ["--target", "wasm32-unknown-unknown", "--edges", "normal,no-proc-macro"];
  const options = ["--locked", "--package", "blocklab-wasm", "--prefix", "none", ...edges];
  const crates = [...output("cargo", ["tree", ...options]).matchAll(/^(\S+) v(\S+)/gm)];
  const thirdParty = crates.filter(([, name]) => !name.startsWith("blocklab"));
  return new Set(thirdParty.map(([, name, version]) => `${name} ${version}`));
}

/** @returns {Work[]} */
function crates() {
  // The tool lists the dependencies of the package in its working directory.
  const json = execFileSync(
    "cargo",
    ["bundle-licenses", "--format=json", `--prefer=${PREFERRED}`],
    {
      cwd: join(root, "bindings", "wasm"),
      encoding: "utf8",
      maxBuffer: Infinity,
      stdio: "pipe",
    },
  );
  /** @type {{ package_name: string, package_version: string, license: string, licenses: { text: string }[] }[]} */
  const libraries = JSON.parse(json).third_party_libraries;
  const compiled = compiledCrates();
  return libraries
    .filter((crate) => compiled.has(`${crate.package_name} ${crate.package_version}`))
    .map(({ package_name: name, package_version: version, license, licenses }) => {
      const texts = licenses.map(({ text }) => text.trim()).filter((text) => text !== "NOT FOUND");
      const whole = license.includes(" AND ") ? texts.length === licenses.length : texts.length > 0;
      return { name, version, licence: license, texts, whole };
    });
}

/**
 * @param {string[]} inputs
 * @returns {Work[]}
 */
function packages(inputs) {
  const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, "package.json"));
    const files = readdirSync(join(root, folder)).filter((file) =>
      /^(licen[cs]e|notice)/i.test(file),
    );
    const texts = files.map((file) => read(folder, file));
    return { name, version, licence: license, texts, whole: texts.length > 0 };
  });
}

/** @param {string[]} inputs The paths of all that was bundled. */
export function writeNotices(inputs) {
  const [works, credits] = [[...packages(inputs), ...crates()], read("NOTICE.md")];
  const uncredited = works.filter(({ name, whole }) => !whole && !credits.includes(`\`${name}\``));
  for (const { name, licence } of uncredited)
    fail(`The package of ${name} lacks a text for ${licence}. Give its notice in NOTICE.md.`);

  /** @type {Map<string, string[]>} */
  const sharing = new Map();
  for (const { name, version, licence, texts } of works)
    for (const text of texts.length > 0 ? texts : ["Its notice is under Notices, above."])
      sharing.set(text, [...(sharing.get(text) ?? []), `${name} ${version} (${licence})`]);
  const sections = [
    `Blocklab ${version}\n\n${read("LICENSE")}`,
    credits,
    ...[...sharing].map(([text, names]) => `${names.join("\n")}\n\n${text}`),
  ];
  const text = sections.join(`\n\n${"=".repeat(80)}\n\n`).replaceAll("\r", "");
  // Served without a charset, a text file is known to be UTF-8 only by this mark.
  writeFileSync(join(root, "pkg", NOTICES), `\ufeff${text}\n`);
}

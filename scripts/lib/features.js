// Which of the web's features www/ uses, by their keys in MDN's compatibility data.

import { globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { transformSync } from "esbuild";
import { isIdentifier, isInterfaceDeclaration } from "typescript/ast/is";
import { API } from "typescript/sync";
import { TARGET } from "./minimums.js";
import { root } from "./shell.js";

/**
 * @import { Node, SourceFile } from "typescript/ast"
 * @typedef {{ keys: string[], file: string, prefixed?: boolean }} Use
 *   Of several keys, any one may be what is meant. `prefixed` says that a -webkit- form goes with it.
 */

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * @param {string} key
 * @returns {import("@mdn/browser-compat-data").Identifier | undefined}
 */
export const entryAt = (key) =>
  key.split(".").reduce((at, name) => (at && Object.hasOwn(at, name) ? at[name] : undefined), DATA);

/** What rustc uses by default, and the SIMD that .cargo/config.toml adds. */
const WASM = [
  "bulk-memory-operations",
  "fixed-width-SIMD",
  "multi-value",
  "non-trapping-float-to-int-conversions",
  "reference-types",
  "sign-extension-operations",
];

/**
 * MDN lists a mixin's members under each interface that takes it in.
 * @param {SourceFile} library
 * @param {string} mixin
 */
const heirsOf = (library, mixin) =>
  library.statements
    .filter(isInterfaceDeclaration)
    .filter((heir) => heir.heritageClauses?.[0].types.some((base) => base.getText() === mixin))
    .map((heir) => heir.name.text);

/**
 * @param {string} name
 * @param {Node} declaration Where TypeScript's library has it.
 */
function keysOf(name, declaration) {
  // A static member stands in a type, or a namespace's body, that has no name of its own.
  const [instance, holder] = [declaration.parent, declaration.parent.parent].map(
    (node) => /** @type {{ name?: { text: string } }} */ (node)?.name?.text,
  );
  const owner = (instance ?? holder)?.replace(/^Readonly(?=[A-Z])|Constructor$/, "");
  const member = name.replace(/^on(?=[a-z]+$)(.*)/, "$1_event");
  if (!owner)
    return ["api", "api.Window", "javascript.builtins"].map((within) => `${within}.${member}`);
  if (owner === "WebAssembly") return [`webassembly.api.${name}`, `webassembly.api.${name}_static`];
  const mixin = instance && !entryAt(`api.${owner}`) && !entryAt(`javascript.builtins.${owner}`);
  const owners = mixin ? heirsOf(declaration.getSourceFile(), owner) : [owner];
  return owners.flatMap((owner) => [
    `api.${owner}.${member}${instance ? "" : "_static"}`,
    `javascript.builtins.${/\d\w*Array$/.test(owner) ? "TypedArray" : owner}.${name}`,
  ]);
}

/**
 * The type checker knows whose method is called, which a search for its name would not.
 * @param {string} folder A project, with its tsconfig.json.
 * @returns {Generator<Use>}
 */
function* inScripts(folder) {
  const api = new API({ cwd: folder });
  const snapshot = api.createSnapshot({ openProjects: [join(folder, "tsconfig.json")] });
  const [{ program, checker }] = snapshot.getProjects();
  const seen = new Set();
  for (const path of program.getSourceFileNames()) {
    const file = relative(folder, path);
    if (!/^www.*\.js$/.test(file)) continue;
    /** @type {Node[]} */
    const names = [];
    /** @type {(node: Node) => void} */
    const visit = (node) => void (isIdentifier(node) ? names.push(node) : node.forEachChild(visit));
    program.getSourceFile(path)?.forEachChild(visit);
    for (const symbol of checker.getSymbolAtLocation(names)) {
      if (!symbol || seen.has(symbol)) continue;
      seen.add(symbol);
      const inLibrary = symbol.declarations.find(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
      const declaration = inLibrary?.resolve();
      if (declaration) yield { keys: keysOf(symbol.name, declaration), file };
    }
  }
  api.close();
}

/** CSS functions are filed under the type that they give. */
const CSS_TYPES = ["", ".color", ".gradient", ".image", ".transform-function", ".easing-function"];

/**
 * @param {string} source
 * @param {string} file
 * @returns {Generator<Use>}
 */
function* inStyles(source, file) {
  const { code } = transformSync(source, { loader: "css", target: TARGET, legalComments: "none" });
  // esbuild prints one selector or declaration to a line.
  const css = code.replace(/"(?:[^"\\]|\\.)*"/g, '""');
  for (const [, name] of css.matchAll(/^\s*@([\w-]+)/gm))
    yield { keys: [`css.at-rules.${name}`], file };
  for (const [selector] of css.matchAll(/^\s*[^@\s].*[{,]$/gm))
    for (const [, name] of selector.matchAll(/:([\w-]+)/g))
      yield { keys: [`css.selectors.${name}`], file };
  for (const [, property, value] of css.matchAll(/^\s*([\w-]+):\s([^;{]*);/gm)) {
    const prefixed = css.includes(`-webkit-${property}:`);
    yield { keys: [`css.properties.${property}`], file, prefixed };
    for (const [, word, call] of value.matchAll(/(?<![\w-])([a-z][\w-]*)(\()?/g)) {
      const types = call ? CSS_TYPES.map((type) => `css.types${type}.${word}`) : [];
      yield { keys: [`css.properties.${property}.${word}`, ...types], file, prefixed };
    }
  }
}

/**
 * @param {string} source
 * @param {string} file
 * @returns {Generator<Use>}
 */
function* inMarkup(source, file) {
  for (const [, tag, rest] of source.matchAll(/<([a-z]\w*)([^<>]*)/g)) {
    const elements = ["html", "mathml", "svg"].map((language) => `${language}.elements.${tag}`);
    yield { keys: elements, file };
    for (const [, name] of rest.replace(/"[^"]*"|\$\{[^}]*\}?/g, "").matchAll(/\s\??([a-z]+)/g))
      yield { keys: [...elements, "html.global_attributes"].map((key) => `${key}.${name}`), file };
  }
}

/**
 * @param {string} folder
 * @returns {Use[]}
 */
export function featuresUsed(folder = root) {
  const inFiles = (/** @type {string} */ pattern, /** @type {typeof inStyles} */ find) =>
    globSync(pattern, { cwd: folder }).flatMap((path) => [
      ...find(readFileSync(join(folder, path), "utf8"), path),
    ]);
  return [
    ...WASM.map((name) => ({ keys: [`webassembly.${name}`], file: "the wasm" })),
    ...inScripts(folder),
    ...inFiles("www/**/*.css", inStyles),
    ...inFiles("www/**/*.{js,html}", inMarkup),
  ];
}

// Loading the files that stand beside this bundle, when they are first needed.

import importFiles from "built:files";
import version from "built:version";
import { toScriptUrl } from "./trusted-types.js";

/** This bundle's element, if it is running as a classic script. */
const ownScript = /** @type {HTMLScriptElement | undefined} */ (globalThis.document?.currentScript);

/**
 * A script element, unlike an import, needs no CORS header from another origin.
 * @param {URL} url
 */
async function viaScriptElement(url) {
  const script = Object.assign(document.createElement("script"), {
    nonce: ownScript?.nonce,
    src: toScriptUrl(url.href),
  });
  const loaded = new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
  document.head.append(script);
  await loaded.finally(() => script.remove());
  return script;
}

/**
 * @param {string} name
 * @param {string} key The name of the symbol under which the file leaves its content.
 * @param {() => Promise<unknown>} importIt
 * @returns {Promise<any>}
 */
export async function loadBeside(name, key, importIt) {
  const symbol = Symbol.for(key);
  // In an offline file it has already run, in this bundle's own element.
  if (ownScript && symbol in ownScript) return Reflect.get(ownScript, symbol);
  const holder = ownScript?.src
    ? await viaScriptElement(new URL(name, ownScript.src))
    : await importIt().then(() => globalThis);
  if (!(symbol in holder)) throw new Error(`${name} is not the file of Blocklab ${version}.`);
  return Reflect.get(holder, symbol);
}

/** @returns {Promise<import("./unpack.js").PackedEngine>} */
export const loadFiles = () => loadBeside("files.js", `blocklab files ${version}`, importFiles);

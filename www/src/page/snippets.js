// A figure as markup for other people's pages.

import version from "built:version";
import { FIELDS, typeOf } from "../scene/fields.js";
import { toHash, toPublicEntries } from "../scene/link.js";
import { toJson } from "../scene/saved.js";
import { isPuzzle } from "../scene/settings.js";
import { KEY_OF } from "../scene/text.js";
import { standaloneScript } from "./standalone.js";

/** @typedef {import("./preview.js").Snapshot & { alt: string }} Embed */

/**
 * A file of this release, where this page is really served from. scripts/lib/site-map.js keeps it there.
 * @param {string} path
 */
const pinned = (path) => new URL(`v/${version}/${path}`, location.href).href;

/** @param {string} text */
const escaped = (text) =>
  text.replace(/[&<>"\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {import("../scene/saved.js").Saved} saved The element's attributes alone give the scene. */
const savedChild = (saved) =>
  `<script type="application/json" data-ignore-scene>${toJson(saved).replaceAll("<", "\\u003c")}</script>`;

/** @param {Embed} embed It has no style attribute, which a Content Security Policy would block. */
const stillChild = ({ still, alt }) =>
  still ? `<img src="${still}" alt="${escaped(alt)}" width="100%">` : `<p>${escaped(alt)}</p>`;

/** @param {[name: string, text: string]} entry */
function attribute([name, text]) {
  const key = KEY_OF.get(name);
  const isOn = key && typeOf(FIELDS[key]) === "flag" && text === "true";
  return isOn ? ` ${name}` : ` ${name}="${escaped(text)}"`;
}

/**
 * @param {Embed} embed
 * @param {boolean} includesFits
 */
function buildElement(embed, includesFits) {
  const attributes = toPublicEntries(embed.scene).map(attribute);
  // A saved child would spell out a puzzle's design and its planted groups.
  const fits = includesFits && !isPuzzle(embed.scene) ? embed.fits : [];
  const data = embed.scene.file || fits.length ? savedChild({ ...embed, fits }) : "";
  return `<block-lab${attributes.join("")}>${stillChild(embed)}${data}</block-lab>`;
}

/** @param {Embed} embed Results are long, so they go in only if fitting again might give others. */
export const elementSnippet = (embed) =>
  `<script src="${pinned("pkg/blocklab.js")}" defer></script>\n${buildElement(embed, embed.restored)}`;

/**
 * @param {Embed} embed
 * @param {number} height What it keeps where the page allows no script.
 * @returns {string | null} Null if the graph is too large for a URL.
 */
export function iframeSnippet({ scene, packed, alt }, height) {
  if (packed === null) return null;
  const url = pinned("embed.html") + toHash(scene, packed);
  const resize = `addEventListener("message",e=>{for(const f of document.querySelectorAll("iframe"))if(f.contentWindow===e.source&&e.data?.blocklabHeight)f.height=e.data.blocklabHeight})`;
  return `<iframe src="${escaped(url)}" title="${escaped(alt)}" width="100%" height="${Math.ceil(height)}" frameborder="0" loading="lazy"></iframe>\n<script>${resize}</script>`;
}

/** @param {string} path A file of this release. */
async function textOf(path) {
  const url = pinned(path);
  const failed = (/** @type {string} */ why) =>
    new Error(
      `The file needs the figure's script, which could not be fetched from ${url}: ${why}.`,
    );
  const unreachable = () => Promise.reject(failed("check the connection, and try again"));
  const response = await fetch(url).catch(unreachable);
  if (!response.ok) throw failed(`the server answered ${response.status}`);
  return response.text().catch(unreachable);
}

/** @param {Embed} embed */
export async function offlineFile(embed) {
  const script = await standaloneScript(textOf);
  const licences = await textOf("pkg/licences.txt");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(embed.alt)}</title>
<link rel="icon" href="data:,">
<body style="max-width:60rem;margin:1rem auto">
${buildElement(embed, true)}
<details><summary><small>Made with Blocklab. Licences</small></summary><pre style="white-space:pre-wrap">${escaped(licences)}</pre></details>
<script>${script}</script>
</body>
</html>
`;
}

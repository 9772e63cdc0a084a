// Holds the features that www/ uses to the oldest browsers that are promised.

import { entryAt, featuresUsed } from "./features.js";
import { BROWSERS } from "./minimums.js";
import { fail } from "./shell.js";

/** Features whose absence does no harm, and why. */
const OPTIONAL = {
  "css.properties.cursor": "A touch screen has no cursor.",
  "css.properties.field-sizing": "The field keeps its width.",
  "css.properties.font-family": "The next font in the list is used.",
  "css.properties.font-size-adjust": "The font keeps its own size.",
  "css.properties.resize": "The box keeps its size.",
  "css.properties.text-wrap": "Lines break as usual.",
  "css.selectors.-webkit-inner-spin-button": "It styles a part that only WebKit and Chrome have.",
};

/** A version as a number that sorts: 16.10 follows 16.4. */
const rank = (/** @type {string} */ version) => {
  const [major, minor = 0] = version.replace("≤", "").split(".").map(Number);
  return Number.isNaN(major) ? Infinity : major * 100 + minor;
};

/**
 * The first version that has a feature, if it still does.
 * @param {import("./features.js").Use} use
 * @param {keyof typeof BROWSERS} browser
 */
function since({ keys, prefixed }, browser) {
  const versions = keys.flatMap((key) => {
    const plain = [entryAt(key)?.__compat?.support[browser] ?? []]
      .flat()
      .filter((one) => one.version_added && !one.flags && !one.alternative_name)
      .filter(({ prefix }) => !prefix || (prefixed && prefix === "-webkit-"));
    const kept = plain.some((one) => !one.version_removed);
    return kept ? plain.map((one) => `${one.version_added}`) : [];
  });
  return versions.sort((a, b) => rank(a) - rank(b))[0] ?? "none";
}

/**
 * What each feature asks of each browser, the most demanding first.
 * @param {string} [folder]
 */
export function demands(folder) {
  const browsers = /** @type {(keyof typeof BROWSERS)[]} */ (Object.keys(BROWSERS));
  return featuresUsed(folder)
    .flatMap((use) => {
      const feature = use.keys.find((key) => entryAt(key)?.__compat);
      if (!feature || Object.keys(OPTIONAL).some((key) => `${feature}.`.startsWith(`${key}.`)))
        return [];
      return browsers.map((browser) => {
        const version = since(use, browser);
        const met = rank(version) <= rank(BROWSERS[browser].version);
        return { browser, version, met, feature, file: use.file };
      });
    })
    .sort((a, b) => rank(b.version) - rank(a.version) || 0);
}

export function checkCompatibility() {
  const unmet = demands()
    .filter(({ met }) => !met)
    .map(({ browser, version, feature, file }) => {
      const { title, version: oldest } = BROWSERS[browser];
      return `${file} uses ${feature}, which ${title} ${oldest} lacks (first version: ${version}).`;
    });
  if (unmet.length > 0)
    fail(`${[...new Set(unmet)].join("\n")}\nDo without, or see docs/browsers.md.`);
}

// Reading options as text, such as `header=false source='Your name' features=age,town`.

import { nameOf } from "./text.js";

/** @import { ReadOptions } from "../types.js" */

/** @type {Record<string, string>} */
const SEPARATORS = { tab: "\t", space: " ", comma: ",", semicolon: ";" };

/** @param {string} text */
const unquoted = (text) => text.replace(/'([^']*)'|"([^"]*)"/g, "$1$2");

/**
 * Unknown names and unfit values are left for the reader to reject.
 * @param {string} text
 * @returns {ReadOptions}
 */
export function parseReading(text) {
  const entries = Array.from(
    text.matchAll(/([^\s=]+)(?:\s*=((?:'[^']*'|"[^"]*"|\S)*))?/g),
    ([, name, value = "true"]) => {
      const key = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
      if (key === "features")
        return [key, (value.match(/(?:'[^']*'|"[^"]*"|[^,])+/g) ?? []).map(unquoted)];
      if (/^(true|false)$/i.test(value)) return [key, /t/i.test(value)];
      return [key, (/separator$/i.test(key) && SEPARATORS[value]) || unquoted(value)];
    },
  );
  return Object.fromEntries(entries);
}

/** @param {unknown} value */
const quoted = (value) =>
  typeof value === "string" && /[\s'",]|^(true|false|tab|space|comma|semicolon|)$/i.test(value)
    ? `'${value.replaceAll("'", `'"'"'`)}'`
    : value;

/** @param {ReadOptions} options */
export const formatReading = (options) =>
  Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${nameOf(key)}=${[value].flat().map(quoted)}`)
    .join(" ");

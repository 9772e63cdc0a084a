// A scene as named strings, which is how attributes, links and saved files all hold it.

import { formatCheckpoint, parseCheckpoint } from "../engine/checkpoint.js";
import { DEFAULTS, FIELDS, KEYS, keysIn, typeOf, VERSION } from "./fields.js";

/** @import { Key, Scene } from "./fields.js" */

/** @param {string} key */
export const nameOf = (key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const KEY_OF = new Map(KEYS.map((key) => [nameOf(key), key]));

/**
 * An error of the generator or of a fit, reworded to name attributes instead of the API's settings.
 * @param {import("../types.js").BlocklabError} error
 * @param {Scene} [fitted] The scene, if its fit failed: there `fit-groups` may stand for `groups`.
 */
export function inAttributeNames(error, fitted) {
  const { setting, message } = error;
  if (!setting) return error;
  const own = `fit-${setting}`;
  const key = KEY_OF.get(own);
  const overridden = fitted && key && (fitted[key] !== null || fitted.compare.includes(own));
  error.message = message.replace(/\w+/g, (word, at) => {
    if (overridden && at === 0 && word === setting) return own;
    return Object.hasOwn(FIELDS, word) ? nameOf(word) : word;
  });
  return error;
}

/** What `controls` may list. */
const CONTROLS = ["transport", ...KEYS.filter((key) => FIELDS[key].label).map(nameOf)];

/**
 * @param {string} name
 * @param {string} text
 * @param {string} wanted
 */
const unusable = (name, text, wanted) =>
  new Error(`${name} is "${text.slice(0, 40)}", but it must be ${wanted}.`);

/**
 * @param {Key} key
 * @param {string} given
 * @returns {any} The field's value. It throws if the text is not one.
 */
export function parseField(key, given) {
  const [type, { options, aliases }] = [typeOf(FIELDS[key]), FIELDS[key]];
  const [name, text] = [nameOf(key), given.trim()];
  const number = (/** @type {string} */ word, wanted = "a number") => {
    if (!Number.isFinite(Number(word))) throw unusable(name, word, wanted);
    return Number(word);
  };
  const oneOf = (/** @type {string[]} */ allowed) => (/** @type {string} */ word) => {
    const match = allowed.find((option) => option.toLowerCase() === word.toLowerCase());
    if (match === undefined)
      throw unusable(name, word, `one of ${allowed.filter(Boolean).join(", ")}`);
    return match;
  };
  const words = text.split(/[\s,;]+/).filter(Boolean);

  if (type === "flag") return oneOf(["", name, "true", "false"])(text) !== "false";
  if (type === "numbers") return words.map((word) => number(word));
  if (key === "at")
    return words.map((word) => {
      const checkpoint = parseCheckpoint(word);
      if (checkpoint) return formatCheckpoint(checkpoint);
      return /^end$/i.test(word)
        ? "end"
        : `${number(word, '"end" or a checkpoint such as chain1-240')}`;
    });
  if (key === "select" || key === "zoom") return words.map((word) => word.toLowerCase());
  if (key === "controls") return words.map(oneOf(CONTROLS));
  if (type === "words")
    return options ? [...new Set(words.map(oneOf(Object.keys(options))))] : words;
  if (text === "") return DEFAULTS[key];
  if (key === "compare") parseOverrides(text);
  FIELDS[key].check?.(text);
  if (type === "text") return text;
  if (type === "choice")
    return aliases?.get(text.toLowerCase()) ?? oneOf(Object.keys(options ?? {}))(text);
  if (type === "count")
    return text.toLowerCase() === "auto" ? "auto" : number(text, 'a number or "auto"');
  return number(text);
}

/**
 * How a second fit differs from the first, from text such as "model=sdrem start=random".
 * @param {string} text
 * @returns {Partial<Scene>}
 */
export function parseOverrides(text) {
  const override = (/** @type {string} */ word) => {
    const [name, value = ""] = word.split("=");
    const key = KEY_OF.get(name);
    if (!key || !isOverridable(key))
      throw unusable("compare", word, 'settings of the fit, such as "model=sdrem"');
    return [key, parseField(key, value)];
  };
  return Object.fromEntries(text.split(/\s+/).filter(Boolean).map(override));
}

/**
 * Both fits of a comparison are tested on the same pairs, so they share the hold-out and its seed.
 * @param {Key} key
 */
export const isOverridable = (key) =>
  keysIn("fit").includes(key) && !["compare", "holdout", "fitSeed"].includes(key);

/** @param {unknown} value */
export const formatValue = (value) =>
  Array.isArray(value) ? value.join(" ") : String(value ?? "");

/** @param {Partial<Scene>} overrides */
export const formatOverrides = (overrides) =>
  Object.entries(overrides)
    .map(([key, value]) => `${nameOf(key)}=${formatValue(value)}`)
    .join(" ");

/**
 * The fields that differ from their defaults.
 * @param {Scene} scene
 * @returns {[name: string, text: string][]}
 */
export const toEntries = (scene) =>
  KEYS.filter((key) => formatValue(scene[key]) !== formatValue(DEFAULTS[key])).map((key) => [
    nameOf(key),
    formatValue(scene[key]),
  ]);

/**
 * Whatever can be read, and a sentence for each thing that cannot.
 * @param {Iterable<[name: string, text: string]>} entries
 */
export function fromEntries(entries) {
  const scene = { ...DEFAULTS };
  const errors = [];
  for (const [name, text] of entries) {
    const key = KEY_OF.get(name);
    try {
      if (key) Object.assign(scene, { [key]: parseField(key, String(text)) });
      else errors.push(`There is no setting called "${name.slice(0, 40)}".`);
    } catch (error) {
      errors.push(/** @type {Error} */ (error).message);
    }
  }
  return { scene, errors };
}

/**
 * @param {unknown} version
 * @param {string} what
 */
export function checkVersion(version, what) {
  if (Number(version) > VERSION) {
    throw new Error(
      `This ${what} was made by a newer Blocklab (format ${version}; this one reads up to ${VERSION}). Open it with the version that made it.`,
    );
  }
  if (!Number.isInteger(Number(version)) || Number(version) < 1)
    throw new Error(`This ${what} is damaged: it has no usable format version.`);
}

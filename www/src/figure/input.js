// What a figure has been given: its scene, the user's graph, and whatever could not be read.

import { DEFAULTS } from "../scene/fields.js";
import { spelledOut } from "../scene/link.js";
import { signature } from "../scene/settings.js";
import { formatValue, KEY_OF, nameOf, parseField } from "../scene/text.js";

/**
 * @import { Key, Scene } from "../scene/fields.js"
 * @typedef {Partial<Record<Key, unknown>>} Patch Values or their text. Undefined restores the default.
 */

const runOf = (/** @type {Scene} */ scene) => signature(scene, "graph", "edit", "fit", "run");

export class Input {
  scene = DEFAULTS;
  /** @type {import("../scene/saved.js").SceneGraph | null} Before any edits. */
  graph = null;
  /** @type {Map<Key | "saved" | "puzzle", Error>} */
  errors = new Map();

  get firstError() {
    return this.errors.values().next().value;
  }

  /**
   * The patch for a change of the `puzzle` attribute. One that cannot be decoded is recorded in `errors`.
   * @param {string | null} oldText
   * @param {string | null} text
   * @returns {Patch}
   */
  replacePuzzle(oldText, text) {
    const [removed, added] = [oldText, text].map((value) => spelledOut(["puzzle", value ?? ""]));
    if (added.every(([name]) => KEY_OF.has(name))) this.errors.delete("puzzle");
    else
      this.errors.set(
        "puzzle",
        new Error("puzzle was cut short or altered. Copy the snippet again."),
      );
    const entries = [...removed.map(([name]) => [name]), ...added];
    return Object.fromEntries(
      entries
        .filter(([name]) => KEY_OF.has(name))
        .map(([name, value]) => [KEY_OF.get(name), value]),
    );
  }

  /**
   * @param {Patch} patch
   * @returns {boolean} Whether the run has to begin again.
   */
  update(patch) {
    const [before, hadErrors] = [this.scene, this.errors.size > 0];
    for (const [key, value] of /** @type {[Key, unknown][]} */ (Object.entries(patch))) {
      if (!(key in DEFAULTS)) throw new Error(`There is no setting called "${nameOf(key)}".`);
      try {
        const parsed = value === undefined ? DEFAULTS[key] : parseField(key, formatValue(value));
        this.scene = { ...this.scene, [key]: parsed };
        this.errors.delete(key);
      } catch (error) {
        this.errors.set(key, /** @type {Error} */ (error));
      }
    }
    return hadErrors || this.errors.size > 0 || runOf(before) !== runOf(this.scene);
  }
}

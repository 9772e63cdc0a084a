// A labelled, explained control for any field of the scene.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { LIMITS } from "../generated/tables.js";
import { FIELDS, typeOf } from "../scene/fields.js";
import { isGenerated, isPuzzle } from "../scene/settings.js";
import { formatValue, nameOf, parseField } from "../scene/text.js";

/**
 * @import { Key, Scene } from "../scene/fields.js"
 * @import { Change } from "./data/actions.js"
 * @typedef {{ key: Key, id: string, value: any, set: (text: string, instant?: boolean) => void }} Binding
 */

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

const COUNTS = Array.from({ length: LIMITS.searchedGroups }, (_, at) => [`${at + 1}`, `${at + 1}`]);

/**
 * A question mark that opens an explanation.
 * @param {string} topic
 * @param {unknown} text
 */
export const help = (topic, text) =>
  html`<details class="help"><summary aria-label="About ${topic}">?</summary><p>${text}</p></details>`;

/**
 * @param {{ id?: string, label?: string, title?: string, value: unknown, set: (text: string) => void }} binding
 * @param {string[][]} options
 */
export const select = ({ id, label, title, value, set }, options) =>
  html`<select id=${id ?? nothing} aria-label=${label ?? nothing} title=${title ?? nothing} @change=${(/** @type {Event} */ event) => set(inputOf(event).value)}>
    ${options.map(([option, text]) => html`<option value=${option} .selected=${live(option === formatValue(value))}>${text}</option>`)}
  </select>`;

/** @type {(checked: boolean, toggle: () => void, id?: string) => unknown} */
export const checkbox = (checked, toggle, id) =>
  html`<input id=${id ?? nothing} type="checkbox" .checked=${live(checked)} @change=${toggle}>`;

/** @type {(sign: string, title: string, press: (event: MouseEvent) => void, label?: string) => unknown} */
export const toolButton = (sign, title, press, label = title) =>
  html`<button class="tool" aria-label=${label} title=${title} @click=${press}>${sign}</button>`;

/**
 * A row of buttons, of which one is chosen, or with `many` any number.
 * @param {{ label?: string, name: string, options: Record<string, string>, chosen: string[], many?: boolean,
 *   choose: (chosen: string[]) => void }} group
 */
export function optionButtons({ label, name, options, chosen, many, choose }) {
  const after = (/** @type {string} */ option) => {
    if (!many) return [option];
    return chosen.includes(option)
      ? chosen.filter((other) => other !== option)
      : [...chosen, option];
  };
  return html`<div class=${many ? "chips" : "segments"} role=${many ? "group" : "radiogroup"} aria-label=${label}>
    ${Object.entries(options).map(
      ([option, text]) => html`<label>
        <input type=${many ? "checkbox" : "radio"} name=${name} value=${option}
          .checked=${live(chosen.includes(option))} @change=${() => choose(after(option))}>
        <span>${text}</span>
      </label>`,
    )}
  </div>`;
}

/** @param {Binding} binding */
function typed({ key, id, value, set }) {
  const { type, label, slider, blank } = FIELDS[key];
  const shown = slider && typeof value !== "number" ? blank : formatValue(value);
  const commit = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    try {
      input.setCustomValidity("");
      set(input.value, Boolean(slider));
    } catch (error) {
      input.setCustomValidity(/** @type {Error} */ (error).message);
      input.reportValidity();
    }
  };
  const box = html`<input id=${id} type=${type === "numbers" ? "text" : "number"} step="any" placeholder=${blank ?? nothing} value=${shown} .value=${shown} @change=${commit}>`;
  if (!slider) return box;
  const [min, max, step] = slider;
  return html`${box}<input type="range" aria-label="${label} slider" min=${min} max=${max} step=${step} .value=${live(`${shown}`)} @input=${commit}>`;
}

/** Blocks that were edited by hand take the place of these, and changing one would undo the edits. */
export const PATTERN = /** @type {Key[]} */ (["groups", "beta", "epsilon"]);

/** @type {(sizes: number[], blockMatrix: number[]) => void} Throws unless there is no size, or one a group. */
function checkSizeCount(sizes, blockMatrix) {
  const groupCount = Math.round(Math.sqrt(blockMatrix.length));
  if (sizes.length && sizes.length !== groupCount)
    throw new Error(
      `The edited blocks have ${groupCount} groups, so give ${groupCount} sizes, or reset the blocks.`,
    );
}

/**
 * @param {Key} key
 * @param {Scene} scene
 * @param {Change} change
 * @param {{ prefix?: string, blank?: string }} [options] `prefix` keeps two copies of a control
 *   apart, and `blank` says what no value stands for.
 */
export function control(key, scene, change, { prefix = "", blank } = {}) {
  // With nothing planted, `groups` is the number to fit.
  const field = key === "groups" && !isGenerated(scene) ? FIELDS.fitGroups : FIELDS[key];
  const edited = isGenerated(scene) && scene.blockMatrix.length > 0;
  const [type, { label = "", options }] = [typeOf(field), field];
  /** @type {Binding} */
  const binding = {
    key,
    id: prefix + nameOf(key),
    value: edited && key === "structure" ? "" : scene[key],
    set(text, instant) {
      const parsed = parseField(key, text);
      if (edited && key === "sizes") checkSizeCount(parsed, scene.blockMatrix);
      change({ [key]: parsed }, instant);
    },
  };
  const { id, value, set } = binding;
  const asButtons = options && (type === "words" || Object.keys(options).length <= 4);
  const input = () => {
    if (edited && PATTERN.includes(key)) return html`<output id=${id}>edited by hand</output>`;
    if (type === "flag") return checkbox(value, () => set(`${!value}`), id);
    if (asButtons)
      return optionButtons({
        label,
        name: id,
        options,
        chosen: [value].flat(),
        many: type === "words",
        choose: (chosen) => set(chosen.join(" ")),
      });
    // A value that is not on offer, such as the page's "Your file", is shown as it is.
    if (options)
      return select(binding, [
        ...Object.entries(options),
        ...(value in options ? [] : [[value, value]]),
      ]);
    if (type !== "count" || field.slider) return typed(binding);
    const other =
      typeof value === "number" && value > COUNTS.length ? [[`${value}`, `${value}`]] : [];
    // In a puzzle, going back to the default would fit the planted number of groups, and so show it.
    const unset = isPuzzle(scene) ? "Default" : (blank ?? field.blank ?? "");
    const defaults = isPuzzle(scene) && value !== null ? [] : [["", unset]];
    return select(binding, [...defaults, ["auto", "Auto"], ...COUNTS, ...other]);
  };
  return html`<div class="control" data-field=${nameOf(key)}>
    ${asButtons ? html`<span class="label">${label}</span>` : html`<label class="label" for=${id}>${label}</label>`}
    ${help(label, field.help)} ${input()}
  </div>`;
}

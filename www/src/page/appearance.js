// The theme and large-type switches, which the page and the lessons share.

import { html, render } from "lit-html";
import { darkPreference, resolveTheme } from "../views/data/theme.js";
import { remember } from "./preference.js";

/** @import { Appearance } from "./preference.js" */

/**
 * Styles the document, and draws the switches in #appearance.
 * @param {Appearance} appearance
 * @param {(appearance: Appearance) => void} onChange
 */
export function showAppearance({ theme, large }, onChange) {
  const dark = resolveTheme(theme) === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  document.documentElement.toggleAttribute("data-large", large);
  systemTheme.onchange = () => showAppearance({ theme, large }, onChange);
  const choose = (/** @type {Appearance} */ chosen) => {
    onChange(chosen);
    remember(chosen);
  };
  render(
    html`<button aria-label="Dark theme" title="Dark theme" aria-pressed=${dark} @click=${() => choose({ theme: dark ? "light" : "dark", large })}>◐</button>
      <button aria-label="Large type" title="Large type, for projectors" aria-pressed=${large} @click=${() => choose({ theme, large: !large })}>Aa</button>`,
    /** @type {HTMLElement} */ (document.getElementById("appearance")),
  );
}

const systemTheme = darkPreference();

// The colours and type that canvases draw with, read from the figure's CSS.

/** Okabe and Ito's colours and then others. Any two groups may be neighbours, so only one is blue. */
const GROUP_COLOURS = [
  ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#d9c92b", "#a23fa8"],
  ["#88bb44", "#8c6d4f", "#b3364d", "#4fd1a5", "#ffaabb", "#6b7a1e", "#8a8f98"],
  ["#ee8866", "#d5a6ea", "#1f7a3f", "#d9c08c", "#ee3377", "#62656b"],
].flat();

/**
 * Colours repeat after 20, all but the blue. Letters do not.
 * @param {Theme} theme
 * @param {number} letterIndex In the alphabet.
 */
export const colourAt = ({ groups }, letterIndex) =>
  groups[letterIndex && 1 + ((letterIndex - 1) % (groups.length - 1))];

/** @typedef {ReturnType<typeof readTheme>} Theme */

/** @param {Element} element */
export function readTheme(element) {
  const style = getComputedStyle(element);
  const token = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
  return {
    foreground: token("--foreground"),
    muted: token("--muted"),
    line: token("--line"),
    panel: token("--panel"),
    wash: token("--wash"),
    warning: token("--warning"),
    font: style.fontFamily,
    /** The size of small text, in pixels. Margins in the views are multiples of it. */
    em: Number.parseFloat(style.fontSize) * 0.82,
    groups: GROUP_COLOURS.map((colour, at) => token(`--blocklab-group-${at + 1}`) || colour),
  };
}

/**
 * @param {string} choice A scene's `theme`.
 * @returns {"light" | "dark"}
 */
export const resolveTheme = (choice) =>
  choice === "dark" || (choice === "auto" && darkPreference().matches) ? "dark" : "light";

export const darkPreference = () => matchMedia("(prefers-color-scheme: dark)");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

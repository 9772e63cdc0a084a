// The width of text, which is the same for every renderer.

const MOST_KNOWN = 5000;

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;
/** @type {Map<string, number>} */
const known = new Map();

/** @type {(theme: import("../data/theme.js").Theme, style: import("./renderer.js").TextStyle) => string} */
export const fontOf = ({ em, font }, { bold, size = 1 }) =>
  `${bold ? 600 : 400} ${size * em}px ${font}`;

/**
 * @param {import("../data/theme.js").Theme} theme
 * @param {string} text
 * @param {import("./renderer.js").TextStyle} [style]
 */
export function widthOf(theme, text, style = {}) {
  const font = fontOf(theme, style);
  if (!known.has(font + text)) {
    if (known.size > MOST_KNOWN) known.clear();
    ruler ??= /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")
    );
    known.set(font + text, Object.assign(ruler, { font }).measureText(text).width);
  }
  return known.get(font + text) ?? 0;
}

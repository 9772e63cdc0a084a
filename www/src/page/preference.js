// The theme and type size that a reader has chosen. They are the reader's, so links leave them out.

/** @typedef {{ theme: string, large: boolean }} Appearance */

const KEY = "blocklab-appearance";

/** @returns {Appearance} */
export function rememberedAppearance() {
  // Storage throws in a sandbox, and where cookies are rejected.
  try {
    const { theme, large } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return { theme: theme === "dark" || theme === "light" ? theme : "auto", large: large === true };
  } catch {
    return { theme: "auto", large: false };
  }
}

/** @param {Appearance} appearance */
export function remember(appearance) {
  try {
    localStorage.setItem(KEY, JSON.stringify(appearance));
  } catch {
    // The choice then lasts for this page only.
  }
}

/**
 * The reader's appearance, except where a link asks for another.
 * @param {Appearance} linked
 * @param {Appearance} own
 * @returns {Appearance}
 */
export const appearanceFor = (linked, own) => ({
  theme: linked.theme === "auto" ? own.theme : linked.theme,
  large: linked.large || own.large,
});

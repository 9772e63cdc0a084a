// Groups are lettered A to Z, then AA, as in src/graph/write.

/**
 * @param {number} group
 * @returns {string}
 */
export const groupLetter = (group) =>
  (group < 26 ? "" : groupLetter(Math.floor(group / 26) - 1)) +
  String.fromCharCode(65 + (group % 26));

/**
 * Text that names a fit's own groups, with what they are called on the screen.
 * @param {string} text
 * @param {string[]} titles One for each group.
 */
export function relettered(text, titles) {
  const own = titles.map((_, group) => groupLetter(group));
  // The R of R-hat is no group.
  return text.replace(/\b[A-Z]+\b(?!-)/g, (word) => titles[own.indexOf(word)] ?? word);
}

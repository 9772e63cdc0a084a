// The names that a user gives to groups, as text such as "11 26 27/23=Students; 0=The bishop's house".
// Letters change from one fit to the next, so a name is tied to some of its group's nodes instead.

/**
 * @typedef {{ nodes: number[], size: number, name: string }} GroupName `nodes` are positions, and
 *   `size` is that of the group that was named, or 0 if it is not given.
 */

/**
 * @param {string} text
 * @returns {GroupName[]}
 */
export function parseNames(text) {
  // A semicolon within a name is doubled.
  const entries = text.match(/(?:[^;]|;;)+/g) ?? [];
  return entries
    .filter((entry) => entry.trim())
    .map((entry) => {
      const [, nodes, size = 0, name] =
        entry.match(/^([\d\s,]*\d)\s*(?:\/\s*(\d+)\s*)?=(.*)$/s) ?? [];
      if (!nodes)
        throw new Error(
          `group-names has "${entry.trim().slice(0, 40)}", but each entry must be a node's position and its group's name, such as "0=Students".`,
        );
      return {
        nodes: nodes.match(/\d+/g)?.map(Number) ?? [],
        size: Number(size),
        name: name.replaceAll(";;", ";").trim(),
      };
    });
}

/** @param {GroupName[]} names */
export const formatNames = (names) =>
  names
    .map(
      ({ nodes, size, name }) =>
        `${nodes.join(" ")}${size ? `/${size}` : ""}=${name.replaceAll(";", ";;")}`,
    )
    .join("; ");

// Writing Markdown tables.

/**
 * @param {(string | number)[]} header
 * @param {(string | number)[][]} rows
 */
export const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

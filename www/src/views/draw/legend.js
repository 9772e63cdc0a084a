// The key under a picture: the groups' letters and names, or the values that colour the nodes.

import { clipped } from "./format.js";
import { badge, circle } from "./marks.js";
import { widthOf } from "./measure.js";

/**
 * @import { Hit, Renderer, ViewModel } from "./renderer.js"
 * @typedef {{ text: string, group?: number, colour?: string }} Entry
 */

/** @typedef {{ legend?: "always" | "named", colourable?: boolean }} Keyed What a view says of its key. */

const MOST_ROWS = 3;
/** In ems. */
const ROW = 1.8;

/**
 * @param {ViewModel} viewModel
 * @param {Keyed} view
 * @returns {Entry[]}
 */
function entriesOf(viewModel, { legend, colourable }) {
  const { colouring, names, groupOrder } = viewModel;
  if (colourable && colouring) {
    const { name, keys, colours } = colouring;
    return [{ text: `${name}:` }, ...keys.map((text, at) => ({ text, colour: colours[at] }))];
  }
  return groupOrder
    .map((group) => ({ text: names[group].called, group }))
    .filter(({ text }) => legend === "always" || (legend === "named" && text));
}

/**
 * Lays the key out in rows, with its text shortened until they are few.
 * @param {ViewModel} viewModel
 * @param {Keyed} view
 * @param {number} width
 */
export function legendOf(viewModel, view, width) {
  const { theme } = viewModel;
  const entries = entriesOf(viewModel, view);
  const marked = Math.max(1.4 * theme.em, Math.min(1.9 * theme.em, width / entries.length - 0.01));
  const layOut = (/** @type {number} */ length) => {
    let [x, row] = [0, 0];
    return entries.map((entry) => {
      const text = length ? clipped(entry.text, length) : "";
      const mark = entry.group !== undefined ? marked : entry.colour ? 1.1 * theme.em : 0;
      const room = mark + (text ? widthOf(theme, text) + 0.8 * theme.em : 0);
      if (x > 0 && x + room > width) [x, row] = [0, row + 1];
      x += room;
      return { ...entry, text, mark, left: x - room, right: x, row };
    });
  };
  const rowsOf = (/** @type {{ row: number }[]} */ laid) => (laid.at(-1)?.row ?? -1) + 1;
  const laid = [28, 16, 9].map(layOut).find((laid) => rowsOf(laid) <= MOST_ROWS) ?? layOut(6);
  return {
    height: rowsOf(laid) * ROW * theme.em,
    /** @type {(renderer: Renderer, top: number) => Hit} */
    draw(renderer, top) {
      for (const { text, group, colour, mark, left, row } of laid) {
        const [x, y] = [left + 0.45 * mark, top + (row + 0.55) * ROW * theme.em];
        if (group !== undefined)
          badge(renderer, viewModel, group, [x, y], mark / (2.35 * theme.em));
        if (colour) circle(renderer, { fill: colour }, x, y, 0.38 * theme.em);
        if (text)
          renderer.drawText(text, left + mark, y, { align: "left", fill: theme.foreground });
      }
      return (x, y) => {
        const row = Math.floor((y - top) / (ROW * theme.em));
        const under = laid.find((entry) => entry.row === row && entry.left <= x && x < entry.right);
        return under?.group === undefined ? null : viewModel.createFocus(under.group);
      };
    },
  };
}

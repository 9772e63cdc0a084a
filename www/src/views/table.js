// The nodes and their memberships, sortable by any column.

import { html, nothing } from "lit-html";
import { compareValues } from "../engine/input.js";
import { count, fixed } from "./draw/format.js";
import { nodeChip } from "./widgets.js";

/**
 * @import { ViewModel } from "./view.js"
 * @typedef {{ title: string, value: (node: number) => number | string, text?: (node: number) => string }} Column
 */

const PAGE = 50;

/**
 * @param {ViewModel} viewModel
 * @returns {Column[]}
 */
function columnsOf(viewModel) {
  const { frame, groupCount, dataset } = viewModel;
  const { truth } = dataset;
  const mixedProbabilities = viewModel.result?.mixedProbabilities ?? [];
  /** @type {(title: string, value: (node: number) => number) => Column} */
  const numeric = (title, value) => ({ title, value, text: (node) => fixed(value(node)) });
  /** @type {Column} */
  const known = { title: "Truth", value: (node) => truth?.classes[truth.labels[node]] ?? "–" };
  return [
    { title: "Node", value: (node) => dataset.names[node] },
    { title: "Group", value: (node) => viewModel.getGroupTitle(frame.labels[node]) },
    ...(truth && viewModel.showsTruth ? [known] : []),
    numeric("Largest", (node) => frame.memberships[node * groupCount + frame.labels[node]]),
    ...viewModel.groupOrder.map((group) =>
      numeric(
        viewModel.getGroupTitle(group),
        (node) => frame.memberships[node * groupCount + group],
      ),
    ),
    ...(mixedProbabilities.length ? [numeric("Mixed", (node) => mixedProbabilities[node])] : []),
  ];
}

/**
 * @param {string[]} words A scene's `sort`: a title in any letter case, and perhaps up or down.
 * @param {Column[]} columns
 */
function sortingOf(words, columns) {
  const [, wanted, direction] = /^(.*?)(?: (up|down))?$/i.exec(words.join(" ")) ?? [];
  const plain = (/** @type {string} */ title) => title.toLowerCase().replace(/[\s,;]+/g, " ");
  const by = columns.find(({ title }) => plain(title) === plain(wanted ?? ""));
  return { wanted, by, down: direction?.toLowerCase() === "down" };
}

/**
 * The first `wanted` nodes in order, without sorting them all.
 * @param {number[]} nodes
 * @param {(a: number, b: number) => number} compare
 * @param {number} wanted
 */
function firstSorted(nodes, compare, wanted) {
  /** @type {number[]} */
  let kept = [];
  let bar;
  for (const node of nodes) {
    if (bar !== undefined && compare(node, bar) >= 0) continue;
    if (kept.push(node) < 2 * wanted) continue;
    kept = kept.sort(compare).slice(0, wanted);
    bar = kept[wanted - 1];
  }
  return kept.sort(compare).slice(0, wanted);
}

/** @type {import("./view.js").View<{ pages?: number }>} */
export const table = {
  title: "Table of nodes",
  about:
    "Every node's memberships. Press a heading to sort: Largest puts the most divided nodes first. Mixed is Deep LPBM's probability that a node is truly in several groups, and not just of uncertain group. Select a group in another view to list only its nodes.",

  body(viewModel, actions, memory) {
    const columns = columnsOf(viewModel);
    const { pages = 1 } = memory;
    const { wanted, by, down } = sortingOf(viewModel.scene.sort, columns);
    const value = by?.value;
    const compare = (/** @type {number} */ a, /** @type {number} */ b) => {
      const [first, second] = value ? [value(a), value(b)] : [a, b];
      return compareValues(first, second) * (down ? -1 : 1);
    };
    const listed = [...viewModel.frame.labels.keys()].filter(
      (node) => !viewModel.isDimmed(viewModel.frame.labels[node]),
    );
    const rows = firstSorted(listed, compare, pages * PAGE);
    const wrong = new Set(viewModel.misplaced);
    const heading = (/** @type {Column} */ column) => {
      const sorted = column === by && (down ? "descending" : "ascending");
      const sort = () =>
        actions.change({ sort: [column.title, sorted === "ascending" ? "down" : "up"] });
      return html`<th aria-sort=${sorted || nothing}><button class="plain" @click=${sort}>${column.title}${sorted ? (down ? " ↓" : " ↑") : ""}</button></th>`;
    };
    const more = () => {
      memory.pages = pages + 1;
      actions.redraw();
    };
    const row = (/** @type {number} */ node) =>
      html`<tr ?data-focused=${node === viewModel.node} ?data-misplaced=${wrong.has(node)}>
        <td>${nodeChip(viewModel, node, actions)}</td>${columns.slice(1).map((column) => html`<td>${(column.text ?? column.value)(node)}</td>`)}</tr>`;
    return html`<div class="scroll tall"><table>
        <thead><tr>${columns.map(heading)}</tr></thead>
        <tbody>${rows.map(row)}</tbody>
      </table></div>
      <div class="row"><p class="caption">${count(rows.length)} of ${count(listed.length)} nodes.${wanted && !by ? ` There is no column “${wanted}” to sort by.` : ""}</p>${rows.length < listed.length ? html`<button @click=${more}>Show more</button>` : nothing}</div>`;
  },
};

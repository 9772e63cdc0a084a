// One node in detail: find it by name, read its memberships, and change its edges.

import { html, nothing } from "lit-html";
import { inputOf, toolButton } from "./controls.js";
import { isWithinSide } from "./data/edges.js";
import { findPositions, parseFocus } from "./data/view-model.js";
import { chance, clipped, count, counted, fixed } from "./draw/format.js";
import { namedChip, nodeChip } from "./widgets.js";

/** @import { Actions, ViewModel } from "./view.js" */

/** @typedef {{ text?: string, found?: number[], names?: string[] }} Search */

const SUGGESTIONS = 8;
const NEIGHBOURS = 24;
const MISSING = 4;
/** The core's definition of a mixed node: no membership is above this. */
const MAX_MIXED_MEMBERSHIP = 0.9;

/**
 * A box that suggests nodes as their name is typed. Enter takes the first.
 * @param {ViewModel} viewModel
 * @param {{ label: string, memory: Search, pick: (node: number) => void, redraw: () => void,
 *   from?: number }} finder With `from`, it leaves out the nodes on that one's side.
 */
function finder({ dataset: { names, graph } }, { label, memory, pick, redraw, from }) {
  const isOffered = (/** @type {number} */ node) =>
    from === undefined || !isWithinSide(graph, from, node);
  const search = (/** @type {string} */ text) => {
    const wanted = text.trim().toLowerCase();
    const exact = names.findIndex((name, node) => name.toLowerCase() === wanted && isOffered(node));
    const found = exact < 0 ? [] : [exact];
    for (let node = 0; wanted && node < names.length && found.length < SUGGESTIONS; node++) {
      if (node !== exact && isOffered(node) && names[node].toLowerCase().includes(wanted))
        found.push(node);
    }
    Object.assign(memory, { text, found, names });
    redraw();
  };
  const found = () => (memory.names === names && memory.found?.filter(isOffered)) || [];
  const take = (/** @type {number | undefined} */ node) => {
    if (node === undefined) return;
    search("");
    pick(node);
  };
  return html`<input type="search" aria-label=${label} placeholder=${label} .value=${memory.text ?? ""}
      @input=${(/** @type {Event} */ event) => search(inputOf(event).value)}
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && take(found()[0])}>
    ${memory.text?.trim() ? html`<div class="row">${found().length ? found().map((node) => html`<button @click=${() => take(node)}>${clipped(names[node])}</button>`) : `No node ${from !== undefined && graph.modes ? "on the other side " : ""}has that name.`}</div>` : nothing}`;
}

/**
 * Whether fractional memberships mean a mixed node or an uncertain one, and whether they converged.
 * @param {ViewModel} viewModel
 * @param {number} node
 */
function describeUncertainty(viewModel, node) {
  const { result } = viewModel;
  if (result?.unconvergedNodes.includes(node))
    return "The chains have not converged on this node, so its shares are in doubt.";
  const probability = result?.mixedProbabilities[node];
  const isFractional = Math.max(...viewModel.getMemberships(node)) <= MAX_MIXED_MEMBERSHIP;
  if (probability === undefined || !isFractional) return "";
  return probability >= 0.5
    ? `It is between groups, with probability ${fixed(probability)}.`
    : `Its group is uncertain: it is probably in just one (${fixed(1 - probability)}), and its links do not say which.`;
}

/**
 * @param {ViewModel} viewModel
 * @param {number} node
 * @param {Actions} actions
 */
function memberships(viewModel, node, actions) {
  const { groupCount, result, missingIntervalsReason } = viewModel;
  const shares = viewModel.getMemberships(node);
  const interval = (/** @type {number} */ group) =>
    result?.lower.length
      ? [result.lower, result.upper]
          .map((ends) => fixed(ends[node * groupCount + group]))
          .join(" to ")
      : "–";
  return html`<div class="scroll short" tabindex="0" role="group" aria-label="Memberships"><table>
    <thead><tr><th>Group</th><td></td><th>Share</th>${missingIntervalsReason ? nothing : html`<th>90% interval</th>`}</tr></thead>
    <tbody>${[
      ...(viewModel.groupsByMode[viewModel.dataset.graph.modes?.[node] ?? 0] ??
        viewModel.groupOrder),
    ]
      .sort((a, b) => (groupCount > 5 ? shares[b] - shares[a] : 0))
      .map(
        (group) => html`<tr><td>${namedChip(viewModel, group, actions)}</td>
        <td class="bar"><span .style=${`width:${100 * shares[group]}%;background:${viewModel.getGroupColour(group)}`}></span></td>
        <td>${fixed(shares[group], 3)}</td>${missingIntervalsReason ? nothing : html`<td>${interval(group)}</td>`}</tr>`,
      )}</tbody></table></div>
    ${[missingIntervalsReason, describeUncertainty(viewModel, node)].filter(Boolean).map((text) => html`<p class="caption">${text}</p>`)}`;
}

/**
 * @param {ViewModel} viewModel
 * @param {number} node
 * @param {Actions} actions
 * @param {{ opened?: number, listed?: number }} memory Whose neighbours have been asked for, and how many.
 */
function ties(viewModel, node, actions, memory) {
  const { neighbours, result, dataset } = viewModel;
  const { edges, weights, directed } = dataset.graph;
  const { pairs = new Uint32Array(), probabilities = [] } = result?.missingLinks ?? {};
  /**
   * The other end of a pair, and a button that adds or removes just that edge.
   * @param {"+" | "×"} sign
   * @param {Uint32Array} ends
   * @param {number} at Where the node in focus is in `ends`.
   * @param {boolean} pointed Whether the pair's order is a direction.
   * @param {string} value
   */
  const tie = (sign, ends, at, pointed, value) => {
    const [other, inward] = [ends[at ^ 1], pointed && at % 2 === 1];
    const toggle = (/** @type {MouseEvent} */ { detail }) => {
      // By a double click's second press, another edge's button has moved under the pointer.
      if (detail < 2) actions.toggleEdge(inward ? other : node, inward ? node : other);
    };
    const way = inward ? "from" : "to";
    return html`<span class="pair">${pointed ? way : nothing} ${nodeChip(viewModel, other, actions)} ${value}
      ${toolButton(sign, `${sign === "+" ? "Add an" : "Remove the"} edge ${way} ${clipped(dataset.names[other])}`, toggle)}</span>`;
  };
  const own = findPositions(node, edges);
  if (directed) own.sort((a, b) => (a % 2) - (b % 2));
  if (weights) own.sort((a, b) => weights[b >> 1] - weights[a >> 1]);
  const present = (/** @type {number} */ at) =>
    tie("×", edges, at, directed, weights ? `${+weights[at >> 1].toPrecision(6)}` : "");
  const absent = (/** @type {number} */ at) =>
    tie("+", pairs, at, directed && !result?.symmetrised, chance(probabilities[at >> 1]));
  const listed = (memory.opened === node && memory.listed) || NEIGHBOURS;
  const more = () => {
    Object.assign(memory, { opened: node, listed: 10 * listed });
    actions.redraw();
  };
  return html`<h3>${counted(neighbours.length, "neighbour")}${weights ? ", by weight" : ""}</h3>
    <div class="row neighbours">${own.slice(0, listed).map(present)}${own.length > listed ? html`<button @click=${more}>Show ${count(Math.min(9 * listed, own.length - listed))} more</button>` : nothing}</div>
    <h3>Likeliest missing links</h3>
    <div class="row missing">${result ? findPositions(node, pairs).slice(0, MISSING).map(absent) : "These are listed when the fit ends."}</div>`;
}

/** @type {import("./view.js").View<{ find?: Search, link?: Search, opened?: number, listed?: number }>} */
export const node = {
  title: "Node",
  about:
    "The selected node's exact memberships, its neighbours, and the links that the model most expects it to have. Add or remove an edge and the graph is fitted again.",

  body(hovered, actions, memory) {
    // This view holds buttons for other nodes, so it follows the selection and not the pointer.
    const viewModel = hovered.withFocus(parseFocus(hovered.scene.select));
    const { node, dataset, scene } = viewModel;
    const searches = Object.assign(memory, { find: memory.find ?? {}, link: memory.link ?? {} });
    const { redraw } = actions;
    const find = finder(viewModel, {
      label: "Find a node by name",
      memory: searches.find,
      redraw,
      pick: (found) => actions.change({ select: ["node", `${found}`] }),
    });
    const undo = scene.edits.length
      ? html`<div class="row"><button @click=${() => actions.change({ edits: [] }, true)}>Undo ${counted(scene.edits.length / 2, "edge edit")}</button></div>`
      : nothing;
    const details = (/** @type {number} */ node) => {
      const known = viewModel.showsTruth && dataset.truth?.classes[dataset.truth.labels[node]];
      return html`<h3 class="name">${dataset.names[node]}${known ? html` <span class="caption">truth: ${known}</span>` : nothing}</h3>
        ${memberships(viewModel, node, actions)} ${ties(viewModel, node, actions, memory)}
        ${finder(viewModel, { label: "Add or remove an edge to…", memory: searches.link, redraw, from: node, pick: (other) => actions.toggleEdge(node, other) })}`;
    };
    return html`${find}${node === null ? html`<p class="caption">Or select one in any view.</p>` : details(node)}${undo}`;
  },
};

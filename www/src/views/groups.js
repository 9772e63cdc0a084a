// What each group is: who is in it, what sets it apart and how it links. Then who is between groups.

import { html, nothing } from "lit-html";
import { inputOf } from "./controls.js";
import { amount } from "./data/amount.js";
import { chance, clipped, count, counted, percent, sharesInWords } from "./draw/format.js";
import { groupChip, levelSlider, nodeChip } from "./widgets.js";

/**
 * @import { GroupPortrait, Role } from "../generated/types.js"
 * @import { Actions, ViewModel } from "./view.js"
 */

/** With more groups than this, each has one line until it is selected. */
const MOST_IN_FULL = 5;
const MEMBERS = 4;
const BRIDGES = 3;
/** A group links evenly if its densest block is at most this many times its sparsest. */
const MAX_EVEN_RATIO = 1.5;

/** @type {Record<Role, string>} */
const ROLES = {
  community: "a community",
  hub: "a hub",
  avoidsItself: "avoids itself",
  fringe: "has few links",
  plain: "",
};

/**
 * The range of a group's observed densities, over the groups that it can link to.
 * @param {ViewModel} viewModel
 * @param {number} group
 */
function describeDensities(viewModel, group) {
  const { frame, groupCount, groupsByMode, groupOrder } = viewModel;
  const { observedDensities, sizes } = frame;
  const blocks = (groupsByMode.find((mode) => !mode.includes(group)) ?? groupOrder)
    .filter((other) => sizes[other] > (other === group ? 1 : 0))
    .map((other) => ({
      title: other === group ? "itself" : clipped(viewModel.getGroupTitle(other)),
      density: Math.max(
        observedDensities[group * groupCount + other],
        observedDensities[other * groupCount + group],
      ),
    }))
    .sort((a, b) => a.density - b.density);
  const [min, max] = [blocks.at(0), blocks.at(-1)];
  if (!min || !max || max.density <= MAX_EVEN_RATIO * min.density) return "links evenly";
  return `densest with ${max.title} (${chance(max.density)}), sparsest with ${min.title} (${chance(min.density)})`;
}

/**
 * @param {ViewModel} viewModel
 * @param {number} group
 * @param {GroupPortrait["links"]} links
 */
function linksInWords(viewModel, group, { role, partners, sends, receives }) {
  const phrase = (/** @type {string} */ verb, /** @type {number[]} */ groups) =>
    groups.length
      ? `${verb} ${groups.map((group) => clipped(viewModel.getGroupTitle(group))).join(" and ")}`
      : "";
  const phrases = [
    ROLES[role],
    phrase(role === "community" ? "close to" : "links to", partners),
    phrase("sends to", sends),
    phrase("receives from", receives),
  ];
  return phrases.filter(Boolean).join(", ") || describeDensities(viewModel, group);
}

/**
 * @param {ViewModel} viewModel
 * @param {GroupPortrait["traits"]} traits
 * @param {boolean} inFull
 */
function traitsInWords(viewModel, traits, inFull) {
  const columns = viewModel.allColumns;
  const shown = traits.filter(({ column }) => viewModel.columns.includes(columns[column]));
  return shown.slice(0, inFull ? 2 : 1).map((trait) => {
    const { name, classes } = columns[trait.column];
    const [inside, outside] = [trait.inside, trait.outside].map(
      trait.class === null ? amount : percent,
    );
    const what =
      trait.class === null
        ? `mean ${clipped(name)}`
        : `${clipped(name)} ${clipped(classes[trait.class])}`;
    return html`<span class="trait"><b>${what}</b>: ${inside}${inFull ? `, others ${outside}` : ""}</span>`;
  });
}

/**
 * @param {ViewModel} viewModel
 * @param {number} group
 * @param {Actions} actions
 */
function entry(viewModel, group, actions) {
  const { frame, scene, groupSummary } = viewModel;
  const own = groupSummary?.groups[group];
  const isSelected = `${scene.select}` === `group,${viewModel.letterIndices[group]}`;
  const inFull = viewModel.groupCount <= MOST_IN_FULL || isSelected;
  const { given, called } = viewModel.names[group];
  const rename = (/** @type {Event} */ event) =>
    actions.renameGroup(frame, group, inputOf(event).value.trim());
  const size = frame.sizes[group];
  const links = own?.linked ? linksInWords(viewModel, group, own.links) : "";
  const unlinked = own && own.linked < size ? ` (${count(size - own.linked)} with no link)` : "";
  const traits = own ? traitsInWords(viewModel, own.traits, inFull) : [];
  const members = own?.typical
    .slice(0, isSelected ? undefined : inFull ? MEMBERS : MEMBERS - 1)
    .map((node) => nodeChip(viewModel, node, actions));
  return html`<li class=${inFull ? "full" : "brief"}>
    ${groupChip(viewModel, group, actions)}
    <input type="text" maxlength="60" aria-label="Name of group ${viewModel.getGroupLetter(group)}" placeholder=${called || "Name it"}
      ?disabled=${!viewModel.result || size === 0} .value=${given} @change=${rename}>
    <span class="size">${inFull ? `${counted(size, "node")}${unlinked}${links && `: ${links}`}` : count(size)}</span>
    <span class="members">${traits}${members}${inFull ? nothing : html`<span class="caption">${links}</span>`}</span>
  </li>`;
}

/**
 * @param {ViewModel} viewModel
 * @param {Actions} actions
 * @param {{ all?: boolean }} memory
 */
function bridges(viewModel, actions, memory) {
  const { groupSummary, model, result } = viewModel;
  if (!groupSummary)
    return html`<p class="caption">The groups are described when the fit ends.</p>`;
  if (viewModel.groupCount === 1) return nothing;
  if (!model.abilities.shares)
    return html`<p class="caption">This model gives each node one group, so none is between groups.</p>`;
  const listed = groupSummary.bridges;
  if (listed.length === 0)
    return html`<p class="caption">No node has a tenth of a second group.</p>`;
  const brief = viewModel.groupCount > 3 ? BRIDGES : 2 * BRIDGES;
  const toggle = () => {
    memory.all = !memory.all;
    actions.redraw();
  };
  const bridge = (/** @type {number} */ node, /** @type {number} */ rank) =>
    html`<li>${nodeChip(viewModel, node, actions)}
      <span class="shares">${viewModel.groupOrder.map((group) => html`<span .style=${`flex:${viewModel.getMemberships(node)[group]};background:${viewModel.getGroupColour(group)}`}></span>`)}</span>
      <span class="caption">${sharesInWords(viewModel, node, 3, 0.095)}${groupSummary.sure > 0 && rank >= groupSummary.sure ? ", less surely" : ""}</span></li>`;
  const doubt = groupSummary.sure
    ? ""
    : result?.lower.length
      ? ", though none surely"
      : ", with no intervals to say how surely";
  return html`<div class="row"><h3>Between groups${doubt}</h3>
      ${listed.length > brief ? html`<button class="plain caption" @click=${toggle}>${memory.all ? "Show fewer" : "Show more"}</button>` : nothing}</div>
    <ul class="bridges">${listed.slice(0, memory.all ? undefined : brief).map(bridge)}</ul>`;
}

/** @type {import("./view.js").View<{ all?: boolean }>} */
export const groups = {
  title: "Groups",
  about:
    "Each group's best-linked pure members, the attribute values that set it apart, and how it links. Press a letter for more, or type a name, which follows the group into every view, export and link. A node is surely between groups when the 90% intervals of two of its shares are above a tenth. The slider joins the most alike groups, without fitting again.",
  needsGroupSummary: true,
  notice: ({ isBlank }) => isBlank && "Looking for groups…",

  body: (viewModel, actions, memory) =>
    html`${levelSlider(viewModel, actions)}
      <ul class="groups scroll" tabindex="0" aria-label="Groups">${viewModel.groupOrder.map((group) => entry(viewModel, group, actions))}</ul>
      ${bridges(viewModel, actions, memory)}`,
};

// The data that a view renders, for one fit at one frame.

import { groupLetter } from "../../engine/letters.js";
import { modelOf } from "../../scene/models.js";
import { isGenerated, showsTruth } from "../../scene/settings.js";
import { parseOverrides } from "../../scene/text.js";
import { colouringBy } from "./colouring.js";
import { columnsOf, getTruthName } from "./columns.js";
import { groupNames } from "./group-names.js";
import { colourAt } from "./theme.js";

/**
 * @import { Frame } from "../../engine/live.js"
 * @import { Scene } from "../../scene/fields.js"
 * @import { Experiment, Fits } from "./fits.js"
 * @typedef {{ node?: number, groups?: number[] }} Focus A node, a group, or the two groups of a block.
 *   Groups are given by their index in the alphabet, which two compared fits share.
 * @typedef {{ scene: Scene, theme: import("./theme.js").Theme, focus: Focus, running: boolean,
 *   experiment: Experiment | null }} Context
 */

/** @type {WeakMap<object, { node: number, neighbours: number[] }>} */
const neighbourCache = new WeakMap();

/**
 * The indices of `node` in a flat list of pairs. The other endpoint is at `index ^ 1`.
 * @param {number} node
 * @param {Uint32Array} pairs
 */
export function findPositions(node, pairs) {
  const positions = [];
  for (let index = pairs.indexOf(node); index >= 0; index = pairs.indexOf(node, index + 1))
    positions.push(index);
  return positions;
}

/** @param {Scene} scene Whether views draw node labels. */
export const isLabelled = (scene) =>
  scene.labels === "auto" ? !isGenerated(scene) : scene.labels === "on";

/**
 * The share error of the frame that is shown. It is traced only by models that iterate.
 * @param {import("./fits.js").Fit} fit
 */
export const getShareError = ({ frame, result, score, traces }) =>
  result ? score?.shareError : frame && traces[frame.chain ?? -1]?.error[frame.iteration - 1];

export class ViewModel {
  /** @type {Uint32Array | undefined} */
  #order;

  /**
   * @param {Fits} fits
   * @param {number} fitIndex 0, or 1 for the second fit of a comparison.
   * @param {Context} context
   */
  constructor(fits, fitIndex, context) {
    const track = fits.tracks[fitIndex];
    this.fits = fits;
    this.fitIndex = fitIndex;
    this.context = context;
    this.dataset = fits.dataset;
    this.frame = /** @type {Frame} */ (track.frame);
    this.result = track.result;
    this.settings = track.settings;
    this.model = modelOf(track.settings);
    this.search =
      track.settings.groups === "auto" ? { selection: track.result?.selection } : track.search;
    this.traces = track.traces;
    /** The scene, with this fit's own settings. */
    this.scene = fitIndex
      ? { ...context.scene, ...parseOverrides(context.scene.compare) }
      : context.scene;
    this.theme = context.theme;
    this.nodeCount = this.frame.labels.length;
    this.groupCount = this.frame.groups;

    this.groupSummary = track.groupSummary;
    /** Each group's index in the alphabet. */
    this.letterIndices = track.letterIndices;
    /** The fit's groups in the order of their letters. */
    this.groupOrder = [...this.letterIndices.keys()].sort(
      (a, b) => this.letterIndices[a] - this.letterIndices[b],
    );
    this.names = groupNames(context.scene.groupNames, this.frame, track.finest?.result);
    this.showsTruth = showsTruth(context.scene);
    const { groupModes } = this.frame;
    /** The groups of each mode of a two-mode graph, by letter. Empty if the groups have no modes. */
    this.groupsByMode = groupModes.length
      ? [0, 1].map((mode) => this.groupOrder.filter((group) => groupModes[group] === mode))
      : [];
    const [first] = fits.tracks;
    const firstFitRing =
      first.frame?.ring.map((group) => this.letterIndices.indexOf(first.letterIndices[group])) ??
      [];
    /** The circular order of the groups. */
    this.ring =
      firstFitRing.length === this.groupCount && !firstFitRing.includes(-1)
        ? firstFitRing
        : this.frame.ring;
    const { node, groups = [] } = context.focus;
    /** The node in focus, if any. */
    this.node = node !== undefined && node in this.dataset.names ? node : null;
    /** The group, or the block's two groups, in focus. */
    this.focusedGroups = groups.every((letterIndex) => this.letterIndices.includes(letterIndex))
      ? groups.map((letterIndex) => this.letterIndices.indexOf(letterIndex))
      : [];
    this.recovery = this.showsTruth ? this.frame.recovery : null;
    /** Whether there are planted memberships that may be shown. */
    this.hasTrueMemberships = this.showsTruth && Boolean(this.dataset.graph.planted);
    this.shareError = this.hasTrueMemberships ? getShareError(track) : null;
    /** Whether initialization has yet to assign any groups. */
    this.isBlank =
      ["spectrum", "clustering"].includes(this.frame.phase) &&
      this.frame.sizes[0] === this.nodeCount;
    this.misplaced =
      context.scene.truth === "revealed" && !this.isBlank ? (this.recovery?.misplaced ?? []) : [];
  }

  /** @param {Focus} focus */
  withFocus(focus) {
    return new ViewModel(this.fits, this.fitIndex, { ...this.context, focus });
  }

  /** The view model of the uncoarsened fit. */
  get finest() {
    const tracks = this.fits.tracks.map((track) => track.finest ?? track);
    return new ViewModel({ ...this.fits, tracks }, this.fitIndex, { ...this.context, focus: {} });
  }

  /** Every attribute, as the group summary indexes them. views.js must not use its own copy of the cache. */
  get allColumns() {
    return columnsOf(this.dataset);
  }

  /** The attributes that may be shown. */
  get columns() {
    return this.allColumns.filter(({ isTruth }) => this.showsTruth || !isTruth);
  }

  /** The name of the column that the scores are against. Null if there are none, or the groups are planted. */
  get scoredColumn() {
    const { graph } = this.dataset;
    return this.recovery && !graph.planted ? getTruthName(graph) : null;
  }

  /** The nodes' colours, if the scene takes them from an attribute. */
  get colouring() {
    const { colourBy } = this.scene;
    const column = colourBy && this.columns.find(({ name }) => name === colourBy);
    return column ? colouringBy(column, this.theme) : null;
  }

  /** @param {number} group */
  getGroupColour(group) {
    return colourAt(this.theme, this.letterIndices[group]);
  }

  /** @param {number} node */
  getNodeColour(node) {
    const { colouring } = this;
    return colouring?.colours[colouring.of[node]] ?? this.getGroupColour(this.frame.labels[node]);
  }

  /** @param {number} group Its name, or else its letter. */
  getGroupTitle(group) {
    return this.names[group].called || this.getGroupLetter(group);
  }

  /** @param {number} group */
  getGroupLetter(group) {
    return groupLetter(this.letterIndices[group]);
  }

  /**
   * @param {...number} groups
   * @returns {Focus}
   */
  createFocus(...groups) {
    return { groups: groups.map((group) => this.letterIndices[group]) };
  }

  /** @param {number} group */
  isDimmed(group) {
    return this.focusedGroups.length > 0 && !this.focusedGroups.includes(group);
  }

  /** @param {number} node */
  getMemberships(node) {
    return this.frame.memberships.subarray(node * this.groupCount, (node + 1) * this.groupCount);
  }

  /** Why a finished fit has no intervals and no draws, or nothing if it has them. */
  get missingIntervalsReason() {
    const { result, model } = this;
    if (!result || result.lower.length) return "";
    if (!model.abilities.shares) return "No intervals: this model gives each node one group.";
    return model.settings.includes("klWeight")
      ? "No intervals: with a KL weight other than 1, as in the paper's recipe, the fit is not a posterior."
      : "";
  }

  /** The nodes by letter, and within a group by descending largest membership. */
  get order() {
    if (this.#order) return this.#order;
    const { order, sizes } = this.frame;
    const offsets = [0];
    for (const size of sizes) offsets.push(offsets[offsets.length - 1] + size);
    this.#order = new Uint32Array(order.length);
    let length = 0;
    for (const group of this.groupOrder) {
      this.#order.set(order.subarray(offsets[group], offsets[group + 1]), length);
      length += sizes[group];
    }
    return this.#order;
  }

  /** The neighbours of the node in focus, whichever way the edges point. */
  get neighbours() {
    const { node, dataset } = this;
    if (node === null) return [];
    const cached = neighbourCache.get(dataset);
    if (cached?.node === node) return cached.neighbours;
    const { edges } = dataset.graph;
    const neighbours = [...new Set(findPositions(node, edges).map((index) => edges[index ^ 1]))];
    neighbourCache.set(dataset, { node, neighbours });
    return neighbours;
  }
}

/**
 * @param {string[]} tokens A scene's `select`, such as "node 4", "group 1" or "block 0 2".
 * @returns {Focus}
 */
export const parseFocus = ([kind, ...numbers]) =>
  kind === "node" ? { node: Number(numbers[0]) } : { groups: numbers.map(Number) };

/** @param {Focus | null} focus */
export function formatFocus(focus) {
  if (focus?.node !== undefined) return ["node", `${focus.node}`];
  return focus?.groups?.length
    ? [focus.groups.length > 1 ? "block" : "group", ...focus.groups.map(String)]
    : [];
}

// Which of the user's names belongs to which group of a fit.

import { formatNames, parseNames } from "../../scene/names.js";

/**
 * @import { GroupName } from "../../scene/names.js"
 * @typedef {{ labels: Uint32Array, sizes: number[] }} Partition
 * @typedef {Partition & { merges: Uint32Array }} MergeTree
 */

const ANCHORS = 9;
/** A group whose size is within this factor of the named one's is the same group. */
const SAME_SIZE = 1.4;

/** @type {(name: GroupName, isInside: (node: number) => boolean) => boolean} */
const isMostlyInside = ({ nodes }, isInside) =>
  3 * nodes.filter(isInside).length >= 2 * nodes.length;

/** @type {(name: GroupName, groupSize: number) => number} */
const computeMisfit = ({ size }, groupSize) => (size ? Math.abs(Math.log(size / groupSize)) : 0);

/**
 * For each name, the fitted groups of the subtree that it best matches.
 * @param {GroupName[]} names
 * @param {MergeTree} tree
 * @returns {Map<GroupName, number[] | undefined>}
 */
function matchSubtrees(names, { labels, sizes, merges }) {
  const roots = sizes.map((size, group) => ({ groups: [group], size }));
  const subtrees = [...roots];
  for (let index = 0; index < merges.length; index += 2) {
    const [a, b] = [roots[merges[index]], roots[merges[index + 1]]];
    roots[merges[index]] = { groups: [...a.groups, ...b.groups], size: a.size + b.size };
    subtrees.push(roots[merges[index]]);
  }
  const match = (/** @type {GroupName} */ name) =>
    subtrees
      .filter(({ groups }) => isMostlyInside(name, (node) => groups.includes(labels[node])))
      .sort((a, b) => computeMisfit(name, a.size) - computeMisfit(name, b.size))[0]?.groups;
  return new Map(names.map((name) => [name, match(name)]));
}

/**
 * The names whose nodes are mostly in a group: its own, if one is about its size, and its parts'.
 * @param {GroupName[]} names
 * @param {Partition} partition
 * @param {number} group
 */
function namesIn(names, { labels, sizes }, group) {
  const within = names.filter((name) => isMostlyInside(name, (node) => labels[node] === group));
  const misfit = (/** @type {GroupName} */ name) => computeMisfit(name, sizes[group]);
  const [own] = within
    .filter((name) => misfit(name) < Math.log(SAME_SIZE))
    .sort((a, b) => misfit(a) - misfit(b));
  const parts = within.filter(({ size }) => size < sizes[group]).sort((a, b) => b.size - a.size);
  return { own: /** @type {GroupName | undefined} */ (own), parts };
}

/**
 * For each group, the name that it was given, and what it is called: that, or its named parts.
 * @param {string} text A scene's `groupNames`.
 * @param {Partition} partition
 * @param {MergeTree | null} [finest] The fit, if `partition` is a coarser level of it.
 */
export function groupNames(text, partition, finest) {
  const names = parseNames(text);
  const subtrees = finest && matchSubtrees(names, finest);
  /** @type {(outer: GroupName, inner: GroupName) => boolean} */
  const contains = (outer, inner) => {
    const [outerGroups = [], innerGroups = []] = [outer, inner].map((name) => subtrees?.get(name));
    const isSubtree =
      innerGroups.length < outerGroups.length && outerGroups.includes(innerGroups[0]);
    return isSubtree || (inner.size < outer.size && outer.nodes.includes(inner.nodes[0]));
  };
  return partition.sizes.map((size, group) => {
    const { own, parts } = namesIn(names, partition, group);
    /** @type {GroupName[]} */
    const listed = [];
    let left = size;
    for (const part of parts)
      if (part.size <= SAME_SIZE * left && !listed.some((outer) => contains(outer, part))) {
        listed.push(part);
        left -= part.size;
      }
    const titles = listed.map(({ name }) => name);
    if (listed.length && left > size / 10) titles.push("others");
    return { given: own?.name ?? "", called: own?.name ?? titles.join(" + ") };
  });
}

/**
 * A scene's `groupNames` with one group's changed.
 * @param {string} text
 * @param {Partition & { order: Uint32Array }} partition `order` is by group, from the purest down.
 * @param {number} group
 * @param {string} name
 */
export function renamed(text, partition, group, name) {
  const names = parseNames(text);
  const { own, parts } = namesIn(names, partition, group);
  const size = partition.sizes[group];
  // A name of another size may be that of this group at another level, where it is still wanted.
  const kept = names.filter((other) => other !== own || (name && own.size && own.size !== size));
  const members = partition.order.filter((node) => partition.labels[node] === group);
  const purer = Math.ceil(0.75 * size);
  const length = Math.min(ANCHORS, purer);
  const anchors = Array.from({ length }, (_, at) => members[Math.floor((at * purer) / length)]);
  // The first node of each named part records that this name contains it, in any later fit too.
  const partAnchors = parts.filter((part) => part !== own).map(({ nodes }) => nodes[0]);
  const nodes = [...new Set([...anchors, ...partAnchors])];
  return formatNames(name && size ? [...kept, { nodes, size, name }] : kept);
}

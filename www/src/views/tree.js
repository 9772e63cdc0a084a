// The order in which the groups join, and the level that is shown.

import { inset } from "./draw/boxes.js";
import { clipped, count, counted } from "./draw/format.js";
import { badge, lines } from "./draw/marks.js";
import { widthOf } from "./draw/measure.js";
import { levelSlider } from "./widgets.js";

/**
 * The groups from top to bottom, so that no two branches cross.
 * @param {Uint32Array} merges
 */
function leafOrder(merges) {
  const branches = Array.from({ length: merges.length / 2 + 1 }, (_, group) => [group]);
  for (let at = 0; at < merges.length; at += 2)
    branches[merges[at]].push(...branches[merges[at + 1]]);
  return branches[0];
}

/** @type {import("./view.js").View} */
export const tree = {
  title: "Tree of groups",
  about:
    "From right to left, the two groups that link most alike are joined, again and again. Shares add up when groups join, so every level is exact, and at three the simplex is a true triangle. A joined group keeps its first letter.",
  notice({ finest: { result, groupCount } }) {
    if (!result) return "The tree appears when the fit ends.";
    return groupCount === 1 && "There is only one group.";
  },

  draw(renderer, viewModel, box) {
    const { finest, theme, result } = viewModel;
    const { merges = new Uint32Array() } = finest.result ?? {};
    const [leaves, most, { em }] = [leafOrder(merges), finest.groupCount, theme];
    const pitch = (box.height - 3 * em) / most;
    const size = Math.min(1, pitch / em);
    const text = (/** @type {number} */ group) =>
      `${finest.getGroupLetter(group)}  ${clipped(finest.names[group].called, 16)} ${count(finest.frame.sizes[group])}`;
    const margin = Math.max(...leaves.map((group) => widthOf(theme, text(group), { size })));
    const inner = inset(box, 0.3 * em, margin + 1.2 * em, 2.7 * em, 0.5 * em);
    /** Where there are this many groups. */
    const across = (/** @type {number} */ groups) =>
      inner.x + (inner.width * (groups - 0.5)) / most;
    const shownAs = (/** @type {number} */ group) => result?.joined[group] ?? group;
    const tips = leaves.map((_, group) => [
      inner.x + inner.width,
      inner.y + (leaves.indexOf(group) + 0.5) * pitch,
    ]);
    for (const [group, [x, y]] of tips.entries())
      if (size > 0.5)
        renderer.drawText(text(group), x + 0.9 * em, y, {
          align: "left",
          size,
          fill: theme.foreground,
        });

    /** @type {[group: number, position: number[]][]} */
    const badges = [];
    const cut = across(viewModel.groupCount);
    lines(renderer, { stroke: theme.foreground, dash: [3, 3], alpha: 0.6 }, [
      [cut, inner.y, cut, inner.y + inner.height],
    ]);
    for (let groups = most; groups > 1; groups--) {
      const pair = [...merges.subarray(2 * (most - groups)).subarray(0, 2)];
      const x = across(groups - 0.5);
      const middle = (tips[pair[0]][1] + tips[pair[1]][1]) / 2;
      for (const group of pair) {
        const [[from, y], shown] = [tips[group], shownAs(group)];
        const own = {
          stroke: viewModel.getGroupColour(shown),
          width: 2,
          alpha: viewModel.isDimmed(shown) ? 0.2 : 1,
        };
        const stem = [x, y, x, middle];
        if (x > cut) lines(renderer, own, [[from, y, x, y], stem]);
        else lines(renderer, { stroke: theme.muted }, [[Math.min(from, cut), y, x, y], stem]);
        if (x < cut && from > cut) {
          lines(renderer, own, [[from, y, cut, y]]);
          badges.push([shown, [cut, y]]);
        }
      }
      tips[pair[0]] = [x, middle];
    }
    const scale = Math.min(1, inner.height / viewModel.groupCount / (2 * em));
    for (const [group, position] of badges) badge(renderer, viewModel, group, position, scale);
    const stride = Math.ceil((2.2 * em * most) / inner.width);
    for (let groups = 1; groups <= most; groups += stride)
      renderer.drawText(`${groups}`, across(groups), inner.y + inner.height + 0.8 * em);
    renderer.drawText(
      "Number of groups",
      inner.x + inner.width / 2,
      inner.y + inner.height + 2.1 * em,
    );
    return (_, y) => {
      const leaf = leaves[Math.floor((y - inner.y) / pitch)];
      return leaf === undefined ? null : viewModel.createFocus(shownAs(leaf));
    };
  },

  describe({ finest }) {
    const [a, b] = Array.from(finest.result?.merges.subarray(0, 2) ?? [], (group) =>
      clipped(finest.getGroupTitle(group)),
    );
    return `${counted(finest.groupCount, "fitted group")}, with their sizes. ${a} and ${b} are the first to join.`;
  },

  body: levelSlider,
};

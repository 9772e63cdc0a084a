// Each node as a point between the groups' corners.

import { html, nothing } from "lit-html";
import { checkbox, select } from "./controls.js";
import { prefersStillness } from "./data/theme.js";
import { isLabelled } from "./data/view-model.js";
import { inset } from "./draw/boxes.js";
import { drawPiles, labelCorners, PILED, pileFinder, pileSizes } from "./draw/corners.js";
import { clipped, count, nodeInWords, percent, sizesInWords } from "./draw/format.js";
import { Labeller } from "./draw/labeller.js";
import {
  circle,
  dots,
  getPosition,
  highlights,
  lines,
  nearest,
  radiusFor,
  sampling,
} from "./draw/marks.js";
import { nodeNames } from "./draw/node-names.js";
import { between, drawSimplex, project, simplexIn } from "./draw/simplex.js";
import { levelSlider } from "./widgets.js";

/** @import { Renderer, ViewModel } from "./view.js" */

const TURN_MS = 4000;

/**
 * The corners of the exact triangle "A, B, all the rest", if the scene asks for it.
 * @param {ViewModel} viewModel
 */
function twoAndTheRest({ scene, groupOrder, letterIndices, groupCount, groupsByMode }) {
  const [a, b] = scene.corners.map((slot) =>
    groupOrder.find((group) => letterIndices[group] === slot),
  );
  return groupCount > 3 && !groupsByMode.length && a !== undefined && b !== undefined && a !== b
    ? [[a], [b], groupOrder.filter((group) => group !== a && group !== b)]
    : undefined;
}

/**
 * The corners of each shape to draw: one, or one for each side that has several groups.
 * @param {ViewModel} viewModel
 * @returns {{ members: number[][], mode?: number }[]}
 */
function shapesOf(viewModel) {
  const cornersOf = (/** @type {number[]} */ groups) =>
    (groups.length > 4
      ? [...viewModel.ring].filter((group) => groups.includes(group))
      : groups
    ).map((group) => [group]);
  return viewModel.groupsByMode.length
    ? viewModel.groupsByMode.flatMap((groups, mode) =>
        groups.length > 1 ? { members: cornersOf(groups), mode } : [],
      )
    : [{ members: twoAndTheRest(viewModel) ?? cornersOf(viewModel.groupOrder) }];
}

/** @param {ViewModel} viewModel */
const isTetrahedron = (viewModel) =>
  shapesOf(viewModel).some(({ members }) => members.length === 4);

/** @param {ViewModel} viewModel */
const isTurning = (viewModel) =>
  isTetrahedron(viewModel) &&
  viewModel.scene.spin &&
  !isLabelled(viewModel.scene) &&
  viewModel.node === null &&
  !prefersStillness();

/** The tetrahedron's angle. It moves only while turning, so that it stops where it is for the pointer. */
const turning = { angle: 0.35, time: 0 };

/** @param {ViewModel} viewModel */
function angleOf(viewModel) {
  const now = performance.now();
  if (isTurning(viewModel)) {
    turning.angle += Math.min(50, now - turning.time) / TURN_MS;
    turning.time = now;
  }
  return viewModel.scene.spin ? turning.angle : undefined;
}

/**
 * The node in focus: a cloud of its posterior draws, and on a polygon a whisker toward each corner.
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {import("./draw/simplex.js").Simplex} simplex
 * @param {number} node
 * @param {number[]} position
 */
function drawNode(renderer, viewModel, simplex, node, position) {
  const { groupCount, nodeCount, result, theme } = viewModel;
  const draws = result?.draws ?? new Float32Array();
  const own = Float32Array.from(
    { length: draws.length / nodeCount },
    (_, at) =>
      draws[(Math.floor(at / groupCount) * nodeCount + node) * groupCount + (at % groupCount)],
  );
  const cloud = project(simplex, own, node);
  for (let at = 0; at < cloud.length; at += 2)
    circle(renderer, { fill: theme.foreground, alpha: 0.3 }, cloud[at], cloud[at + 1], 1.6);
  if (simplex.corners.length <= 4) return;
  for (const [at, [group]] of simplex.members.entries()) {
    const corner = simplex.corners[at];
    const radius = Math.hypot(corner[0] - simplex.centre[0], corner[1] - simplex.centre[1]);
    const length =
      (0.6 * radius * viewModel.getMemberships(node)[group]) /
      (Math.hypot(corner[0] - position[0], corner[1] - position[1]) || 1);
    lines(renderer, { stroke: viewModel.getGroupColour(group), width: 3 }, [
      [...position, ...between(position, corner, Math.min(1, length))],
    ]);
  }
}

/** @type {import("./view.js").View} */
export const simplex = {
  title: "Membership simplex",
  about: `Each dot is a node, and each corner a group. A node in a corner belongs wholly to that group, and one between corners is mixed. ×40 at a corner means that 40 nodes are piled there, with at least ${percent(PILED)} of that group. Point at a node after the fit to see its uncertainty as a cloud of draws.`,
  zoomable: true,
  colourable: true,
  selectable: true,
  isAnimated: isTurning,
  notice: (viewModel) => shapesOf(viewModel).length === 0 && "Each side has one group.",

  draw(renderer, viewModel, box) {
    const { node, nodeCount, theme, dataset } = viewModel;
    const [shapes, angle, { modes }] = [shapesOf(viewModel), angleOf(viewModel), dataset.graph];
    const points = new Float32Array(2 * nodeCount).fill(Number.NaN);
    const width = box.width / shapes.length;
    const drawn = shapes.map(({ members, mode }, at) => {
      const tile = { ...box, x: box.x + at * width, width };
      const shape = simplexIn(
        viewModel,
        mode === undefined ? tile : inset(tile, 1.5 * theme.em, 0, 0),
        { angle, members },
      );
      const holds = (/** @type {number} */ node) => mode === undefined || modes?.[node] === mode;
      const projected = project(shape, viewModel.frame.memberships);
      let held = 0;
      for (let node = 0; node < nodeCount; node++) {
        if (!holds(node)) continue;
        points[2 * node] = projected[2 * node];
        points[2 * node + 1] = projected[2 * node + 1];
        held++;
      }
      if (mode !== undefined)
        renderer.drawText(
          `Side ${mode + 1}: ${count(held)} nodes`,
          tile.x + width / 2,
          box.y + theme.em,
          {
            bold: true,
          },
        );
      const piles = pileSizes(viewModel, members);
      drawPiles(renderer, viewModel, shape, piles);
      return {
        shape,
        holds,
        piles,
        badges: drawSimplex(renderer, viewModel, shape, shapes.length === 1),
      };
    });
    const radius = radiusFor(viewModel, { ...box, width }, 5.5) * 0.85;
    dots(renderer, viewModel, points, radius);
    for (const { shape, holds } of drawn)
      if (node !== null && holds(node))
        drawNode(renderer, viewModel, shape, node, getPosition(points, node));
    const labeller = new Labeller(renderer, theme, box);
    for (const { shape, badges, piles } of drawn)
      labelCorners(labeller, viewModel, shape, badges, piles);
    // Names on moving dots would only flicker, and those in a pile would point at no one dot.
    const pileOf = pileFinder(
      viewModel,
      shapes.flatMap(({ members }) => members),
    );
    const isPiled = (/** @type {number} */ node) => (box.zoom ?? 1) < 4 && pileOf(node) >= 0;
    if (!viewModel.context.running && !isTurning(viewModel))
      nodeNames(renderer, labeller, viewModel, { points, radius, box, isPiled });
    const badges = drawn.flatMap((one) => one.badges);
    highlights(renderer, viewModel, points, radius, box);
    return nearest(viewModel, points, badges);
  },

  describe(viewModel) {
    const { groupCount, node } = viewModel;
    if (node !== null)
      return `${nodeInWords(viewModel, node)} ${viewModel.missingIntervalsReason}`.trim();
    if (groupCount === 1) return "With one group, every node belongs wholly to it.";
    const sizes =
      groupCount > 8
        ? `${groupCount} groups.`
        : `Nodes by largest group: ${sizesInWords(viewModel)}.`;
    const corners = shapesOf(viewModel).map(({ members }) => members.length);
    const lone = viewModel.groupsByMode.findIndex((side) => side.length === 1);
    return [
      sizes,
      lone < 0 ? "" : ` Side ${lone + 1} has one group.`,
      corners.includes(2) ? " Height means nothing." : "",
      Math.max(...corners) > 4
        ? " A projection: the nearest corner may not be the largest group."
        : "",
      sampling(viewModel),
    ].join("");
  },

  body(viewModel, actions) {
    if (viewModel.groupCount <= 3 && viewModel.finest.groupCount > viewModel.groupCount)
      return levelSlider(viewModel, actions);
    if (viewModel.groupsByMode.length ? !isTetrahedron(viewModel) : viewModel.groupCount <= 3)
      return nothing;
    const { change } = actions;
    const { scene, groupOrder } = viewModel;
    const exact = Boolean(twoAndTheRest(viewModel));
    const corner = (/** @type {number} */ which) => {
      const set = (/** @type {string} */ chosen) => {
        const [slot, other] = [Number(chosen), scene.corners[1 - which]];
        const corners = [slot, slot === other ? scene.corners[which] : other];
        change({ corners: which ? corners.reverse() : corners });
      };
      const letters = groupOrder.map((group) => [
        `${viewModel.letterIndices[group]}`,
        clipped(viewModel.getGroupTitle(group), 16),
      ]);
      return select({ label: `Corner ${which + 1}`, value: scene.corners[which], set }, letters);
    };
    return html`<div class="row options">
      ${viewModel.groupsByMode.length ? nothing : html`<label>${checkbox(exact, () => change({ corners: exact ? [] : groupOrder.slice(0, 2).map((group) => viewModel.letterIndices[group]) }))} Two groups and the rest</label>`}
      ${exact ? [corner(0), corner(1)] : nothing}
      ${viewModel.result && !exact && !viewModel.groupsByMode.length ? html`<button @click=${() => change({ level: 3 })}>Join into a triangle</button>` : nothing}
      ${isTetrahedron(viewModel) && !isLabelled(scene) ? html`<label>${checkbox(scene.spin, () => change({ spin: !scene.spin }))} Turn</label>` : nothing}
    </div>`;
  },
};

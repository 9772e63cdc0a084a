// The block matrix three ways: planted, observed and fitted.

import { computePlantedMeans } from "./data/planted-means.js";
import { fitted, inset, tiles } from "./draw/boxes.js";
import { chance } from "./draw/format.js";

/** @import { ViewModel } from "./view.js" */

/**
 * The matrices that there are, each as a function of two fitted groups.
 * @param {ViewModel} viewModel
 * @returns {[title: string, entry: (row: number, column: number) => number | null][]}
 */
function matricesOf({ frame, groupCount, recovery, dataset, finest }) {
  const { planted } = dataset.graph;
  const of =
    (/** @type {Float32Array} */ matrix) =>
    (/** @type {number} */ row, /** @type {number} */ column) =>
      matrix[row * groupCount + column];
  /** @type {ReturnType<typeof matricesOf>} */
  const matrices = [["Observed", of(frame.observedDensities)]];
  if (frame.blockProbabilities.length) matrices.push(["Fitted", of(frame.blockProbabilities)]);
  if (planted && recovery) {
    const means = computePlantedMeans(dataset.graph, frame, finest.groupCount > groupCount);
    const entry = (/** @type {number} */ row, /** @type {number} */ column) => {
      if (means) return Number.isNaN(of(means)(row, column)) ? null : of(means)(row, column);
      const [from, to] = [row, column].map(
        (group) => dataset.truth?.values[recovery.classes[group] ?? -1],
      );
      return typeof from !== "number" || typeof to !== "number"
        ? null
        : planted.blockMatrix[from * planted.groups + to];
    };
    matrices.unshift(["Planted", entry]);
  }
  return matrices;
}

/**
 * The groups down and across. Without direction, one corner of a two-mode matrix says it all.
 * @param {ViewModel} viewModel
 */
const axesOf = ({ groupsByMode, groupOrder, dataset }) =>
  groupsByMode.length && !dataset.graph.directed ? groupsByMode : [groupOrder, groupOrder];

/** @type {(viewModel: ViewModel, row: number, column: number) => boolean} */
const shareSide = ({ groupsByMode }, row, column) =>
  groupsByMode.some((side) => side.includes(row) && side.includes(column));

/** @type {import("./view.js").View} */
export const blocks = {
  title: "Block matrix",
  about:
    "The chance of a link from each group to each. Where a group holds several planted ones, Planted is the mean over its pairs. Observed is the share of pairs that are linked, with every node in its largest group. Fitted is the model's chance for two ideal pure members, which is often more extreme.",
  wide: true,
  legend: "named",

  draw(renderer, viewModel, box) {
    const { groupOrder, theme, frame } = viewModel;
    const { directed } = viewModel.dataset.graph;
    const [rows, columns] = axesOf(viewModel);
    const matrices = matricesOf(viewModel);
    // The fitted matrix can reach 1 for a near-empty group, so the others set the shared scale.
    const inUse = groupOrder.filter((group) => frame.sizes[group] > 1);
    const scaled = matrices
      .filter(([title]) => title !== "Fitted")
      .flatMap(([, entry]) =>
        inUse.flatMap((row) => inUse.map((column) => entry(row, column) ?? 0)),
      );
    const full = Math.max(1e-9, ...scaled);
    const squares = tiles(box, matrices.length).map((tile) =>
      fitted(
        inset(
          tile,
          (directed ? 4 : 3) * theme.em,
          0.6 * theme.em,
          0.4 * theme.em,
          (directed ? 4 : 1.5) * theme.em,
        ),
        columns.length / rows.length,
      ),
    );
    for (const [which, [title, entry]] of matrices.entries()) {
      const { x, y, width, height } = squares[which];
      const cell = width / columns.length;
      const letter = { fill: theme.foreground, size: Math.min(1, cell / theme.em) };
      // Cells that hold a number stay pale enough to read it.
      const labelled = cell > 2.4 * theme.em;
      renderer.drawText(title, x + width / 2, y - (directed ? 3.2 : 2.2) * theme.em, {
        bold: true,
      });
      if (directed) {
        renderer.drawText("to", x + width / 2, y - 1.9 * theme.em);
        renderer.drawText("from", x - 1.6 * theme.em, y + height / 2, { align: "right" });
      }
      for (const [across, column] of columns.entries())
        renderer.drawText(
          viewModel.getGroupLetter(column),
          x + (across + 0.5) * cell,
          y - 0.7 * theme.em,
          letter,
        );
      for (const [down, row] of rows.entries()) {
        renderer.drawText(
          viewModel.getGroupLetter(row),
          x - 0.8 * theme.em,
          y + (down + 0.5) * cell,
          letter,
        );
        for (const [across, column] of columns.entries()) {
          const value = entry(row, column);
          if (value === null || shareSide(viewModel, row, column)) continue;
          const [left, top, gap] = [x + across * cell, y + down * cell, Math.min(2, cell / 12)];
          const outline = (/** @type {import("./draw/renderer.js").Path} */ path) =>
            path.rect(left, top, cell - gap, cell - gap);
          const alpha = 0.04 + (labelled ? 0.46 : 0.9) * Math.min(1, value / full);
          renderer.drawShape(
            { fill: row === column ? viewModel.getGroupColour(row) : theme.muted, alpha },
            outline,
          );
          if (labelled)
            renderer.drawText(chance(value), left + cell / 2, top + cell / 2, {
              fill: theme.foreground,

              size: Math.min(1.1, cell / 3.3 / theme.em),
            });
          if (row === viewModel.focusedGroups[0] && column === viewModel.focusedGroups.at(-1))
            renderer.drawShape({ stroke: theme.foreground, width: 2 }, outline);
        }
      }
    }
    return (left, top) => {
      const cells = squares.map(({ x, y, width }) =>
        [rows, columns].map(
          (axis, at) => axis[Math.floor(((at ? left - x : top - y) / width) * columns.length)],
        ),
      );
      const block = cells.find((cell) => cell.every((group) => group !== undefined));
      return block && !shareSide(viewModel, block[0], block[1])
        ? viewModel.createFocus(...block)
        : null;
    };
  },

  describe(viewModel) {
    const { groupsByMode, groupOrder, focusedGroups } = viewModel;
    const [row = groupOrder[0]] = focusedGroups;
    const column = focusedGroups[1] ?? groupsByMode.find((side) => !side.includes(row))?.[0] ?? row;
    const values = matricesOf(viewModel).flatMap(([title, entry]) => {
      const value = entry(row, column);
      return value === null ? [] : `${title.toLowerCase()} ${chance(value)}`;
    });
    return `${viewModel.getGroupTitle(row)} to ${viewModel.getGroupTitle(column)}: ${values.join(", ")}. ${viewModel.focusedGroups.length ? "" : "Point at a cell for its values."}`;
  },
};

// The frame of a matrix with a row and a column for each node, sorted by group.

import { fitted, inset } from "./boxes.js";
import { lines } from "./marks.js";
import { blankImage, pixel, rgbOf } from "./pixels.js";

/** @import { Box, Hit, Renderer, ViewModel } from "./renderer.js" */

/**
 * The square that the cells fill.
 * @param {ViewModel} viewModel
 * @param {Box} box
 */
export const cellsIn = ({ theme }, box) => fitted(inset(box, 2 * theme.em, 2, 2, 2 * theme.em));

/**
 * @param {Renderer} renderer
 * @param {ViewModel} viewModel
 * @param {Box} square From `cellsIn`.
 * @param {{ order: ArrayLike<number>, side: number, strengths: Float32Array }} cells `strengths` is
 *   side x side, from 0 to 1, and spans the nodes in `order`.
 * @returns {Hit}
 */
export function drawNodeMatrix(renderer, viewModel, square, { order, side, strengths }) {
  const { theme, frame } = viewModel;
  const groupAt = Array.from(
    { length: side },
    (_, at) => frame.labels[order[Math.floor(((at + 0.5) * order.length) / side)]],
  );
  const { image, pixels } = blankImage(side, side);
  const [first, second = first] = viewModel.focusedGroups;
  const neutral = rgbOf(theme.foreground);
  for (let row = 0; row < side; row++) {
    const group = groupAt[row];
    const own = rgbOf(viewModel.getGroupColour(group));
    for (let column = 0; column < side; column++) {
      const strength = strengths[row * side + column];
      if (strength === 0) continue;
      const other = groupAt[column];
      const lit =
        first === undefined ||
        (viewModel.focusedGroups.length === 1
          ? group === first || other === first
          : group === first && other === second);
      pixels[row * side + column] = pixel(
        other === group ? own : neutral,
        strength * (other === group ? 1 : 0.75) * (lit ? 1 : 0.15),
      );
    }
  }
  renderer.drawImage(image, square);

  const { x, y, width } = square;
  const offset = (/** @type {number} */ position) => (position * width) / order.length;
  const sizes = frame.sizes.map(() => 0);
  for (let at = 0; at < order.length; at++) sizes[frame.labels[order[at]]]++;
  let start = 0;
  for (const group of viewModel.groupOrder.filter((group) => sizes[group] > 0)) {
    const [from, length] = [offset(start), offset(sizes[group])];
    start += sizes[group];
    renderer.drawShape(
      { fill: viewModel.getGroupColour(group), alpha: viewModel.isDimmed(group) ? 0.2 : 1 },
      (path) => {
        path.rect(x + from, y - 7, length, 5);
        path.rect(x - 7, y + from, 5, length);
      },
    );
    if (from > 0)
      lines(renderer, { stroke: theme.line, alpha: sizes.length > 8 ? 0.4 : 1 }, [
        [x + from, y, x + from, y + width],
        [x, y + from, x + width, y + from],
      ]);
    const letter = { bold: true, size: Math.min(1, length / theme.em) };
    if (letter.size < 0.6) continue;
    renderer.drawText(
      viewModel.getGroupLetter(group),
      x + from + length / 2,
      y - 8 - 0.65 * theme.em,
      letter,
    );
    renderer.drawText(
      viewModel.getGroupLetter(group),
      x - 8 - 0.65 * theme.em,
      y + from + length / 2,
      letter,
    );
  }
  renderer.drawShape({ stroke: theme.line }, (path) => path.rect(x, y, width, width));

  const positions =
    viewModel.node === null && viewModel.misplaced.length === 0 ? [] : Array.from(order);
  const wrong = new Set(viewModel.misplaced);
  const thickness = Math.max(1.5, offset(1));
  renderer.drawShape({ fill: theme.warning }, (path) => {
    for (const [at, node] of positions.entries())
      if (wrong.has(node)) path.rect(x - 1, y + offset(at), 6, thickness);
  });
  const focused = positions.indexOf(viewModel.node ?? -1);
  renderer.drawShape({ stroke: theme.foreground, alpha: 0.6 }, (path) => {
    if (focused < 0) return;
    path.rect(x, y + offset(focused) - 0.5, width, thickness + 1);
    path.rect(x + offset(focused) - 0.5, y, thickness + 1, width);
  });

  return (left, top) => {
    const [column, row] = [left - x, top - y].map(
      (length) => order[Math.floor((length / width) * order.length)],
    );
    if (row !== undefined && column !== undefined) return { node: row };
    const beside = left < x ? row : top < y ? column : undefined;
    return beside === undefined ? null : viewModel.createFocus(frame.labels[beside]);
  };
}

// Dividing up a view's canvas.

/** @import { Box } from "./renderer.js" */

/**
 * @param {Box} box
 * @param {number} top
 * @returns {Box}
 */
export const inset = (box, top, right = top, bottom = top, left = right) => ({
  ...box,
  x: box.x + left,
  y: box.y + top,
  width: Math.max(1, box.width - left - right),
  height: Math.max(1, box.height - top - bottom),
});

/**
 * The largest box of this shape, centred.
 * @param {Box} box
 * @param {number} [aspect]
 */
export function fitted(box, aspect = 1) {
  const width = Math.min(box.width, box.height * aspect);
  return inset(box, (box.height - width / aspect) / 2, (box.width - width) / 2);
}

/**
 * Equal boxes for small multiples, in whichever number of rows makes them largest.
 * @param {Box} box
 * @param {number} count
 * @returns {Box[]}
 */
export function tiles(box, count) {
  const side = (/** @type {number} */ columns) =>
    Math.min(box.width / columns, box.height / Math.ceil(count / columns));
  const columns = Array.from({ length: count }, (_, at) => count - at).reduce((best, next) =>
    side(next) > side(best) ? next : best,
  );
  const [width, height] = [box.width / columns, box.height / Math.ceil(count / columns)];
  return Array.from({ length: count }, (_, at) => ({
    x: box.x + (at % columns) * width,
    y: box.y + Math.floor(at / columns) * height,
    width,
    height,
  }));
}

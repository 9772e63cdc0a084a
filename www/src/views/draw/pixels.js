// Colours as the bytes of an image.

/** @type {Map<string, number>} */
const known = new Map();

/**
 * Red, green and blue as the low three bytes of a pixel, for any CSS colour.
 * @param {string} colour
 */
export function rgbOf(colour) {
  if (!known.has(colour)) {
    const context = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d", { willReadFrequently: true })
    );
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    known.set(colour, new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer)[0] & 0xffffff);
  }
  return known.get(colour) ?? 0;
}

/**
 * @param {number} columns
 * @param {number} rows
 */
export function blankImage(columns, rows) {
  const image = new ImageData(columns, rows);
  return { image, pixels: new Uint32Array(image.data.buffer) };
}

/**
 * @param {number} rgb
 * @param {number} opacity
 */
export const pixel = (rgb, opacity) => rgb | ((Math.min(1, opacity) * 255) << 24);

// Two ways to draw a graph's edges.

import { blankImage, pixel, rgbOf } from "./pixels.js";

/** @import { Renderer, Style } from "./renderer.js" */

const WIDTH = 0.7;

/**
 * A stroke each, since one path would not darken where its lines cross.
 * @param {Renderer} renderer
 * @param {Style} style
 * @param {number[]} segments
 */
export function strokeEach(renderer, style, segments) {
  for (let at = 0; at < segments.length; at += 4) {
    renderer.drawShape({ ...style, width: WIDTH }, (path) => {
      path.moveTo(segments[at], segments[at + 1]);
      path.lineTo(segments[at + 2], segments[at + 3]);
    });
  }
}

/**
 * The same picture by adding up coverage pixel by pixel, which for thousands of lines is several times
 * quicker than a canvas without a graphics card.
 * @param {Style} style
 * @param {number[]} segments
 * @param {{ width: number, height: number }} size In pixels.
 * @param {number} scale
 */
export function rasterised({ stroke = "", alpha = 1 }, segments, { width, height }, scale) {
  const coverage = new Float32Array(width * height);
  const weight = alpha * WIDTH * scale;
  const rightward = {
    coverage: coverage,
    weight,
    length: width,
    breadth: height,
    along: 1,
    across: width,
  };
  const downward = {
    coverage: coverage,
    weight,
    length: height,
    breadth: width,
    along: width,
    across: 1,
  };
  for (let at = 0; at < segments.length; at += 4) {
    const x0 = segments[at] * scale - 0.5;
    const y0 = segments[at + 1] * scale - 0.5;
    const x1 = segments[at + 2] * scale - 0.5;
    const y1 = segments[at + 3] * scale - 0.5;
    if (Math.abs(x1 - x0) >= Math.abs(y1 - y0)) addLine(rightward, x0, x1, y0, y1);
    else addLine(downward, y0, y1, x0, x1);
  }
  const [{ image, pixels }, rgb] = [blankImage(width, height), rgbOf(stroke)];
  for (let row = 0; row < height; row++) develop(coverage, pixels, rgb, row * width, width);
  return image;
}

// This runs once for a graph, so its loops are small functions, which engines optimise soonest.

/**
 * Walks the longer axis, and shares each step's coverage between two pixels of the shorter.
 * @type {(walk: { coverage: Float32Array } & Record<"weight" | "length" | "breadth" | "along" | "across", number>,
 *   from: number, to: number, start: number, end: number) => void}
 */
function addLine({ coverage, weight, length, breadth, along, across }, from, to, start, end) {
  const slope = (end - start) / (to - from || 1);
  const amount = weight * Math.sqrt(1 + slope * slope);
  const last = Math.min(length - 1, Math.max(from, to));
  for (let step = Math.max(0, Math.ceil(Math.min(from, to))); step <= last; step++) {
    const position = start + slope * (step - from);
    if (position < 0 || position >= breadth - 1) continue;
    const cell = step * along + (position | 0) * across;
    const spilt = amount * (position - (position | 0));
    coverage[cell] += amount - spilt;
    coverage[cell + across] += spilt;
  }
}

/**
 * An opacity close to 1 - e^-coverage, which is what laying the lines over each other would give.
 * @type {(coverage: Float32Array, pixels: Uint32Array, rgb: number, first: number, count: number) => void}
 */
function develop(coverage, pixels, rgb, first, count) {
  for (let at = first; at < first + count; at++) {
    if (coverage[at] > 0)
      pixels[at] = pixel(rgb, 1 - 1 / (1 + coverage[at] * (1 + coverage[at] / 2)));
  }
}

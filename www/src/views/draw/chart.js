// Axes and lines for the charts.

import { inset } from "./boxes.js";
import { count } from "./format.js";
import { circle, lines } from "./marks.js";
import { widthOf } from "./measure.js";

/** @import { Box, Renderer } from "./renderer.js" */

/** Lines that stand for methods differ by dash as well as colour. */
export const DASHES = [undefined, [7, 3], [2, 3], [9, 3, 2, 3]];

/**
 * @param {number} tick
 * @returns {string}
 */
function label(tick) {
  if (Math.abs(tick) >= 1e6) return `${label(tick / 1e6)}M`;
  return Math.abs(tick) >= 1000 ? count(tick) : `${+tick.toFixed(4)}`.replace("-", "−");
}

/**
 * Round numbers within a range.
 * @param {number[]} range
 * @param {number} wanted
 * @param {boolean} [whole]
 */
function ticks([low, high], wanted, whole) {
  const rough = (high - low) / Math.max(2, wanted);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(
    whole ? 1 : 0,
    power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10),
  );
  const first = Math.ceil(low / step - 1e-9);
  return Array.from(
    { length: Math.floor(high / step + 1e-9) - first + 1 || 0 },
    (_, at) => (first + at) * step || 0,
  );
}

/**
 * The least and greatest values, with a margin.
 * @param {Iterable<number>[]} series
 */
export function extent(series) {
  let [low, high] = [Infinity, -Infinity];
  for (const values of series)
    for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const margin = 0.06 * (high - low) || 1;
  return [low - margin, high + margin];
}

/**
 * Leaves room for a chart's labels. Margins are in ems.
 * @param {Box} box
 * @param {{ em: number }} theme
 */
export const insideAxes = (box, { em }, { right = 1, bottom = 3, left = 3 } = {}) =>
  inset(box, 1.8 * em, right * em, bottom * em, left * em);

/**
 * Draws the axes round `box`, and gives the means to draw inside it.
 * @param {Renderer} renderer
 * @param {import("../data/theme.js").Theme} theme
 * @param {Box} box
 * @param {{ x: number[], y: number[], xTitle?: string, yTitle: string, wholeX?: boolean }} axes Without `xTitle` the x axis is bare.
 */
export function chart(renderer, { em, line, foreground }, box, axes) {
  const { x: xRange, y: yRange, xTitle, yTitle, wholeX } = axes;
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const x = (/** @type {number} */ value) =>
    box.x + (box.width * (value - xRange[0])) / (xRange[1] - xRange[0]);
  const y = (/** @type {number} */ value) =>
    bottom - (box.height * (value - yRange[0])) / (yRange[1] - yRange[0]);
  for (const tick of ticks(yRange, box.height / (2.6 * em))) {
    lines(renderer, { stroke: line }, [[box.x, y(tick), right, y(tick)]]);
    renderer.drawText(label(tick), box.x - 0.5 * em, y(tick), { align: "right" });
  }
  renderer.drawText(yTitle, box.x, box.y - 0.9 * em, { align: "left", bold: true });
  if (xTitle) {
    for (const tick of ticks(xRange, box.width / (3.5 * em), wholeX))
      renderer.drawText(label(tick), x(tick), bottom + em);
    renderer.drawText(xTitle, box.x + box.width / 2, bottom + 2.3 * em);
  }
  return {
    x,
    y,
    /**
     * @param {import("./renderer.js").Style} style
     * @param {number[][]} points
     * @param {boolean} [dotted]
     */
    line(style, points, dotted) {
      renderer.drawShape({ width: 1.8, ...style }, (path) => {
        for (const [across, up] of points) path.lineTo(x(across), y(up));
      });
      for (const [across, up] of dotted || points.length === 1 ? points : [])
        circle(renderer, { fill: style.stroke }, x(across), y(up), 2.8);
    },
    /**
     * A vertical rule.
     * @param {number} value
     * @param {string} text
     */
    rule(value, text) {
      lines(renderer, { stroke: foreground, dash: [3, 3], alpha: 0.6 }, [
        [x(value), box.y, x(value), bottom],
      ]);
      const side = x(value) > box.x + 0.6 * box.width ? -1 : 1;
      renderer.drawText(text, x(value) + side * 0.4 * em, bottom - 0.8 * em, {
        align: side > 0 ? "left" : "right",
        halo: true,
      });
    },
  };
}

/**
 * A key to some lines, along the top of a box and so clear of them. Gives what is left of the box.
 * @param {Renderer} renderer
 * @param {import("../data/theme.js").Theme} theme
 * @param {Box} box
 * @param {[string, import("./renderer.js").Style][]} entries
 */
export function keyAbove(renderer, theme, box, entries) {
  const { em, foreground } = theme;
  let [x, y] = [box.x, box.y + 0.7 * em];
  for (const [text, style] of entries) {
    const width = 3.7 * em + widthOf(theme, text);
    if (x > box.x && x + width - em > box.x + box.width) [x, y] = [box.x, y + 1.4 * em];
    lines(renderer, { width: 1.8, ...style }, [[x, y, x + 2.2 * em, y]]);
    renderer.drawText(text, x + 2.7 * em, y, { align: "left", fill: foreground });
    x += width;
  }
  return inset(box, y + 0.9 * em - box.y, 0, 0);
}

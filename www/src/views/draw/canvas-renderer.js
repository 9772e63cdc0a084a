// A renderer that draws on a canvas.

import { rasterised, strokeEach } from "./hairlines.js";
import { fontOf } from "./measure.js";

/** @import { Renderer } from "./renderer.js" */

const MAX_STROKED_LINES = 700;

/**
 * @param {ImageData} pixels
 * @param {HTMLCanvasElement} [canvas]
 */
export function copyToCanvas(pixels, canvas = document.createElement("canvas")) {
  if (canvas.width !== pixels.width || canvas.height !== pixels.height)
    [canvas.width, canvas.height] = [pixels.width, pixels.height];
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

/** @implements {Renderer} */
export class CanvasRenderer {
  #canvas;
  #context;
  /** @type {Parameters<Renderer["begin"]>} */
  #surface = [0, 0, 1, undefined];
  /** @type {{ key: unknown[], renderer: CanvasRenderer } | undefined} */
  #cachedLayer;
  /** @type {HTMLCanvasElement | undefined} */
  #imageCanvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @type {Renderer["begin"]} */
  begin(width, height, scale, theme) {
    const [canvas, context] = [this.#canvas, this.#context];
    const [columns, rows] = [width, height].map((length) => Math.round(length * scale));
    if (canvas.width !== columns || canvas.height !== rows)
      [canvas.width, canvas.height] = [columns, rows];
    this.#surface = [width, height, scale, theme];
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    context.textBaseline = "middle";
    context.lineJoin = "round";
  }

  /** @type {Renderer["drawShape"]} */
  drawShape({ fill, stroke, width = 1, alpha = 1, dash }, buildPath) {
    const context = this.#context;
    context.globalAlpha = alpha;
    context.beginPath();
    buildPath(context);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!stroke) return;
    context.strokeStyle = stroke;
    context.lineWidth = width;
    if (dash) context.setLineDash(dash);
    context.stroke();
    if (dash) context.setLineDash([]);
  }

  /** @type {Renderer["drawPoints"]} */
  drawPoints({ fill, alpha }, points, size) {
    const context = Object.assign(this.#context, { fillStyle: fill, globalAlpha: alpha });
    const scale = this.#surface[2];
    // Pixel-aligned squares need no antialiasing, which is most of the cost.
    const snapToPixel = (/** @type {number} */ length) => Math.round(length * scale) / scale;
    const sideLength = snapToPixel(size);
    for (let index = 0; index < points.length; index += 2)
      context.fillRect(
        snapToPixel(points[index] - sideLength / 2),
        snapToPixel(points[index + 1] - sideLength / 2),
        sideLength,
        sideLength,
      );
  }

  /** @type {Renderer["drawHairlines"]} */
  drawHairlines(style, segments) {
    const [width, height, scale] = this.#surface;
    if (segments.length < 4 * MAX_STROKED_LINES) strokeEach(this, style, segments);
    else
      this.drawImage(rasterised(style, segments, this.#canvas, scale), {
        x: 0,
        y: 0,
        width,
        height,
      });
  }

  /** @type {Renderer["drawText"]} */
  drawText(text, x, y, { fill, align = "center", size = 1, bold, halo } = {}) {
    const [context, theme] = [this.#context, this.#surface[3]];
    if (!theme) return;
    Object.assign(context, {
      globalAlpha: 1,
      textAlign: align,
      font: fontOf(theme, { bold, size }),
    });
    if (halo)
      Object.assign(context, { strokeStyle: theme.panel, lineWidth: 3.5 }).strokeText(text, x, y);
    context.fillStyle = fill ?? (bold ? theme.foreground : theme.muted);
    context.fillText(text, x, y);
  }

  /** @type {Renderer["drawImage"]} */
  drawImage(pixels, { x, y, width, height }) {
    this.#imageCanvas = copyToCanvas(pixels, this.#imageCanvas);
    // Cells of a few screen pixels would come out unequal, and stripe.
    const imageSmoothingEnabled = (width * this.#surface[2]) / pixels.width < 2.5;
    Object.assign(this.#context, { globalAlpha: 1, imageSmoothingEnabled }).drawImage(
      this.#imageCanvas,
      x,
      y,
      width,
      height,
    );
  }

  /** @type {Renderer["drawCachedLayer"]} */
  drawCachedLayer(contentKey, draw) {
    const key = [...contentKey, ...this.#surface.slice(0, 3)];
    const renderer =
      this.#cachedLayer?.renderer ?? new CanvasRenderer(document.createElement("canvas"));
    if (!this.#cachedLayer?.key.every((part, index) => part === key[index])) {
      renderer.begin(...this.#surface);
      draw(renderer);
      this.#cachedLayer = { key, renderer };
    }
    this.#context.globalAlpha = 1;
    this.#context.drawImage(
      renderer.#canvas,
      0,
      0,
      renderer.#canvas.width / this.#surface[2],
      renderer.#canvas.height / this.#surface[2],
    );
  }
}

// A renderer that builds an SVG file. It goes through the DOM, so users' names can only ever be text.

import { copyToCanvas } from "./canvas-renderer.js";
import { strokeEach } from "./hairlines.js";

/** @import { Path, Renderer } from "./renderer.js" */

const NAMESPACE = "http://www.w3.org/2000/svg";

const formatNumbers = (/** @type {number[]} */ ...values) =>
  values.map((value) => +value.toFixed(2)).join(" ");

/** @param {(path: Path) => void} buildPath */
function buildPathData(buildPath) {
  let data = "";
  const appendCommand = (/** @type {string} */ command) => {
    data += command;
  };
  buildPath({
    moveTo: (x, y) => appendCommand(`M${formatNumbers(x, y)}`),
    lineTo: (x, y) => appendCommand(`${data ? "L" : "M"}${formatNumbers(x, y)}`),
    closePath: () => appendCommand("Z"),
    rect: (x, y, width, height) =>
      appendCommand(
        `M${formatNumbers(x, y)}h${formatNumbers(width)}v${formatNumbers(height)}h${formatNumbers(-width)}Z`,
      ),
    arc(x, y, radius, from, to) {
      // One SVG arc cannot close a circle, so each goes in two halves.
      const [start, ...endpoints] = [from, (from + to) / 2, to].map((angle) =>
        formatNumbers(x + radius * Math.cos(angle), y + radius * Math.sin(angle)),
      );
      appendCommand(
        `${data ? "L" : "M"}${start}${endpoints.map((endpoint) => `A${formatNumbers(radius, radius)} 0 0 1 ${endpoint}`).join("")}`,
      );
    },
  });
  return data;
}

/** @implements {Renderer} */
export class SvgRenderer {
  #svg = document.createElementNS(NAMESPACE, "svg");
  /** @type {import("../data/theme.js").Theme | undefined} */
  #theme;

  /** @param {string} description */
  constructor(description) {
    this.#appendElement("title", {}, description);
  }

  /**
   * @param {string} tag
   * @param {Record<string, unknown>} attributes
   */
  #appendElement(tag, attributes, text = "") {
    const element = this.#svg.appendChild(document.createElementNS(NAMESPACE, tag));
    for (const [name, value] of Object.entries(attributes))
      if (value !== undefined) element.setAttribute(name, `${value}`);
    // XML has no way to write control characters.
    element.textContent = text.replace(/\p{Cc}/gu, " ");
  }

  /** @type {Renderer["begin"]} */
  begin(width, height, _scale, theme) {
    this.#theme = theme;
    const attributes = {
      width,
      height,
      viewBox: formatNumbers(0, 0, width, height),
      "font-family": theme?.font,
      "stroke-linejoin": "round",
    };
    for (const [name, value] of Object.entries(attributes))
      this.#svg.setAttribute(name, `${value}`);
  }

  /** @type {Renderer["drawShape"]} */
  drawShape({ fill = "none", stroke, width, alpha, dash }, buildPath) {
    const d = buildPathData(buildPath);
    if (d)
      this.#appendElement("path", {
        d,
        fill,
        stroke,
        "stroke-width": width,
        opacity: alpha,
        "stroke-dasharray": dash,
      });
  }

  /** @type {Renderer["drawPoints"]} */
  drawPoints(style, points, size) {
    for (let index = 0; index < points.length; index += 2)
      this.drawShape(style, (path) =>
        path.rect(points[index] - size / 2, points[index + 1] - size / 2, size, size),
      );
  }

  /** @type {Renderer["drawHairlines"]} */
  drawHairlines(style, segments) {
    strokeEach(this, style, segments);
  }

  /** @type {Renderer["drawText"]} */
  drawText(text, x, y, { fill, align = "center", size = 1, bold, halo } = {}) {
    const { foreground, muted, panel, em = 0 } = this.#theme ?? {};
    const anchor = { left: "start", center: "middle", right: "end" }[align];
    const attributes = {
      x: formatNumbers(x),
      y: formatNumbers(y + 0.35 * size * em),
      "text-anchor": anchor,
      "font-size": formatNumbers(size * em),
      "font-weight": bold ? 600 : undefined,
    };
    if (halo)
      this.#appendElement("text", { ...attributes, stroke: panel, "stroke-width": 3.5 }, text);
    this.#appendElement("text", { ...attributes, fill: fill ?? (bold ? foreground : muted) }, text);
  }

  /** @type {Renderer["drawImage"]} */
  drawImage(pixels, { x, y, width, height }) {
    this.#appendElement("image", {
      x,
      y,
      width,
      height,
      preserveAspectRatio: "none",
      "image-rendering": "pixelated",
      href: copyToCanvas(pixels).toDataURL(),
    });
  }

  /** @type {Renderer["drawCachedLayer"]} */
  drawCachedLayer(_key, draw) {
    draw(this);
  }

  toString() {
    return new XMLSerializer().serializeToString(this.#svg);
  }
}

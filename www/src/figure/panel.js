// One view on the screen: its card, its canvas, and pointing at it.

import { html, nothing, render } from "lit-html";
import { forSecondFit } from "../scene/settings.js";
import { help, toolButton } from "../views/controls.js";
import { formatFocus, parseFocus } from "../views/data/view-model.js";
import { CanvasRenderer } from "../views/draw/canvas-renderer.js";
import { legendOf } from "../views/draw/legend.js";
import { SvgRenderer } from "../views/draw/svg-renderer.js";
import { VIEWS } from "../views/index.js";
import { focusAfter, KEYS_HELP } from "./keys.js";
import { clamped, listenForZoom, WHOLE, zoomed } from "./zoom.js";

/** @import { ViewModel } from "../views/data/view-model.js" */

/** How many times sharper than the screen an exported PNG is. */
const EXPORT_SCALE = 3;

export class Panel {
  element = document.createElement("section");
  #canvas = document.createElement("canvas");
  #renderer = new CanvasRenderer(this.#canvas);
  /** @type {import("../views/draw/renderer.js").Hit | undefined} */
  #hit;
  /** @type {ViewModel | null} */
  #viewModel = null;
  /** What the view keeps between draws, such as a table's sort order. */
  #memory = {};
  #size = [0, 0];
  #resizing;
  #actions;
  dirty = true;

  /**
   * @param {string} name
   * @param {number} side
   * @param {import("../views/data/actions.js").Actions} actions
   */
  constructor(name, side, actions) {
    this.name = name;
    this.side = side;
    this.view = VIEWS[name];
    this.#actions = {
      ...actions,
      /** @type {import("../views/data/actions.js").Change} */
      change: (patch, instant) =>
        actions.change(
          side && this.#viewModel ? forSecondFit(this.#viewModel.context.scene, patch) : patch,
          instant,
        ),
    };
    this.element.className = `panel${this.view.wide ? " wide" : ""}${this.view.once ? " once" : ""}`;
    this.element.setAttribute("part", "panel");
    this.element.dataset.view = name;
    this.#canvas.role = "img";
    this.#resizing = new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      actions.redraw();
    });
    this.#resizing.observe(this.#canvas);
    if (this.view.draw) this.#listen();
  }

  /** @returns {import("./zoom.js").Zoom} */
  get #zoom() {
    const entry = this.#viewModel?.scene.zoom.find((entry) => entry.startsWith(`${this.name}:`));
    return entry && this.view.zoomable ? clamped(entry.split(":").slice(1).map(Number)) : WHOLE;
  }

  /** @param {import("./zoom.js").Zoom} zoom */
  #setZoom(zoom) {
    if (!this.#viewModel) return;
    const others = this.#viewModel.scene.zoom.filter((entry) => !entry.startsWith(`${this.name}:`));
    const own =
      zoom[0] > 1.001 ? [[this.name, ...zoom.map((number) => +number.toFixed(4))].join(":")] : [];
    // Several pointer events can come before the next draw.
    this.#viewModel.scene = { ...this.#viewModel.scene, zoom: [...others, ...own] };
    this.#actions.change({ zoom: [...others, ...own] });
  }

  #listen() {
    const canvas = this.#canvas;
    const under = (/** @type {MouseEvent} */ event) =>
      this.#hit?.(event.offsetX, event.offsetY) ?? null;
    const dragged = this.view.zoomable
      ? listenForZoom(canvas, { get: () => this.#zoom, set: (zoom) => this.#setZoom(zoom) })
      : () => false;
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      const focus = under(event);
      canvas.style.cursor = focus ? "pointer" : "";
      this.#actions.hover(focus);
    });
    canvas.addEventListener("pointerleave", () => this.#actions.hover(null));
    canvas.addEventListener("click", (event) => {
      if (dragged()) return;
      const [focus, [kind, selected] = []] = [under(event), this.#viewModel?.scene.select];
      if (event.shiftKey && kind === "node" && focus?.node !== undefined)
        this.#actions.toggleEdge(Number(selected), focus.node);
      else this.#actions.select(focus);
    });
    canvas.addEventListener("keydown", (event) => {
      const viewModel = this.#viewModel;
      if (
        !viewModel ||
        !this.view.selectable ||
        event.shiftKey ||
        event.altKey ||
        event.metaKey ||
        event.ctrlKey
      )
        return;
      const focus = focusAfter(viewModel, event.key, parseFocus(viewModel.scene.select).node);
      if (focus === undefined) return;
      event.preventDefault();
      // Several keys can come before the next draw.
      viewModel.scene = { ...viewModel.scene, select: formatFocus(focus) };
      this.#actions.hover(null);
      this.#actions.change({ select: viewModel.scene.select });
    });
  }

  /**
   * @param {import("../views/draw/renderer.js").Renderer} renderer
   * @param {ViewModel} viewModel
   * @returns {import("../views/draw/renderer.js").Hit}
   */
  #paint(renderer, viewModel) {
    const [[width, whole], [scale, x, y]] = [this.#size, this.#zoom];
    const legend = legendOf(viewModel, this.view, width);
    const height = whole - legend.height;
    const box = { x: x * width, y: y * height, width: scale * width, height: scale * height };
    const hit = this.view.draw?.(renderer, viewModel, {
      ...box,
      zoom: scale,
      viewport: { width, height },
    });
    if (scale > 1)
      renderer.drawShape({ fill: viewModel.theme.panel }, (path) =>
        path.rect(0, height, width, legend.height),
      );
    const onLegend = legend.draw(renderer, height);
    return (left, top) => (top < height ? hit : onLegend)?.(left, top) ?? null;
  }

  #zoomButtons() {
    /** @type {(sign: string, title: string, factor: number) => unknown} */
    const button = (sign, title, factor) => {
      const press = () => this.#setZoom(zoomed(this.#zoom, factor));
      return toolButton(sign, title, press, `${title}: ${this.view.title}`);
    };
    return html`${button("−", "Zoom out", 1 / 1.6)}${button("+", "Zoom in", 1.6)}`;
  }

  /**
   * @param {ViewModel | null} viewModel
   * @param {string} fit Which fit this is, in a comparison.
   */
  draw(viewModel, fit) {
    const { view } = this;
    [this.#viewModel, this.dirty] = [viewModel, false];
    const notice = viewModel && view.notice?.(viewModel, this.#actions);
    const drawable = viewModel && !notice ? viewModel : null;
    const caption =
      drawable &&
      (drawable.isBlank && !view.needsNoFit ? "Not fitted yet." : view.describe?.(drawable));
    const zoomedIn = this.#zoom[0] > 1;
    this.#canvas.ariaLabel = `${view.title}. ${caption ?? ""}`;
    this.#canvas.tabIndex = zoomedIn || (view.selectable && drawable) ? 0 : -1;
    const hasFocus = this.#canvas.matches(":focus-visible");
    this.#canvas.style.touchAction = zoomedIn ? "none" : "pan-x pan-y";
    render(
      html`<header>
          <h2>${view.title}${fit && html` <small>${fit}</small>`}</h2>
          ${help(view.title, view.selectable ? `${view.about} ${KEYS_HELP}` : view.about)}
          <span class="tools">${view.zoomable ? this.#zoomButtons() : nothing}</span>
        </header>
        ${view.draw ? html`<div class="plot">${this.#canvas}${notice ? html`<div class="notice"><p>${notice}</p></div>` : nothing}</div>` : notice ? html`<p class="caption">${notice}</p>` : nothing}
        ${view.describe ? html`<p class="caption" aria-live=${hasFocus && !viewModel?.context.running ? "polite" : "off"}>${caption}</p>` : nothing}
        ${drawable && view.body?.(drawable, this.#actions, this.#memory)}`,
      this.element,
    );
    const [width, height] = this.#size;
    if (!view.draw || width === 0) return;
    this.#renderer.begin(width, height, Math.min(devicePixelRatio, 2), viewModel?.theme);
    this.#hit = (drawable && this.#paint(this.#renderer, drawable)) || undefined;
  }

  /**
   * The view as it stands, as a file.
   * @param {"svg" | "png"} format
   * @returns {Promise<Blob>}
   */
  async export(format) {
    // A panel that has only just been added has not been told its size.
    if (this.#size[0] === 0) this.#size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const [viewModel, [width, height]] = [this.#viewModel, this.#size];
    if (!viewModel || !this.view.draw || this.view.notice?.(viewModel, this.#actions))
      throw new Error(`The view "${this.name}" has no picture to export.`);
    const canvas = document.createElement("canvas");
    const renderer =
      format === "svg" ? new SvgRenderer(this.#canvas.ariaLabel ?? "") : new CanvasRenderer(canvas);
    renderer.begin(width, height, EXPORT_SCALE, viewModel.theme);
    renderer.drawShape({ fill: viewModel.theme.panel }, (path) => path.rect(0, 0, width, height));
    this.#paint(renderer, viewModel);
    if (renderer instanceof SvgRenderer)
      return new Blob([renderer.toString()], { type: "image/svg+xml" });
    return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));
  }

  close() {
    this.#resizing.disconnect();
  }
}

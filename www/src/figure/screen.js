// The figure's shadow DOM, redrawn at most once a frame and within a budget of time.

import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { viewsOf } from "../scene/settings.js";
import { KEY_OF } from "../scene/text.js";
import controlsCss from "../views/controls.css";
import { control } from "../views/controls.js";
import { readTheme, resolveTheme } from "../views/data/theme.js";
import { formatFocus, isLabelled, parseFocus, ViewModel } from "../views/data/view-model.js";
import { VIEWS } from "../views/index.js";
import { loadViews } from "../views/on-demand.js";
import viewsCss from "../views/views.css";
import { renderLevelNotice } from "../views/widgets.js";
import figureCss from "./figure.css";
import { Findings } from "./findings.js";
import { outcome } from "./outcome.js";
import { Panel } from "./panel.js";
import themeCss from "./theme.css";
import { transport } from "./transport.js";

/**
 * @import { Scene } from "../scene/fields.js"
 * @import { Actions } from "../views/view.js"
 */

/** Panels left over when a frame has taken this long are drawn in the next. */
const BUDGET_MS = 9;

/** @type {CSSStyleSheet | undefined} Adopted, as a strict CSP rejects style elements. */
let sheet;

export class Screen {
  #root = document.createElement("div");
  /** @type {Panel[]} */
  #panels = [];
  /** @type {Panel[]} The same, with the longest undrawn first. */
  #queue = [];
  /** @type {import("../views/data/theme.js").Theme | null} */
  #theme = null;
  #request = 0;
  #host;
  #parts;
  /** @type {Actions} */
  #actions;
  /** @type {import("../views/data/view-model.js").Focus | null} */
  #hovered = null;
  #findings = new Findings(() => this.invalidate());

  /**
   * @param {HTMLElement} host
   * @param {import("./actions.js").Parts} parts
   * @param {Omit<Actions, "hover" | "redraw">} actions
   */
  constructor(host, parts, actions) {
    const shadow = host.attachShadow({ mode: "open" });
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(themeCss + controlsCss + figureCss + viewsCss);
    }
    shadow.adoptedStyleSheets = [sheet];
    this.#root.className = "figure";
    shadow.append(this.#root);
    this.#host = host;
    this.#parts = parts;
    this.#actions = {
      ...actions,
      redraw: () => this.invalidate(),
      hover: (focus) => {
        if (`${formatFocus(focus)}` === `${formatFocus(this.#hovered)}`) return;
        this.#hovered = focus;
        this.invalidate();
      },
    };
  }

  /** @param {boolean} [restyle] Whether the colours or the type may have changed. */
  invalidate(restyle = false) {
    if (restyle) this.#theme = null;
    for (const panel of this.#panels) panel.dirty = true;
    this.#schedule();
  }

  #schedule() {
    if (this.#parts.player.visible) this.#request ||= requestAnimationFrame(() => this.draw());
  }

  /** @param {Scene} scene */
  #arrangePanels(scene) {
    const panels = viewsOf(scene).flatMap((name) =>
      (scene.compare && !VIEWS[name].once ? [0, 1] : [0]).map(
        (side) =>
          this.#panels.find((panel) => panel.view === VIEWS[name] && panel.side === side) ??
          new Panel(name, side, this.#actions),
      ),
    );
    for (const panel of this.#panels) if (!panels.includes(panel)) panel.close();
    this.#queue = [...new Set([...this.#queue, ...panels])].filter((panel) =>
      panels.includes(panel),
    );
    this.#panels = panels;
    const narrow = scene.compare ? [] : panels.filter((panel) => !panel.view.wide);
    const odd = narrow.length % 2 === 1 && narrow.at(-1);
    for (const panel of panels) panel.element.toggleAttribute("data-odd", panel === odd);
  }

  /**
   * @param {Scene} scene
   * @param {ViewModel[]} viewModels
   */
  #frame(scene, viewModels) {
    const [{ player }, actions] = [this.#parts, this.#actions];
    const hasStill = this.#host.querySelector(":scope > :not(script)") !== null;
    const { error, shown, timeline } = player;
    const fields = scene.controls.flatMap((name) => KEY_OF.get(name) ?? []);
    const words = outcome(viewModels, shown === timeline, actions.change);
    // The page leads with the verdict. In an article, the room kept for it is better at the foot.
    const leads = this.#host.hasAttribute("data-verdict-first");
    const { error: levelError } = this.#findings;
    const still = Boolean(error) && !shown && hasStill;
    const panels = repeat(
      this.#panels,
      (panel) => panel,
      (panel) => panel.element,
    );
    return html`
      <div class="still" ?hidden=${!still} ?data-printed=${hasStill}><slot></slot></div>
      ${error ? html`<p class="error" role="alert" part="error">${error.message}</p>` : nothing}
      <div class="live" ?hidden=${still} ?data-stale=${Boolean(error)}>
        ${scene.controls.includes("transport") ? transport(player, actions, scene) : nothing}
        ${fields.length ? html`<div class="fields">${fields.map((key) => control(key, scene, actions.change))}</div>` : nothing}
        ${levelError ? html`<p class="error" role="alert">${levelError.message}</p>` : nothing}
        ${leads ? words : nothing}
        ${renderLevelNotice(viewModels, actions)}
        <div class="panels" data-count=${this.#panels.length} ?data-paired=${Boolean(scene.compare)}>${panels}</div>
        ${leads ? nothing : words}
        ${shown?.dataset.credit ? html`<p class="credit">Data: ${shown.dataset.credit}</p>` : nothing}
      </div>`;
  }

  get #fits() {
    const [{ scene }, { shown }] = [this.#parts.input, this.#parts.player];
    const needsGroupSummary =
      isLabelled(scene) || scene.views.some((name) => VIEWS[name].needsGroupSummary);
    return shown && this.#findings.getFits(shown, { level: scene.level, needsGroupSummary });
  }

  /** The fits as the scene shows them, once its level and group summaries have been computed. */
  async settled() {
    await loadViews(viewsOf(this.#parts.input.scene));
    if (this.#fits) await this.#findings.settled;
    return this.#fits;
  }

  /** @param {number} [budget] */
  draw(budget = BUDGET_MS) {
    const began = performance.now();
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { input, player, experiment } = this.#parts;
    const [{ scene }, { shown, timeline }] = [input, player];
    const look = resolveTheme(scene.theme);
    if (this.#root.dataset.theme !== look || this.#root.hasAttribute("data-large") !== scene.large)
      this.#theme = null;
    this.#root.dataset.theme = look;
    this.#root.toggleAttribute("data-large", scene.large);
    this.#arrangePanels(scene);
    // The worker makes the next frame while this one is drawn.
    const gridded = this.#panels.some((panel) => panel.view.needsGrid);
    for (const track of timeline?.tracks ?? []) track.drawn(gridded);

    if (shown) this.#theme ??= readTheme(this.#root);
    const context = this.#theme && {
      scene,
      running: player.state === "running",
      experiment: experiment.latest,
      theme: this.#theme,
      focus: this.#hovered ?? parseFocus(scene.select),
    };
    const fits = this.#fits;
    const viewModels =
      fits && context ? fits.tracks.map((_, side) => new ViewModel(fits, side, context)) : [];
    render(this.#frame(scene, viewModels), this.#root);
    for (const panel of this.#queue.filter((panel) => panel.dirty)) {
      const viewModel = viewModels[panel.side] ?? null;
      const paired = viewModel && viewModels.length > 1 && !panel.view.once;
      panel.draw(viewModel, paired ? viewModel.fits.tracks[panel.side].title : "");
      this.#queue.push(...this.#queue.splice(this.#queue.indexOf(panel), 1));
      if (viewModel && panel.view.isAnimated?.(viewModel)) panel.dirty = true;
      if (shown && performance.now() - began > budget) break;
    }
    if (this.#panels.some((panel) => panel.dirty)) this.#schedule();
  }

  /**
   * @param {string} name
   * @param {number} side
   */
  panel(name, side) {
    this.invalidate();
    this.draw(Infinity);
    return this.#panels.find((panel) => panel.name === name && panel.side === side);
  }

  clear() {
    cancelAnimationFrame(this.#request);
    for (const panel of this.#panels) panel.close();
    [this.#request, this.#panels, this.#queue, this.#theme] = [0, [], [], null];
    this.#findings.clear();
    render(nothing, this.#root);
  }
}

// <block-lab>: a scene in, a live figure out. Its public members are described in ../element.d.ts.

import { DEFAULTS } from "../scene/fields.js";
import { fromJson, toJson } from "../scene/saved.js";
import { signature, viewsOf, withConsequences } from "../scene/settings.js";
import { KEY_OF } from "../scene/text.js";
import { darkPreference, prefersStillness } from "../views/data/theme.js";
import { VIEWS } from "../views/index.js";
import { loadViews } from "../views/on-demand.js";
import { actionsOf } from "./actions.js";
import { unedited } from "./edits.js";
import { NoiseExperiment } from "./experiment.js";
import { Input } from "./input.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";

/**
 * @import { Scene, Section } from "../scene/fields.js"
 * @import { Saved, SceneGraph } from "../scene/saved.js"
 */

const playing = () => (prefersStillness() ? "instant" : "play");

export class BlockLab extends HTMLElement {
  static observedAttributes = [...KEY_OF.keys(), "puzzle"];

  #input = new Input();
  #player = new Player(this.#input, () => this.#changed());
  #experiment = new NoiseExperiment(() => this.#changed());
  #parts = { input: this.#input, player: this.#player, experiment: this.#experiment };
  /** @type {Screen} */
  #screen = new Screen(this, this.#parts, actionsOf(this.#parts, this));
  /** @type {{ state?: string, frame?: unknown, error?: unknown }} What events have announced. */
  #told = {};
  #connection = new AbortController();
  #watching = new IntersectionObserver(
    (entries) => {
      this.#player.setVisible(entries[entries.length - 1].isIntersecting);
      this.#screen.invalidate(true);
    },
    { rootMargin: "100px" },
  );

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    darkPreference().addEventListener("change", () => this.#screen.invalidate(true), { signal });
    // A property that was set before this class was defined hides its accessor.
    for (const [name, value] of Object.entries(this).filter(
      ([name]) => name === "graph" || name === "scene",
    )) {
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#player.connect(this.#openingMode);
    const watch = () => {
      this.#readChild();
      this.#screen.draw();
      this.#watching.observe(this);
    };
    // Without `defer` the script meets the tag before its children.
    if (document.readyState === "loading")
      document.addEventListener("DOMContentLoaded", watch, { signal });
    else watch();
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#watching.disconnect();
    this.#told = {};
    this.#player.disconnect();
    this.#experiment.clear();
    this.#screen.clear();
  }

  /**
   * @param {string} name
   * @param {string | null} oldText
   * @param {string | null} text
   */
  attributeChangedCallback(name, oldText, text) {
    const key = KEY_OF.get(name);
    if (key) this.#apply({ [key]: text ?? undefined }, this.#nextMode);
    else this.#apply(this.#input.replacePuzzle(oldText, text), this.#nextMode, true);
  }

  /** A saved file or an edge list may stand in a script element inside the tag. */
  #readChild() {
    const child = this.querySelector(":scope > script");
    if (!(child instanceof HTMLScriptElement)) return;
    if (child.type !== "application/json")
      return this.#apply({ edges: child.text }, this.#nextMode);
    try {
      const saved = fromJson(child.text);
      const attributes = [...KEY_OF]
        .filter(([name]) => this.hasAttribute(name) || child.hasAttribute("data-ignore-scene"))
        .map(([, key]) => [key, this.#input.scene[key]]);
      this.#open(saved, { ...saved.scene, ...Object.fromEntries(attributes) });
    } catch (error) {
      this.#input.errors.set("saved", /** @type {Error} */ (error));
    }
  }

  get #openingMode() {
    return this.#input.scene.autoplay ? playing() : "rest";
  }

  /** Null leaves it to `autoplay`. A figure that has been started plays a changed scene too. */
  get #nextMode() {
    return this.state === "running" || this.state === "done" ? playing() : null;
  }

  /**
   * @param {import("./input.js").Patch} patch
   * @param {import("./player.js").Mode | null} mode
   * @param {boolean} [reload] Whether to start again even if the fit is unaffected.
   */
  #apply(patch, mode, reload = false) {
    const before = this.#input.scene;
    const stale = this.#input.update(patch);
    const { autoplay, pace } = this.#input.scene;
    if (reload || stale || (autoplay !== before.autoplay && this.state === "idle"))
      this.#player.requestLoad({ mode: mode ?? this.#openingMode });
    else if (pace !== before.pace) this.#player.applyPace();
    loadViews(viewsOf(this.#input.scene))?.then(() => this.#refresh());
    this.#refresh(true);
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #refresh(restyle = false) {
    if (this.#input.scene.views.some((name) => VIEWS[name].needsSearch))
      this.#player.shown?.search();
    this.#screen.invalidate(restyle);
    if (this.#player.connected && this.getAttribute("state") !== this.state)
      this.setAttribute("state", this.state);
  }

  #changed() {
    this.#refresh();
    const [{ state, status, error }, told] = [this, this.#told];
    const frame = this.#player.timeline?.tracks[0].frame;
    this.#told = { state, frame, error };
    if (status && frame !== told.frame) this.#emit("progress", status);
    if (state !== told.state) this.#emit("statechange", state);
    if (state === "done" && told.state !== "done") this.#emit("done", this.result);
    if (error && error !== told.error) this.#emit("error", error);
  }

  get state() {
    return this.#player.state;
  }

  get error() {
    return this.#player.error;
  }

  get status() {
    const frame = this.#player.current?.tracks[0].frame;
    if (!frame) return null;
    const { steps, phase, layer, chain, iteration, iterations, progress, recovery } = frame;
    const ari = recovery?.ari ?? null;
    return { steps, phase, layer, chain, iteration, iterations, progress, ari };
  }

  get results() {
    return (
      (this.state === "done" &&
        this.#player.current?.tracks.flatMap((track) => track.result ?? [])) ||
      []
    );
  }

  get result() {
    return this.results[0] ?? null;
  }

  /** @returns {Scene} */
  get scene() {
    const stopped = this.state === "paused" || this.state === "done";
    return {
      ...this.#input.scene,
      at: (stopped && this.#player.current?.at) || this.#input.scene.at,
    };
  }

  /** @param {Partial<Scene>} scene */
  set scene(scene) {
    this.#input.errors.clear();
    this.#apply({ ...DEFAULTS, ...scene }, null, `${scene.at ?? ""}` !== `${this.scene.at}`);
  }

  /** The graph that was given, before any edits. */
  get ownGraph() {
    return this.#input.graph;
  }

  /** @returns {SceneGraph | null} */
  get graph() {
    return (
      this.#player.current?.dataset.graph ?? (this.#input.scene.file ? this.#input.graph : null)
    );
  }

  set graph(graph) {
    this.#input.graph = graph;
    this.#apply({ file: graph !== null }, this.#nextMode, true);
  }

  /**
   * @param {Partial<Scene>} patch
   * @param {boolean} [instant]
   */
  change(patch, instant = false) {
    this.#apply(withConsequences(this.#input.scene, patch), instant ? "instant" : playing());
    this.#emit("scenechange", { instant });
  }

  #rewind() {
    this.#apply({ at: [] }, "rest", true);
  }

  /** The player, rewound if its run has failed. */
  #resumable() {
    if (this.state === "error") this.#rewind();
    return this.#player;
  }

  load() {
    this.#player.loadEagerly();
  }

  play() {
    if (this.state === "done") this.#rewind();
    return this.#resumable().play();
  }

  pause() {
    return this.#player.halt("pause");
  }

  async step() {
    await this.#resumable().halt("step");
    this.#emit("scenechange");
  }

  async stepPhase() {
    await this.#resumable().halt("phase");
    this.#emit("scenechange");
  }

  reset() {
    this.#rewind();
    return this.#player.prepare();
  }

  /**
   * All that the figure shows at this moment, once it has its graph.
   * @returns {Saved | null}
   */
  get snapshot() {
    const timeline = this.#player.current;
    if (!timeline) return null;
    const fits =
      this.state === "done" ? timeline.tracks.flatMap((track) => track.outcome ?? []) : [];
    return { scene: this.scene, graph: timeline.dataset.graph, fits };
  }

  /** @param {Saved} saved */
  set snapshot(saved) {
    this.#input.errors.clear();
    this.#open(saved, saved.scene);
    this.#emit("scenechange");
  }

  /** The fits at the scene's level, with the letters that they have on the screen. */
  shownFits() {
    return this.#screen.settled();
  }

  /** Whether the result is a saved one, which fitting again may not repeat. */
  get isRestored() {
    return this.status?.steps === Infinity;
  }

  save() {
    const { snapshot } = this;
    if (!snapshot) throw new Error("There is nothing to save until the figure has its graph.");
    return toJson(snapshot);
  }

  /** @param {string} json */
  open(json) {
    this.snapshot = fromJson(json);
  }

  /**
   * @param {Saved} saved
   * @param {Scene} scene
   */
  #open(saved, scene) {
    const same = (/** @type {Section[]} */ ...sections) =>
      signature(saved.scene, ...sections) === signature(scene, ...sections);
    this.#input.graph = unedited(saved);
    this.#apply(scene, null, true);
    if (same("graph", "edit"))
      this.#player.requestLoad({
        mode: this.#openingMode,
        saved: same("fit", "run") ? saved : { ...saved, fits: [] },
      });
  }

  /**
   * @param {string} view
   * @param {"svg" | "png"} [format]
   * @param {number} [side]
   */
  async exportView(view, format = "svg", side = 0) {
    await this.#screen.settled();
    const panel = this.#screen.panel(view, side);
    if (!panel) throw new Error(`The view "${view}" is not shown. Add it to views first.`);
    return panel.export(format);
  }
}

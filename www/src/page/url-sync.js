// Synchronizes the URL and the figure's scene. Nothing else in the product touches the URL.

import { DEFAULTS } from "../scene/fields.js";
import { fromHash, toHash } from "../scene/link.js";
import { signature } from "../scene/settings.js";
import { appearanceFor, rememberedAppearance } from "./preference.js";

/** @import { SceneGraph } from "../scene/saved.js" */

/** Settings that the page overrides, and that links therefore omit. */
const PAGE_SETTINGS = { autoplay: true, controls: DEFAULTS.controls };
/** The defaults of the reader's own preferences, which links also omit. */
const DEFAULT_APPEARANCE = { theme: DEFAULTS.theme, large: DEFAULTS.large };
/** Some mixed nodes give the first simplex something to show between its corners. */
const OPENING_SCENE = { ...DEFAULTS, mixed: 0.15 };
/** Slider changes within this interval share one history entry. */
const DRAG_COALESCE_MS = 600;
/** Safari throws at the 101st write to the history in 30 seconds. */
const WRITE_INTERVAL_MS = 350;
/** Writes allowed above that rate for new entries, so that each quick click gets a history entry. */
const MAX_BURST_WRITES = 10;
/** The user's graphs that Back can return to. They are held in memory only. */
const MAX_CACHED_GRAPHS = 3;

/** It fires "read" once the figure has taken a scene from the URL. */
export class UrlSync extends EventTarget {
  #figure;
  #notify;
  /** @type {Map<string, SceneGraph>} */
  #graphs = new Map();
  /** @type {{ graph: SceneGraph, packed: string } | null} A graph read from the link, kept in later links. */
  #linkedGraph = null;
  /** Identifies the current history entry. A change of key pushes a new entry. */
  #entryKey = "";
  #dragging = false;
  #lastDragTime = -Infinity;
  /** The earliest time of the next write, at one every WRITE_INTERVAL_MS. */
  #nextWriteTime = 0;
  #timer = 0;
  /** An unmodified page keeps its URL without a fragment. */
  #modified = false;
  /** Whether the scene came from a link and has not been modified since. */
  #isUnverifiedLink = false;

  /**
   * @param {import("../figure/element.js").BlockLab} figure
   * @param {(message: string) => void} notify
   */
  constructor(figure, notify) {
    super();
    this.#figure = figure;
    figure.scene = { ...figure.scene, ...rememberedAppearance() };
    this.#notify = notify;
    figure.addEventListener("scenechange", (event) => {
      [this.#modified, this.#isUnverifiedLink] = [true, false];
      this.#dragging = Boolean(/** @type {CustomEvent} */ (event).detail?.instant);
      this.#scheduleWrite();
    });
    figure.addEventListener("statechange", () => {
      this.#modified ||= figure.state === "paused";
      this.#scheduleWrite();
    });
    figure.addEventListener("error", () => {
      if (!this.#isUnverifiedLink || !figure.error || !("setting" in figure.error)) return;
      notify(`This link is damaged, so the page shows its opening scene. ${figure.error.message}`);
      this.#isUnverifiedLink = false;
      figure.scene = {
        ...OPENING_SCENE,
        ...PAGE_SETTINGS,
        ...appearanceFor(DEFAULT_APPEARANCE, figure.scene),
      };
    });
  }

  /** Shows the scene in the URL. */
  async loadScene() {
    clearTimeout(this.#timer);
    const { hash } = location;
    const link =
      hash.length > 1
        ? await fromHash(hash)
        : { scene: OPENING_SCENE, graph: null, packed: null, errors: [] };
    const graph = link.graph ?? this.#graphs.get(history.state?.graph) ?? null;
    this.#notify(
      link.errors.length ? `Part of this link could not be used. ${link.errors.join(" ")}` : "",
    );
    [this.#modified, this.#isUnverifiedLink] = [hash.length > 1, hash.length > 1];
    this.#linkedGraph =
      link.graph && link.packed ? { graph: link.graph, packed: link.packed } : null;
    const appearance = appearanceFor(link.scene, this.#figure.scene);
    const isGraphMissing = link.errors.length > 0 && link.scene.file && !graph;
    if (graph !== this.#figure.ownGraph) this.#figure.graph = graph;
    this.#figure.scene = {
      ...(isGraphMissing ? OPENING_SCENE : link.scene),
      ...PAGE_SETTINGS,
      ...appearance,
    };
    this.#entryKey = this.#getEntryKey();
    this.dispatchEvent(new Event("read"));
  }

  /** The link to what is shown. The user's graph is in it only if it came in a link, or is given here. */
  buildLink(
    packed = this.#linkedGraph?.graph === this.#figure.ownGraph
      ? this.#linkedGraph.packed
      : undefined,
    scene = this.#figure.scene,
  ) {
    return new URL(
      toHash({ ...scene, ...DEFAULT_APPEARANCE, autoplay: false }, scene.file ? packed : undefined),
      location.href,
    ).href;
  }

  #cacheGraph() {
    const { ownGraph, scene } = this.#figure;
    if (!scene.file || !ownGraph) return null;
    const key =
      [...this.#graphs].find(([, graph]) => graph === ownGraph)?.[0] ??
      `${performance.timeOrigin + performance.now()}`;
    this.#graphs = new Map([...this.#graphs.set(key, ownGraph)].slice(-MAX_CACHED_GRAPHS));
    return key;
  }

  #getEntryKey() {
    const { scene } = this.#figure;
    return [
      signature(scene, "graph", "edit", "fit"),
      scene.views,
      scene.truth,
      this.#cacheGraph(),
    ].join("\n");
  }

  #isNewEntry() {
    const stillDragging =
      this.#dragging && performance.now() - this.#lastDragTime < DRAG_COALESCE_MS;
    return this.#getEntryKey() !== this.#entryKey && !stillDragging;
  }

  #scheduleWrite() {
    if (!this.#modified) return;
    const burstAllowance = this.#isNewEntry() ? MAX_BURST_WRITES * WRITE_INTERVAL_MS : 0;
    const delay = this.#nextWriteTime - burstAllowance - performance.now();
    clearTimeout(this.#timer);
    if (delay <= 0) this.#writeHistory();
    else this.#timer = window.setTimeout(() => this.#writeHistory(), delay);
  }

  #writeHistory() {
    const [entryKey, now] = [this.#getEntryKey(), performance.now()];
    history[this.#isNewEntry() ? "pushState" : "replaceState"](
      { graph: this.#cacheGraph() },
      "",
      this.buildLink(),
    );
    if (entryKey !== this.#entryKey) this.#lastDragTime = this.#dragging ? now : -Infinity;
    [this.#entryKey, this.#nextWriteTime] = [
      entryKey,
      Math.max(now, this.#nextWriteTime) + WRITE_INTERVAL_MS,
    ];
  }
}

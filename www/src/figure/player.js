// A figure's state machine. It decides when loader.js loads the scene, and which timeline is shown
// while playback.js runs it.

import { Loader } from "./loader.js";
import { Playback } from "./playback.js";

/**
 * @import { Timeline } from "./timeline.js"
 * @typedef {"rest" | "play" | "instant"} Mode What follows a load if the scene has no `at`.
 * @typedef {{ mode: Mode, saved?: import("../scene/saved.js").Saved, eager?: boolean }} LoadRequest
 *   An `eager` request does not wait for the figure to be visible.
 */

/** An instant refit replaces the shown timeline when it ends, or after this timeout. */
const REFIT_TIMEOUT_MS = 300;

export class Player {
  /** @type {Timeline | null} The timeline on the screen. It stays until the next has a frame. */
  shown = null;
  connected = false;
  visible = false;
  /** @type {LoadRequest | null} */
  #pendingRequest = null;
  /** @type {Error | null} */
  #error = null;
  #pausedOffScreen = false;
  #refitDeadline = 0;
  #loading = Promise.resolve();
  #loader = new Loader({ change: () => this.#update(), fail: (error) => this.#fail(error) });
  #playback = new Playback(() => this.#update());
  #input;
  #onChange;

  /**
   * @param {import("./input.js").Input} input
   * @param {() => void} onChange
   */
  constructor(input, onChange) {
    this.#input = input;
    this.#onChange = onChange;
  }

  /** @returns {import("../element.js").State} */
  get state() {
    if (!this.#pendingRequest) return this.#loadedState;
    return this.#pendingRequest.mode !== "rest" && this.shown ? "running" : "idle";
  }

  get #loadedState() {
    if (this.#error) return "error";
    return this.timeline?.hasEnded ? "done" : this.#playback.state;
  }

  get error() {
    return this.#pendingRequest ? null : this.#error;
  }

  /** The most recently loaded timeline. */
  get timeline() {
    return this.#playback.timeline;
  }

  /** The timeline, unless the scene has changed since it was loaded. */
  get current() {
    return this.#pendingRequest ? null : this.timeline;
  }

  /** @param {Mode} mode */
  connect(mode) {
    this.connected = true;
    this.#pendingRequest ??= { mode };
    this.#update();
  }

  disconnect() {
    this.#stop();
    this.#show(null);
    this.#loader.clearCache();
    this.connected = this.visible = this.#pausedOffScreen = false;
    this.#pendingRequest = this.#error = null;
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.visible = visible;
    if (visible) {
      this.#loadIfPending();
      if (this.#pausedOffScreen) this.play();
    } else if (this.state === "running" && this.#input.scene.at.length === 0 && this.shown) {
      this.halt("pause");
      this.#pausedOffScreen = true;
    }
  }

  /** @param {LoadRequest} request */
  requestLoad(request) {
    this.#pendingRequest = request;
    this.#pausedOffScreen = false;
    // Attributes that change in the same task cause one load.
    queueMicrotask(() => this.#loadIfPending());
  }

  loadEagerly() {
    if (this.#pendingRequest) this.requestLoad({ ...this.#pendingRequest, eager: true });
  }

  #loadIfPending() {
    const request = this.#pendingRequest;
    // A figure that has been shown reloads off screen too, so that its result is never stale.
    if (!request || !this.connected || !(this.visible || request.eager || this.shown)) return;
    const isRefitting =
      performance.now() < this.#refitDeadline && !this.#error && !this.timeline?.hasEnded;
    if (isRefitting && request.mode === "instant") return;
    this.#pendingRequest = null;
    this.#stop();
    if (this.#input.firstError) this.#fail(this.#input.firstError);
    else this.#loading = this.#load(request);
  }

  /** @param {LoadRequest} request */
  async #load({ mode, saved }) {
    const { scene, graph } = this.#input;
    const { signal } = this.#loader;
    const playback = this.#playback;
    const isInstant = mode === "instant" || scene.at.length > 0;
    this.#error = null;
    playback.state = isInstant || mode === "play" ? "running" : "idle";
    if (isInstant) {
      this.#refitDeadline = performance.now() + REFIT_TIMEOUT_MS;
      setTimeout(() => signal.aborted || this.#update(), REFIT_TIMEOUT_MS + 1);
    }
    this.#update();
    // A listener may have cancelled this load during that update.
    const loaded = !signal.aborted && (await this.#loader.load(scene, graph, saved));
    if (!loaded || signal.aborted) return;
    playback.timeline = loaded.timeline;
    if (loaded.savedFits) playback.restore(loaded.savedFits);
    else if (loaded.points) playback.seek(loaded.points);
    else if (mode === "rest") playback.prepare();
    else playback.play(isInstant ? "full" : scene.pace);
  }

  /** Loads a pending request even if off screen, and returns whether there is a current timeline. */
  async #ensureLoaded() {
    this.#pausedOffScreen = false;
    this.#pendingRequest &&= { ...this.#pendingRequest, mode: "rest", eager: true };
    this.#loadIfPending();
    await this.#loading;
    return this.current !== null;
  }

  async prepare() {
    if (await this.#ensureLoaded()) await this.#playback.prepare();
  }

  async play() {
    if (!(await this.#ensureLoaded())) return;
    // The run moves past the scene's checkpoint.
    this.#input.update({ at: [] });
    await this.#playback.play(this.#input.scene.pace);
  }

  applyPace() {
    const { at, pace } = this.#input.scene;
    if (this.state === "running" && at.length === 0) this.#playback.play(pace);
  }

  /** @param {"pause" | "step" | "phase"} kind */
  async halt(kind) {
    if ((await this.#ensureLoaded()) && (kind !== "pause" || this.state === "running"))
      await this.#playback.halt(kind);
  }

  /** @type {Playback["scrub"]} */
  scrub(progress, isReleased) {
    return this.#playback.scrub(progress, isReleased);
  }

  #update() {
    const isDeferred = this.#loadedState === "running" && performance.now() < this.#refitDeadline;
    if (!isDeferred && this.timeline?.tracks.every((track) => track.frame))
      this.#show(this.timeline);
    this.#onChange();
    if (this.#pendingRequest) queueMicrotask(() => this.#loadIfPending());
  }

  /** @param {Timeline | null} timeline */
  #show(timeline) {
    if (timeline !== this.shown) this.shown?.stopSearch();
    this.shown = timeline;
  }

  /** @param {Error} error */
  #fail(error) {
    this.#error = error;
    this.#playback.state = "idle";
    this.timeline?.close();
    this.#update();
  }

  /** Cancels loading and playback. The shown timeline stays on the screen. */
  #stop() {
    this.#loader.cancel();
    this.#playback.close();
    this.#refitDeadline = 0;
  }
}

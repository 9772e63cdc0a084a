// Sends play, pause, step and seek commands to the tracks of a timeline.

/**
 * @import { Point } from "../engine/live.js"
 * @import { Outcome } from "../scene/saved.js"
 * @import { Timeline } from "./timeline.js"
 * @import { Track } from "./track.js"
 * @typedef {"idle" | "running" | "paused"} PlaybackState
 */

/** The duration of a whole run at each value of the scene's `pace`. 0 is unthrottled. */
const SECONDS_BY_PACE = /** @type {Record<string, number>} */ ({ slow: 20, normal: 5, full: 0 });

export class Playback {
  /** @type {Timeline | null} Null until the scene has been loaded. */
  timeline = null;
  /** @type {PlaybackState} */
  state = "idle";
  /** Identifies the latest command, so that a superseded one does not set `state` when it ends. */
  #commandId = 0;
  /** The steps that wait for each other. Any other command replaces it, which cancels them. */
  #stepQueue = { tail: Promise.resolve() };
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Runs `task` on every track.
   * @param {(track: Track, fitIndex: number) => Promise<unknown>} task
   * @param {PlaybackState} stateDuring
   * @param {PlaybackState} stateAfter Applied unless another command has begun meanwhile.
   */
  async #runCommand(task, stateDuring = this.state, stateAfter = "paused") {
    const { timeline } = this;
    if (!timeline) return;
    const commandId = ++this.#commandId;
    this.#stepQueue = { tail: Promise.resolve() };
    this.state = stateDuring;
    timeline.scrubbed = null;
    this.#onChange();
    await timeline.each(task);
    if (commandId !== this.#commandId) return;
    this.state = stateAfter;
    this.#onChange();
  }

  /** Requests the first frame without starting the run. */
  prepare() {
    return this.#runCommand((track) => track.order({ kind: "pause" }), "idle", "idle");
  }

  /** @param {Outcome[]} savedFits One for each track. */
  restore(savedFits) {
    return this.#runCommand((track, fitIndex) => track.restore(savedFits[fitIndex]), "idle");
  }

  /** @param {string} pace */
  play(pace) {
    this.timeline?.startClock();
    const seconds = SECONDS_BY_PACE[pace];
    return this.#runCommand((track) => track.order({ kind: "play", seconds }), "running");
  }

  /** @param {Point[]} points One for each track. */
  seek(points) {
    this.timeline?.startClock();
    return this.#runCommand((track, fitIndex) => track.seek(points[fitIndex]), "running");
  }

  /** @param {"pause" | "step" | "phase"} kind Pause now, after one iteration, or after one phase. */
  halt(kind) {
    const run = () => this.#runCommand((track) => track.order({ kind }));
    if (kind === "pause") return run();
    // After a scrub a step first repeats the run, and a second one would supersede it meanwhile.
    const queue = this.#stepQueue;
    queue.tail = queue.tail.then(() => {
      if (queue !== this.#stepQueue) return;
      const command = run();
      this.#stepQueue = queue;
      return command;
    });
    return queue.tail;
  }

  /**
   * @param {number} progress
   * @param {boolean} isReleased Whether the drag of the scrubber has ended.
   */
  async scrub(progress, isReleased) {
    const { timeline } = this;
    if (this.state === "running" && !timeline?.hasEnded) await this.halt("pause");
    if (!timeline || timeline !== this.timeline) return;
    await this.#runCommand((track) => {
      timeline.scrubbed = progress;
      return track.scrub(progress, isReleased);
    }, "paused");
  }

  /** Closes the timeline's runs and releases it. */
  close() {
    this.#commandId++;
    this.#stepQueue = { tail: Promise.resolve() };
    this.timeline?.close();
    this.timeline = null;
    this.state = "idle";
  }
}

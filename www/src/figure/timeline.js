// The fit, or the two being compared, side by side in time and with their groups matched.

import { formatCheckpoint } from "../engine/checkpoint.js";
import { jobs } from "../engine/pool.js";
import { isOpenEnded } from "../scene/models.js";
import { Track } from "./track.js";

/** @param {Track} track */
const iterationsRun = ({ frame }) => frame?.lengths.reduce((sum, length) => sum + length, 0) ?? 0;

export class Timeline {
  /** @type {number[] | null} */
  matched = null;
  /** @type {number | null} Where the scrubber was put, which may be between two frames. */
  scrubbed = null;
  #matching = false;
  /** @type {unknown[]} */
  #matchedFrames = [];
  /** Where the present stretch of play began. */
  #since = { time: 0, progress: 0, iterations: [0] };
  /** @type {AbortController | undefined} */
  #search;
  #on;

  /**
   * @param {import("../views/data/fits.js").Dataset} dataset
   * @param {{ settings: import("../types.js").Settings, title: string }[]} fits
   * @param {import("./track.js").Listeners} on
   */
  constructor(dataset, fits, on) {
    this.dataset = dataset;
    this.#on = on;
    const change = () => {
      this.#matchColours();
      on.change();
    };
    this.tracks = fits.map((fit) => new Track(dataset, fit, { ...on, change }));
  }

  get hasEnded() {
    return this.tracks.every((track) => track.result);
  }

  get progress() {
    return Math.min(...this.tracks.map((track) => track.progress));
  }

  startClock() {
    const iterations = this.tracks.map(iterationsRun);
    this.#since = { time: performance.now(), progress: this.progress, iterations };
  }

  /**
   * A guess from the speed since the clock was started, once there is enough of it. For a run that
   * may be doubled, it is the time to the end of the present plan.
   * @param {Track} track
   */
  secondsLeft(track) {
    const seconds = (performance.now() - this.#since.time) / 1000;
    const { iterations = 0, lengths = [] } = track.frame ?? {};
    const [before, now, end] = isOpenEnded(track.settings)
      ? [
          this.#since.iterations[this.tracks.indexOf(track)],
          iterationsRun(track),
          iterations * lengths.length,
        ]
      : [this.#since.progress, this.progress, 1];
    return seconds > 2 && now > before ? (seconds * (end - now)) / (now - before) : null;
  }

  /** @param {(track: Track, side: number) => Promise<unknown>} task */
  each(task) {
    return Promise.all(this.tracks.map(task)).catch(this.#on.fail);
  }

  /** Where the tracks stand, as a scene's `at`. */
  get at() {
    return this.tracks.map(({ result, frame }) => {
      if (result) return "end";
      return frame ? formatCheckpoint(frame.checkpoint) : "0";
    });
  }

  /** Scores each number of groups for every fit. Asking again does nothing. */
  search() {
    if (this.#search) return;
    this.#search = new AbortController();
    for (const track of this.tracks) track.searchGroups(this.#search.signal);
  }

  stopSearch() {
    this.#search?.abort();
  }

  async #matchColours() {
    const [first, second] = this.tracks.map((track) => track.frame);
    const unchanged = first === this.#matchedFrames[0] && second === this.#matchedFrames[1];
    if (!first || !second || this.#matching || unchanged) return;
    [this.#matching, this.#matchedFrames] = [true, [first, second]];
    const input = {
      memberships: second.memberships,
      groups: second.groups,
      reference: first.labels,
    };
    this.matched = (await jobs.run("arrange", input).catch(() => null))?.matched ?? null;
    this.#matching = false;
    this.#on.change();
    this.#matchColours();
  }

  close() {
    for (const track of this.tracks) track.close();
  }
}

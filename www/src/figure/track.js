// One fit on a figure's timeline: the frame to show, the frames past, and the run that makes them.

import { LiveRun } from "../engine/live.js";
import { chooseGroups } from "../engine/models.js";
import { jobs } from "../engine/pool.js";
import { lengthsOf } from "../engine/traces.js";
import { isOpenEnded } from "../scene/models.js";
import { inAttributeNames } from "../scene/text.js";
import { History } from "./history.js";

/**
 * @import { Ending, Frame, Order } from "../engine/live.js"
 * @import { Dataset, Fit } from "../views/data/fits.js"
 * @typedef {{ change: () => void, fail: (error: Error) => void }} Listeners
 */

/** A past frame this near the scrubber is shown as it is. Otherwise the run is repeated to there. */
const NEAR = 0.02;

export class Track {
  /** @type {Frame | null} */
  frame = null;
  /** @type {Ending | null} */
  ending = null;
  /** @type {import("../types.js").Trace[]} The longest seen. */
  traces = [];
  /** @type {Fit["score"]} */
  score = null;
  /** @type {Fit["search"]} */
  search = {};
  #history = new History();
  #furthest = 0;
  /** @type {LiveRun | null} */
  #run = null;
  /** While it catches up to a frame, the frames on the way are not shown. */
  #seeking = false;
  /** @type {Frame | null} The past frame that the scrubber was let go at. */
  #recalled = null;
  #turn = 0;
  #dataset;
  #on;

  /**
   * @param {Dataset} dataset
   * @param {Pick<Fit, "settings" | "title">} fit
   * @param {Listeners} on
   */
  constructor(dataset, { settings, title }, on) {
    this.#dataset = dataset;
    this.settings = settings;
    this.title = title;
    this.#on = on;
  }

  /** The result, while its frame is the one shown. */
  get result() {
    return this.ending?.frame === this.frame ? this.ending.result : null;
  }

  /** A run that has mixed leaves the rest of its progress unused, so the scrubber spans only this. */
  get #reach() {
    return (isOpenEnded(this.settings) && this.ending?.reach) || 1;
  }

  /** Where the frame that is shown lies on the scrubber. */
  get progress() {
    return Math.min(1, (this.frame?.progress ?? 0) / this.#reach);
  }

  /** What a saved file keeps. */
  get outcome() {
    if (!this.ending) return null;
    const { grid, ring } = this.ending.frame;
    return { result: this.ending.result, grid, ring };
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.steps >= this.#furthest) [this.#furthest, this.traces] = [frame.steps, frame.traces];
    this.#history.add(frame);
    const onTheWay =
      this.#seeking &&
      (frame.moving || frame.turn === 0) &&
      this.frame &&
      frame.steps < this.frame.steps;
    if (!onTheWay) this.frame = frame;
    this.#on.change();
  }

  /** @param {Ending} ending */
  async #end(ending) {
    this.ending = ending;
    this.#receive(ending.frame);
    const { memberships, groups, labels } = ending.result;
    const { planted } = this.#dataset.graph;
    if (!planted) return;
    const truth = { labels: this.#dataset.truth?.labels ?? labels, shares: planted.memberships };
    this.score = await jobs.run("score", { memberships, groups, ...truth }).catch(() => null);
    this.#on.change();
  }

  /** A run cannot go back, but the same settings take a new one along the same path. */
  #restart() {
    this.#run?.close();
    const { graph, truth } = this.#dataset;
    this.#run = new LiveRun(
      { graph, settings: this.settings, truth: truth?.labels },
      {
        frame: (frame) => this.#receive(frame),
        end: (ending) => this.#end(ending),
        fail: this.#on.fail,
      },
    );
    return this.#run;
  }

  /**
   * Goes to a point at full speed.
   * @param {import("../engine/live.js").Point} point
   */
  async seek(point) {
    const turn = ++this.#turn;
    const reusable = this.#run && this.#run.steps <= (point.steps ?? -1) ? this.#run : null;
    this.#seeking = true;
    await (reusable ?? this.#restart()).order({ kind: "play", ...point });
    if (turn === this.#turn) this.#seeking = false;
    return turn === this.#turn;
  }

  /**
   * Carries on from the frame that is shown.
   * @param {Order} order
   */
  async order(order) {
    if (this.result) return;
    this.#recalled = null;
    const shown = this.frame?.steps ?? 0;
    const elsewhere = this.frame && (this.#seeking || this.#run?.steps !== shown);
    if (elsewhere && !(await this.seek({ steps: shown }))) return;
    this.#turn++;
    await (this.#run ?? this.#restart()).order(order);
  }

  /**
   * Shows the nearest past frame, and moves the run only once the scrubber has been let go.
   * @param {number} progress
   * @param {boolean} settle
   */
  async scrub(progress, settle) {
    const point = progress * this.#reach;
    // What it was catching up to would replace the frame that is now wanted.
    if (this.#seeking) this.close();
    this.frame =
      (progress >= 1 && this.ending?.frame) || (this.#history.before(point) ?? this.frame);
    this.#recalled = settle ? this.frame : null;
    this.#on.change();
    if (settle && Math.abs(this.progress - progress) > NEAR)
      await this.seek({ progress: progress < 1 ? point : 2 });
  }

  /** @param {AbortSignal} signal */
  async searchGroups(signal) {
    // Such a fit makes the search itself.
    if (this.settings.groups === "auto") return;
    this.search = await chooseGroups(this.#dataset.graph, { ...this.settings, signal }).then(
      (selection) => ({ selection }),
      (error) => ({ errorMessage: inAttributeNames(error).message }),
    );
    if (!signal.aborted) this.#on.change();
  }

  /**
   * Shows a saved result without fitting again.
   * @param {import("../scene/saved.js").Outcome} outcome
   */
  async restore({ result, grid, ring }) {
    const { memberships, groups, traces, settings } = result;
    const arranged = await jobs.run("arrange", {
      memberships,
      groups,
      truth: this.#dataset.truth?.labels,
    });
    const [chain, iteration] = [traces.length - 1, traces[0].objective.length];
    const { iterations = 0 } = settings;
    const status = { steps: Infinity, phase: "summary", layer: null, chain, iteration, iterations };
    this.#end({
      result,
      frame: {
        ...result,
        ...arranged,
        ...status,
        ring,
        checkpoint: { chain, iteration },
        lengths: lengthsOf(traces),
        progress: 1,
        grid,
        changes: null,
        moving: false,
      },
    });
  }

  /** @param {boolean} gridded */
  drawn(gridded) {
    const { frame } = this;
    // A past frame has link probabilities only if a view wanted them at the time.
    if (gridded && frame && !frame.grid && frame === this.#recalled && !this.#seeking) {
      this.#recalled = null;
      this.seek({ steps: frame.steps });
    }
    this.#run?.drawn(gridded);
  }

  close() {
    this.#turn++;
    this.#run?.close();
    [this.#run, this.#seeking, this.#recalled] = [null, false, null];
  }
}

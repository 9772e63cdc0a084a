// A run, the ways that a figure steps it, and its frames.

import * as wasm from "#core";
import { createCheckpointTracker, formatCheckpoint } from "../checkpoint.js";
import { PRELIMINARY } from "../phases.js";
import { lengthsOf } from "../traces.js";
import { networkOf } from "./run.js";

/** Steps of the start or of pre-training that one press of Step takes. */
const PRELIMINARY_STRIDE = 10;

export class Watched {
  #truth;
  #getCheckpoint = createCheckpointTracker();
  /** The step to settle for, if the run turns out not to have the checkpoint that is sought. */
  #nearest = 0;
  /** @type {number[] | null} The groups' order round the polygon, fixed after the first iteration. */
  #ring = null;
  /** Until the first memberships exist, there is nothing to watch. */
  isBlank = true;
  /** The last progress seen before the summary. A run that may be doubled stops short of 1. */
  reach = 0;

  /** @param {import("../live.js").LiveInput} input */
  constructor({ graph, settings, truth, shares }) {
    this.run = new wasm.Run(networkOf(graph), settings, truth, shares);
    /** @type {import("../../types.js").Status} */
    this.status = this.run.status();
    this.checkpoint = this.#getCheckpoint(this.status);
    this.#truth = truth;
  }

  #noteMilestones() {
    this.status = this.run.status();
    this.checkpoint = this.#getCheckpoint(this.status);
    if (this.status.phase !== "summary") this.reach = this.status.progress;
    if (this.#ring) return;
    const { phase, iteration } = this.status;
    this.isBlank &&= phase === "spectrum" || phase === "clustering";
    if (iteration === 0) return;
    const { memberships, groups } = this.run.snapshot();
    this.#ring = wasm.arrange(memberships, groups).ring;
  }

  /**
   * Takes as many steps as need not be looked at: one in a chain's start, and later never past its end.
   * @param {number} end The time to stop at.
   * @param {number} steps
   * @param {number} progress
   */
  #leap(end, steps, progress) {
    const { iteration, iterations } = this.status;
    // An iteration is at least one step.
    const safe = this.status.steps + (iteration && iterations - iteration);
    const more = this.run.advance(end - performance.now(), Math.min(steps, safe), progress);
    this.#noteMilestones();
    return more;
  }

  /**
   * For a slice of time, or to the step or progress given. It also stops at the first memberships.
   * @param {number} milliseconds
   * @param {number} steps
   * @param {number} progress
   */
  advance(milliseconds, steps, progress) {
    const { isBlank } = this;
    const end = performance.now() + milliseconds;
    while (this.#leap(end, steps, progress) && this.isBlank === isBlank) {
      if (this.status.steps >= steps || (!isBlank && this.status.progress >= progress)) return;
      if (performance.now() >= end) return;
    }
  }

  /**
   * Goes toward a checkpoint for a slice of time. If the run lacks it, the nearest is the last step of
   * its phase, else the end of its iteration, else wherever the run has got to.
   * @param {number} milliseconds
   * @param {import("../checkpoint.js").Checkpoint} target
   * @returns {number} Its step, which may have been passed, or 0 while that is unknown.
   */
  approach(milliseconds, target) {
    const end = performance.now() + milliseconds;
    for (;;) {
      const [{ steps }, { chain, iteration, phase }] = [this.status, this.checkpoint];
      const ahead = chain === target.chain ? target.iteration - iteration : Infinity;
      if (this.run.isDone() || ahead < 0 || (target.chain === null && ahead > 0))
        return this.#nearest || steps;
      if (ahead === 0) {
        if (!target.phase || formatCheckpoint(this.checkpoint) === formatCheckpoint(target))
          return steps;
        if (!this.#nearest || phase === target.phase) this.#nearest = steps;
      }
      if (performance.now() >= end) return 0;
      this.#leap(end, steps + ahead, 2);
    }
  }

  step() {
    return this.#leap(0, 0, 0);
  }

  /** To the end of the sweep or epoch. Nothing moves before the block model, so that part is skipped. */
  stepIteration() {
    for (let taken = 0; this.step();) {
      const { phase, endedIteration } = this.status;
      if (phase === "blockModel" || phase === "pretrain") taken++;
      if (endedIteration || taken === PRELIMINARY_STRIDE) return;
    }
  }

  /**
   * Through one phase, or to the end of the many steps of a preliminary one.
   * @returns {import("../live.js").Change[]}
   */
  stepPhase() {
    const { phase } = this.status;
    if (PRELIMINARY.includes(phase)) {
      while (this.step() && this.status.phase === phase);
      return [];
    }
    const changes = this.run.explainedStep();
    this.#noteMilestones();
    return changes;
  }

  /** @param {boolean} gridded */
  frame(gridded) {
    const { run } = this;
    const fitted = run.snapshot();
    const arranged = wasm.arrange(fitted.memberships, fitted.groups, this.#truth);
    const unfixed = run.isDone() ? arranged.ring : [...fitted.sizes.keys()];
    // A result may have fewer groups than its run had.
    const ring = this.#ring?.length === fitted.groups ? this.#ring : unfixed;
    const traces = run.traces();
    return {
      ...this.status,
      ...fitted,
      ...arranged,
      checkpoint: this.checkpoint,
      ring,
      traces,
      lengths: lengthsOf(traces),
      grid: gridded ? run.grid() : null,
    };
  }
}

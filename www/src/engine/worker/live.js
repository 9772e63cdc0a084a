// A fit that a figure watches. It runs in slices of time, so that commands and other figures get
// their turn, and while it moves it sends a frame only once the last one has been drawn.

import { finish } from "./run.js";
import { Watched } from "./watched.js";

/** @import { Point } from "../live.js" */

const SLICE_MS = 4;
/** Frames take at most about this share of the worker's time. */
const FRAME_SHARE = 0.25;
/** @type {Required<Omit<Point, "checkpoint">> & Point & { seconds: number, since: number, from: number }} */
const STILL = { steps: 0, progress: 2, seconds: 0, since: 0, from: 0 };

/** Lets messages in, without the 4 ms that a nested timer would wait. */
const breathe = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/**
 * @param {import("../live.js").LiveInput} input
 * @param {import("./serve.js").Channel} channel
 * @returns {Promise<import("../live.js").Ending | null>} Null if it was closed first.
 */
export async function live(input, { emit, listen }) {
  let watched = new Watched(input);
  /** @type {import("../live.js").Command[]} */
  const commands = [];
  let wake = () => {};
  listen((command) => {
    commands.push(command);
    wake();
  });
  let [goal, turn, wanted, gridded, sentSteps, frameDue] = [STILL, 0, true, false, -1, 0];
  const moving = () => watched.status.steps < goal.steps && watched.status.progress < goal.progress;

  /** @param {import("../live.js").Change[] | null} changes */
  function sendFrame(changes = null) {
    const began = performance.now();
    // A frame that stays on the screen has everything, for views that are opened later.
    emit({ ...watched.frame(gridded || (turn > 0 && !moving())), changes, moving: moving(), turn });
    [wanted, sentSteps, frameDue] = [
      false,
      watched.status.steps,
      began + (performance.now() - began) / FRAME_SHARE,
    ];
  }

  /** @param {import("../live.js").Order} order */
  function obey(order) {
    goal =
      order.kind === "play"
        ? {
            ...STILL,
            steps: Infinity,
            ...order,
            since: performance.now(),
            from: watched.status.progress,
          }
        : STILL;
    const changes = order.kind === "phase" ? watched.stepPhase() : null;
    if (order.kind === "step") watched.stepIteration();
    if (!moving() && !watched.run.isDone()) sendFrame(changes);
  }

  /** @param {import("../checkpoint.js").Checkpoint} checkpoint */
  function approach(checkpoint) {
    const steps = watched.approach(SLICE_MS, checkpoint);
    if (!steps) return;
    [goal, sentSteps] = [{ ...STILL, steps }, -1];
    if (steps === watched.status.steps) return;
    watched.run.free();
    watched = new Watched(input);
  }

  while (!watched.run.isDone()) {
    for (const command of commands.splice(0)) {
      if (command.kind === "close") {
        watched.run.free();
        return null;
      }
      if (command.kind === "drawn") [wanted, gridded] = [true, command.gridded];
      else {
        turn = command.turn;
        obey(command);
      }
    }
    const began = performance.now();
    const allowed = goal.seconds ? goal.from + (began - goal.since) / 1000 / goal.seconds : 2;
    const wasBlank = watched.isBlank;
    const behind = () => moving() && (watched.isBlank || watched.status.progress < allowed);
    if (goal.checkpoint) approach(goal.checkpoint);
    else if (behind()) watched.advance(SLICE_MS, goal.steps, Math.min(goal.progress, allowed));
    if (watched.run.isDone()) break;
    if (wasBlank) goal = { ...goal, since: performance.now(), from: watched.status.progress };

    if (
      sentSteps !== watched.status.steps &&
      (!moving() || (wanted && performance.now() >= frameDue))
    )
      sendFrame();
    if (behind()) await breathe();
    else {
      await new Promise((resolve) => {
        wake = () => resolve(null);
        if (moving()) setTimeout(wake, 4);
      });
    }
  }
  return {
    frame: { ...watched.frame(true), changes: null, moving: false, turn },
    result: finish(watched.run),
    reach: watched.reach,
  };
}

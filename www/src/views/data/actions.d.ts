import type { Frame } from "../../engine/live.js";
import type { Scene } from "../../scene/fields.js";
import type { Focus } from "./view-model.js";

/** An instant change is refitted at full speed. */
export type Change = (patch: Partial<Scene>, instant?: boolean) => void;

/** What the views and controls can ask of their figure. */
export interface Actions {
  change: Change;
  hover(focus: Focus | null): void;
  select(focus: Focus | null): void;
  /** Edits the current scene's `groupNames`, which may be newer than the view that calls this. */
  renameGroup(frame: Frame, group: number, name: string): void;
  /** In a directed graph, the arc back is left as it is. */
  toggleEdge(from: number, to: number): void;
  play(): unknown;
  pause(): unknown;
  step(): unknown;
  stepPhase(): unknown;
  reset(): unknown;
  scrub(progress: number, settle: boolean): unknown;
  runExperiment(): unknown;
  stopExperiment(): void;
  redraw(): void;
}

// The data that a figure hands to its views.

import type { classify } from "../../engine/input.js";
import type { Frame } from "../../engine/live.js";
import type { Portrait as GroupSummary, Score } from "../../generated/types.js";
import type { SceneGraph } from "../../scene/saved.js";
import type { designOf } from "../../scene/settings.js";
import type { Model, Result, Selection, Settings, Trace } from "../../types.js";

/** A graph, and what is known of it. */
export interface Dataset {
  graph: SceneGraph;
  names: string[];
  truth: ReturnType<typeof classify> | null;
  credit: string;
  /** What a gallery network shows, when it is fitted with the default settings. */
  point: string;
  /** The number of groups to fit if the scene gives none. */
  defaultGroups: number | "auto";
  /** Filled in when it is ready, and shared with edited copies. */
  layout: { positions: Float32Array | null };
}

export interface Fit {
  title: string;
  settings: Settings;
  frame: Frame | null;
  result: Result | null;
  traces: Trace[];
  /** Against the planted shares, once the fit has ended. */
  score: Score | null;
  /** The search over numbers of groups, which is empty until it ends. */
  search: { selection?: Selection | null; errorMessage?: string };
}

/** A fit at the scene's level. */
export interface ShownFit extends Fit {
  /** Each group's index in the alphabet, which two compared fits and all levels share. */
  letterIndices: number[];
  /** It comes a little after the result, and only if a view asks. */
  groupSummary?: GroupSummary | null;
  /** The fit itself, if this is a coarser level of it. */
  finest?: ShownFit;
}

export interface Fits {
  dataset: Dataset;
  tracks: ShownFit[];
}

export interface Experiment {
  design: ReturnType<typeof designOf>;
  /** Each level's beta or, with edited blocks, the share of their contrast that is left. */
  signals: number[];
  runs: { model: Model; signal: number; ari: number }[];
  total: number;
  threshold: number | null;
  running: boolean;
  errorMessage?: string;
}

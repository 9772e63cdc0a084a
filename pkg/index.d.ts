// The public types of the `blocklab` package. Every matrix is a flat array, by rows.

import type * as core from "./core-types.js";

export type {
  Alternative,
  Criterion,
  Export as ExportKind,
  Fitted,
  ModelKind as Model,
  Origin as Start,
  Phase,
  Prediction,
  Report,
  Score,
  Selection,
  Status,
  Trace,
  Value,
  Weights,
} from "./core-types.js";

/** `Type` with some fields replaced. */
type With<Type, Fields> = Omit<Type, keyof Fields> & Fields;

/** Non-negative node features, in compressed rows. */
export type Features = With<
  core.Features,
  Record<"offsets" | "columns" | "values", ArrayLike<number>>
>;

/** Plain data, which callers may also build themselves. */
export interface Graph
  extends Pick<core.Graph, "ids" | "edges" | "directed">,
    Partial<Pick<core.Graph, "attributes" | "notes">> {
  features?: Features;
  /** One positive number an edge. */
  weights?: Float32Array;
  /** 0 or 1 a node: the sides of a two-mode graph. */
  modes?: Uint8Array;
}

type Numbers = ArrayLike<number> | ArrayLike<bigint>;

/** A column of one value a node. Null, undefined and NaN are no value. */
export type Column = ArrayLike<core.Value | boolean | bigint | Date | undefined>;

/** A graph as the functions take it, with any kind of array. */
export type GraphInput = With<
  Graph,
  {
    ids: ArrayLike<string | number | bigint>;
    edges: Numbers;
    weights?: Numbers;
    modes?: Numbers;
    attributes?: Record<string, Column>;
  }
>;

export type Design = With<
  core.Design,
  { sizes?: ArrayLike<number>; blockMatrix?: ArrayLike<number> | ArrayLike<number>[] }
>;

export interface Planted extends core.Planted {
  /** The beta below which the groups cannot be found, where that is known. */
  threshold: number | null;
}

export interface GeneratedGraph extends Graph {
  attributes: { group: number[]; mixed?: number[] } & Record<string, core.Value[]>;
  notes: string[];
  planted: Planted;
}

export interface Control {
  signal?: AbortSignal;
  /** `progress` rises from 0 to 1. */
  onProgress?: (status: Partial<core.Status> & { progress: number }) => void;
}

/** Corrections to the reader's guesses. docs/formats.md describes each. */
export type ReadOptions = core.ReadOptions & Control;

export interface ImportedGraph extends Graph {
  attributes: Record<string, core.Value[]>;
  notes: string[];
  report: core.Report;
}

export type InputFile = File | { name: string; bytes: ArrayBuffer | ArrayBufferView };

export type Settings = With<
  core.Settings,
  {
    groups?: number | "auto";
    candidates?: ArrayLike<number>;
    start?: core.Origin | "auto";
    degreeCorrection?: boolean | "auto";
    /** i0, j0, i1, j1, ...: pairs whose link probabilities are wanted. */
    pairs?: ArrayLike<number>;
  }
>;

export interface Result extends Omit<core.Fit, "settings"> {
  /** Settings that repeat this fit. Those that its model does not take are absent. */
  settings: Settings & Required<Pick<Settings, "model" | "seed" | "chains" | "holdout">>;
  /** The release that fitted it, if it was opened from a file that another release saved. */
  fittedBy?: string;
}

export interface WriteOptions extends Control {
  /** One a group, in place of its letter. A blank one is the letter. */
  groupNames?: ArrayLike<string | null | undefined>;
  /** One a group, if not A, B, C and so on. Groups are listed by letter. */
  letters?: ArrayLike<string>;
  /** i0, j0, i1, j1, ...: the pairs whose edge was added or removed by hand, to give `graph`. */
  edits?: ArrayLike<number>;
  /** Ends each table with a column that says what its numbers are. */
  about?: boolean;
}

/** Bad input rejects with this. */
export interface BlocklabError extends Error {
  /** The setting or reading option to change. */
  setting?: string;
  /** Values that a reading option could take. */
  alternatives?: core.Alternative[];
  /** True if a file can be read in several ways. `alternatives` then has each, with a preview. */
  ambiguous?: boolean;
  /** When a file fails and no one option is to blame: the guesses that could be made otherwise. */
  guesses?: Record<string, core.Alternative[]>;
}

/** Draws a graph with planted groups. The truth is in `attributes.group`. */
export function generate(design?: Design & Pick<Control, "signal">): Promise<GeneratedGraph>;
/** Reads a network file and, optionally, a node table. */
export function readGraph(
  files: InputFile | Iterable<InputFile>,
  options?: ReadOptions,
): Promise<ImportedGraph>;
/** Fits a model. The same graph, settings and seed always give the same numbers. */
export function fit(graph: GraphInput, settings?: Settings & Control): Promise<Result>;
/** Scores each of `candidates`, or searches for the number of groups by merges and splits. */
export function chooseGroups(
  graph: GraphInput,
  settings?: Settings & Control,
): Promise<core.Selection>;
/** The result with its groups joined, in the order of its `merges`, until `groups` are left. */
export function coarsen(
  graph: GraphInput,
  result: Result,
  groups: number,
  control?: Pick<Control, "signal">,
): Promise<Result>;
/** Compares a result with one label a node (null if unknown), or with a graph's own truth. */
export function score(result: core.Fitted, truth: Column | GraphInput): Promise<core.Score>;
/** The text of a file: CSV, GraphML, or a methods paragraph. */
export function write(
  kind: core.Export,
  graph: GraphInput,
  result: Result,
  options?: WriteOptions,
): Promise<string>;

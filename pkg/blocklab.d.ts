// The public types of `blocklab/element`, which defines <block-lab>. docs/embedding.md lists the attributes.

import type { BlocklabError, Graph, Result, Status } from "./index.js";

export type State = "idle" | "running" | "paused" | "done" | "error";

/** The attributes in camelCase, each as its value or its text. */
export type Scene = Record<string, string | number | boolean | null | (string | number)[]>;

export type Progress = Omit<Status, "endedIteration"> & { ari: number | null };

export interface BlockLabEventMap {
  progress: CustomEvent<Progress>;
  done: CustomEvent<Result>;
  error: CustomEvent<BlocklabError>;
  statechange: CustomEvent<State>;
  /** The reader changed a setting, a selection or the step. */
  scenechange: CustomEvent<{ instant: boolean } | null>;
}

export type BlockLabElement = {
  readonly state: State;
  readonly status: Progress | null;
  readonly error: BlocklabError | null;
  /** Null until the state is "done". */
  readonly result: Result | null;
  /** Both results of a comparison. */
  readonly results: Result[];
  /** Setting it replaces every setting. */
  scene: Scene;
  /** Setting it shows your own graph. */
  graph: Graph | null;
  /** Changes some settings and plays, or with `instant` refits at full speed. */
  change(settings: Scene, instant?: boolean): void;
  /** Begins as it would on coming into view. */
  load(): void;
  /** Resolves when the run ends or is paused. */
  play(): Promise<void>;
  pause(): Promise<void>;
  /** One sweep or epoch. A fit that has ended stays as it is. */
  step(): Promise<void>;
  stepPhase(): Promise<void>;
  reset(): Promise<void>;
  /** The scene, graph and results as JSON. */
  save(): string;
  open(json: string): void;
  /** `side` 1 is the second fit of a comparison. */
  exportView(view: string, format?: "svg" | "png", side?: 0 | 1): Promise<Blob>;
  addEventListener<Type extends keyof BlockLabEventMap>(
    type: Type,
    listener: (event: BlockLabEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof BlockLabEventMap>(
    type: Type,
    listener: (event: BlockLabEventMap[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
} & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "block-lab": BlockLabElement;
  }
}

/* tslint:disable */
/* eslint-disable */

/**
 * A graph that crosses without its names, which no model reads.
 */
export class Network {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `features` is in compressed rows, or absent.
     */
    constructor(nodes: number, edges: Uint32Array | number[], directed: boolean, features: any, weights?: Float32Array | number[] | null, modes?: Uint8Array | number[] | null);
}

/**
 * See [`blocklab::Run`].
 */
export class Run {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Takes a step, and more until the time is up or so many steps or so much progress is reached.
     * Says whether any is left.
     */
    advance(milliseconds: number, steps: number, progress: number): boolean;
    explainedStep(): any;
    finish(): any;
    grid(): any;
    isDone(): boolean;
    constructor(network: Network, settings: any, truth?: Uint32Array | number[] | null, shares?: Float32Array | number[] | null);
    snapshot(): any;
    status(): any;
    traces(): Array<any>;
}

/**
 * See [`analysis::Arrangement`].
 */
export function arrange(memberships: Float32Array | number[], groups: number, truth?: Uint32Array | number[] | null, reference?: Uint32Array | number[] | null): any;

/**
 * See [`blocklab::choose_groups`].
 */
export function chooseGroups(network: Network, settings: any, on_progress: Function): any;

/**
 * The parts of a result that [`blocklab::coarsen`] replaces.
 */
export function coarsen(network: Network, settings: any, fitted: any, draws: Float32Array | number[], merges: Uint32Array | number[], corrected: boolean, stability: number | null | undefined, agreement: number | null | undefined, r_hat: number, groups: number, supported_count: number): any;

/**
 * The graph, what was planted and the detectability threshold. See [`blocklab::generate`].
 */
export function generate(design: any): Array<any>;

/**
 * See [`blocklab::graph::layout`].
 */
export function layout(network: Network): Float32Array;

/**
 * See [`blocklab::portray`]. `values` has each column in turn, and `classes` a number for each.
 */
export function portray(network: Network, settings: any, fitted: any, lower: Float32Array | number[], values: Float64Array | number[], classes: Uint32Array | number[]): any;

/**
 * See [`analysis::Score`]. True shares have a row for each label.
 */
export function score(memberships: Float32Array | number[], groups: number, labels: Uint32Array | number[], shares?: Float32Array | number[] | null): any;

/**
 * The shared memberships of an [`analysis::Grid`].
 */
export function shared(memberships: Float32Array | number[], groups: number): Float32Array;

export function start(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_network_free: (a: number, b: number) => void;
    readonly __wbg_run_free: (a: number, b: number) => void;
    readonly arrange: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly chooseGroups: (a: number, b: any, c: any) => [number, number, number];
    readonly coarsen: (a: number, b: any, c: any, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number, n: number, o: number) => [number, number, number];
    readonly generate: (a: any) => [number, number, number];
    readonly layout: (a: number) => [number, number, number, number];
    readonly network_new: (a: number, b: number, c: number, d: number, e: any, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly portray: (a: number, b: any, c: any, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly run_advance: (a: number, b: number, c: number, d: number) => number;
    readonly run_explainedStep: (a: number) => [number, number, number];
    readonly run_finish: (a: number) => [number, number, number];
    readonly run_grid: (a: number) => [number, number, number];
    readonly run_isDone: (a: number) => number;
    readonly run_new: (a: number, b: any, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly run_snapshot: (a: number) => [number, number, number];
    readonly run_status: (a: number) => [number, number, number];
    readonly run_traces: (a: number) => [number, number, number];
    readonly score: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly shared: (a: number, b: number, c: number) => [number, number];
    readonly start: () => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;

// The Embed dialog's figure. It holds exactly what is published, and every output is written from
// one snapshot of it.

import { toggled, unedited } from "../figure/edits.js";
import { BlockLab } from "../figure/element.js";
import { packGraph } from "../scene/link.js";
import { signature } from "../scene/settings.js";
import { resolveTheme } from "../views/data/theme.js";
import { Disclosure } from "./disclosure.js";
import { stillOf } from "./still.js";

/**
 * @import { Scene } from "../scene/fields.js"
 * @import { Saved } from "../scene/saved.js"
 * @typedef {Saved & { still: string, packed: string | null, restored: boolean }} Snapshot `packed` is
 *   the user's graph for a link: empty if there is none, and null if it is too large. `restored` says
 *   that the fits came from a saved file.
 */

/** A large network is laid out after it is shown, and has no picture until then. */
const RETAKE_MS = 500;

const fitOf = (/** @type {Scene} */ scene) => signature(scene, "graph", "edit", "fit");

export class Preview {
  figure = new BlockLab();
  /** @type {Snapshot | null} Null from any change until the figure rests and has been taken again. */
  snapshot = null;
  /** @type {Disclosure | null} Of the user's own graph, without its edits. */
  disclosure = null;
  /** @type {Pick<Scene, "src" | "edges" | "read"> | null} Where the graph is read from, unless it is carried. */
  #source = null;
  /** The result that the page had from a saved file, if any. */
  #restored;
  #standalone = false;
  #fit = "";
  #turn = 0;
  #onChange;

  /**
   * @param {BlockLab} original
   * @param {() => void} onChange
   */
  constructor(original, onChange) {
    const { scene, ownGraph } = original;
    const { file, src, edges, read, at, theme } = scene;
    this.#onChange = onChange;
    this.#restored = original.isRestored && original.result;
    if (file) this.disclosure = ownGraph && new Disclosure(ownGraph);
    // Another site would look for a relative URL in its own folders.
    else if (src || edges)
      this.#source = { src: src && new URL(src, location.href).href, edges, read };
    for (const event of ["scenechange", "statechange", "progress"])
      this.figure.addEventListener(event, () => this.#changed());
    const look = { autoplay: false, large: false, theme: resolveTheme(theme) };
    this.#show(original, { ...scene, ...look, at: at.length ? at : ["end"] });
  }

  /** Has the figure show the graph with the columns that are now ticked. */
  publish() {
    const { scene } = this.figure;
    this.#show(this.figure, { ...scene, file: this.#source ? this.#standalone : scene.file });
  }

  /** @param {boolean} wanted Whether a graph that is read from elsewhere has to be carried instead. */
  set standalone(wanted) {
    this.#standalone = wanted;
    if (this.#source) this.#changed();
  }

  /**
   * @param {BlockLab} from The figure whose fit is kept, if it has ended.
   * @param {Scene} wanted
   */
  #show({ snapshot }, wanted) {
    if (this.#source && snapshot) this.disclosure ??= new Disclosure(unedited(snapshot));
    const { figure, disclosure } = this;
    const carried = wanted.file ? disclosure?.redact(wanted) : undefined;
    const scene = {
      ...(carried?.scene ?? wanted),
      src: "",
      edges: "",
      ...(!wanted.file && this.#source),
    };
    const graph = carried?.graph ?? disclosure?.graph;
    this.#fit = fitOf(scene);
    // A fit holds only for the features that it was made with.
    if (snapshot?.fits.length && (!graph || !graph.features === !snapshot.graph.features)) {
      const edited = graph ? toggled(graph, scene.edits) : snapshot.graph;
      figure.snapshot = { scene, graph: edited, fits: snapshot.fits };
    } else Object.assign(figure, { graph: carried?.graph ?? null, scene });
    // On a phone the figure is below the fold, where it would wait to be seen.
    figure.load();
    this.#changed();
  }

  #changed() {
    const { figure } = this;
    const { scene } = figure;
    if (fitOf(scene) !== this.#fit) {
      this.#fit = fitOf(scene);
      return figure.change({ at: ["end"] });
    }
    const turn = ++this.#turn;
    this.snapshot = null;
    // Dragging makes many changes a frame.
    requestAnimationFrame(() => this.#take(turn));
    queueMicrotask(this.#onChange);
  }

  /** Whether the figure's columns are not the ticked ones, as after a change of views or colours. */
  get #hasStaleColumns() {
    const { scene, ownGraph } = this.figure;
    if (!scene.file || !ownGraph || !this.disclosure) return false;
    const [actual, expected] = [ownGraph, this.disclosure.redact(scene).graph].map(
      ({ attributes }) => JSON.stringify(Object.keys(attributes ?? {})),
    );
    return actual !== expected;
  }

  /** @param {number} turn */
  async #take(turn) {
    const { figure } = this;
    const { snapshot: saved, ownGraph, state, status } = figure;
    if (turn !== this.#turn || !saved || !status || state === "running" || state === "error")
      return;
    if (this.#hasStaleColumns || (this.#source && saved.scene.file !== this.#standalone))
      return this.publish();
    const [still, packed] = await Promise.all([
      stillOf(figure),
      saved.scene.file && ownGraph ? packGraph(ownGraph).catch(() => null) : "",
    ]);
    if (turn !== this.#turn) return;
    this.snapshot = { ...saved, still, packed, restored: figure.result === this.#restored };
    this.#onChange();
    if (!still) setTimeout(() => this.#take(turn), RETAKE_MS);
  }
}

// Decides what the user's files are for. The figure changes only once a read succeeds.

import { readGraph } from "../engine/read.js";
import { parseReading } from "../scene/reading.js";
import { isGenerated, signature } from "../scene/settings.js";
import { count } from "../views/draw/format.js";
import {
  couldListNodes,
  isFreeText,
  isPlainlyNetwork,
  listsMostNodes,
  networkFileOf,
  withNodeTable,
} from "./import-attempt.js";
import { askForText, listenForDrops, listenForPastes, PASTED, pickFiles } from "./import-input.js";
import { attemptOf, savedText, withRoles } from "./import-saved.js";
import { fingerprintOf, keptThrough, recordOf } from "./import-scene.js";

/**
 * @import { BlocklabError, ReadOptions } from "../types.js"
 * @import { Attempt, Import } from "./import-attempt.js"
 * @typedef {(attempt: Attempt) => Promise<Import>} Read
 */

/** @param {Error} error A failed read gives null, but a cancelled one ends the whole task. */
function unlessCancelled(error) {
  if (error.name === "AbortError") throw error;
  return null;
}

export class Importer {
  /** @type {{ name: string, progress: number, cancel: () => void, attempt?: Attempt } | null} `attempt` is a correction. */
  reading = null;
  /** @type {{ error: BlocklabError, retry: (patch: ReadOptions) => void } | null} */
  failed = null;
  /** @type {{ doubt: string, accept: () => void } | null} A graph that waits for the user's word. */
  offered = null;
  /** @type {WeakMap<object, Import>} How each graph was read, for reading it another way. */
  #imports = new WeakMap();
  /** @type {File[]} Files that were of no use alone, and may belong with the next. */
  #spare = [];
  /** The graph that was shown when the last read began. */
  #shown = "";
  #pick = pickFiles((files) => this.open(files));
  #figure;
  #onChange;

  /**
   * @param {import("../figure/element.js").BlockLab} figure
   * @param {() => void} onChange
   */
  constructor(figure, onChange) {
    this.#figure = figure;
    this.#onChange = onChange;
    listenForDrops((files) => this.open(files));
    listenForPastes((files, isText) => this.open(files, {}, isText));
    for (const event of ["scenechange", "statechange"])
      figure.addEventListener(event, () => {
        const isStale = this.#shown !== signature(figure.scene, "graph");
        if (isStale && (this.failed || this.offered)) this.dismiss();
      });
  }

  /** The import on the screen, if there is one. */
  get current() {
    const { ownGraph, scene } = this.#figure;
    return (scene.file && ownGraph && this.#imports.get(ownGraph)) || null;
  }

  /** @param {boolean} [adding] Whether the file is a node table for the present graph. */
  pick(adding = false) {
    const add = (/** @type {File[]} */ files) =>
      this.current && files.length && this.correct(withNodeTable(this.current, files));
    this.#pick(adding ? add : undefined);
  }

  askForText() {
    askForText((files) => this.open(files));
  }

  dismiss() {
    [this.failed, this.offered] = [null, null];
    this.#onChange();
  }

  /**
   * Opens files as whatever they are: a saved file, a link's file, a node table or a network.
   * @param {File[]} files
   * @param {ReadOptions} [options]
   * @param {boolean} [mayBeStray] Whether it is text that may have been pasted by accident.
   */
  async open(files, options = {}, mayBeStray = false) {
    if (files.length === 0) return;
    const retry = (/** @type {ReadOptions} */ patch) => this.open(files, { ...options, ...patch });
    await this.#run(files[0].name, retry, async (read) => {
      const saved = await savedText(files[0]);
      if (saved) return this.#openSaved(saved, files[0].name, read);
      const { scene, ownGraph } = this.#figure;
      const [spare, isAwaited] = [this.#spare, scene.file && !ownGraph];
      this.#spare = files;
      if (isAwaited && (await this.#openForLink(files, spare, options, read))) return;

      const reading = read({ files, options });
      const alone = await reading.catch(unlessCancelled);
      const joined = await this.#asNodeTable(files, options, alone, read);
      if (joined) return this.#showCorrected(joined);
      const { graph } = await reading;
      if (!alone || graph.edges.length === 0)
        throw new Error(
          `${files[0].name} has ${graph.ids.length} nodes but no edges, so there is nothing to fit. If it is a node table, open its edge list next.`,
        );
      const size = `${count(graph.ids.length)} nodes and ${count(graph.report.edges)} ${graph.report.edges === 1 ? "edge" : "edges"}`;
      const accept = () => this.#showNew(alone);
      // A generated graph can be drawn again, so only a file with next to no edges is asked about.
      const isAtRisk = !isGenerated(scene) || graph.report.edges < 2;
      const isChosen = "directed" in options || "encoding" in options;
      const needsCheck = mayBeStray || (isAtRisk && !isChosen && isFreeText(graph));
      if (isAwaited) {
        const doubt = `${files[0].name} (${size}) is not the graph that this link was made with. If it was made with two files, open the other too.`;
        this.offered = { doubt, accept };
      } else if (needsCheck && !isPlainlyNetwork(graph)) {
        const name = files[0].name === PASTED ? "The pasted text" : files[0].name;
        this.offered = { doubt: `${name} reads as ${size}.`, accept };
      } else this.#showNew((await this.#withSpare(alone, spare, read)) ?? alone);
    });
  }

  /**
   * Reads the present graph another way.
   * @param {Attempt} attempt
   */
  correct(attempt) {
    const retry = (/** @type {ReadOptions} */ patch) =>
      this.correct({ ...attempt, options: { ...attempt.options, ...patch } });
    return this.#run(
      attempt.files[0].name,
      retry,
      async (read) => {
        const imported = await read(attempt);
        if (imported.graph.edges.length === 0)
          throw new Error("Read that way, there are no edges, and so nothing to fit.");
        this.#showCorrected(imported);
      },
      attempt,
    );
  }

  /**
   * Opens as a network a file that was taken for a node table.
   * @param {File} file
   */
  openAlone(file) {
    // Any option shows that the user has decided.
    return this.open([file], { directed: undefined });
  }

  /**
   * Shows a task's progress and failure, and lets it be cancelled.
   * @param {string} name
   * @param {(patch: ReadOptions) => void} retry
   * @param {(read: Read) => Promise<void>} task
   * @param {Attempt} [attempt]
   */
  async #run(name, retry, task, attempt) {
    this.reading?.cancel();
    const cancelling = new AbortController();
    const { signal } = cancelling;
    const reading = { name, progress: 0, cancel: () => cancelling.abort(), attempt };
    [this.reading, this.failed, this.offered] = [reading, null, null];
    this.#onChange();
    const onProgress = (/** @type {{ progress: number }} */ { progress }) => {
      reading.progress = progress;
      this.#onChange();
    };
    try {
      await task(async ({ files, options, saved }) => {
        const graph = await readGraph(files, { ...options, signal, onProgress });
        return { files, options, saved, graph: saved ? withRoles(graph, saved) : graph };
      });
    } catch (error) {
      if (!signal.aborted) this.failed = { error: /** @type {Error} */ (error), retry };
    } finally {
      if (this.reading === reading) this.reading = null;
      this.#shown = signature(this.#figure.scene, "graph");
      this.#onChange();
    }
  }

  /**
   * @param {string} text
   * @param {string} name
   * @param {Read} read
   */
  async #openSaved(text, name, read) {
    this.#figure.open(text);
    const { ownGraph, scene } = this.#figure;
    if (scene.file && ownGraph) this.#imports.set(ownGraph, await read(attemptOf(name, ownGraph)));
  }

  /**
   * Gives a link its graph, if these files hold it.
   * @param {File[]} files
   * @param {File[]} spare
   * @param {ReadOptions} given
   * @param {Read} read
   */
  async #openForLink(files, spare, given, read) {
    const { scene } = this.#figure;
    const options = { ...parseReading(scene.read), ...given };
    for (const some of spare.length ? [files, [...spare, ...files]] : [files]) {
      const holders = some.length > 1 ? some.map(({ name }) => name) : [];
      for (const edgesFile of [undefined, ...holders]) {
        const reading = read({ files: some, options: { ...options, edgesFile } });
        // An older link has no fingerprint, so its file's faults are the ones to show.
        const imported = await (scene.fingerprint ? reading.catch(unlessCancelled) : reading);
        if (!imported?.graph.edges.length) continue;
        if (scene.fingerprint && scene.fingerprint !== fingerprintOf(imported.graph)) continue;
        this.#show(imported, scene);
        return true;
      }
    }
    return false;
  }

  /**
   * The present graph with this file as its node table, if it is one.
   * @param {File[]} files
   * @param {ReadOptions} options
   * @param {Import | null} alone
   * @param {Read} read
   */
  async #asNodeTable(files, options, alone, read) {
    const { current } = this;
    const isDecided = Object.keys(options).some((key) => key !== "encoding");
    if (!current || files.length > 1 || isDecided) return null;
    const isNewer = files[0].name === networkFileOf(current).name && files[0].name !== PASTED;
    if (isNewer || (alone && !couldListNodes(alone.graph))) return null;
    const attempt = withNodeTable(current, files);
    const reading = read({ ...attempt, options: { ...attempt.options, ...options } });
    if (alone?.graph.report.format === "Node table") return reading;
    const joined = await reading.catch(unlessCancelled);
    if (!joined && (await listsMostNodes(files[0], alone?.graph, current.graph.ids))) {
      const doubt = `${files[0].name} was taken for this graph's node table.`;
      this.offered = { doubt, accept: () => this.openAlone(files[0]) };
      // This rejects with the join's error.
      return reading;
    }
    return joined && 2 * joined.graph.report.joined >= current.graph.ids.length ? joined : null;
  }

  /**
   * A network with the node table that was opened just before it.
   * @param {Import} network
   * @param {File[]} spare
   * @param {Read} read
   */
  async #withSpare(network, spare, read) {
    const isTable = spare.length === 1 && spare[0].name !== network.files[0].name;
    if (!isTable || network.files.length > 1) return null;
    const table = await read({ files: spare, options: {} }).catch(unlessCancelled);
    if (table?.graph.report.format !== "Node table") return null;
    const joined = await read(withNodeTable(network, spare)).catch(unlessCancelled);
    return joined && 2 * joined.graph.report.joined >= network.graph.ids.length ? joined : null;
  }

  /** @param {Import} imported */
  #showNew(imported) {
    this.#show(imported, { file: true });
  }

  /** @param {Import} imported */
  #showCorrected(imported) {
    const { scene, ownGraph } = this.#figure;
    if (scene.file && ownGraph) this.#show(imported, keptThrough(scene, ownGraph, imported.graph));
  }

  /**
   * @param {Import} imported
   * @param {Partial<import("../scene/fields.js").Scene>} patch
   */
  #show(imported, patch) {
    const { graph, options, saved } = imported;
    [this.#spare, this.offered] = [[], null];
    this.#imports.set(graph, imported);
    this.#figure.graph = graph;
    // A saved scene's record is of the files that it was first made with.
    this.#figure.change({ ...patch, ...(!saved && recordOf(graph, options)) });
  }
}

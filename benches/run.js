// Prints the benchmarks as Markdown. docs/performance.md describes the options.

import { fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { generate } from "../pkg/index.js";
import { findChromium, NO_CHROMIUM } from "../scripts/lib/browser.js";
import { table } from "../scripts/lib/markdown.js";
import { readNetwork } from "../scripts/lib/networks.js";
import { fail, output } from "../scripts/lib/shell.js";
import { tabulateBattery } from "./battery/run.js";
import { benchBrowser } from "./browser.js";
import { peerSearch, torchEpoch } from "./peers.js";

/** @import { Design, Graph, Settings } from "../pkg/index.js" */
/** @import { Measurement, Task } from "./measure.js" */

const { values: options, positionals: named } = parseArgs({
  allowPositionals: true,
  options: {
    large: { type: "boolean", default: false },
    million: { type: "boolean", default: false },
    data: { type: "string" },
    torch: { type: "string" },
    python: { type: "string", default: "python3" },
  },
});

/**
 * @param {Task} task
 * @returns {Promise<Measurement>}
 */
async function measure(task) {
  const child = fork(new URL("measure.js", import.meta.url), { serialization: "advanced" });
  child.on("exit", (status) => status === 0 || fail(`The ${task.work} benchmark failed.`));
  child.send(task);
  return (await once(child, "message"))[0];
}

/**
 * One sweep or epoch, from a run long enough to time.
 * @param {Graph} graph
 * @param {Settings & { groups: number }} settings
 */
function step(graph, settings) {
  const size = (graph.edges.length + 20 * graph.ids.length) * (settings.groups + 8);
  const iterations = Math.ceil(Math.max((settings.model === "sdrem" ? 3e8 : 9e8) / size, 16));
  return measure({ work: "step", graph, settings: { iterations, chains: 1, ...settings } });
}

/**
 * Mean degree 20, with seven tenths of it inside the groups.
 * @param {number} nodes
 * @param {number} groups
 * @returns {Design}
 */
const sparse = (nodes, groups) => ({
  nodes,
  groups,
  beta: (14 * groups) / nodes,
  epsilon: (6 * groups) / (groups - 1) / nodes,
});

const rounded = (/** @type {number} */ value) => Number(value.toPrecision(2 + +(value >= 10)));
const time = (/** @type {number} */ ms) =>
  ms < 1000 ? `${rounded(ms)} ms` : `${rounded(ms / 1000)} s`;
const withAri = (/** @type {{ ms: number, ari?: number | null }} */ { ms, ari }) =>
  ari == null ? time(ms) : `${time(ms)}, ARI ${ari.toFixed(3)}`;
const memory = (/** @type {Measurement} */ { megabytes }) => `${Math.ceil(megabytes)} MB`;

/** @type {(peer: { ms: number, ari?: number | null } | undefined, ours: Measurement) => string} */
const beside = (peer, ours) =>
  peer ? `${withAri(peer)} (${rounded(peer.ms / ours.ms)}x)` : "not run";

/**
 * A table from its columns, each of which names its rows.
 * @param {(string | number)[]} header
 * @param {Record<string, string>[]} columns
 */
const byColumns = (header, columns) =>
  table(
    ["", ...header],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
  );

async function dense() {
  const sizes = options.large ? [200, 500, 2000] : [200, 500];
  const columns = [];
  for (const nodes of sizes) {
    const graph = await generate({ nodes });
    const whole = (/** @type {Settings} */ settings) => measure({ work: "fit", graph, settings });
    const epoch = await step(graph, { groups: 5 });
    const torch = options.torch && torchEpoch(options.python, options.torch, graph);
    const search = await whole({ model: "sbm" });
    const peer = await peerSearch(options.python, "blockmodel", graph);
    const leiden = await peerSearch(options.python, "leiden", graph);
    columns.push({
      "SDREM sweep, 3 layers": time((await step(graph, { model: "sdrem", groups: 5 })).ms),
      "Deep LPBM epoch": time(epoch.ms),
      "The same in PyTorch": torch ? `${time(torch)} (${rounded(torch / epoch.ms)}x)` : "not run",
      "Whole Deep LPBM fit": withAri(await whole({ groups: 5 })),
      "The same, choosing the groups": withAri(await whole({})),
      "The same, with 10% held out": withAri(await whole({ groups: 5, holdout: 0.1 })),
      "Groups and their number": withAri(search),
      "The same in graph-tool": beside(peer, search),
      "The same by Leiden": beside(leiden, search),
    });
  }
  return byColumns(
    sizes.map((nodes) => `${nodes} nodes`),
    columns,
  );
}

/** Default fits of sparse graphs, and how many times Leiden's time they take. */
async function leiden() {
  const [plain, faint] = [sparse(20_000, 10), { nodes: 20_000, epsilon: 5e-5 }];
  /** @type {Record<string, Design>} */
  const designs = {
    "20,000": plain,
    "20,000, heavy tail": { nodes: 20_000, groups: 5, tail: 2.3, beta: 0.004, epsilon: 0.00025 },
    "20,000, disassortative": { ...faint, groups: 4, structure: "disassortative", beta: 0.0013 },
    "20,000, hub": { ...faint, groups: 5, structure: "hub", beta: 0.002 },
    "20,000, directed": { ...plain, directed: true, beta: 0.0035, epsilon: 0.00017 },
    "20,000, weighted": { ...plain, weightRatio: 3 },
    "20,000 in 40 groups": sparse(20_000, 40),
    ...(options.large && { "100,000": sparse(100_000, 10) }),
  };
  const real = options.data ? /** @type {const} */ (["School", "Political blogs", "Pubmed"]) : [];
  const rows = [];
  for (const name of [...Object.keys(designs), ...real]) {
    const network = real.find((known) => known === name);
    const graph = await (network
      ? readNetwork(`${options.data}`, network)
      : generate(designs[name]));
    const peer = await peerSearch(options.python, "leiden", graph);
    const cell = (
      /** @type {Omit<Measurement, "megabytes" | "ari"> & { ari?: number | null }} */ run,
    ) =>
      `${withAri(run)}, ${run.groups} groups${peer && run !== peer ? ` (${rounded(run.ms / peer.ms)}x)` : ""}`;
    const search = await measure({ work: "fit", graph, settings: { model: "sbm" } });
    const whole = await measure({ work: "fit", graph, settings: {} });
    rows.push([name, peer ? cell(peer) : "not run", cell(search), cell(whole)]);
  }
  return table(["", "Leiden", "Groups and their number", "Whole default fit"], rows);
}

async function isolated() {
  const { edges } = await generate();
  const rows = [];
  for (const nodes of [200, 5000, 50_000]) {
    const graph = {
      ids: Array.from({ length: nodes }, (_, node) => `${node}`),
      edges,
      directed: false,
    };
    const whole = async (/** @type {Settings} */ settings) =>
      time((await measure({ work: "fit", graph, settings })).ms);
    rows.push([
      nodes.toLocaleString("en"),
      await whole({}),
      await whole({ model: "sdrem", iterations: 1000 }),
    ]);
  }
  return table(["Nodes", "Whole default fit", "SDREM, 1,000 sweeps"], rows);
}

async function million() {
  if (!options.million) return "Not run: give --million.";
  const whole = await measure({
    work: "fit",
    graph: await generate(sparse(1e6, 10)),
    settings: {},
  });
  return table(["", "Time", "Memory"], [["Whole default fit", withAri(whole), memory(whole)]]);
}

async function growth() {
  const sizes = options.large ? [1000, 10_000, 100_000] : [1000, 10_000];
  /** @type {Record<string, Measurement>[]} */
  const measured = [];
  for (const nodes of sizes) {
    const [design, settings] = [sparse(nodes, 10), { groups: 10 }];
    const graph = await generate(design);
    measured.push({
      Generating: await measure({ work: "generate", graph, design }),
      "Reading an edge list": await measure({ work: "read", graph }),
      "Groups and their number": await measure({ work: "fit", graph, settings: { model: "sbm" } }),
      "Deep LPBM epoch": await step(graph, settings),
      "Whole default fit": await measure({ work: "fit", graph, settings: {} }),
      "SDREM sweep, 3 layers": await step(graph, { ...settings, model: "sdrem" }),
      "Joining into 3 groups": await measure({ work: "coarsen", graph, settings }),
      "Writing GraphML": await measure({ work: "export", graph, settings, kind: "graphml" }),
      "Writing SDREM's weights": await measure({
        work: "export",
        graph,
        settings,
        kind: "propagation",
      }),
    });
  }
  const [before, last] = measured.slice(-2);
  const rows = Object.keys(last).map((name) => [
    name,
    ...measured.map((column) => `${withAri(column[name])}, ${memory(column[name])}`),
    `${rounded(last[name].ms / before[name].ms)}x`,
    `${rounded(last[name].megabytes / before[name].megabytes)}x`,
  ]);
  const header = sizes.map((nodes) => `${nodes.toLocaleString("en")} nodes`);
  return table(["", ...header, "Last growth in time", "In memory"], rows);
}

async function shapes() {
  const header = [];
  const columns = [];
  for (const [groups, tail] of [[3], [5], [20], [5, 2.5]]) {
    const graph = await generate({ ...sparse(5000, groups), tail });
    header.push(`${groups} groups${tail ? ", heavy tail" : ""}`);
    columns.push({
      "Whole Deep LPBM fit": withAri(await measure({ work: "fit", graph, settings: { groups } })),
      "Deep LPBM epoch": time((await step(graph, { groups })).ms),
      "SDREM sweep, 3 layers": time((await step(graph, { model: "sdrem", groups })).ms),
    });
  }
  return byColumns(header, columns);
}

/** Microseconds an edge. Each graph has about 50,000. */
async function kinds() {
  const plain = sparse(5000, 5);
  const [beta, epsilon] = [Number(plain.beta), Number(plain.epsilon)];
  /** @type {Record<string, Design>} */
  const designs = {
    Binary: plain,
    Weighted: { ...plain, weightRatio: 3 },
    Directed: { ...plain, directed: true, beta: beta / 2, epsilon: epsilon / 2 },
    "Two-mode": { ...sparse(5000, 3), twoMode: true, beta: beta * 1.2, epsilon: epsilon * 3 },
  };
  const columns = [];
  for (const design of Object.values(designs)) {
    const graph = await generate(design);
    const { groups } = graph.planted;
    const anEdge = (/** @type {Measurement} */ { ms }) =>
      `${rounded((2000 * ms) / graph.edges.length)} µs`;
    columns.push({
      "The start": anEdge(
        await measure({ work: "fit", graph, settings: { groups, model: "sbm" } }),
      ),
      "Whole Deep LPBM fit": anEdge(await measure({ work: "fit", graph, settings: { groups } })),
      "SDREM sweep, 3 layers": anEdge(await step(graph, { model: "sdrem", groups })),
    });
  }
  return byColumns(Object.keys(designs), columns);
}

/** The page's opening graph. A default run doubles until it has mixed, so its time varies by seed. */
async function opening() {
  const times = [];
  for (let seed = 1; seed <= 15; seed++) {
    const graph = await generate({ groups: 3, mixed: 0.15, seed });
    times.push(
      (await measure({ work: "fit", graph, settings: { model: "sdrem", groups: 3, seed } })).ms,
    );
  }
  const sorted = times.toSorted((a, b) => a - b);
  const row = ["Default SDREM fit", ...[times[0], sorted[0], sorted[7], sorted[14]].map(time)];
  return table(["", "Seed 1, the page's", "Least of 15 seeds", "Median", "Most"], [row]);
}

async function citeseer() {
  if (!options.data) return "Not run: give --data FOLDER.";
  const graph = await readNetwork(options.data, "Citeseer");
  const sweep = await step(graph, { model: "sdrem", groups: 20, layers: 4, iterations: 400 });
  return table(["", "Time", "Memory"], [["SDREM sweep", time(sweep.ms), memory(sweep)]]);
}

/** @param {{ work: string, size: string | number, value: number, unit: string }[]} rows */
const listed = (rows) =>
  table(
    ["", "Size", ""],
    rows.map(({ work, size, value, unit }) => [work, size, `${rounded(value)} ${unit}`]),
  );

async function native() {
  const printed = output("cargo", ["bench", "--quiet", "--bench", "core"]);
  return printed
    ? listed(printed.split("\n").map((row) => JSON.parse(row)))
    : "Not run: needs cargo.";
}

async function browser() {
  return findChromium() ? listed(await benchBrowser()) : NO_CHROMIUM;
}

/** A fresh draw of designs, which the search has not been tuned on. */
async function battery() {
  const seed = randomInt(1e6);
  return `Draw ${seed}:\n\n${await tabulateBattery(seed, options.large ? 200 : 40)}`;
}

const SUITES = {
  battery,
  leiden,
  dense,
  growth,
  million,
  isolated,
  shapes,
  kinds,
  opening,
  citeseer,
  native,
  browser,
};
if (!named.every((name) => name in SUITES))
  fail(`The suites are ${Object.keys(SUITES).join(", ")}.`);
console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
for (const [name, suite] of Object.entries(SUITES)) {
  if (named.length === 0 || named.includes(name)) console.log(`\n## ${name}\n\n${await suite()}`);
}

// What the API makes of its arguments, and when it reads them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseGroups, fit, generate, readGraph, score, write } from "../../pkg/index.js";

const DESIGN = { nodes: 30, groups: 2, beta: 0.6, features: 3, weightRatio: 2, seed: 1 };
const QUICK = { model: "sbm", groups: 2, seed: 1 };
const graph = await generate(DESIGN);
const result = await fit(graph, QUICK);
const edgeList = () => ({ name: "a.csv", bytes: Buffer.from("from,to\na,b\nb,c\n") });

/** Overwrites everything in a value, as a caller who reuses it might. */
function spoil(value) {
  if (ArrayBuffer.isView(value)) return value.fill(0);
  for (const [key, entry] of Object.entries(value)) {
    if (typeof entry === "object" && entry) spoil(entry);
    value[key] = "spoilt";
  }
}

test("calls that reuse one buffer each use its contents at the time of the call", async () => {
  const wanted = [1, 2, 3, 4, 5].map((node) => [0, node]);
  const { probabilities } = await fit(graph, { ...QUICK, pairs: wanted.flat() });
  for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
    const pairs = new Uint32Array(new Memory(8));
    const fits = wanted.map((pair) => {
      pairs.set(pair);
      return fit(graph, { ...QUICK, pairs });
    });
    const actual = (await Promise.all(fits)).map(({ probabilities }) => probabilities[0]);
    assert.deepEqual(actual, [...probabilities]);
  }
  assert.ok(new Set(probabilities).size > 1);
});

test("every function has read all of its input when it returns", async () => {
  const options = { groupNames: ["x", "y"], letters: ["B", "A"], edits: Uint32Array.of(0, 1) };
  const rows = [Float64Array.of(0.5, 0.1), [0.1, 0.5]];
  const calls = [
    [generate, { blockMatrix: rows, sizes: [1, 2], seed: 1 }],
    [fit, graph, { model: "sdrem", iterations: 4, candidates: [2, 3], seed: 1 }],
    [chooseGroups, graph, { candidates: Uint32Array.of(1, 2), seed: 1 }],
    [score, result, graph],
    [score, result, graph.attributes.group],
    [readGraph, [edgeList()], { features: [] }],
    ...["scores", "planted", "graphml", "methods"].map((kind) => [
      (...rest) => write(kind, ...rest),
      ...[graph, result, options],
    ]),
  ];
  for (const [call, ...input] of calls) {
    const copy = structuredClone(input);
    const response = call(...copy);
    spoil(copy);
    assert.deepEqual(await response, await call(...input));
  }
  const file = edgeList();
  const read = readGraph(file);
  file.bytes.fill(0);
  assert.deepEqual((await read).ids, ["a", "b", "c"], "a Buffer is copied too");
});

test("any kind of array will do, and so will a proxy", async () => {
  const design = { nodes: 40, seed: 1, sizes: [1, 3] };
  const rows = [
    [0.5, 0.125],
    [0.125, 0.25],
  ];
  const drawn = await generate({ ...design, blockMatrix: rows });
  for (const blockMatrix of [
    rows.flat(),
    drawn.planted.blockMatrix,
    rows.map((row) => Float32Array.from(row)),
  ])
    assert.deepEqual(await generate({ ...design, sizes: Uint8Array.of(1, 3), blockMatrix }), drawn);

  const wide = {
    ...graph,
    ids: Int32Array.from(graph.ids),
    edges: BigInt64Array.from(graph.edges, BigInt),
    weights: new Proxy([...graph.weights], {}),
  };
  assert.deepEqual(await fit(new Proxy(wide, {}), QUICK), result);
  assert.equal(
    await write("links", wide, new Proxy(result, {})),
    await write("links", graph, result),
  );
  assert.equal((await generate(null)).ids.length, 200);
});

test("booleans, typed arrays and NaN serve as a truth", async () => {
  const { group } = graph.attributes;
  const { ari } = await score(result, group);
  assert.equal((await score(result, group.map(Boolean))).ari, ari);
  const typed = { ...graph, attributes: { group: Uint8Array.from(group) } };
  assert.equal((await score(result, typed)).ari, ari);
  assert.deepEqual(
    await score(result, Float64Array.from(group).fill(Number.NaN, 0, 9)),
    await score(result, [...group].fill(null, 0, 9)),
  );
});

test("a wrong type or an unknown option is rejected by name", async () => {
  const circular = {};
  circular.again = circular;
  const using = (fields) => ({ ...graph, ...fields });
  const cases = [
    ["candidates", () => fit(graph, { candidates: 3 })],
    ["candidates", () => chooseGroups(graph, { candidates: new Set([2]) })],
    ["blockMatrix", () => generate({ blockMatrix: [0.1, 0.2, 0.3] })],
    ["sizes", () => generate({ sizes: "1,2" })],
    ["options", () => readGraph(edgeList(), "csv")],
    ["features", () => readGraph(edgeList(), { features: "age" })],
    ["separator", () => readGraph(edgeList(), { separator: 3 })],
    ["seperator", () => readGraph(edgeList(), { seperator: "," })],
    ["model", () => fit(graph, { model: 3 })],
    ["iteration", () => fit(graph, { iteration: 3 })],
    ["design", () => generate("hub")],
    ["settings", () => fit(graph, 3)],
    ["again", () => fit(graph, circular)],
    ["signal", () => fit(graph, { signal: new AbortController() })],
    ["signal", () => readGraph(edgeList(), { signal: new AbortController() })],
    ["signal", () => write("links", graph, result, { signal: true })],
    ["onprogress", () => fit(graph, { onprogress() {} })],
    ["onprogress", () => readGraph(edgeList(), { onprogress() {} })],
    ["onProgress", () => chooseGroups(graph, { onProgress: true })],
    ["directed", () => fit(using({ directed: "false" }))],
    ["edges", () => fit(using({ edges: [[0, 1]] }))],
    ["edges", () => write("graphml", using({ edges: [0, -1] }), result)],
    ["weights", () => fit(using({ weights: ["1"] }))],
    ["features.names", () => fit(using({ features: [[1, 0]] }))],
    ["truth", () => score(result, null)],
    ["truth", () => score(result, "group")],
    ["result", () => score(Promise.resolve(result), graph)],
    ["result", () => write("links", graph)],
    ["result", () => write("links", graph, JSON.parse(JSON.stringify(result)))],
    ["result", () => write("densities", graph, { ...result, observedDensities: [1] })],
    ["graph", () => write("links", result, graph)],
    ["kind", () => write(graph, result)],
    ["kind", () => write("csv", graph, result)],
    ["kind", () => write("layers", graph, result)],
    ["ids", () => write("links", using({ ids: graph.ids.map((id) => ({ id })) }), result)],
    ["attributes", () => write("graphml", using({ attributes: { age: [1] } }), result)],
    ["attributes.age", () => write("graphml", using({ attributes: { age: 1 } }), result)],
    ["groupnames", () => write("links", graph, result, { groupnames: ["x", "y"] })],
    ["groupNames", () => write("links", graph, result, { groupNames: ["x"] })],
    ["letters", () => write("links", graph, result, { letters: ["A", "A"] })],
    ["edits", () => write("methods", graph, result, { edits: [0, 30] })],
  ];
  for (const [name, attempt] of cases) {
    const error = await attempt().catch((error) => error);
    assert.deepEqual([error.name, error.setting], ["Error", name], `${attempt}: ${error.message}`);
    assert.ok(error.message.includes(name), error.message);
    assert.doesNotMatch(error.message, /Error:/);
  }
});

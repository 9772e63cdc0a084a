// The written files, as pandas and networkx read them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fit, generate, write } from "../../pkg/index.js";
import { findPython, runPython } from "../support/python.js";

const AWKWARD = [
  "a;=1+1;",
  "=1+1",
  'Lee, "Ann"',
  "a\n-b\t@c",
  "'=1",
  "雪 <&>",
  "007",
  "NA",
  "a; b",
];
const GROUPS = ["=Left; right", 'Zoë & "co" <1>'];
const design = { nodes: 30, groups: 2, beta: 0.6, features: 3, weightRatio: 2, seed: 1 };
const drawn = await generate({ ...design, directed: true });
const names = drawn.ids.map((id, node) => AWKWARD[node] ?? `Name ${id}`);
const graph = {
  ...drawn,
  ids: drawn.ids.map((_, node) => 100 + node),
  attributes: {
    ...drawn.attributes,
    label: names,
    member: names.map((_, node) => (node ? node % 2 === 0 : null)),
    height: Float64Array.from(names, (_, node) => (node ? node / 4 : Number.NaN)),
  },
  report: { names: "label", truth: "group" },
};
const result = await fit(graph, { model: "sdrem", iterations: 20, holdout: 0.2, seed: 1 });
const encoded = await fit(graph, { groups: 2, iterations: 5, seed: 1 });

const column = (values, at, width = 2) => [...values].filter((_, entry) => entry % width === at);
const idsOf = (nodes) => Array.from(nodes, (node) => graph.ids[node]);
const same = (found, wanted) =>
  assert.deepEqual(Float32Array.from(found), Float32Array.from(wanted));

async function tables(kinds, options) {
  const entry = async (kind) => [
    kind,
    await write(kind, graph, kind === "latent" ? encoded : result, options),
  ];
  return Object.fromEntries(await Promise.all(kinds.map(entry)));
}

const pandas = findPython("pandas");
const COLUMNS = `{heading: [None if value != value else value for value in table[heading].tolist()] for heading in table}`;

test("a plain read_csv gives every table's numbers", async (t) => {
  if (!pandas) return t.skip("pandas is not installed");
  const matrices = {
    probabilities: "blockProbabilities",
    densities: "observedDensities",
    blocks: "blockMatrix",
  };
  const kinds = "memberships links scores selection latent layers features propagation".split(" ");
  for (const about of [false, true]) {
    const read = runPython(
      pandas,
      `import pandas
tables = {name: pandas.read_csv(file) for name, file in files.items()}
result = {name: ${COLUMNS} for name, table in tables.items()}`,
      await tables([...kinds, ...Object.keys(matrices), "planted"], { about }),
    );
    for (const kind of kinds) assert.equal(read[kind].about?.every(Boolean) ?? false, about, kind);
    for (const [kind, field] of Object.entries(matrices)) {
      assert.match(Object.keys(read[kind]).join(), /^[A-Z][a-z ]+ \(row to column\),A,B$/);
      same(read[kind].B, column(result[field], 1));
    }
    same(read.planted.A, [0.6, 0.01]);

    const { memberships, links, scores, selection, latent, layers, features, propagation } = read;
    assert.deepEqual(memberships.id, graph.ids);
    assert.deepEqual(
      memberships.group,
      Array.from(result.labels, (label) => "AB"[label]),
    );
    same(memberships.B, column(result.memberships, 1));
    same(memberships.A_lower, column(result.lower, 0));
    same(memberships.B_upper, column(result.upper, 1));
    assert.deepEqual(links.target, idsOf(column(result.missingLinks.pairs, 1)));
    same(links.probability, result.missingLinks.probabilities);
    assert.equal(Number(scores.value[scores.measure.indexOf("fit auc")]), result.auc);
    same(
      selection.blockModel,
      result.selection.scores.map(({ blockModel }) => blockModel),
    );
    same(latent["mean 1"], encoded.means);
    same(latent.variance, encoded.variances);
    same(layers.A, column(result.layerMemberships, 0));
    assert.deepEqual(features.feature, graph.features.names);
    same(features.B, column(result.featureWeights, 1));
    const { offsets, parents, weights } = result.propagation;
    assert.deepEqual(propagation.source, idsOf(parents));
    assert.deepEqual(
      propagation.target,
      graph.ids.flatMap((id, node) => Array(offsets[node + 1] - offsets[node]).fill(id)),
    );
    same([...propagation["layer 2"], ...propagation["layer 3"]], weights);
  }
});

test("the docs' recipe gives every name back exactly", async (t) => {
  if (!pandas) return t.skip("pandas is not installed");
  const docs = readFileSync(new URL("../../docs/exports.md", import.meta.url), "utf8");
  const read = runPython(
    pandas,
    `${docs.match(/```python\n(.+?)```/s)[1]}
tables = {name: read(file) for name, file in files.items()}
result = {name: ${COLUMNS} for name, table in tables.items()}`,
    await tables(["memberships", "latent", "layers", "links", "propagation"], {
      groupNames: GROUPS,
    }),
  );
  const { memberships, latent, layers, links, propagation } = read;
  assert.deepEqual(memberships.name, names);
  assert.deepEqual(
    memberships.group,
    Array.from(result.labels, (label) => GROUPS[label]),
  );
  same(memberships[GROUPS[0]], column(result.memberships, 0));
  same(memberships[`${GROUPS[1]}_lower`], column(result.lower, 1));
  const namesOf = (ids) => ids.map((id) => names[id - 100]);
  for (const table of [latent, layers]) assert.deepEqual(table.name, namesOf(table.id));
  for (const table of [links, propagation])
    for (const end of ["source", "target"])
      assert.deepEqual(table[`${end}_name`], namesOf(table[end]));
});

test("networkx reads the graph, its attributes and its named groups", async (t) => {
  const python = findPython("networkx");
  if (!python) return t.skip("networkx is not installed");
  const { directed, nodes, edges } = runPython(
    python,
    `import networkx
graph = networkx.read_graphml(files["graphml"])
result = {"directed": graph.is_directed(), "nodes": list(graph.nodes(data=True)), "edges": list(graph.edges(data="weight"))}`,
    await tables(["graphml"], { groupNames: GROUPS }),
  );
  assert.ok(directed);
  assert.deepEqual(
    nodes.map(([id]) => id),
    graph.ids.map(String),
  );
  const valuesOf = (name) => nodes.map(([, data]) => data[name] ?? null);
  assert.deepEqual(valuesOf("label"), names);
  assert.deepEqual(valuesOf("member"), graph.attributes.member);
  assert.deepEqual(valuesOf("height"), [null, ...graph.attributes.height.slice(1)]);
  assert.deepEqual(
    valuesOf("likeliest_group"),
    Array.from(result.labels, (label) => GROUPS[label]),
  );
  same(valuesOf(`membership_${GROUPS[1]}`), column(result.memberships, 1));
  const ends = idsOf(graph.edges);
  assert.deepEqual(
    edges.map(([from, to, weight]) => `${from},${to},${Math.fround(weight)}`).sort(),
    Array.from(
      graph.weights,
      (weight, at) => `${ends[2 * at]},${ends[2 * at + 1]},${weight}`,
    ).sort(),
  );
});

// The package as a Node program uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { chooseGroups, fit, generate, readGraph, score, write } from "../../pkg/index.js";

const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const rowsOf = (csv) =>
  csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));

for (const model of ["lpbm", "sdrem", "sbm"]) {
  test(`${model} recovers a planted hub graph`, async () => {
    const graph = await generate({
      structure: "hub",
      nodes: 200,
      groups: 5,
      beta: 0.3,
      epsilon: 0.01,
      seed: 1,
    });
    const result = await fit(graph, { model, groups: 5, seed: 1 });
    assert.ok(graph.edges instanceof Uint32Array && result.labels instanceof Uint32Array);
    assert.ok(result.memberships instanceof Float32Array);
    assert.equal(result.memberships.length, 200 * 5);
    for (let node = 0; node < 200; node++) {
      const row = result.memberships.subarray(5 * node, 5 * node + 5);
      assert.ok(Math.abs(row.reduce((sum, share) => sum + share) - 1) < 1e-5);
      assert.equal(row[result.labels[node]], Math.max(...row));
    }
    const scored = await score(result, graph);
    assert.ok(scored.ari > 0.95 && scored.nmi > 0.95, JSON.stringify(scored));
    assert.equal(
      (
        await score(
          result,
          graph.attributes.group.map((group) => `g${group}`),
        )
      ).ari,
      scored.ari,
    );
    assert.equal(result.verdict.level, "clear");
  });
}

test("the number of groups is found by default, and by chooseGroups", async () => {
  const graph = await generate({ groups: 4, seed: 2 });
  assert.equal((await fit(graph)).groups, 4);
  const { best, scores } = await chooseGroups(graph, { candidates: [2, 3, 4, 5, 6], seed: 1 });
  assert.equal(best, 4);
  assert.deepEqual(
    scores.map(({ groups }) => groups),
    [2, 3, 4, 5, 6],
  );
});

test("a result's settings repeat it, even when no seed was given", async () => {
  const graph = await generate({ nodes: 60, groups: 3 });
  assert.deepEqual(await generate({ nodes: 60, groups: 3, seed: graph.planted.seed }), graph);
  const result = await fit(graph, { model: "sdrem", iterations: 30, chains: 2, holdout: 0.2 });
  assert.deepEqual(await fit(graph, result.settings), result);
});

test("a graph built by hand fits, and its attributes make no difference", async () => {
  const ids = [..."abcdef"];
  const edges = [0, 1, 1, 2, 0, 2, 3, 4, 4, 5, 3, 5];
  const settings = { groups: 2, seed: 1, pairs: [0, 1, 0, 5] };
  const result = await fit({ ids, edges, directed: false }, settings);
  assert.equal(result.probabilities.length, 2);
  assert.ok(result.probabilities[0] > result.probabilities[1]);
  const labelled = {
    ids,
    edges: Uint32Array.from(edges),
    directed: false,
    attributes: { group: [0, 1, 0, 1, 0, 1] },
  };
  assert.deepEqual(await fit(labelled, settings), result);
  assert.equal(labelled.edges.length, 12, "the caller's arrays stay theirs");
});

test("an undirected model says that it symmetrised a directed graph", async () => {
  const graph = await generate({ nodes: 60, groups: 2, directed: true, seed: 1 });
  const result = await fit(graph, { model: "vgae", groups: 2, iterations: 5, seed: 1 });
  assert.ok(result.symmetrised);
  assert.match(result.notes.join(" "), /symmetrised/);
  assert.equal((await fit(graph, { groups: 2, iterations: 5, seed: 1 })).symmetrised, false);
});

test("progress rises to the end, and a signal cancels", async () => {
  const graph = await generate({ seed: 1 });
  const shares = [];
  await fit(graph, {
    model: "sdrem",
    groups: 5,
    iterations: 300,
    onProgress: ({ progress }) => shares.push(progress),
  });
  assert.ok(shares.length > 1 && shares.at(-1) === 1);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );

  const cancelling = new AbortController();
  const endless = { model: "sdrem", groups: 5, iterations: 1e6, signal: cancelling.signal };
  const running = Array.from({ length: 6 }, () =>
    fit(graph, { ...endless, onProgress: () => cancelling.abort() }),
  );
  await Promise.all(running.map((one) => assert.rejects(one, { name: "AbortError" })));
  await assert.rejects(fit(graph, endless), { name: "AbortError" });
  assert.equal((await fit(graph, { groups: 5, iterations: 1 })).groups, 5);
});

test("bad input is rejected by name", async () => {
  const graph = await generate({ nodes: 20, groups: 2, seed: 1 });
  const negative = {
    names: ["age"],
    offsets: [0, ...Array(20).fill(1)],
    columns: [0],
    values: [-1],
  };
  const cases = [
    [/groups.*21.*20 nodes/, () => fit(graph, { groups: 21 })],
    [/groups.*whole number/, () => fit(graph, { groups: 2.5 })],
    [/groups/, () => fit(graph, { groups: Number.NaN })],
    [/model.*`lpbm`/, () => fit(graph, { model: "louvain" })],
    [/iteration\b/, () => fit(graph, { iteration: 5 })],
    [/holdout/, () => fit(graph, { holdout: 0.15 })],
    [/pairs/, () => fit(graph, { pairs: [0, 20] })],
    [/pairs.*even/, () => fit(graph, { pairs: [0, 1, 2] })],
    [/no edges/, () => fit({ ...graph, edges: [] })],
    [/edges/, () => fit({ ...graph, edges: [0, 1.5] })],
    [/features.*age.*negative/, () => fit({ ...graph, features: negative }, { model: "sdrem" })],
    [
      /would need about.*lower number of groups/,
      () => fit({ ...graph, ids: Array(900_000).fill("") }, { groups: 100 }),
    ],
    [/await/, () => fit(Promise.resolve(graph))],
    [/beta/, () => generate({ beta: 1.5 })],
    [/epsilon is NaN/, () => generate({ epsilon: Number.NaN })],
    [/limit/, () => generate({ nodes: 500_000 })],
    [/truth/, async () => score(await fit(graph, { iterations: 1 }), [1, 2])],
    [/seperator/, () => readGraph([file("a.csv", "a,b\nb,c")], { seperator: "," })],
    [/files/, () => readGraph(["edges.csv"])],
  ];
  for (const [message, attempt] of cases)
    await assert.rejects(
      attempt,
      (error) => error instanceof Error && message.test(error.message),
      `${message}`,
    );
});

test("an edge list reads the same as a File, as bytes, gzipped and under a title", async () => {
  const text = "source,target\noak,elm\nelm,ash\nash,oak\nash,érable\n";
  const graph = await readGraph([file("trees.csv", text)]);
  assert.deepEqual(
    [graph.ids, graph.edges.length, graph.directed],
    [["ash", "elm", "oak", "érable"], 8, false],
  );
  for (const same of [
    new File([text], "trees.csv"),
    { name: "trees.csv.gz", bytes: gzipSync(text) },
    file("trees.csv", `My trees\n\n${text.replaceAll(",", ";")}`),
  ]) {
    const { ids, edges } = await readGraph([same]);
    assert.deepEqual({ ids, edges }, { ids: graph.ids, edges: graph.edges });
  }
  assert.ok((await readGraph([file("trees.csv", text)], { directed: true })).directed);
});

test("text in another encoding is rejected with a choice, and then read", async () => {
  const latin = { name: "trees.csv", bytes: Buffer.from("from,to\nérable,orme\n", "latin1") };
  const error = await readGraph([latin]).catch((error) => error);
  assert.equal(error.setting, "encoding");
  assert.deepEqual((await readGraph([latin], { encoding: error.alternatives[0].value })).ids, [
    "orme",
    "érable",
  ]);
});

test("written files hold the result's values", async () => {
  const graph = await generate({ nodes: 30, groups: 2, features: 4, beta: 0.6, seed: 1 });
  const result = await fit(graph, { model: "sdrem", iterations: 40, holdout: 0.2, seed: 1 });
  const tableOf = async (kind) => rowsOf(await write(kind, graph, result));
  const close = (text, value) =>
    assert.ok(Math.abs(Number(text) - value) <= 1e-5 * value, `${text} should be ${value}`);

  const [header, , second] = await tableOf("memberships");
  assert.deepEqual(header, ["id", "group", "A", "B", "A_lower", "A_upper", "B_lower", "B_upper"]);
  assert.deepEqual(second.slice(0, 2), [graph.ids[1], "AB"[result.labels[1]]]);
  close(second[3], result.memberships[3]);
  close(second[7], result.upper[3]);
  close((await tableOf("blocks"))[1][2], result.blockMatrix[1]);
  close((await tableOf("probabilities"))[1][2], result.blockProbabilities[1]);
  close((await tableOf("densities"))[2][2], result.observedDensities[3]);
  close((await tableOf("links"))[1][2], result.missingLinks.probabilities[0]);
  close((await tableOf("scores")).find(([name]) => name === "fit auc")[1], result.auc);
  const scores = Object.fromEntries(await tableOf("scores"));
  close(scores.membershipError, (await score(result, graph)).membershipError);
  const encoded = await fit(graph, { groups: 3, iterations: 5, seed: 1 });
  close(rowsOf(await write("latent", graph, encoded))[2][3], encoded.variances[1]);
  close((await tableOf("layers"))[31][2], result.layerMemberships[60]);
  close((await tableOf("features"))[4][2], result.featureWeights[7]);
  close((await tableOf("propagation")).at(-1)[3], result.propagation.weights.at(-1));
  assert.equal((await tableOf("selection")).length, result.selection.scores.length + 1);
  assert.match(
    await write("methods", graph, result),
    /SDREM.*4 node features.*2 groups.*30 nodes.*seed 1.*40 Gibbs sweeps.*Fan, X\./s,
  );

  const back = await readGraph([file("graph.graphml", await write("graphml", graph, result))]);
  assert.deepEqual([back.ids, back.edges], [graph.ids, graph.edges]);
  close(back.attributes.membership_B[1], result.memberships[3]);
});

test("a script exits by itself once its work is done", () => {
  const script = `import { fit, generate } from ${JSON.stringify(new URL("../../pkg/index.js", import.meta.url).href)};
    console.log((await fit(await generate({ seed: 1 }), { seed: 1 })).groups);`;
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], {
      encoding: "utf8",
      timeout: 60_000,
    }).trim(),
    "5",
  );
});

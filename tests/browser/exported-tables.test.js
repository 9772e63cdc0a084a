// Each table that the page exports, against what its views show.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chance, count, fixed, percent } from "../../www/src/views/draw/format.js";
import {
  assertText,
  getCaption,
  getFigure,
  getPanel,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import {
  clickButton,
  downloadFile,
  names,
  openWithFiles,
  parseCsv,
  planted,
} from "../support/files.js";

const lab = useBrowser();

/** Every table that the dialog offers for a fit, by its button's label. */
async function downloads(page, side = 0) {
  await clickButton(page, "Export");
  if (side) await page.getByRole("dialog").getByRole("radio", { name: "Second:" }).check();
  await page.getByRole("button", { name: "Copy the paragraph", disabled: false }).waitFor();
  const tables = {};
  for (const button of await page.getByRole("button", { name: / \.csv$/ }).all()) {
    // Chromium drops downloads that come faster than ten a second.
    await page.waitForTimeout(120);
    tables[(await button.textContent()).replace(" .csv", "")] = parseCsv(
      await downloadFile(page, button),
    );
  }
  await clickButton(page, "Close");
  return tables;
}

const records = ([header, ...rows]) =>
  rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));

const shownTable = (scope) =>
  scope
    .locator("tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())),
    );

/** The words and numbers that a view draws, in order. */
const drawnText = (page, view, side = 0) =>
  getFigure(page).evaluate(
    async (figure, [view, side]) => {
      const svg = await (await figure.exportView(view, "svg", side)).text();
      const image = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...image.querySelectorAll("text")].map((text) => text.textContent);
    },
    [view, side],
  );

const MATRICES = {
  Planted: "Planted blocks",
  Observed: "Observed densities",
  Fitted: "Fitted block matrix",
};

/** The files hold the Block matrix view's letters and numbers, and it draws no others. */
async function assertBlocks(page, tables, side = 0) {
  const wanted = Object.entries(MATRICES).flatMap(([title, label]) => {
    if (!tables[label]) return [];
    const [[corner, ...letters], ...rows] = tables[label];
    assert.ok(corner.startsWith(title), corner);
    const drawn = ([letter, ...cells]) => [
      letter,
      ...cells.filter(Boolean).map(Number).map(chance),
    ];
    return [title, ...letters, ...rows.flatMap(drawn)];
  });
  const drawn = await drawnText(page, "blocks", side);
  assert.deepEqual(
    drawn.filter((text) => text !== "to" && text !== "from"),
    wanted,
  );
}

async function assertMemberships(page, tables, side = 0) {
  const written = new Map(records(tables.Memberships).map((row) => [row.name ?? row.id, row]));
  const shown = records(await shownTable(getPanel(page, "table", side)));
  assert.equal(shown.length, 50);
  for (const { Node, Group, Truth, Largest, Mixed, ...shares } of shown) {
    assert.equal(written.get(Node).group, Group);
    if (Mixed) assert.equal(fixed(Number(written.get(Node).mixed_probability)), Mixed);
    assert.deepEqual(
      tables.Memberships[0].slice(2, 2 + Object.keys(shares).length),
      Object.keys(shares),
    );
    for (const [letter, share] of Object.entries(shares))
      assert.equal(fixed(Number(written.get(Node)[letter])), share);
  }
}

async function assertScores(page, tables, side = 0) {
  const value = Object.fromEntries(tables.Scores);
  const all = (ending) =>
    tables.Scores.filter(([name]) => name.endsWith(ending)).map((row) => +row[1]);
  const written = {
    Groups: value.groups,
    ARI: fixed(+value.ari),
    "Share error": fixed(+value.shareError),
    NMI: fixed(+value.nmi),
    "Misplaced nodes": value.misplaced,
    "Membership error H": fixed(+value.membershipError),
    "Held-out AUC": fixed(+value["fit auc"], 3),
    "AUC of the start": fixed(+value["start auc"], 3),
    "AUC of common neighbours": fixed(+value["commonNeighbours auc"], 3),
    "Average precision": fixed(+value["fit averagePrecision"], 3),
    "Log loss": (+value["fit logLoss"]).toPrecision(3),
    "ARI between chains": fixed(+value.agreement),
    "Largest R-hat": fixed(Math.max(...all(" rHat"))),
    "Smallest effective sample": fixed(Math.min(...all(" ess")), 0),
    "Smallest in the tails": fixed(Math.min(...all(" tailEss")), 0),
    "Nodes not converged": value.unconvergedNodes,
    "Stability of the search": fixed(+value.stability),
    "Most groups supported": value.finest,
    "Degree correction": value.degreeCorrection,
    Verdict: value.verdict,
  };
  await assertText(getPanel(page, "scores"), /Membership error H/);
  const [, ...shown] = await shownTable(getPanel(page, "scores"));
  for (const [measure, ...cells] of shown)
    if (cells[side] !== "–") assert.equal(written[measure], cells[side], measure);
}

test("SDREM's tables hold the numbers on the screen", async (t) => {
  const page = await lab.open(
    t,
    "#nodes=60&groups=3&beta=0.5&mixed=0.2&features=6&model=sdrem&fit-groups=auto&iterations=60&holdout=0.2&at=end&select=node+7&views=table+blocks+scores+node+choice+layers",
  );
  await waitForState(page, "done");
  const tables = await downloads(page);
  await assertBlocks(page, tables);
  await assertMemberships(page, tables);
  await assertScores(page, tables);

  const node = records(tables.Memberships)[7];
  for (const row of records(await shownTable(getPanel(page, "node")))) {
    const [share, lower, upper] = ["", "_lower", "_upper"].map((end) => +node[row.Group + end]);
    assert.deepEqual(
      [row.Share, row["90% interval"]],
      [fixed(share, 3), `${fixed(lower)} to ${fixed(upper)}`],
    );
  }

  const own = records(tables["Likeliest missing links"]).filter(({ source, target }) =>
    [source, target].includes(node.id),
  );
  const [, ...links] = (await getPanel(page, "node").locator(".missing").textContent()).split(
    /\s+/,
  );
  assert.deepEqual(
    links.filter((word) => /\d/.test(word)),
    own
      .slice(0, 4)
      .flatMap(({ source, target, probability }) => [
        source === node.id ? target : source,
        chance(+probability),
      ]),
  );

  const [best, next] = records(tables["Choice of groups"]).sort(
    (a, b) => b.blockModel - a.blockModel,
  );
  await assertText(
    getCaption(page, "choice"),
    new RegExp(
      `is ${best.groups} groups, ${count(best.blockModel - next.blockModel)} nats? ahead|peaks at ${best.groups},`,
    ),
  );

  const layers = await getPanel(page, "layers").textContent();
  const sources = records(tables["Propagation weights"]).filter(({ target }) => target === node.id);
  const total = sources.reduce((sum, row) => sum + +row["layer 3"], 0);
  for (const row of sources.sort((a, b) => b["layer 3"] - a["layer 3"]).slice(0, 4))
    assert.ok(
      layers.includes(
        `${row.source === node.id ? "itself" : row.source} (${percent(row["layer 3"] / total)})`,
      ),
      layers,
    );

  const letters = tables["Feature weights"][0].slice(1, -1);
  const listed = await getPanel(page, "layers").locator(".listing li").allTextContents();
  for (const [at, letter] of letters.entries()) {
    const leaning = records(tables["Feature weights"]).filter((row) =>
      letters.every((other) => +row[letter] >= +row[other]),
    );
    const top = leaning.sort((a, b) => b[letter] - a[letter]).slice(0, 4);
    assert.equal(
      listed[at].trim().replace(/\s+/g, " "),
      `${letter} ${top.map(({ feature }) => feature).join(", ") || "none"}`,
    );
  }

  // The Layers view draws these as dots, and has no numbers for them.
  const { layerMemberships } = await getFigure(page).evaluate(({ result }) => ({
    layerMemberships: [...result.layerMemberships],
  }));
  assert.deepEqual(
    records(tables.Layers).flatMap((row) => letters.map((letter) => Math.fround(row[letter]))),
    layerMemberships,
  );
  for (const [label, [header]] of Object.entries(tables))
    assert.ok(header.at(-1) === "about" || header[0].endsWith("(row to column)"), label);
});

test("a comparison's second fit is written in the letters on the screen", async (t) => {
  const page = await lab.open(
    t,
    "#nodes=80&groups=4&beta=0.5&directed=true&model=sbm&compare=model%3Dlpbm+start%3Drandom&at=end&select=node+7&views=table+blocks+latent",
  );
  const figure = await waitForState(page, "done");
  for (const side of [0, 1]) {
    const tables = await downloads(page, side);
    await assertBlocks(page, tables, side);
    await assertMemberships(page, tables, side);
    await assertScores(page, tables, side);
    if (side === 0) continue;
    const own = await figure.evaluate(({ results }) =>
      Array.from(results[1].labels, (label) => "ABCD"[label]),
    );
    assert.notDeepEqual(
      records(tables.Memberships).map(({ group }) => group),
      own,
      "it was relettered",
    );
    const node = records(tables["Latent means and variances"])[7];
    const [first, second, variance] = ["mean 1", "mean 2", "variance"].map((name) =>
      fixed(+node[name]),
    );
    await assertText(
      getCaption(page, "latent", 1),
      new RegExp(`μ = ${first}, ${second}; σ² = ${variance}`),
    );
  }
});

test("a two-mode matrix is empty where the view is", async (t) => {
  const page = await lab.open(
    t,
    "#nodes=80&groups=2&beta=0.5&two-mode=true&model=sbm&at=end&views=blocks",
  );
  await waitForState(page, "done");
  const tables = await downloads(page);
  const drawn = (await drawnText(page, "blocks")).filter((text) => /\d/.test(text));
  const cells = Object.values(MATRICES).flatMap((label) =>
    tables[label].slice(1).flatMap((row) => row.slice(1).filter(Boolean)),
  );
  // Without direction, the view draws one of the two corners.
  assert.deepEqual(cells.map(Number).map(chance).sort(), [...drawn, ...drawn].sort());
});

test("a weighted network's tables give names as well as ids, and its methods the edits", async (t) => {
  const nodes = names.map((_, node) => `node [ id ${node} label "Person ${node}" ]`);
  const edges = Array.from(
    { length: planted.edges.length / 2 },
    (_, at) =>
      `edge [ source ${planted.edges[2 * at]} target ${planted.edges[2 * at + 1]} weight ${1 + (at % 5)} ]`,
  );
  const gml = `graph [\n${[...nodes, ...edges].join("\n")}\n]`;
  const page = await openWithFiles(
    lab,
    t,
    { "people.gml": gml },
    "#pace=full&views=table+blocks+node",
  );
  const tables = await downloads(page);
  await assertBlocks(page, tables);
  await assertMemberships(page, tables);
  for (const { id, name } of records(tables.Memberships)) assert.equal(name, `Person ${id}`);
  for (const { target, target_name } of records(tables["Likeliest missing links"]))
    assert.equal(target_name, `Person ${target}`);

  await page.getByRole("searchbox", { name: "Find a node" }).fill("Person 0");
  await page.keyboard.press("Enter");
  for (const [at, name] of [/^Remove the edge/, /^Add an edge/].entries()) {
    await page.getByRole("button", { name }).last().click();
    await assertText(getPanel(page, "node"), new RegExp(`Undo ${at + 1} edge edit`));
    await waitForState(page, "done");
    await getFigure(page).evaluate((figure) => figure.change({ select: ["node", "1"] }));
    await assertText(getPanel(page, "node").locator(".name"), /Person 1/);
  }
  await clickButton(page, "Export");
  await page.getByRole("button", { name: "Copy the paragraph", disabled: false }).waitFor();
  assert.match(
    await page.getByRole("textbox", { name: "Methods paragraph" }).inputValue(),
    /by hand: we added 1 edge \(Person \d+ – Person \d+ with weight 3\) and removed 1 edge \(Person 0 – Person \d+\)\./,
  );
});

test("a hidden truth stays out of the files", async (t) => {
  const page = await lab.open(t, "#nodes=60&model=sbm&truth=hidden&at=end&views=blocks");
  await waitForState(page, "done");
  const tables = await downloads(page);
  await assertBlocks(page, tables);
  assert.deepEqual(
    tables.Scores.slice(1).map(([measure]) => measure),
    ["verdict", "objective", "stability", "groups", "degreeCorrection"],
  );
  await clickButton(page, "Export");
  const graphml = await downloadFile(
    page,
    page.getByRole("button", { name: "Graph with memberships" }),
  );
  assert.doesNotMatch(`${graphml}`, /attr.name="group"/);
});

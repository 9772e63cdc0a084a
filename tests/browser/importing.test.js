// The untidy paths of importing: a second file, a correction, a reload, a slip of the hand.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  assertAccessible,
  assertText,
  getCaption,
  getFigure,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import {
  clickButton,
  dropFiles,
  EDGES,
  NODES,
  names,
  openWithFiles,
  planted,
} from "../support/files.js";

const lab = useBrowser();

const reportOf = (page) => page.locator(".report");
const openReport = (page) => page.getByText("Check or correct").click();
const choose = (page, name, label) => reportOf(page).getByLabel(name).selectOption({ label });
const roleIs = (page, role, name) =>
  page.waitForFunction(
    ([role, name]) => document.querySelector("block-lab").graph?.report?.[role] === name,
    [role, name],
  );
const table = (header, row) => [header, ...names.map((name, node) => row(name, node))].join("\n");
const groupOf = (node) => planted.attributes.group[node];
const fitIn = async (page) =>
  (await waitForState(page, "done")).evaluate(({ graph, result }) => ({
    edges: [...graph.edges],
    directed: graph.directed,
    memberships: [...result.memberships],
  }));

async function pickNodeTable(page, name, text) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: /node table…/ }).click(),
  ]);
  await chooser.setFiles({ name, mimeType: "", buffer: Buffer.from(text) });
}

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("a node table is added whatever its id column is called, and another network is not", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES });
  const { edges } = await fitIn(page);
  for (const [name, text] of Object.entries({
    "staff.csv": table("employee,club", (name, node) => `${name},d${groupOf(node)}`),
    "chart.csv": table(
      "employee,club,boss",
      (name, node) => `${name},d${groupOf(node)},${names[node >> 2]}`,
    ),
    "list.csv": `who\n${names.join("\n")}`,
  })) {
    await dropFiles(page, { [name]: text });
    await assertText(reportOf(page), new RegExp(`friends.csv and ${name}: 90 nodes`));
    assert.deepEqual((await fitIn(page)).edges, edges);
    if (name !== "list.csv") await roleIs(page, "truth", "club");
  }
  await dropFiles(page, { "ring.csv": "n10,n11\nn11,n12\nn12,n10" });
  await assertText(reportOf(page), /^ring.csv: 3 nodes/);
});

test("a node table joins a Pajek, GML or GraphML file on the names shown", async (t) => {
  const page = await lab.open(t, "#pace=full");
  const each = (item) => planted.ids.map((_, node) => item(node)).join("\n");
  const edges = (item) =>
    Array.from({ length: planted.edges.length / 2 }, (_, at) =>
      item(planted.edges[2 * at], planted.edges[2 * at + 1]),
    ).join("\n");
  const nodes = `id,club\n${each((node) => `${node},c${groupOf(node)}`)}`;
  for (const [name, text] of Object.entries({
    "a.net": `*vertices 90\n${each((node) => `${node + 1} ${node} 0.0 0.0 ellipse age ${node}`)}\n*edges\n${edges((a, b) => `${a + 1} ${b + 1} 1.0`)}`,
    "a.gml": `graph [ ${each((node) => `node [ id ${node + 500} label "${node}" age ${node} ]`)} ${edges((a, b) => `edge [ source ${a + 500} target ${b + 500} ]`)} ]`,
    "a.graphml": `<graphml><key id="name"/><key id="age" attr.type="int"/><graph>${each((node) => `<node id="n${node}"><data key="name">${node}</data><data key="age">${node}</data></node>`)}${edges((a, b) => `<edge source="n${a}" target="n${b}"/>`)}</graph></graphml>`,
  })) {
    await dropFiles(page, { [name]: text });
    await assertText(reportOf(page), new RegExp(`^${name}: 90 nodes`));
    await dropFiles(page, { "clubs.csv": nodes });
    await assertText(reportOf(page), new RegExp(`^${name} and clubs.csv: 90 nodes`));
    const { club, age } = await (await waitForState(page, "done")).evaluate(
      ({ graph }) => graph.attributes,
    );
    assert.deepEqual(
      club,
      age.map((node) => `c${groupOf(node)}`),
    );
  }
});

test("a node table that came first can be replaced, and split another way", async (t) => {
  const page = await openWithFiles(lab, t, { "people.csv": NODES, "friends.csv": EDGES });
  await openReport(page);
  await assertText(reportOf(page), /“secret”: it is text that differs for every node/);
  await pickNodeTable(
    page,
    "teams.csv",
    table("id;team", (name, node) => `${name};t${groupOf(node)}`),
  );
  await assertText(reportOf(page), /^friends.csv and teams.csv: 90 nodes/);
  await roleIs(page, "truth", "team");
  await choose(page, "Node table's first row", "No");
  await assertText(reportOf(page), /: 91 nodes/);
  await choose(page, "Node table's separator", "Comma");
  await assertText(page.getByRole("alert"), /no column holds the network's ids/);

  const other = await lab.open(t, "#pace=full");
  await dropFiles(other, { "people.csv": NODES });
  await assertText(other.getByRole("alert"), /open its edge list next/);
  await dropFiles(other, { "friends.csv": EDGES });
  await assertText(reportOf(other), /^friends.csv and people.csv/);
});

test("a workbook's node table can be any sheet, or none", async (t) => {
  const bytes = [...readFileSync(new URL("../fixtures/workbook.xlsx", import.meta.url))];
  const page = await openWithFiles(lab, t, { "book.xlsx": bytes });
  await roleIs(page, "truth", "Team");
  await openReport(page);
  await choose(page, "Node table's worksheet", "None");
  await roleIs(page, "truth", null);
});

test("edits and the fit outlast a change of truth", async (t) => {
  const nodes = table("id,party,half", (name, node) => `${name},p${groupOf(node)},h${node % 2}`);
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES, "people.csv": nodes });
  await getFigure(page).evaluate((figure) =>
    figure.change({ edits: [...figure.graph.edges.slice(0, 4)], fitGroups: 3 }),
  );
  const edited = await fitIn(page);
  assert.equal(edited.edges.length, planted.edges.length - 4);
  await openReport(page);
  await choose(page, "Score against", "half");
  await roleIs(page, "truth", "half");
  assert.deepEqual(await fitIn(page), edited);
  await getFigure(page).evaluate((figure) => figure.change({ views: ["trace"] }));
  await assertText(getCaption(page, "trace"), /ARI [-−]?0\.0\d/);
});

test("a link reads its file as it was corrected, and knows another file", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES, "people.csv": NODES });
  await openReport(page);
  await choose(page, "Directed", "Yes");
  await assertText(reportOf(page), /\d directed edges/);
  await choose(page, "Name nodes by", "secret");
  await roleIs(page, "names", "secret");
  const expected = await fitIn(page);
  await page.waitForURL(/secret/);
  assert.doesNotMatch(page.url(), /friends|people|n17/);

  await page.reload();
  await page.getByRole("button", { name: "Open this link's file…" }).waitFor();
  await dropFiles(page, { "friends.csv": EDGES.replace(/\n.*$/, ""), "people.csv": NODES });
  await assertText(page.locator(".question"), /is not the graph that this link was made with/);
  assert.equal(await getFigure(page).evaluate(({ ownGraph }) => ownGraph), null);
  await dropFiles(page, { "renamed.csv": EDGES });
  await assertText(page.locator(".question"), /renamed.csv .* open the other too/);
  await dropFiles(page, { "people.csv": NODES });
  await roleIs(page, "names", "secret");
  assert.deepEqual(await fitIn(page), expected);

  await page.reload();
  await dropFiles(page, { "ring.csv": "a,b\nb,c\nc,a" });
  await clickButton(page, "Open it as a new graph");
  await assertText(reportOf(page), /^ring.csv: 3 nodes and 3 undirected/);
});

test("a saved file, even with sorted keys, has its truth, names and features to choose", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES, "people.csv": NODES });
  await getFigure(page).evaluate((figure) => figure.change({ edits: [0, 50] }));
  const expected = await fitIn(page);
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const saved = JSON.parse(await getFigure(page).evaluate((figure) => figure.save()));

  const other = await lab.open(t, "#pace=full");
  await dropFiles(other, { "scene.json": JSON.stringify(saved, sorted, 2) });
  await assertText(reportOf(other), /^scene.json: 90 nodes.*Saved file/);
  await openReport(other);
  await choose(other, "Name nodes by", "secret");
  await roleIs(other, "names", "secret");
  await choose(other, "Score against", "Nothing");
  await roleIs(other, "truth", null);
  assert.deepEqual(await fitIn(other), expected);
  await other.getByRole("checkbox", { name: "age", exact: true }).click();
  await other.waitForFunction(
    () => document.querySelector("block-lab").graph?.features?.names[0] === "age",
  );
});

test("words pasted by accident replace nothing, and a pasted network opens", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES });
  const before = await fitIn(page);
  for (const text of ["hello world", "see you at noon\nand bring the notes\nthanks"]) {
    await paste(page, text);
    await page.getByRole("alert").waitFor();
    assert.deepEqual(await fitIn(page), before);
    await clickButton(page, "Dismiss");
  }
  await paste(page, "oak\telm\nelm\tash\nash\toak");
  await assertText(reportOf(page), /^Pasted text: 3 nodes/);
});

test("a node table that cannot be joined, or a file that is no network, replaces nothing", async (t) => {
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES }, "#model=sbm&pace=full");
  const before = await fitIn(page);
  const clubs = (header) =>
    `${table(header, (name, node) => `${name},c${groupOf(node)}`)}\n${names[9]},other`;
  for (const [name, text, message] of [
    ["clubs.csv", clubs("id,club"), /n10.*unchanged/],
    ["staff.csv", clubs("employee,dept"), /n10.*unchanged/],
    ["gone.csv", "404: Not Found", /gone.csv reads as|unchanged/],
    ["denied.txt", "Access denied\nPlease sign in\nor go back", /denied.txt/],
  ]) {
    await dropFiles(page, { [name]: text });
    await assertText(page.getByRole("alert"), message);
    assert.deepEqual(await fitIn(page), before, name);
    await page.getByRole("button", { name: "Dismiss" }).first().click();
  }
});

test("group names and edge edits outlast a change of direction and an added node", async (t) => {
  const page = await openWithFiles(
    lab,
    t,
    { "friends.csv": EDGES },
    "#model=sbm&pace=full&views=groups",
  );
  await getFigure(page).evaluate((figure) =>
    figure.change({
      edits: [...figure.graph.edges.slice(0, 2)].reverse(),
      groupNames: "20 21=Ours; 70=Theirs",
    }),
  );
  const getWork = async () =>
    (await waitForState(page, "done")).evaluate(({ graph, scene }) => ({
      names: scene.groupNames.replace(/\d+/g, (node) => graph.ids[node]),
      edgeCount: graph.edges.length / 2,
    }));
  const expected = await getWork();
  assert.equal(expected.edgeCount, planted.edges.length / 2 - 1);
  await openReport(page);
  await choose(page, "Directed", "Yes");
  await assertText(reportOf(page), /\d directed edges/);
  assert.deepEqual(await getWork(), expected);
  await dropFiles(page, { "people.csv": NODES.replace("\n", "\na,p0,19,none\n") });
  await assertText(reportOf(page), /91 nodes/);
  assert.deepEqual(await getWork(), expected);
});

test("features that are clicked during a read all count, and all can be chosen at once", async (t) => {
  const nodes = table("id,x,y,z", (name, node) => `${name},${node},${node % 7}.5,${2 * node}`);
  const page = await openWithFiles(
    lab,
    t,
    { "friends.csv": EDGES, "people.csv": nodes },
    "#model=sbm&pace=full",
  );
  const waitForFeatures = (expected) =>
    page.waitForFunction(
      (expected) => `${document.querySelector("block-lab").graph?.report.features}` === expected,
      expected,
    );
  await openReport(page);
  await page.locator(".features input:not([value=y])").evaluateAll((boxes) => {
    for (const box of boxes) box.click();
  });
  await waitForFeatures("x,z");
  await clickButton(page, "No features");
  await waitForFeatures("");
  await clickButton(page, "All features");
  await waitForFeatures("x,y,z");
});

test("a class called NA is said to be left out, and can be scored", async (t) => {
  const nodes = table(
    "id,class",
    (name, node) => `${name},${["NA", "red", "blue"][groupOf(node)]}`,
  );
  const page = await openWithFiles(lab, t, { "friends.csv": EDGES, "people.csv": nodes });
  await page.locator(".warning", { hasText: /leaves out \d+ of 90 nodes/ }).waitFor();
  assert.ok((await reportOf(page).boundingBox()).height < 70);
  await openReport(page);
  await choose(page, "NA and NULL are names", "Yes");
  await page.locator(".warning").waitFor({ state: "detached" });
  const classes = await (await waitForState(page, "done")).evaluate(
    ({ graph }) => graph.attributes.class,
  );
  assert.deepEqual([...new Set(classes)].sort(), ["NA", "blue", "red"]);
});

test("an unclear table is asked about, with a preview of each reading", async (t) => {
  const page = await lab.open(t, "#pace=full", { viewport: { width: 390, height: 800 } });
  await dropFiles(page, { "visits.csv": "Chef,Gast\nAnn,Bruno\nBruno,Cy\nCy,Ann\n" });
  await assertText(page.locator(".readings"), /are data Chef – Gast/);
  await assertText(page.locator(".readings"), /name the columns Ann – Bruno/);
  await assertAccessible(page);
  await page.getByRole("button", { name: /name the columns/ }).click();
  await assertText(reportOf(page), /^visits.csv: 3 nodes and 3 undirected/);
  await openReport(page);
  await assertAccessible(page);
});

test("a picture is rejected as one, and the error goes when another graph is chosen", async (t) => {
  const page = await lab.open(t, "#pace=full");
  await dropFiles(page, { "graph.png": [...(await page.screenshot())] });
  await assertText(page.getByRole("alert"), /graph.png looks like a PNG picture/);
  assert.equal(await page.getByRole("alert").getByRole("combobox").count(), 0);
  await page.getByLabel("Source", { exact: true }).selectOption("karate");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a figure passes reading options, and names a download that broke", async (t) => {
  const page = await lab.open(t, "#pace=full", { allowed: /Failed to load resource/ });
  const outcome = (scene) =>
    getFigure(page).evaluate(async (figure, scene) => {
      figure.change({ edges: "", read: "", ...scene });
      do await new Promise((resolve) => setTimeout(resolve, 20));
      while (!["done", "error"].includes(figure.state));
      return figure.error?.message ?? figure.graph.ids.join(" ");
    }, scene);
  await waitForState(page, "done");
  const edges = "Chef;Der Gast;Ort\nAnn;Bruno;x\nBruno;Cy;y\nCy;Ann;x";
  assert.match(await outcome({ edges, read: "header=false separator=semicolon" }), /Chef/);
  assert.equal(
    await outcome({ edges, read: "header source='Der Gast' target=Ort" }),
    "Ann Bruno Cy x y",
  );
  assert.match(await outcome({ edges, read: "header=maybe" }), /header must be true or false/);
  assert.match(
    await outcome({ edges: "Chef,Gast\nAnn,Bruno\nBruno,Cy\nCy,Ann" }),
    /read="header=…"/,
  );

  const server = createServer((_, response) => {
    response.writeHead(200, { "access-control-allow-origin": "*", "content-length": 9999 });
    response.write("a,b\n", () => setTimeout(() => response.destroy(), 200));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const src = `http://127.0.0.1:${server.address().port}/edges.csv`;
  assert.match(await outcome({ src }), /edges.csv: the connection broke before the whole file/);
});

// Nothing goes into a link or an embed unless the user ticked it or the figure shows it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import {
  assertText,
  getCaption,
  getFigure,
  getPanel,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { clickButton, EDGES, names, openWithFiles, planted } from "../support/files.js";
import { useHost } from "../support/host.js";
import {
  createFileUrl,
  getDialogText,
  getEmbedOption,
  getEmbedOutput,
  getPreview,
} from "../support/outputs.js";
import { changeScene, createSceneOpener } from "../support/scenes.js";

const [lab, host] = [useBrowser(), useHost()];
const openFitted = createSceneOpener(lab);

const TABLE = [
  "id,private_notes,private_alias,private_pay,private_ward",
  ...names.map(
    (name, node) =>
      `${name},zzdiagnosis${planted.attributes.group[node]},zzalias${node},${1000 + node},zzward${node % 4}`,
  ),
].join("\n");
const PRIVATE_TEXT = /private_|zz(diagnosis|alias|ward)/;

/** An output, followed by the JSON of the graph that is compressed in it. */
function expandOutput(output) {
  const packed = output.match(/[#&;]data=([\w-]+)/)?.[1];
  return output + (packed ? inflateSync(Buffer.from(packed, "base64url")) : "");
}

/** Every output that holds the graph, with the dialogs' default choices. */
async function collectOutputs(page) {
  await clickButton(page, "Share");
  await page.getByLabel("Put my graph in the link").check();
  const outputs = { Link: expandOutput(await getDialogText(page)) };
  await clickButton(page, "Close");
  await clickButton(page, "Embed");
  for (const name of ["Script", "Iframe", "Offline file"])
    outputs[name] = expandOutput(await getEmbedOutput(page, name));
  assert.equal(await page.locator(".contents input:disabled").count(), 0);
  return outputs;
}

function assertNothingPrivate(outputs) {
  for (const [name, output] of Object.entries(outputs)) {
    assert.ok(output.includes('"n17"'), `${name} holds the graph`);
    assert.equal(output.match(PRIVATE_TEXT)?.[0], undefined, name);
  }
}

test("no output holds a private column by default, whatever its role", async (t) => {
  const files = { "friends.csv": EDGES, "people.csv": TABLE };
  const page = await openWithFiles(lab, t, files, "#model=sdrem&iterations=4&pace=full");
  assertNothingPrivate(await collectOutputs(page));
  await clickButton(page, "Close");

  await page.getByText("Check or correct").click();
  await page.getByLabel("Score against").selectOption({ label: "private_notes" });
  await page.getByLabel("Name nodes by").selectOption({ label: "private_alias" });
  await page.getByRole("checkbox", { name: "private_ward" }).check();
  await page.waitForFunction(() => document.querySelector("block-lab").graph?.features);
  await changeScene(page, {
    views: ["matrix", "trace", "scores"],
    colourBy: "private_pay",
    start: "features",
  });
  await waitForState(page, "done");
  await assertText(
    getCaption(page, "trace"),
    /ARI \S+ against the known groups in “private_notes”/,
  );
  await assertText(getPanel(page, "scores"), /Scored against “private_notes”/);
  assertNothingPrivate(await collectOutputs(page));

  await getEmbedOption(page, "Script").check();
  await page.getByLabel("The features").check();
  await page.getByLabel("private_notes (truth)").check();
  const snippet = await getDialogText(page);
  assert.match(snippet, /zzdiagnosis0/);
  assert.match(snippet, /private_ward=zzward0/);
  assert.doesNotMatch(snippet, /zzalias|private_pay/);

  // Names go in once a view shows them, until they are unticked.
  await getEmbedOption(page, "Table").check();
  assert.match(await getDialogText(page), /zzalias17/);
  await page.getByLabel("private_alias (names)").uncheck();
  assert.doesNotMatch(await getDialogText(page), /zzalias/);
  assert.doesNotMatch(await getPreview(page).locator(".panels").innerText(), /zzalias/);

  // The attributes alone give the scene.
  const post = await lab.open(t, host.page(snippet.replace(/ (model|views)="[^"]*"/g, "")));
  const { model, views } = await (await waitForState(post, "done")).evaluate(({ scene }) => scene);
  assert.deepEqual([model, views], ["lpbm", ["simplex", "network", "matrix", "trace"]]);
});

test("a puzzle's design is in no Embed output, and its number of groups cannot be asked for", async (t) => {
  const page = await openFitted(
    t,
    "structure=hub&nodes=40&groups=4&beta=0.37&model=sbm&fit-groups=1&truth=hidden&views=matrix",
  );
  assert.doesNotMatch(await page.locator("#fit-groups").innerText(), /planted|Default/);
  const getEdges = async (scope) =>
    (await waitForState(scope, "done")).evaluate(({ graph }) => [...graph.edges]);
  await clickButton(page, "Embed");
  await getEmbedOption(page, "Already fitted").check();
  assert.equal(await getEmbedOption(page, "Structure").count(), 0);
  const post = await lab.open(t, "about:blank");
  for (const name of ["Iframe", "Offline file", "Script"]) {
    const output = await getEmbedOutput(page, name);
    const [markup] = output.match(/<(block-lab|iframe) .*?<\/\1>/s);
    assert.doesNotMatch(markup.replace(/"data:[^"]*"/, ""), /hub|0\.37|[^-]groups=|planted/, name);
    if (name === "Iframe") continue;
    await post.goto(name === "Script" ? host.page(output) : createFileUrl(t, output));
    assert.deepEqual(await getEdges(post), await getEdges(page), name);
  }
  await getFigure(post).evaluate((figure) => figure.setAttribute("puzzle", "!"));
  await assertText(post.getByRole("alert"), /puzzle was cut short/);
});

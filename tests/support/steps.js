// What Firefox and WebKit must both do. A step's `run` runs in the browser, with the functions of
// visitor.js and with `INPUTS`, and nothing else of this file. Its `check` runs here on what it returns.

import assert from "node:assert/strict";
import { fit, generate, readGraph } from "../../pkg/index.js";
import { MODELS } from "../../www/src/generated/tables.js";
import { EDGES, names } from "./files.js";

const DESIGN = { structure: "hub", nodes: 120, groups: 4, mixed: 0.2, seed: 7 };
const SETTINGS = { groups: 4, iterations: 100, holdout: 0.1, seed: 7 };

export const INPUTS = {
  scene: { ...DESIGN, ...SETTINGS, pace: "full" },
  models: Object.keys(MODELS),
  edges: EDGES,
  nodes: names.length,
};

async function assertAsInNode({ numbers }, graph, settings) {
  const { memberships, objective, auc } = await fit(await graph, settings);
  assert.deepEqual(numbers, [objective, auc, ...memberships]);
}

const readEdges = () => readGraph([{ name: "friends.csv", bytes: Buffer.from(EDGES) }]);

export const STEPS = [
  {
    name: "the page fits a link's scene, to Node's numbers",
    run: async ({ openPage, waitForFit }, { scene }) => {
      const { figure } = await openPage(`index.html#v=1&${new URLSearchParams(scene)}`);
      return waitForFit(figure);
    },
    check: (actual) => assertAsInNode(actual, generate(DESIGN), SETTINGS),
  },
  {
    name: "a lesson's figure plays when asked",
    run: async ({ openPage, clickButton, waitForFit }) => {
      const { figure } = await openPage("lessons/blocks.html");
      figure.scene = { ...figure.scene, pace: "full" };
      const before = figure.result;
      await clickButton(figure.shadowRoot, /^Play$/);
      await waitForFit(figure);
      return [before, figure.result.verdict.level];
    },
    check: (actual) => assert.deepEqual(actual, [null, "clear"]),
  },
  {
    name: "the transport scrubs, steps, plays and pauses",
    run: async ({ openPage, clickButton, waitUntil, waitForFit }) => {
      const { page, figure } = await openPage(
        "index.html#v=1&nodes=40&iterations=200&pace=slow&at=end",
      );
      await waitForFit(figure);
      const scrubber = figure.shadowRoot.querySelector(".timeline input");
      scrubber.value = 0.6;
      const scrubbed = new Promise((resolve) => figure.addEventListener("scenechange", resolve));
      scrubber.dispatchEvent(new page.Event("change"));
      await scrubbed;
      const before = figure.status.iteration;
      await waitUntil(() => !figure.shadowRoot.querySelector("[aria-label=Step]").disabled);
      for (let press = 0; press < 3; press++) await clickButton(figure.shadowRoot, /^Step$/);
      await waitUntil(() => figure.status.iteration === before + 3);
      const states = [];
      for (const name of [/^Play$/, /^Pause$/, /^Restart$/]) {
        const { state } = figure;
        await clickButton(figure.shadowRoot, name);
        states.push(await waitUntil(() => figure.state !== state && figure.state));
      }
      return states;
    },
    check: (actual) => assert.deepEqual(actual, ["running", "paused", "idle"]),
  },
  {
    name: "dragging a block draws the graph again",
    run: async ({ openPage, dragUp, waitUntil }) => {
      const { page, figure } = await openPage(
        "index.html#v=1&nodes=40&model=sbm&views=editor&at=end",
      );
      dragUp(page, await waitUntil(() => figure.shadowRoot.querySelector("[role=slider]")), 50);
      await waitUntil(() => figure.scene.blockMatrix.length > 0 && figure.state === "done");
      return figure.graph.planted.blockMatrix[0];
    },
    check: (actual) => assert.equal(actual, 0.5),
  },
  {
    name: "the page opens a dropped file",
    run: async ({ openPage, dropFile, waitUntil }, { edges }) => {
      const { page, figure } = await openPage("index.html#v=1&model=sbm&pace=full");
      const isAccepted = dropFile(page, "friends.csv", edges);
      return [isAccepted, (await waitUntil(() => figure.ownGraph)).ids.length];
    },
    check: (actual) => assert.deepEqual(actual, [true, names.length]),
  },
  {
    name: "the page imports a file, and fits it to Node's numbers",
    run: async ({ openPage, chooseFile, waitUntil, waitForFit }, { edges, nodes }) => {
      const { page, figure } = await openPage("index.html#v=1&pace=full");
      chooseFile(page, "friends.csv", edges);
      await waitUntil(() => figure.error || figure.result?.labels.length === nodes);
      return waitForFit(figure);
    },
    check: (actual) => assertAsInNode(actual, readEdges(), actual.settings),
  },
  {
    name: "the page exports that fit's memberships, and its pictures",
    run: async ({ clickButton, downloadFile, countColours }) => {
      const page = document.querySelector("iframe").contentWindow;
      const figure = page.document.querySelector("block-lab");
      const colours = [];
      for (const format of ["svg", "png"])
        colours.push(await countColours(await figure.exportView("network", format)));
      await clickButton(page.document, /^Export/);
      return { colours, table: await (await downloadFile(page, /^Memberships/)).text() };
    },
    check({ colours, table }) {
      assert.ok(Math.min(...colours) > 50, `The pictures have ${colours} colours.`);
      assert.equal(table.trim().split("\n").length, 1 + names.length);
      assert.deepEqual(
        names.filter((name) => !table.includes(name)),
        [],
      );
    },
  },
  {
    name: "an embed from another origin gives Node's numbers for every model",
    run: async ({ openPage, waitForFit }, { scene, models }) => {
      const [{ figure }, actual] = [await openPage("post.html"), []];
      for (const model of models) {
        figure.scene = { ...scene, model };
        await figure.play();
        actual.push(await waitForFit(figure));
      }
      return actual;
    },
    async check(actual) {
      for (const [index, model] of INPUTS.models.entries())
        await assertAsInNode(actual[index], generate(DESIGN), { ...SETTINGS, model });
    },
  },
  {
    name: "an embed fetches the readers for an edge list",
    run: async ({ openPage, waitForFit }, { edges }) => {
      const { figure } = await openPage("post.html");
      figure.scene = { edges, pace: "full" };
      await figure.play();
      return waitForFit(figure);
    },
    check: (actual) => assertAsInNode(actual, readEdges(), actual.settings),
  },
];

// Every field, view, control and source of a graph, through Share and each output of Embed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DEFAULTS, FIELDS, KEYS, typeOf } from "../../www/src/scene/fields.js";
import { formatValue, nameOf } from "../../www/src/scene/text.js";
import { useBrowser, waitForState } from "../support/browser.js";
import { clickButton, EDGES, NODES, openWithFiles } from "../support/files.js";
import { useHost } from "../support/host.js";
import {
  createFileUrl,
  getDialogText,
  getEmbedOption,
  getEmbedOutput,
  getFrame,
  getPreview,
} from "../support/outputs.js";

const [lab, host] = [useBrowser(), useHost()];
const RING = "a,b\nb,c\nc,a\nc,d\nd,e\ne,f\nf,d";
const AWKWARD = `a "b" <c> & d=é%20+'`;

/** A value for each field that cannot be worked out from its entry in FIELDS. */
const GIVEN = {
  nodes: 40,
  sizes: [2, 1],
  groups: 2,
  tail: 3,
  edits: [0, 25],
  model: "sdrem",
  iterations: 8,
  degreeCorrection: "true",
  criterion: "blockModel",
  compare: "model=lpbm",
  views: Object.keys(FIELDS.views.options),
  controls: ["transport", ...KEYS.filter((key) => FIELDS[key].label).map(nameOf)],
  select: ["node", "3"],
  sort: ["Largest", "down"],
  zoom: ["network:2:-0.5:-0.25"],
  corners: [0, 1],
  groupNames: `0 1/20=${AWKWARD}`,
};

/** A value other than the default. */
function unusual(key) {
  const field = FIELDS[key];
  const { default: usual, options, slider } = field;
  if (key in GIVEN) return GIVEN[key];
  if (options) {
    const other = Object.keys(options).findLast((option) => option !== usual);
    return typeOf(field) === "words" ? [other] : other;
  }
  const number =
    slider && typeof usual === "number" ? usual + slider[2] * (usual < slider[1] ? 1 : -1) : 2;
  const values = { flag: !usual, text: AWKWARD, words: ["<é>&", "b"], numbers: [1, 0] };
  return values[typeOf(field)] ?? number;
}

/** These exclude others, so the first scene leaves them to the rest. */
const APART = [
  "sample",
  "src",
  "edges",
  "file",
  "read",
  "fingerprint",
  "dirichlet",
  "blockMatrix",
  "twoMode",
  "at",
];
const SMALL = { iterations: 8, views: ["network", "table"] };

const SCENES = {
  "every other field": () =>
    Object.fromEntries(
      KEYS.filter((key) => !APART.includes(key)).map((key) => [key, unusual(key)]),
    ),
  "an edited two-mode design, paused inside an epoch": () => ({
    ...SMALL,
    nodes: 40,
    twoMode: true,
    dirichlet: 0.2,
    blockMatrix: [0.8, 0.1, 0.2, 0.7],
    chains: 2,
    at: ["chain2-3-sample"],
  }),
  "a sample": () => ({
    ...SMALL,
    sample: "davis",
    model: "sbm",
    fitGroups: "auto",
    criterion: "bic",
  }),
  "a URL": () => ({
    ...SMALL,
    src: host.serve(RING, { "Access-Control-Allow-Origin": "*" }),
    model: "vgae",
  }),
  "edges as text": () => ({ ...SMALL, edges: RING, edits: [0, 5], fitGroups: 2 }),
  "a file": () => ({ ...SMALL, edits: [0, 1], fitGroups: 3 }),
};

test("the scenes set every field", () => {
  const set = Object.values(SCENES).flatMap((scene) =>
    Object.entries(scene()).filter(
      ([key, value]) => formatValue(value) !== formatValue(DEFAULTS[key]),
    ),
  );
  // The importer sets these three.
  const covered = ["file", "read", "fingerprint", ...set.map(([key]) => key)];
  assert.deepEqual(
    KEYS.filter((key) => !covered.includes(key)),
    [],
  );
});

async function shownIn(scope, state) {
  const figure = await waitForState(scope, state);
  return figure.evaluate(async (figure) => {
    // An export draws every panel.
    await figure.exportView("network");
    const { scene, graph, status, results } = figure;
    const { fits } = JSON.parse(figure.save());
    const { ids, edges, weights, modes, features, directed } = graph;
    const panels = [...figure.shadowRoot.querySelectorAll("[data-view]")];
    return {
      scene,
      graph: JSON.stringify(
        [ids, edges, weights, modes, features, directed].map((part) => part ?? null),
      ),
      numbers: JSON.stringify(results.length ? fits : status),
      views: panels.map(({ dataset }) => dataset.view),
      table: figure.shadowRoot.querySelector("[data-view=table] table")?.textContent,
    };
  });
}

for (const [name, sceneOf] of Object.entries(SCENES)) {
  test(`${name} arrives whole by every way out`, async (t) => {
    const scene = { at: ["end"], ...sceneOf() };
    const state = scene.at[0] === "end" ? "done" : "paused";
    const page =
      name === "a file"
        ? await openWithFiles(
            lab,
            t,
            { "friends.csv": EDGES, "people.csv": NODES },
            "#iterations=8&pace=full",
          )
        : await lab.open(t, "#nodes=20&model=sbm&at=end");
    await (await waitForState(page, "done")).evaluate((figure, scene) => {
      figure.scene = { ...figure.scene, model: undefined, nodes: undefined, ...scene };
    }, scene);
    const seen = await shownIn(page, state);
    for (const [key, value] of Object.entries(scene))
      if (key !== "at") assert.deepEqual(seen.scene[key], value, key);

    // One page serves as every other end, as opening pages takes most of the time.
    const requests = [];
    const other = await lab.open(t, "about:blank", {
      prepare: (page) => page.on("request", (request) => requests.push(request.url())),
    });
    const arrives = async (way, scope, differences) => {
      const { scene, numbers, ...rest } = await shownIn(scope, state);
      assert.deepEqual(scene, { ...seen.scene, ...differences }, way);
      assert.ok(numbers === seen.numbers, `${way}: the numbers`);
      assert.deepEqual({ ...rest, scene, numbers }, { ...seen, scene, numbers }, way);
    };

    await clickButton(page, "Share");
    if (seen.scene.file) await page.getByLabel("Put my graph in the link").check();
    await other.goto(await getDialogText(page));
    // The page has its own controls, and the reader's own appearance.
    const { controls, theme, large } = DEFAULTS;
    await arrives("the link", other, { autoplay: true, controls, theme, large });
    await clickButton(page, "Close");

    await clickButton(page, "Embed");
    const embedded = { autoplay: false, large, theme: seen.scene.theme.replace("auto", "light") };
    await arrives("the preview", getPreview(page), embedded);
    await getEmbedOption(page, state === "done" ? "Already fitted" : "At this step").check();
    await other.goto(host.page(await getEmbedOutput(page, "Script")));
    await arrives("the script", other, embedded);
    await other.goto(host.page(await getEmbedOutput(page, "Iframe")));
    await arrives("the iframe", await getFrame(other), embedded);

    const url = createFileUrl(t, await getEmbedOutput(page, "Offline file"));
    requests.length = 0;
    await other.goto(url);
    const carried = (scene.src || scene.edges) && { file: true, src: "", edges: "" };
    await arrives("the offline file", other, { ...embedded, ...carried });
    assert.deepEqual(
      requests.filter((url) => !/^(blob|data):/.test(url)),
      [url],
    );
  });
}

// From letters to findings: the Groups view, names, levels and the first screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertLegible,
  assertText,
  getCaption,
  getFigure,
  getPanel,
  getPixels,
  getTextBoxes,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import {
  clickButton,
  downloadFile,
  EDGES,
  INJECTION_NAMES,
  NODES,
  openWithFiles,
} from "../support/files.js";
import { changeScene, createSceneOpener } from "../support/scenes.js";

const lab = useBrowser();
const fitted = createSceneOpener(lab);

const PHONE = { viewport: { width: 390, height: 844 } };
const rowOf = (page, member) =>
  page.locator(".groups li").filter({ has: page.getByRole("button", { name: member }) });

async function name(page, member, text) {
  await rowOf(page, member).getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
}

for (const viewport of [{ width: 1280, height: 720 }, PHONE.viewport]) {
  test(`at ${viewport.width} px the first screen has the verdict, the groups, a bridge and the other views`, async (t) => {
    const page = await fitted(t, "", { viewport });
    await changeScene(page, { sample: "lesmis" });
    await rowOf(page, "Courfeyrac").waitFor();
    await assertText(page.locator(".bridges"), /Marius.*\d\d%.*\d\d%/);
    await assertText(rowOf(page, "Courfeyrac"), /\d+ .*a community/);
    for (const shown of [
      page.locator(".verdict"),
      page.getByText("All views"),
      page.locator(".bridges button").first(),
    ]) {
      const { y, height } = await shown.boundingBox();
      assert.ok(
        y > 0 && y + height <= viewport.height,
        `${await shown.innerText()} ends at ${y + height}`,
      );
    }
    assert.doesNotMatch(await page.locator(".verdict").innerText(), /nats/);
    await page.getByText("Evidence", { exact: true }).click();
    assert.match(await page.locator(".verdict").innerText(), /\d+ nats better/);
    await assertAccessible(page);
    await page.getByRole("radio", { name: "Can I trust it?" }).check();
    await assertText(getPanel(page, "scores"), /Verdict/);
  });
}

test("a file opens on its groups, with the attribute values that set them apart", async (t) => {
  const page = await openWithFiles(lab, t, { "edges.csv": EDGES, "nodes.csv": NODES });
  await assertText(page.locator(".groups"), /(party p\d: 100%, others 0%.*){3}/);
  assert.doesNotMatch(await page.locator(".groups").innerText(), /secret|mean age/);
  const plain = await getPixels(page, "network");
  await page.getByLabel("Colour by").selectOption("age");
  await page.waitForURL(/colour-by=age/);
  assert.equal(
    (await assertLegible(page, "network")).filter((text) => /^from \d+$/.test(text)).length,
    5,
  );
  assert.notEqual(await getPixels(page, "network"), plain);
});

test("a hidden truth is no trait and no colour", async (t) => {
  const page = await fitted(t, "sample=karate&views=groups+network&colour-by=club");
  await assertText(page.locator(".groups"), /club Officer/);
  await changeScene(page, { truth: "hidden" });
  await assertText(page.locator(".groups"), /^(?!.*club)/);
  assert.ok(!(await getTextBoxes(page, "network")).some(({ text }) => text === "Officer"));
});

test("a group's name follows it into every view, a link, another fit and another level", async (t) => {
  const drawn = [
    "simplex",
    "network",
    "matrix",
    "map",
    "bars",
    "blocks",
    "fitted",
    "shared",
    "latent",
    "tree",
  ];
  const page = await fitted(
    t,
    `sample=lesmis&select=node+58&views=groups+node+table+${drawn.join("+")}`,
  );
  await name(page, "Courfeyrac", "Rebels; a=b");
  await name(page, /Tholomyes|Blacheville|Favourite|Dahlia|Zephine/, INJECTION_NAMES[0]);
  await page.waitForURL(/group-names=.*img/);
  for (const view of drawn)
    assert.ok(
      (await getTextBoxes(page, view)).some(({ text }) => text.includes("Rebels; a=b")),
      view,
    );
  for (const view of ["node", "table"]) await assertText(getPanel(page, view), /Rebels; a=b/);
  assert.equal(await page.locator(".panel img").count(), 0);

  const again = await lab.open(t, page.url());
  await waitForState(again, "done");
  await changeScene(again, { model: "sbm", fitGroups: 4, fitSeed: 7, views: ["groups"] });
  await assertText(again.locator(".level"), /All 4 groups/);
  const given = await rowOf(again, /Courfeyrac|Enjolras/)
    .getByRole("textbox")
    .evaluate(({ value, placeholder }) => value || placeholder);
  assert.match(given, /^Rebels; a=b( \+ others)?$/);

  await changeScene(page, { views: ["groups", "simplex"], select: [], level: 2 });
  await assertText(page.locator(".groups"), /^(\s*[A-F]\s+\d+ nodes.*){2}$/);
  await name(page, "Valjean", "The rest");
  await assertText(getCaption(page, "simplex"), /The rest \d+/);
  await changeScene(page, { level: null });
  await assertText(getCaption(page, "simplex"), /^(?!.*The rest).*Rebels; a=b \d+/);
});

test("two names given before the next redraw are both kept", async (t) => {
  const page = await fitted(t, "sample=karate&views=groups");
  const textboxes = page.locator(".groups").getByRole("textbox");
  await textboxes.first().waitFor();
  await textboxes.evaluateAll((inputs) => {
    for (const [index, input] of inputs.entries()) {
      input.value = `Faction ${index + 1}`;
      input.dispatchEvent(new Event("change"));
    }
  });
  const groupNames = await getFigure(page).evaluate(({ scene }) => scene.groupNames);
  assert.match(groupNames, /=Faction 1; .*=Faction 2$/);
});

test("a badly written name is rejected with an example", async (t) => {
  const page = await lab.open(t, "#sample=karate&group-names=Officers");
  await assertText(page.locator("#notice"), /group-names has "Officers".*"0=Students"/);
});

test("the slider redraws every view at a coarser level, without fitting again", async (t) => {
  const views = ["simplex", "network", "matrix", "bars", "blocks", "shared", "tree"];
  const page = await fitted(
    t,
    `groups=6&mixed=0.2&views=groups+scores+node+${views.join("+")}&select=node+0`,
  );
  await getFigure(page).evaluate((figure) => {
    figure.first = figure.result;
  });
  const before = await Promise.all(views.map((view) => getPixels(page, view)));
  await getPanel(page, "groups").getByRole("slider", { name: "Groups shown" }).fill("3");
  await assertText(getPanel(page, "scores"), /3, joined from 6/);
  await waitForState(page, "done");
  for (const [at, view] of views.entries())
    assert.notEqual(await getPixels(page, view), before[at], view);
  const shares = await getPanel(page, "node").locator("tbody td:nth-child(3)").allInnerTexts();
  assert.equal(shares.length, 3);
  assert.ok(Math.abs(shares.reduce((sum, share) => sum + Number(share), 0) - 1) < 0.002);
  await assertText(getPanel(page, "node"), /(\d\.\d\d to \d\.\d\d.*){3}/);
  assert.ok(await getFigure(page).evaluate(({ first, result }) => first === result));
  await page.waitForURL(/level=3/);
});

for (const [where, options] of [
  ["a desk", {}],
  ["a phone", PHONE],
]) {
  test(`on ${where}, small networks name every node, larger ones more on zooming, and no text collides`, async (t) => {
    const page = await fitted(t, "sample=davis&views=network+simplex+map+tree", options);
    for (const sample of ["davis", "karate", "florentine", "sampson", "lesmis"]) {
      await changeScene(page, { sample });
      const ids = await (await waitForState(page, "done")).evaluate(({ graph }) => graph.ids);
      await assertText(page.locator(".point"), /\w/);
      const used = await getFigure(page).evaluate(
        ({ result }) => result.sizes.filter(Boolean).length,
      );
      assert.equal(used > 1, sample !== "florentine", `${sample} opens on ${used} groups`);
      for (const view of used > 1 ? ["simplex", "map", "tree"] : ["map"])
        await assertLegible(page, view);
      const texts = await assertLegible(page, "network");
      const unnamed = ids.filter((id) => !texts.includes(id));
      if (ids.length <= 40) assert.deepEqual(unnamed, []);
      else {
        assert.ok(texts.includes("Valjean") && texts.includes("Fantine"));
        await changeScene(page, { zoom: ["network:3:-1:-1"] });
        assert.ok(
          (await assertLegible(page, "network")).filter((text) => unnamed.includes(text)).length >
            3,
        );
      }
    }
  });
}

test("each corner says how many nodes are piled in it", async (t) => {
  const page = await fitted(t, "mixed=0.3&views=simplex");
  const piles = await getFigure(page).evaluate(({ result: { sizes, memberships } }) =>
    sizes.map(
      (_, group) =>
        `×${memberships.filter((share, at) => at % 3 === group && share >= 0.9).length}`,
    ),
  );
  assert.deepEqual(
    (await assertLegible(page, "simplex")).filter((text) => text[0] === "×"),
    piles,
  );
});

test("only one group is blue, however many there are", async (t) => {
  const page = await fitted(t, "groups=24&beta=0.9&model=sbm&views=groups");
  await assertText(page.locator(".level"), /All 24/);
  const colours = await page
    .locator(".groups .group")
    .evaluateAll((chips) =>
      chips.map((chip) => getComputedStyle(chip).borderTopColor.match(/\d+/g).map(Number)),
    );
  assert.equal(colours.filter(([red, green, blue]) => blue > red + 40 && blue > green).length, 1);
  await clickButton(page, "Group C");
  await assertText(page.locator(".groups .full"), /nodes: a community/);
});

test("exports hold the level, the letters and the names that are on the screen", async (t) => {
  const page = await fitted(t, "sample=lesmis&level=3&views=groups+simplex");
  await assertText(page.locator(".level").first(), /joined into 3/);
  await name(page, "Courfeyrac", "=Rebels");
  const [, sizes] = await assertText(getCaption(page, "simplex"), /largest group: (.*=Rebels.*)\./);
  await clickButton(page, "Export");
  await assertText(page.locator("dialog"), /Memberships/);
  const methods = await page.getByLabel("Methods paragraph").inputValue();
  assert.match(methods, /with \d groups.*joined into 3.*"=Rebels"/);
  const file = await downloadFile(page, page.getByRole("button", { name: /^Memberships/ }));
  const groups = `${file}`
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[1].replace("'", ""));
  for (const [title, size] of sizes.split(", ").map((entry) => entry.split(" ")))
    assert.equal(groups.filter((group) => group === title).length, Number(size), title);
});

test("a change of level takes one worker call, for both fits of a comparison", async (t) => {
  const page = await lab.open(
    t,
    "#nodes=80&groups=4&iterations=20&compare=model%3Dsdrem&views=groups+shared+tree&at=end",
  );
  const figure = await waitForState(page, "done");
  const { operations, groupCounts } = await figure.evaluate(async (figure) => {
    await figure.shownFits();
    const operations = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, transfer) {
      if (message.operation !== "start") operations.push(message.operation);
      postMessage.call(this, message, transfer);
    };
    figure.change({ level: 2 });
    const { tracks } = await figure.shownFits();
    const groupCounts = tracks.map(({ result, groupSummary }) => [
      result.groups,
      groupSummary.groups.length,
    ]);
    return { operations, groupCounts };
  });
  assert.deepEqual(operations, ["analyzeLevel"]);
  assert.deepEqual(groupCounts, [
    [2, 2],
    [2, 2],
  ]);
});

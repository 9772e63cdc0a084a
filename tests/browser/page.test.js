// The page's main flow: generated graphs, both models, the transport, links and access for everyone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, generate } from "../../pkg/index.js";
import { MODELS } from "../../www/src/generated/tables.js";
import { FIELDS } from "../../www/src/scene/fields.js";
import { nameOf } from "../../www/src/scene/text.js";
import {
  assertAccessible,
  assertText,
  getCaption,
  getCoverage,
  getFigure,
  getPixels,
  useBrowser,
  waitForState,
} from "../support/browser.js";

const lab = useBrowser();
const statusOf = (page) => getFigure(page).evaluate((figure) => figure.status);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).first().check();

test("it opens already fitting Deep LPBM, through the real phases, and asks nothing of other hosts", async (t) => {
  const hosts = new Set();
  const page = await lab.open(t, "", {
    async prepare(page) {
      page.on("request", (request) =>
        hosts.add(new URL(request.url().replace("blob:", "")).origin),
      );
      await page.addInitScript(() => {
        window.phases = new Set();
        addEventListener("progress", (event) => window.phases.add(event.detail.phase), true);
      });
    },
  });
  await waitForState(page, "running");
  const figure = await waitForState(page, "done");
  const phases = await page.evaluate(() => [...window.phases]);
  assert.ok(phases.includes("pretrain") && phases.includes("update"), `${phases}`);
  assert.deepEqual(await figure.evaluate(({ result }) => [result.settings.model, result.groups]), [
    "lpbm",
    3,
  ]);
  for (const view of ["simplex", "network", "matrix", "trace"])
    assert.ok((await getCoverage(page, view)) > 0.01, view);
  await assertText(page.locator(".verdict"), /Clear structure/);
  assert.deepEqual([...hosts], [new URL(lab.site.url).origin]);
});

test("each model recovers each structure", async (t) => {
  const page = await lab.open(t, "#pace=full&iterations=300");
  for (const model of ["SDREM", "Deep LPBM"]) {
    await choose(page, model);
    for (const structure of ["Disassortative", "Hub", "Communities"]) {
      await choose(page, structure);
      const figure = await waitForState(page, "done");
      const [, ari] = await assertText(getCaption(page, "trace"), /ARI (\d\.\d\d)/);
      assert.ok(ari >= 0.95, `${model} on ${structure}: ${ari}`);
      assert.equal(
        await figure.evaluate(({ result }) => result.settings.model),
        model === "SDREM" ? "sdrem" : "lpbm",
      );
    }
  }
});

for (const model of ["lpbm", "sdrem"]) {
  test(`${model} gives Node's numbers however it is paused, stepped and scrubbed`, async (t) => {
    const settings = { model, groups: 3, seed: 5, iterations: 120, holdout: 0.1, chains: 2 };
    const expected = await fit(await generate({ structure: "hub", groups: 3, seed: 5 }), settings);
    const page = await lab.open(
      t,
      `#structure=hub&seed=5&model=${model}&iterations=120&holdout=0.1&chains=2&pace=slow`,
    );
    const figure = await waitForState(page, "running");
    const numbers = await figure.evaluate(async (figure) => {
      const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      for (let round = 0; round < 8; round++) {
        figure.play();
        await rest(10 + 15 * round);
        await figure.pause();
        await (round % 2 ? figure.step() : figure.stepPhase());
      }
      const scrubber = Object.assign(figure.shadowRoot.querySelector(".timeline input"), {
        value: 0.3,
      });
      scrubber.dispatchEvent(new Event("change"));
      await rest(300);
      figure.change({ pace: "full" });
      await figure.play();
      const { memberships, auc, traces } = figure.result;
      return { memberships: [...memberships], auc, trace: [...traces[1].objective] };
    });
    assert.deepEqual(numbers, {
      memberships: [...expected.memberships],
      auc: expected.auc,
      trace: [...expected.traces[1].objective],
    });

    const throughTheApi = await page.evaluate(async (settings) => {
      const { fit, generate } = await import("/pkg/index.js");
      return [
        ...(await fit(await generate({ structure: "hub", groups: 3, seed: 5 }), settings))
          .memberships,
      ];
    }, settings);
    assert.deepEqual(throughTheApi, numbers.memberships);
  });
}

test("pause holds, step takes one sweep, the scrubber goes back, and restart begins again", async (t) => {
  const page = await lab.open(t, "#model=sdrem&iterations=1000&chains=1&pace=slow");
  await assertText(page.locator(".status"), /Sweep \d\d/);
  await press(page, "Pause");
  await waitForState(page, "paused");
  await press(page, "Step");
  await page.waitForTimeout(300);
  const [paused, picture] = [await statusOf(page), await getPixels(page, "simplex")];
  await page.waitForTimeout(200);
  assert.deepEqual([await statusOf(page), await getPixels(page, "simplex")], [paused, picture]);
  await press(page, "Step");
  await assertText(page.locator(".status"), new RegExp(`Sweep ${paused.iteration + 1} of`));

  await page.getByRole("slider", { name: "Progress" }).fill("0.005");
  await assertText(page.locator(".status"), /Start:/);
  await page.getByRole("slider", { name: "Progress" }).fill("0.8");
  await assertText(page.locator(".status"), /Sweep 7\d\d of/);
  await press(page, "Restart");
  await waitForState(page, "idle");
  await assertText(page.locator(".status"), /Ready/);
  assert.equal((await statusOf(page)).iteration, 0);
});

test("Step and Next phase leave a finished fit as it is", async (t) => {
  const page = await lab.open(t, "#nodes=40&iterations=20&views=steps&at=end");
  const figure = await waitForState(page, "done");
  const kept = await figure.evaluate(async (figure) => {
    const { result } = figure;
    figure.shadowRoot.querySelector("[aria-label=Step]").click();
    await figure.step();
    await figure.stepPhase();
    return [figure.state, figure.result === result];
  });
  assert.deepEqual(kept, ["done", true]);
});

test("the pair matrices show after scrubbing back, whenever they were opened", async (t) => {
  const scene = "#nodes=40&iterations=200&views=simplex";
  const page = await lab.open(t, scene);
  await waitForState(page, "done");
  await page.getByText("All views").click();
  const toggle = async () => {
    for (const name of ["Link probabilities", "Shared membership"])
      await page.getByRole("checkbox", { name }).click();
  };
  const scrub = (progress) => page.getByRole("slider", { name: "Progress" }).fill(progress);
  const assertDrawn = async () => {
    for (const view of ["fitted", "shared"]) {
      await assertText(getCaption(page, view), /^Sorted by group/);
      assert.ok((await getCoverage(page, view)) > 0.05, view);
    }
  };
  await scrub("0.8");
  const { steps } = await (await waitForState(page, "paused")).evaluate(({ status }) => status);
  await toggle();
  await assertDrawn();
  assert.equal((await statusOf(page)).steps, steps);
  for (const progress of ["0.6", "0.9"]) {
    await scrub(progress);
    await waitForState(page, "paused");
    await assertDrawn();
    assert.ok(Math.abs((await statusOf(page)).progress - progress) < 0.03);
  }
});

test("every step has a checkpoint, at which a figure opens with the same numbers", async (t) => {
  const page = await lab.open(t, "#nodes=24&beta=0.7&views=&at=0");
  const figure = await waitForState(page, "paused");
  for (const fit of [{ model: "sdrem", fitGroups: "auto" }, { model: "lpbm" }]) {
    const [walked, opened] = await figure.evaluate(async (figure, fit) => {
      const scene = { nodes: 24, beta: 0.7, views: [], iterations: 2, chains: 2, ...fit };
      const here = () => [figure.scene.at[0], figure.status.steps];
      const open = async (at) => {
        figure.scene = { ...scene, at };
        while (figure.state !== "paused") await new Promise((resolve) => setTimeout(resolve));
        return here();
      };
      const [walked, opened] = [[await open(["0"])], []];
      for (let presses = 1; ; presses++) {
        await (presses % 7 ? figure.stepPhase() : figure.step());
        if (figure.state === "done") break;
        walked.push(here());
      }
      for (const [at] of walked) opened.push(await open([at]));
      return [walked, opened];
    }, fit);
    assert.deepEqual(opened, walked);
    assert.ok(
      walked.some(([at]) => at.startsWith("chain2-1")),
      `${walked}`,
    );
  }
});

test("a checkpoint that a run lacks opens at the nearest, in the same chain and iteration", async (t) => {
  const page = await lab.open(t, "#nodes=40&iterations=30&chains=2&views=&at=0");
  for (const [at, nearest] of [
    ["chain2-12-aPhaseOfOld", "chain2-12"],
    ["chain2-0-pretrain-9000", "chain2-0-pretrain-25"],
    ["search-blockModel-5", "chain1-0-clustering"],
    ["chain3-1", "end"],
  ]) {
    await getFigure(page).evaluate((figure, at) => figure.change({ at }), at);
    const figure = await waitForState(page, nearest === "end" ? "done" : "paused");
    assert.deepEqual(await figure.evaluate(({ scene }) => scene.at), [nearest]);
  }
});

test("each model has controls for its own settings and for no other model's", async (t) => {
  const page = await lab.open(t, "#nodes=60&weight-ratio=3&pace=full");
  await waitForState(page, "done");
  const listed = [...new Set(Object.values(MODELS).flatMap(({ settings }) => settings))];
  for (const { title, settings } of Object.values(MODELS)) {
    await choose(page, title);
    const shown = await page
      .locator("#settings [data-field]")
      .evaluateAll((all) => all.map((control) => control.dataset.field));
    const isShown = (key) => shown.includes(nameOf(key));
    assert.deepEqual(listed.filter(isShown).sort(), settings.toSorted(), title);
    assert.ok(["fitGroups", "fitSeed", "criterion", "holdout"].every(isShown), title);
  }
});

test("a bad KL weight stops only the models that take one", async (t) => {
  const page = await lab.open(t, "#nodes=60&iterations=20&model=sdrem&kl-weight=-1&pace=full");
  const figure = await waitForState(page, "done");
  assert.deepEqual(
    await figure.evaluate(({ result, scene }) => [result.settings.model, scene.klWeight]),
    ["sdrem", -1],
  );
  await choose(page, "Deep LPBM");
  await waitForState(page, "error");
  assert.equal(await figure.evaluate(({ error }) => error.setting), "klWeight");
  await choose(page, "SDREM");
  await waitForState(page, "done");
});

test("a bad setting is named, and the page recovers", async (t) => {
  const page = await lab.open(t, "#pace=full");
  await page.getByLabel("Signal β", { exact: true }).fill("7");
  await page.keyboard.press("Enter");
  await assertText(page.getByRole("alert"), /beta is 7/);
  await page.getByLabel("Signal β", { exact: true }).fill("0.4");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await waitForState(page, "done");
});

test("a link reopens the same picture at the same step, and Back and Forward work", async (t) => {
  const page = await lab.open(t, "#groups=5&model=sdrem&pace=slow");
  await choose(page, "Hub");
  await page.getByText("All views").click();
  await page.getByRole("checkbox", { name: "Bars" }).check();
  await assertText(page.locator(".status"), /Sweep \d\d/);
  await press(page, "Pause");
  await press(page, "Zoom in: Network");
  await waitForState(page, "paused");
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await press(page, "Close");
  await page.mouse.move(0, 0);
  await page.waitForURL(link);

  const other = await lab.open(t, link);
  await waitForState(other, "paused");
  assert.deepEqual(await statusOf(other), await statusOf(page));
  for (const view of ["simplex", "network", "matrix", "trace", "bars"])
    assert.ok((await getPixels(other, view)) === (await getPixels(page, view)), view);

  await page.goBack();
  await page.locator('[data-view="bars"]').waitFor({ state: "detached" });
  await page.goBack();
  await assertText(page.locator('[data-field="structure"] :checked + span'), /Communities/);
  await page.goForward();
  await assertText(page.locator('[data-field="structure"] :checked + span'), /Hub/);
});

test("a damaged link gives a message and a working page", async (t) => {
  const links = [
    ["#v=1&structure=hu&pace=full", /structure is "hu"/],
    ["#v=1&nodes=12&groups=40", /damaged.*40 groups/],
    ["#v=1&file=true&data=AAAA", /cut short/],
    ["#v=99&structure=hub", /newer Blocklab/],
    ["#v=1&%3Cimg+src%3Dx%3E=1&views=simplex+%E0%A4", /no setting called "<img src=x>"/],
    ["#v=1&edits=1+9999&select=node+x&zoom=network:NaN&corners=9+9", /damaged.*edits/],
  ];
  for (const [link, message] of links) {
    const page = await lab.open(t, link, { reducedMotion: "reduce" });
    await assertText(page.locator("#notice"), message);
    await waitForState(page, "done");
    assert.ok((await getCoverage(page, "simplex")) > 0.01);
    await page.close();
  }
});

test("the main flow works by keyboard alone", async (t) => {
  const page = await lab.open(t, "#pace=slow");
  const focused = () =>
    page.evaluate(() => {
      const element = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
      return element.ariaLabel ?? (element.labels?.[0] ?? element).textContent.trim();
    });
  const tabTo = async (name) => {
    for (let presses = 0; presses < 150 && (await focused()) !== name; presses++)
      await page.keyboard.press("Tab");
    assert.equal(await focused(), name);
  };
  await tabTo("Communities");
  await page.keyboard.press("ArrowRight");
  await tabTo("Deep LPBM");
  await page.keyboard.press("ArrowRight");
  await tabTo("Pause");
  await page.keyboard.press("Space");
  await waitForState(page, "paused");
  await page.keyboard.press("Space");
  await tabTo("Speed");
  await page.keyboard.press("End");
  await waitForState(page, "done");
  await tabTo("All views");
  await page.keyboard.press("Enter");
  await tabTo("Node");
  await page.keyboard.press("Space");
  await tabTo("Find a node by name");
  await page.keyboard.type("17\n");
  await assertText(getCaption(page, "simplex"), /Node 17: /);
  await tabTo("Export");
  await page.keyboard.press("Enter");
  await tabTo("Memberships .csv");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("Enter"),
  ]);
  assert.equal(download.suggestedFilename(), "blocklab-memberships.csv");
  assert.match(page.url(), /structure=disassortative.*model=sdrem/);
});

for (const [theme, width, large] of [
  ["light", 1280, false],
  ["dark", 1280, true],
  ["light", 360, true],
  ["dark", 360, false],
]) {
  test(`every view and dialog is accessible: ${theme}, ${width} px${large ? ", large type" : ""}`, async (t) => {
    const views = Object.keys(FIELDS.views.options).join("+");
    const scene = `#nodes=40&groups=4&beta=0.6&holdout=0.2&at=end&select=node+3&truth=revealed&views=${views}&large=${large}`;
    const page = await lab.open(t, scene, { viewport: { width, height: 800 }, colorScheme: theme });
    await page
      .locator("details:not(.help)")
      .evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
    await getFigure(page).scrollIntoViewIfNeeded();
    await waitForState(page, "done");
    await assertText(getCaption(page, "choice"), /The best is/);
    assert.equal(await page.locator("html").getAttribute("data-theme"), theme);
    await assertAccessible(page);
    for (const dialog of ["Share", "Export", "Embed"]) {
      await press(page, dialog);
      await assertAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("with reduced motion the page opens fitted", async (t) => {
  const page = await lab.open(t, "#groups=4&pace=slow", {
    reducedMotion: "reduce",
    prepare: (page) =>
      page.addInitScript(() =>
        addEventListener(
          "progress",
          () => Object.assign(window, { frames_: (window.frames_ ?? 0) + 1 }),
          true,
        ),
      ),
  });
  await waitForState(page, "done");
  assert.ok(
    (await page.evaluate(() => window.frames_)) < 100,
    "a paced run has hundreds of frames",
  );
  const still = await getPixels(page, "simplex");
  await page.waitForTimeout(200);
  assert.ok((await getPixels(page, "simplex")) === still);
});

test("a large graph is sampled and says so, and a long run says how long is left", async (t) => {
  const page = await lab.open(t, "#nodes=5000&beta=0.01&epsilon=0.001&iterations=100000&pace=full");
  await assertText(getCaption(page, "simplex"), /Showing 1 node in 2/);
  await assertText(getCaption(page, "network"), /Showing 1 node in 2 and 1 edge in \d/);
  await assertText(getCaption(page, "matrix"), /Cells pool several nodes/);
  await assertText(page.locator(".status"), /Epoch [\d,]+ of 100,000 · about \d+ (s|min) left/);
});

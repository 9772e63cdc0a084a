// The researcher's path out: tables, pictures and the methods paragraph.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertText, getCaption, getPanel, useBrowser, waitForState } from "../support/browser.js";
import {
  clickButton,
  downloadFile,
  EDGES,
  INJECTION_NAMES,
  openWithFiles,
} from "../support/files.js";

const lab = useBrowser();

test("hostile names stay text in the page, the SVG and the spreadsheet", async (t) => {
  const page = await openWithFiles(
    lab,
    t,
    { "friends.csv": EDGES },
    "#pace=full&views=network+node+table",
  );
  await page.getByRole("searchbox", { name: "Find a node" }).fill("<img");
  await page.keyboard.press("Enter");
  await assertText(getPanel(page, "node").locator(".name"), /<img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator('img[src="x"]').count(), 0);

  await clickButton(page, "Export");
  const svg = `${await downloadFile(page, page.getByRole("button", { name: "SVG" }))}`;
  const parsed = await page.evaluate((svg) => {
    const image = new DOMParser().parseFromString(svg, "image/svg+xml");
    return {
      tags: [...new Set([...image.querySelectorAll("*")].map(({ tagName }) => tagName))].sort(),
      text: image.documentElement.textContent,
    };
  }, svg);
  assert.deepEqual(parsed.tags, ["path", "svg", "text", "title"]);
  assert.ok(parsed.text.includes(INJECTION_NAMES[0]));
  const csv = `${await downloadFile(page, page.getByRole("button", { name: "Memberships .csv" }))}`;
  assert.match(csv, /^"?'=1\+1"?,/m);
  assert.doesNotMatch(csv, /^"?=/m);
});

test("every picture exports as an SVG and a PNG that look alike", async (t) => {
  const views = [
    "simplex",
    "network",
    "matrix",
    "trace",
    "map",
    "bars",
    "blocks",
    "fitted",
    "shared",
    "layers",
    "choice",
    "roc",
  ];
  const page = await lab.open(
    t,
    `#nodes=60&beta=0.5&model=sdrem&iterations=50&holdout=0.2&at=end&views=${views.join("+")}`,
  );
  const figure = await waitForState(page, "done");
  await assertText(getCaption(page, "choice"), /The best is/);
  for (const view of views) {
    const { gap, darkness } = await figure.evaluate(async (figure, view) => {
      const pixels = async (format) => {
        const image = Object.assign(new Image(), {
          src: URL.createObjectURL(await figure.exportView(view, format)),
        });
        await image.decode();
        const large = new OffscreenCanvas(800, 800).getContext("2d");
        large.drawImage(image, 0, 0, 800, 800);
        const small = new OffscreenCanvas(40, 40).getContext("2d");
        small.drawImage(
          await createImageBitmap(large.canvas, {
            resizeWidth: 40,
            resizeHeight: 40,
            resizeQuality: "high",
          }),
          0,
          0,
        );
        return small.getImageData(0, 0, 40, 40).data;
      };
      const [svg, png] = [await pixels("svg"), await pixels("png")];
      return {
        gap: svg.reduce((sum, byte, at) => sum + Math.abs(byte - png[at]), 0),
        darkness: png.reduce((sum, byte) => sum + 255 - byte, 0),
      };
    }, view);
    assert.ok(gap < 0.25 * darkness, `${view}: ${gap} of ${darkness}`);
  }
});

test("the methods paragraph is shown, and copied within the click", async (t) => {
  const page = await lab.open(t, "#pace=full");
  await waitForState(page, "done");
  await clickButton(page, "Export");
  const copied = await page
    .getByRole("button", { name: "Copy the paragraph", disabled: false })
    .evaluate((button) => {
      const written = [];
      navigator.clipboard.writeText = async (text) => written.push(text);
      button.click();
      return written[0];
    });
  assert.match(copied, /We fitted/);
  assert.equal(await page.getByRole("textbox", { name: "Methods paragraph" }).inputValue(), copied);
});

test("pictures are offered for just the views that have one", async (t) => {
  const page = await lab.open(
    t,
    "#nodes=60&model=sbm&compare=model%3Dlpbm&iterations=5&at=end&views=simplex+trace+layers+latent+roc+choice+experiment+table",
  );
  await waitForState(page, "done");
  await clickButton(page, "Export");
  const offered = page.locator(".pictures th");
  await assertText(offered, /^Membership simplex How many groups$/);
  await page.getByRole("dialog").getByRole("radio", { name: "Second:" }).check();
  await assertText(offered, /Trace Latent space How many groups$/);
  for (const button of await page.getByRole("button", { name: "SVG" }).all())
    assert.match(`${await downloadFile(page, button)}`, /<svg/);
});

test("a long export shows its progress, and can be cancelled and asked for again", async (t) => {
  const page = await lab.open(t, "#nodes=200&model=sbm&pace=full&views=scores");
  await waitForState(page, "done");
  const figure = page.locator("block-lab");
  await figure.evaluate(async (figure) => {
    const { generate } = await import("./pkg/index.js");
    figure.graph = await generate({ nodes: 60_000, beta: 0.0012, epsilon: 0.00002, groups: 2 });
    figure.change({ fitGroups: 2 });
  });
  await page.waitForFunction(() => document.querySelector("block-lab").result?.labels.length > 200);
  await clickButton(page, "Export");
  const graphml = page.getByRole("button", { name: /^Graph with memberships/ });
  await graphml.click();
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await assertText(page.locator("dialog .message"), /^Cancelled\.$/);
  assert.equal(await page.getByRole("progressbar", { name: "Writing" }).count(), 0);
  assert.match(
    `${await downloadFile(page, page.getByRole("button", { name: /^Scores/ }))}`,
    /verdict/i,
  );
});

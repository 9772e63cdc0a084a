// A small network as files, and getting files into and out of the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { generate } from "../../pkg/index.js";
import { getFigure, waitForState } from "./browser.js";

export const INJECTION_NAMES = [
  "<img src=x onerror=alert(1)>",
  "=1+1",
  "</script><script>alert(2)</script>",
];

export const planted = await generate({ nodes: 90, groups: 3, beta: 0.4, seed: 3 });
export const names = planted.ids.map((id, node) => INJECTION_NAMES[node] ?? `n${id}`);
export const EDGES = `source,target\n${Array.from({ length: planted.edges.length / 2 }, (_, index) => `${names[planted.edges[2 * index]]},${names[planted.edges[2 * index + 1]]}`).join("\n")}`;
export const NODES = `id,party,age,secret\n${names.map((name, node) => `${name},p${planted.attributes.group[node]},${20 + node},private${node}`).join("\n")}`;

export async function dropFiles(page, files) {
  await getFigure(page).and(page.locator("[state]")).waitFor();
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(files))
      dataTransfer.items.add(
        new File([typeof content === "string" ? content : new Uint8Array(content)], name),
      );
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, files);
}

export async function openWithFiles(lab, t, files, scene = "#pace=full", options) {
  const page = await lab.open(t, scene, options);
  page.on("dialog", () => assert.fail("a node's name ran as script"));
  await dropFiles(page, files);
  await page.locator(".report").waitFor();
  await waitForState(page, "done");
  return page;
}

export async function downloadFile(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

export const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** A CSV file's rows, as lists of cells. */
export function parseCsv(csv) {
  const rows = [[]];
  for (const [, cell, delimiter] of `${csv}`
    .replace("\ufeff", "")
    .matchAll(/("(?:[^"]|"")*"|[^,\n]*)([,\n])/g)) {
    rows.at(-1).push(cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    if (delimiter === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

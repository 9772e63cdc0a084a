// Taking a figure out of the page, by Share and by Embed, and opening it at the other end.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { downloadFile } from "./files.js";

export function createFileUrl(t, content) {
  const directory = mkdtempSync(join(tmpdir(), "blocklab-"));
  t.after(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, "post.html"), content);
  return pathToFileURL(join(directory, "post.html")).href;
}

export async function getFrame(page) {
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  await frame.locator("block-lab[state]").waitFor();
  return frame;
}

export const getPreview = (page) => page.locator("dialog block-lab");

/** One of the Embed dialog's own options, and not the preview's. */
export const getEmbedOption = (page, name) =>
  page.locator("dialog .embed > .stack").getByLabel(name, { exact: true });

/** The open dialog's link or snippet, once it can be copied. */
export async function getDialogText(page) {
  const text = await page.waitForFunction(() => document.querySelector("dialog textarea").value);
  return text.jsonValue();
}

/** What the open Embed dialog gives for "Script", "Iframe" or "Offline file". */
export async function getEmbedOutput(page, output) {
  await getEmbedOption(page, output).check();
  if (output !== "Offline file") return getDialogText(page);
  return `${await downloadFile(page, page.getByRole("button", { name: "Download the file" }))}`;
}

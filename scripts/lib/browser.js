// Finding and starting the Chromium that is already on this computer.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export const NO_CHROMIUM =
  "The browser tests need Chromium or Chrome. Install one (on Debian: apt-get install chromium), or set CHROMIUM to its path.";

/** @param {string[]} names */
export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const findChromium = () =>
  process.env.CHROMIUM ?? onPath(NAMES) ?? [ON_MACOS].find(existsSync);

/** @param {string[]} [args] */
export async function launchChromium(args = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

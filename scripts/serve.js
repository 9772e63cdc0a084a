// `npm start`: serves the page, prints its URL and, from a terminal, opens it.

import { spawn } from "node:child_process";
import { serveSite } from "./lib/server.js";
import { fail } from "./lib/shell.js";

const DEFAULT_PORT = 8080;
/** @type {Record<string, string>} */
const OPENERS = { darwin: "open", win32: "explorer" };

const { PORT } = process.env;
const { url } = await serveSite(Number(PORT || DEFAULT_PORT)).catch((error) =>
  PORT ? fail(`Port ${PORT} cannot be used (${error.code}). Set PORT to another.`) : serveSite(0),
);
console.log(`Blocklab is at ${url}`);

if (process.stdout.isTTY && process.env.BROWSER !== "none") {
  // Without a desktop there is no opener, and the printed URL suffices.
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

// A static server for the site, on the loopback interface. It has no dependencies.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "./shell.js";
import { siteMap } from "./site-map.js";

/** @type {Record<string, string>} */
export const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".json": "application/json",
};

/** @param {number} port 0 selects any free port. */
export async function serveSite(port) {
  const server = createServer(async (request, response) => {
    const urlPath = (request.url ?? "/")
      .replace(/[?#].*/, "")
      .replace(/\/$/, "/index.html")
      .slice(1);
    const path = siteMap().get(urlPath);
    const content = path && (await readFile(join(root, path)).catch(() => null));
    if (!content) return void response.writeHead(404).end("Not found");
    response
      .writeHead(200, {
        "Content-Type": TYPES[extname(urlPath)] ?? "text/plain",
        "Cache-Control": "no-cache",
      })
      .end(content);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const boundPort = /** @type {import("node:net").AddressInfo} */ (server.address()).port;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${boundPort}/`, close };
}

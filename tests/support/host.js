// Someone else's site, on another origin, for figures to be embedded in.

import { once } from "node:events";
import { createServer } from "node:http";
import { after, before } from "node:test";

export function useHost() {
  const pages = new Map();
  const server = createServer((request, response) => {
    const { body, headers } = pages.get(request.url) ?? {};
    response.writeHead(body === undefined ? 404 : 200, headers).end(body);
  });
  before(() => once(server.listen(0, "127.0.0.1"), "listening"));
  after(() => {
    server.close();
    server.closeAllConnections();
  });
  const serve = (body, headers = {}, path = `/${pages.size}`) => {
    pages.set(path, { body, headers });
    return `http://127.0.0.1:${server.address().port}${path}`;
  };
  return {
    serve,
    page: (body, headers) => serve(buildPage(body), { "Content-Type": "text/html", ...headers }),
  };
}

export const buildPage = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>A post</title><link rel="icon" href="data:,">${body}`;

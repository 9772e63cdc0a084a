// Folders outside the checkout, and a plain static host for them.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { promisify } from "node:util";
import { onPath } from "../../scripts/lib/browser.js";
import { TYPES } from "../../scripts/lib/server.js";
import { root } from "../../scripts/lib/shell.js";

/** Test options that skip a test whose program is missing, except in CI, where it then fails. */
export const needs = (...names) => ({
  skip: !onPath(names) && !process.env.CI && `${names[0]} is not installed`,
});

/** Gives what a program printed, or rejects with it. */
export async function exec(cwd, program, args, env = process.env) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

export const git = (cwd, ...args) =>
  exec(cwd, "git", [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.org",
    "-c",
    "commit.gpgsign=false",
    "-c",
    "tag.gpgsign=false",
    ...args,
  ]);

/** A folder with these files, which lasts as long as the test. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "blocklab-test-"));
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A repository of the project as it stands, uncommitted changes and all. */
export async function scratchRepository(t) {
  const folder = scratch(t);
  const names = await git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const name of names.split("\0"))
    if (name && existsSync(join(root, name))) cpSync(join(root, name), join(folder, name));
  await git(folder, "init");
  await git(folder, "add", ".");
  await git(folder, "commit", "-m", "Everything");
  return folder;
}

/** Serves a folder under a sub-path, with no header but the type, and gives its URL. */
export async function serveFolder(t, folder, base = "/some/where/") {
  const server = createServer(async ({ url }, response) => {
    const name = url.replace(/\/$/, "/index.html").slice(base.length);
    const content = url.startsWith(base) && (await readFile(join(folder, name)).catch(() => null));
    response
      .writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" })
      .end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}${base}`;
}

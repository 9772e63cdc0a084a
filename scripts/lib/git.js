// Reads the project's git repository.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root } from "./shell.js";

/**
 * Returns git's standard output, and exits if git fails.
 * @param {string[]} args
 * @param {string[]} [inputLines]
 */
function runGit(args, inputLines = []) {
  const input = inputLines.map((line) => `${line}\n`).join("");
  const result = spawnSync("git", args, { cwd: root, input, maxBuffer: Infinity });
  if (result.status !== 0) fail(`git ${args.join(" ")} failed. ${result.error ?? result.stderr}`);
  return result.stdout;
}

/** @type {(...parameters: Parameters<typeof runGit>) => string[]} */
const readLines = (args, inputLines) =>
  runGit(args, inputLines).toString().split("\n").filter(Boolean);

/** Exits unless the project's root is a clone with its full history. */
export function requireFullHistory() {
  const cause = "Releases are read from the git history, and this";
  // Without .git, git would read any repository that contains this directory.
  if (!existsSync(join(root, ".git")))
    fail(`${cause} copy has no .git. Get the project with \`git clone\`.`);
  if (readLines(["rev-parse", "--is-shallow-repository"])[0] === "true")
    fail(`${cause} clone is shallow. Run \`git fetch --unshallow\`.`);
}

/**
 * The blob id that each file of the working tree would have if committed.
 * @param {string[]} paths
 */
export const hashFiles = (paths) => readLines(["hash-object", "--stdin-paths"], paths);

/**
 * The blob id that `path` has in HEAD, or "" if it is not committed.
 * @param {string} path
 */
export const getCommittedBlobId = (path) =>
  output("git", ["rev-parse", "--verify", `HEAD:${path}`]);

/** @param {string[]} blobIds */
export const hasBlobs = (blobIds) =>
  readLines(["cat-file", "--batch-check=%(objecttype)"], blobIds).every((type) => type === "blob");

/** @param {string} blobId */
export const readBlob = (blobId) => runGit(["cat-file", "blob", blobId]);

/**
 * Every committed content of `path` in the ancestors of HEAD, oldest first.
 * @param {string} path
 */
export function readRevisions(path) {
  // --full-history includes a branch whose change to `path` a merge discarded.
  const args = ["rev-list", "--full-history", "--date-order", "--reverse", "HEAD", "--", path];
  return readLines(args).map((commit) => output("git", ["cat-file", "blob", `${commit}:${path}`]));
}

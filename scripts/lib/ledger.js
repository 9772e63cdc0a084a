// releases.json, the append-only ledger of the files that each released version names.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { hasBlobs, hashFiles, readRevisions, requireFullHistory } from "./git.js";
import { fail, root, version } from "./shell.js";
import { getPinnedFiles } from "./site-map.js";

/** @typedef {Record<string, string>} Release Git blob ids, by URL path under v/<version>/. */
/** @typedef {Record<string, Release>} Ledger Releases, by version. */

export const LEDGER_PATH = "releases.json";

/**
 * The entries of a ledger's text that have the form of a release. Invalid JSON has none.
 * @param {string} text
 * @returns {[string, Release][]}
 */
function parseReleases(text) {
  /** @param {string[]} values */
  const areBlobIds = (values) => values.length > 0 && values.every((id) => /^\w{40,}$/.test(id));
  try {
    return Object.entries(JSON.parse(text)).filter(([, release]) =>
      areBlobIds(Object.values(release ?? {})),
    );
  } catch {
    return [];
  }
}

/**
 * The first committed entry of each version, so that no later edit or deletion changes a release.
 * An entry whose blobs are missing cannot have been published from this history, and does not count.
 */
export function readCommittedLedger() {
  requireFullHistory();
  /** @type {Ledger} */
  const ledger = {};
  for (const [releaseVersion, release] of readRevisions(LEDGER_PATH).flatMap(parseReleases))
    if (!ledger[releaseVersion] && hasBlobs(Object.values(release)))
      ledger[releaseVersion] = release;
  return ledger;
}

/**
 * Exits unless the working tree's ledger has exactly the entries of `ledger`.
 * @param {Ledger} ledger
 */
export function checkLedgerFile(ledger) {
  const path = join(root, LEDGER_PATH);
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const changedVersions = findDifferences(ledger, Object.fromEntries(parseReleases(text)));
  if (changedVersions.length === 0) return;
  fail(
    `${LEDGER_PATH} does not match the releases in the git history: ${changedVersions.join(", ")}. ` +
      "An entry never changes once it is committed. Run `npm run release -- --restore` to rewrite the file.",
  );
}

/** @param {Ledger} ledger */
export function writeLedgerFile(ledger) {
  writeFileSync(join(root, LEDGER_PATH), `${JSON.stringify(ledger, null, 2)}\n`);
}

/** @returns {Release} The pinned files of the working tree. */
export function hashPinnedFiles() {
  const files = getPinnedFiles();
  const blobIds = hashFiles([...files.values()]);
  return Object.fromEntries([...files.keys()].map((urlPath, index) => [urlPath, blobIds[index]]));
}

/**
 * Exits if the working tree's pinned files are not those of `release`, the current version's entry.
 * @param {Release} release
 */
export function checkPinnedFiles(release) {
  const changedPaths = findDifferences(release, hashPinnedFiles());
  if (changedPaths.length === 0) return;
  fail(
    `These files differ from release ${version}: ${changedPaths.join(", ")}.\n` +
      "To publish them, raise the version in package.json and Cargo.toml, run `npm run build`, commit, and run `npm run release`.\n" +
      `To publish ${version} itself, check out the commit that added it to ${LEDGER_PATH}.`,
  );
}

/**
 * The keys that only one object has, or whose values differ.
 * @param {Record<string, unknown>} expected
 * @param {Record<string, unknown>} actual
 */
const findDifferences = (expected, actual) =>
  Object.keys({ ...expected, ...actual }).filter(
    (key) => !isDeepStrictEqual(expected[key], actual[key]),
  );

// `npm run release`: records the current version's files in releases.json, and commits that file.
// `--restore` only rewrites releases.json from the git history.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getCommittedBlobId } from "./lib/git.js";
import {
  checkPinnedFiles,
  hashPinnedFiles,
  LEDGER_PATH,
  readCommittedLedger,
  writeLedgerFile,
} from "./lib/ledger.js";
import { fail, root, run, version } from "./lib/shell.js";
import { BUILD_MANIFEST, getPinnedFiles } from "./lib/site-map.js";

/** @param {import("./lib/ledger.js").Ledger} ledger */
function recordRelease(ledger) {
  const builtVersion = JSON.parse(readFileSync(join(root, BUILD_MANIFEST), "utf8")).version;
  if (builtVersion !== version)
    fail(`pkg/ was built as ${builtVersion}, not ${version}. Run \`npm run build\` and commit.`);

  // A blob that no commit holds would be missing from every other clone.
  const release = hashPinnedFiles();
  const uncommittedPaths = [...getPinnedFiles()]
    .filter(([urlPath, path]) => getCommittedBlobId(path) !== release[urlPath])
    .map(([, path]) => path);
  if (uncommittedPaths.length > 0)
    fail(`Commit these files before releasing them: ${uncommittedPaths.join(", ")}.`);

  writeLedgerFile({ ...ledger, [version]: release });
  run("git", ["add", LEDGER_PATH]);
  run("git", ["commit", "--quiet", "--message", `Release ${version}`, "--", LEDGER_PATH]);
}

const args = process.argv.slice(2);
// A release is permanent, so a mistyped option must not record one.
if (args.some((arg) => arg !== "--restore")) fail("Usage: npm run release [-- --restore]");

const ledger = readCommittedLedger();
if (args.length > 0) {
  writeLedgerFile(ledger);
  console.log(`Restored ${LEDGER_PATH} from the git history.`);
} else {
  if (ledger[version]) checkPinnedFiles(ledger[version]);
  else recordRelease(ledger);
  console.log(`${version} is recorded in ${LEDGER_PATH}. \`npm run site\` publishes it.`);
}

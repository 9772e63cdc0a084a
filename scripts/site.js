// `npm run site [directory]`: writes the site for any static host, with every release's pinned files.
// Every check runs before the first write.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readBlob } from "./lib/git.js";
import {
  checkLedgerFile,
  checkPinnedFiles,
  LEDGER_PATH,
  readCommittedLedger,
} from "./lib/ledger.js";
import { fail, root, version } from "./lib/shell.js";
import { getUnpinnedFiles } from "./lib/site-map.js";

// npm runs scripts in the project's root, and puts the user's working directory in INIT_CWD.
const [requestedDirectory] = process.argv.slice(2);
const outputDirectory = requestedDirectory
  ? resolve(process.env.INIT_CWD ?? "", requestedDirectory)
  : join(root, "site");

const ledger = readCommittedLedger();
checkLedgerFile(ledger);
if (!ledger[version])
  fail(`Version ${version} is not in ${LEDGER_PATH}. Run \`npm run release\` to commit its entry.`);
checkPinnedFiles(ledger[version]);

/** @type {Map<string, Buffer>} File contents, by output path. */
const contents = new Map();
for (const [releaseVersion, release] of Object.entries(ledger)) {
  const releaseDirectory = join(outputDirectory, "v", releaseVersion);
  for (const [urlPath, blobId] of Object.entries(release)) {
    const [path, content] = [join(releaseDirectory, urlPath), readBlob(blobId)];
    if (existsSync(path) && !readFileSync(path).equals(content))
      fail(
        `${path} differs from release ${releaseVersion}, and embeds may load it. ` +
          `Choose another directory, or delete ${releaseDirectory} to replace it.`,
      );
    contents.set(path, content);
  }
}
const notices = ["LICENSE", "NOTICE.md"].map((name) => [name, name]);
for (const [urlPath, path] of [...getUnpinnedFiles(), ...notices])
  contents.set(join(outputDirectory, urlPath), readFileSync(join(root, path)));

for (const [path, content] of contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
console.log(`The site is in ${outputDirectory}`);

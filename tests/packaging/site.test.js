// The static site, its ledger of releases, and a figure in a site that Hugo builds.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/shell.js";
import {
  assertText,
  getCaption,
  getCoverage,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { buildPage, useHost } from "../support/host.js";
import { exampleIn } from "./examples.js";
import { exec, git, needs, scratch, scratchRepository, serveFolder } from "./scratch.js";

const lab = useBrowser();
const host = useHost();
const REDUCED_MOTION = { reducedMotion: "reduce" };
const SCRIPT = "pkg/blocklab.js";

// The working directory is outside the repository, and INIT_CWD is what npm would set.
const runScript = (repository, name, ...args) =>
  exec(tmpdir(), "node", [join(repository, "scripts", name), ...args], {
    ...process.env,
    INIT_CWD: repository,
    ...{ GIT_AUTHOR_NAME: "Test", GIT_AUTHOR_EMAIL: "test@example.org" },
    ...{ GIT_COMMITTER_NAME: "Test", GIT_COMMITTER_EMAIL: "test@example.org" },
    GIT_CONFIG_GLOBAL: devNull,
  });
const runSite = (repository, ...args) => runScript(repository, "site.js", ...args);
const runRelease = (repository, ...args) => runScript(repository, "release.js", ...args);
const readText = (...path) => readFileSync(join(...path), "utf8");

async function commitAll(repository) {
  await git(repository, "add", "--all");
  await git(repository, "commit", "--allow-empty", "--message", "Change files");
}

function editJson(path, edit) {
  const value = JSON.parse(readText(path));
  edit(value);
  writeFileSync(path, JSON.stringify(value));
}

/** Commits a simulated build of `newVersion`, whose script ends with a comment that names it. */
async function commitBuild(repository, newVersion) {
  for (const path of ["package.json", "pkg/build.json"])
    editJson(join(repository, path), (manifest) => (manifest.version = newVersion));
  appendFileSync(join(repository, SCRIPT), `// ${newVersion}\n`);
  await commitAll(repository);
}

/** A repository with the real scripts and a minimal site, in which 1.0.0 is released. */
async function createRepository(t) {
  const paths = ["LICENSE", "NOTICE.md", "www/index.html", "www/embed.html", "www/src/page.js"];
  const repository = scratch(t, {
    ...Object.fromEntries([...paths, "pkg/index.js", "pkg/old.js"].map((path) => [path, path])),
    "package.json": '{ "type": "module" }',
    "pkg/build.json": "{}",
    ".gitignore": "site/",
  });
  cpSync(join(root, "scripts"), join(repository, "scripts"), { recursive: true });
  await git(repository, "init");
  await commitBuild(repository, "1.0.0");
  await runRelease(repository);
  return repository;
}

async function assertSiteRejected(repository, expectedMessage) {
  await assert.rejects(runSite(repository, "rejected"), expectedMessage);
  assert.ok(!existsSync(join(repository, "rejected")), "nothing is written");
}

test("a clone publishes every release, with files that later releases deleted", async (t) => {
  const repository = await createRepository(t);
  rmSync(join(repository, "pkg/old.js"));
  await commitBuild(repository, "2.0.0");
  await runRelease(repository);
  const clone = scratch(t);
  await git(clone, "clone", pathToFileURL(repository).href, ".");
  await runSite(clone);
  assert.equal(readText(clone, "site/v/1.0.0", SCRIPT), "// 1.0.0\n");
  assert.equal(readText(clone, "site/v/2.0.0", SCRIPT), "// 1.0.0\n// 2.0.0\n");
  assert.equal(readText(clone, "site/v/1.0.0/pkg/old.js"), "pkg/old.js");
  for (const path of ["v/2.0.0/pkg/old.js", "src"])
    assert.ok(!existsSync(join(clone, "site", path)), path);
  assert.equal(await git(clone, "status", "--porcelain"), "");
});

test("a changed, added or deleted pinned file is rejected under a released version", async (t) => {
  const repository = await createRepository(t);
  for (const path of [SCRIPT, "pkg/index.js", "pkg/new.js", "www/embed.html"]) {
    appendFileSync(join(repository, path), "// Changed\n");
    await commitAll(repository);
    const message = new RegExp(`release 1.0.0: ${path.replace("www/", "")}.\n.*raise the version`);
    await assertSiteRejected(repository, message);
    await assert.rejects(runRelease(repository), message);
    await git(repository, "revert", "--no-edit", "HEAD");
  }
  rmSync(join(repository, "pkg/old.js"));
  await assertSiteRejected(repository, /release 1.0.0: pkg\/old.js/);
});

test("an unpinned file is republished without a new version", async (t) => {
  const repository = await createRepository(t);
  await runSite(repository);
  writeFileSync(join(repository, "www/index.html"), "Changed");
  editJson(join(repository, "pkg/build.json"), (manifest) => (manifest.sources = "changed"));
  await runSite(repository);
  assert.equal(readText(repository, "site/index.html"), "Changed");
});

test("a version is published only after its build and its entry are committed", async (t) => {
  const repository = await createRepository(t);
  editJson(join(repository, "package.json"), (manifest) => (manifest.version = "2.0.0"));
  await assertSiteRejected(repository, /2.0.0 is not in releases.json. Run `npm run release`/);
  await assert.rejects(runRelease(repository), /built as 1.0.0, not 2.0.0/);
  await commitBuild(repository, "2.0.0");
  await assert.rejects(runRelease(repository, "--dry-run"), /Usage/);
  appendFileSync(join(repository, SCRIPT), "// Uncommitted\n");
  await assert.rejects(runRelease(repository), /Commit these files.*pkg\/blocklab.js/);
  await commitAll(repository);

  await runRelease(repository);
  await git(repository, "reset", "HEAD~");
  await assertSiteRejected(repository, /does not match the releases in the git history: 2.0.0/);

  writeFileSync(join(repository, "staged.txt"), "");
  await git(repository, "add", "staged.txt");
  await runRelease(repository);
  assert.equal(await git(repository, "status", "--porcelain"), "A  staged.txt");
  await runSite(repository);
  assert.match(readText(repository, "site/v/2.0.0", SCRIPT), /Uncommitted/);
});

test("editing or deleting a ledger entry does not free its version", async (t) => {
  const repository = await createRepository(t);
  const ledgerPath = join(repository, "releases.json");
  const originalLedger = readText(ledgerPath);
  appendFileSync(join(repository, SCRIPT), "// Changed\n");
  await commitAll(repository);
  const blobId = await git(repository, "rev-parse", `HEAD:${SCRIPT}`);
  for (const edit of [
    () => editJson(ledgerPath, (ledger) => (ledger["1.0.0"][SCRIPT] = blobId)),
    () => editJson(ledgerPath, (ledger) => delete ledger["1.0.0"]),
    () => editJson(ledgerPath, (ledger) => (ledger["0.9.0"] = { [SCRIPT]: "1".repeat(40) })),
    () => writeFileSync(ledgerPath, "<<<<<<< not JSON"),
    () => rmSync(ledgerPath),
  ]) {
    edit();
    await assertSiteRejected(repository, /releases.json does not match.*--restore/);
    await commitAll(repository);
    await assertSiteRejected(repository, /releases.json does not match.*--restore/);
    await assert.rejects(runRelease(repository), /differ from release 1.0.0/);
    await runRelease(repository, "--restore");
    assert.equal(readText(ledgerPath), originalLedger);
  }
});

test("a merge that discards a ledger entry does not free its version", async (t) => {
  const repository = await createRepository(t);
  await git(repository, "switch", "--create", "released");
  await commitBuild(repository, "2.0.0");
  await runRelease(repository);
  await git(repository, "switch", "-");
  await git(repository, "merge", "--no-ff", "--no-edit", "--strategy=ours", "released");
  appendFileSync(join(repository, SCRIPT), "// Changed\n");
  await commitBuild(repository, "2.0.0");
  await assert.rejects(runRelease(repository), /differ from release 2.0.0/);
});

test("a shallow clone and a copy without .git are rejected", async (t) => {
  const repository = await createRepository(t);
  const clone = join(repository, "nested");
  await git(repository, "clone", "--depth=1", pathToFileURL(repository).href, clone);
  await assertSiteRejected(clone, /git fetch --unshallow/);
  await git(clone, "fetch", "--unshallow");
  await runSite(clone);
  rmSync(join(clone, ".git"), { recursive: true });
  await assertSiteRejected(clone, /no .git.*git clone/);
});

test("other code in the output directory's v/ is never overwritten", async (t) => {
  const repository = await createRepository(t);
  const directory = scratch(t, { [`v/1.0.0/${SCRIPT}`]: "Other", "v/0.5.0/embed.html": "Older" });
  await assert.rejects(runSite(repository, directory), /differs from release 1.0.0.*delete/);
  assert.equal(readText(directory, "v/1.0.0", SCRIPT), "Other");
  assert.ok(!existsSync(join(directory, "v/1.0.0/embed.html")), "nothing is written");
  rmSync(join(directory, "v/1.0.0"), { recursive: true });
  await runSite(repository, directory);
  assert.equal(readText(directory, "v/0.5.0/embed.html"), "Older");
});

test("the development server serves the working tree between releases", async (t) => {
  const repository = await createRepository(t);
  writeFileSync(join(repository, SCRIPT), "Changed");
  const { serveSite } = await import(pathToFileURL(join(repository, "scripts/lib/server.js")));
  const { url, close } = await serveSite(0);
  t.after(close);
  for (const path of [SCRIPT, `v/1.0.0/${SCRIPT}`])
    assert.equal(await (await fetch(url + path)).text(), "Changed");
});

const isShallow = (await git(root, "rev-parse", "--is-shallow-repository")) === "true";
const needsHistory = { skip: isShallow && "the clone is shallow" };

test("0.1.0 is published from the project's history, and runs", needsHistory, async (t) => {
  const repository = scratch(t);
  await git(repository, "clone", "--shared", root, ".");
  await commitBuild(repository, "99.0.0");
  await runRelease(repository);
  await runSite(repository);
  for (const path of [SCRIPT, "pkg/v1-engine.js"])
    assert.equal(
      await git(repository, "hash-object", `site/v/0.1.0/${path}`),
      await git(repository, "rev-parse", `5b8f6e8:${path}`),
    );
  const site = await serveFolder(t, join(repository, "site"));
  const post = host.page(`<script src="${site}v/0.1.0/${SCRIPT}" defer></script>
    <block-lab sample="karate" views="network" at="40"></block-lab>`);
  const page = await lab.open(t, post);
  await page.waitForFunction(() => document.querySelector("block-lab").status?.steps > 0);
  const resourceUrls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.ok(resourceUrls.includes(`${site}v/0.1.0/pkg/v1-engine.js`), resourceUrls.join());
});

test("the site works from a sub-path", async (t) => {
  const repository = await scratchRepository(t);
  await commitBuild(repository, "99.0.0");
  await runRelease(repository);
  const directory = scratch(t);
  await exec(repository, "npm", ["run", "site", "--", directory]);
  const site = await serveFolder(t, directory);

  await t.test("the page fits, reads a workbook and leads to the lessons", async (t) => {
    const page = await lab.open(t, site, REDUCED_MOTION);
    await waitForState(page, "done");
    await page.setInputFiles("input[type=file]", join(root, "tests/fixtures/workbook.xlsx"));
    await assertText(page.locator(".report"), /workbook\.xlsx/);
    await page.getByRole("link", { name: "Lessons" }).click();
    await page.getByRole("link", { name: "What a block model is" }).click();
    await page.getByRole("button", { name: "Play", exact: true }).first().click();
    await waitForState(page, "done");
  });

  await t.test("a pinned snippet and a pinned iframe work from another origin", async (t) => {
    const post = host.page(`<script src="${site}v/99.0.0/pkg/blocklab.js" defer></script>
      <block-lab sample="karate" views="network" at="end"></block-lab>
      <iframe src="${site}v/99.0.0/embed.html#v=1&sample=davis&views=network&at=end"></iframe>`);
    const page = await lab.open(t, post, { viewport: { width: 900, height: 1200 } });
    await assertText(getCaption(await waitForState(page, "done"), "network"), /34 nodes/);
    await assertText(
      getCaption(await waitForState(page.frames()[1], "done"), "network"),
      /32 nodes/,
    );
  });
});

test("the Hugo recipe builds a post with a working figure", needs("hugo"), async (t) => {
  const directory = scratch(t, {
    "config.toml": 'baseURL = "https://example.org/blog/"',
    "static/blocklab.js": readFileSync(join(root, "pkg/blocklab.js")),
    "layouts/_default/single.html": buildPage("{{ .Content }}"),
    "layouts/shortcodes/blocklab.html": exampleIn("embedding.md", "go-html-template"),
    "content/post.md": `---\ntitle: A post\n---\n\nSome prose.\n\n${exampleIn("embedding.md", "markdown")}`,
  });
  await exec(directory, "hugo", ["--minify", "--cacheDir", join(directory, "cache")]);
  const page = await lab.open(
    t,
    `${await serveFolder(t, join(directory, "public"), "/blog/")}post/`,
  );
  const figure = await waitForState(page, "done");
  assert.deepEqual(
    await figure.evaluate(({ scene }) => [scene.structure, scene.fitGroups, scene.views]),
    ["hub", 3, ["simplex", "matrix"]],
  );
  await assertText(figure.locator(".verdict"), /Clear structure/);
  assert.ok((await getCoverage(figure, "matrix")) > 0.05);
});

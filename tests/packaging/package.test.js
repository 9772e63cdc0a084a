// The npm package, as a developer without Rust gets it.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { root } from "../../scripts/lib/shell.js";
import { assertText, getCaption, useBrowser, waitForState } from "../support/browser.js";
import { buildPage } from "../support/host.js";
import { exampleIn, examplesIn } from "./examples.js";
import { exec, scratch, scratchRepository, serveFolder } from "./scratch.js";

const lab = useBrowser();
const tool = (name) => join(root, "node_modules", ".bin", name);
const [firstExample] = examplesIn("api.md").filter(({ language }) => language === "js");

const GRAPHML = `<graphml><graph edgedefault="undirected">
  ${[..."abcdef"].map((id) => `<node id="${id}"/>`).join("")}
  ${["ab", "bc", "ca", "cd", "de", "ef", "fd"].map(([from, to]) => `<edge source="${from}" target="${to}"/>`).join("")}
</graph></graphml>`;

const CONSUMER = {
  "package.json": JSON.stringify({ private: true, type: "module" }),
  "fit.js": firstExample.code,
  "server.js": `${exampleIn("embedding.md", "jsx").split("\n")[0]} console.log("rendered");`,
  "index.html": buildPage(
    '<script type="module" src="main.ts"></script><script type="module" src="api.ts"></script>',
  ),
  "public/network.graphml": GRAPHML,
  "main.ts": exampleIn("embedding.md", "ts"),
  "api.ts": `import { fit, generate, type Result, type Settings } from "blocklab";
    const settings: Settings = { model: "sdrem", groups: 2, iterations: 20, seed: 1 };
    const result: Result = await fit(await generate({ nodes: 40, seed: 1 }), settings);
    document.title = \`\${result.memberships.length} shares\`;`,
  "rejected.ts": `import type { Settings } from "blocklab";
    import "blocklab/element";
    // @ts-expect-error
    export const settings: Settings = { model: "louvain" };
    // @ts-expect-error
    document.createElement("block-lab").state = "done";`,
};

/** An environment in which Rust's tools fail, wherever the real ones are. */
async function withoutRust(t) {
  const names = ["cargo", "rustc", "rustup", "wasm-pack"];
  const folder = scratch(t, Object.fromEntries(names.map((name) => [name, "#!/bin/sh\nexit 1\n"])));
  await exec(folder, "chmod", ["+x", ...names]);
  return { ...process.env, PATH: folder + delimiter + process.env.PATH };
}

const SOURCES = {
  "the tarball": async (t, env) => {
    const folder = scratch(t);
    await exec(root, "npm", ["pack", "--pack-destination", folder], env);
    return join(folder, readdirSync(folder)[0]);
  },
  "a git URL": async (t) => `git+${pathToFileURL(await scratchRepository(t))}`,
};

for (const [name, make] of Object.entries(SOURCES)) {
  test(`installed from ${name}`, async (t) => {
    const [folder, env] = [scratch(t, CONSUMER), await withoutRust(t)];
    await exec(
      folder,
      "npm",
      ["install", "--prefer-offline", "--no-audit", "--no-fund", await make(t, env)],
      env,
    );

    await t.test("it brings its notices, and no sources or dependencies", () => {
      const modules = join(folder, "node_modules");
      assert.deepEqual(
        readdirSync(modules).filter((name) => name[0] !== "."),
        ["blocklab"],
      );
      assert.deepEqual(
        ["LICENSE", "NOTICE.md", "pkg/licences.txt", "src", "www"].filter((name) =>
          existsSync(join(modules, "blocklab", name)),
        ),
        ["LICENSE", "NOTICE.md", "pkg/licences.txt"],
      );
    });

    await t.test("Node fits a graph, and survives the recipe's import of the element", async () => {
      assert.equal(await exec(folder, "node", ["fit.js"], env), firstExample.prints.join("\n"));
      assert.equal(await exec(folder, "node", ["server.js"], env), "rendered");
    });

    await t.test("strict TypeScript accepts right code and rejects wrong code", async () => {
      for (const module of ["nodenext", "preserve"]) {
        const options = ["--strict", "--noEmit", "--target", "es2022", "--module", module];
        assert.equal(
          await exec(folder, tool("tsc"), [...options, "main.ts", "api.ts", "rejected.ts"]),
          "",
        );
      }
    });

    await t.test("a Vite build runs, with the readers in a chunk of their own", async (t) => {
      await exec(folder, tool("vite"), ["build", "--base", "./"], env);
      const requests = [];
      const page = await lab.open(t, await serveFolder(t, join(folder, "dist")), {
        reducedMotion: "reduce",
        prepare: (page) => page.on("request", (request) => requests.push(request.url())),
      });
      await waitForState(page, "done");
      await assertText(getCaption(page, "network"), /6 nodes and 7 edges/);
      await page.waitForFunction(() => document.title === "80 shares");
      const order = requests.flatMap((url) => url.match(/network\.graphml|assets\/files/) ?? []);
      assert.deepEqual(order, ["network.graphml", "assets/files"]);
    });
  });
}

test("publint has nothing to say", async () => {
  assert.deepEqual((await publint({ pkgDir: root, strict: true })).messages, []);
});

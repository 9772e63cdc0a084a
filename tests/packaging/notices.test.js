// The licence notices that travel with the built files.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compiledCrates } from "../../scripts/lib/notices.js";
import { root, version } from "../../scripts/lib/shell.js";
import { siteMap } from "../../scripts/lib/site-map.js";
import { needs } from "./scratch.js";

const read = (...path) => readFileSync(join(root, ...path), "utf8");
const notices = read("pkg/licences.txt");

test("the notices list every crate that is compiled in", needs("cargo"), () => {
  const crates = [...compiledCrates()];
  assert.ok(crates.some((crate) => crate.startsWith("serde ")));
  assert.deepEqual(
    crates.filter((crate) => !notices.includes(`\n${crate} (`)),
    [],
  );
});

test("they have the copyright lines of crates, npm packages and data", () => {
  for (const holder of ["Rand project", "Google LLC", "Steve Sanderson", "NetworkX", "WHATWG"])
    assert.match(notices, new RegExp(`Copyright.*${holder}`));
});

test("each bundle opens with our licence, and points to the notices that are served beside it", () => {
  const bundles = globSync("*.{js,css}", { cwd: join(root, "pkg"), exclude: ["server.js"] });
  assert.ok(bundles.includes("blocklab.js"));
  for (const name of bundles) {
    const [opening = ""] = read("pkg", name).match(/^\/\*!.*?\*\//s) ?? [];
    assert.ok(opening.includes(read("LICENSE").trim()) && opening.includes("licences.txt"), name);
  }
  for (const url of ["pkg/licences.txt", `v/${version}/pkg/licences.txt`])
    assert.equal(siteMap().get(url), "pkg/licences.txt");
});

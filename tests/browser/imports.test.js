// Dependencies in www/src run one way, between files and between folders. Types count too.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const source = new URL("../../www/src/", import.meta.url);
const FILES = globSync("**/*.{js,ts,css}", { cwd: source }).map((name) =>
  name.replaceAll("\\", "/"),
);

/** Pairs of a file and one that it imports. Declarations go by their .js name, as imports spell them. */
const IMPORTS = FILES.flatMap((file) =>
  Array.from(
    readFileSync(new URL(file, source), "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)"/g),
    ([, path]) => [file.replace(".d.ts", ".js"), posix.join(posix.dirname(file), path)],
  ),
);

function cycleIn(pairs) {
  const cleared = new Set();
  const visit = (name, trail) => {
    if (trail.includes(name)) return [...trail.slice(trail.indexOf(name)), name].join(" -> ");
    if (cleared.has(name)) return undefined;
    cleared.add(name);
    const onward = pairs.filter(([from, to]) => from === name && to !== name);
    return onward.map(([, to]) => visit(to, [...trail, name])).find(Boolean);
  };
  return pairs.map(([from]) => visit(from, [])).find(Boolean);
}

test("no files import each other", () => {
  assert.equal(cycleIn(IMPORTS), undefined);
  assert.match(cycleIn([...IMPORTS, ["views/view.js", "figure/element.js"]]), /figure\/element/);
});

test("no folders import each other", () => {
  // The files at the top are entry points and shared types, so each stands alone.
  const folderOf = (file) => (file.includes("/") ? posix.dirname(file) : file);
  assert.equal(cycleIn(IMPORTS.map((pair) => pair.map(folderOf))), undefined);
});

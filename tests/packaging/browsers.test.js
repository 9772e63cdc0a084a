// The oldest browsers: what the build derives, what it says, and what it adds for them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demands } from "../../scripts/lib/compatibility.js";
import { BROWSERS, IN_WORDS } from "../../scripts/lib/minimums.js";
import { root } from "../../scripts/lib/shell.js";
import { readDoc } from "./examples.js";
import { scratch } from "./scratch.js";

const script = readFileSync(join(root, "pkg/blocklab.js"), "utf8");

test("each minimum is what the most demanding feature needs, in the docs and in the error", () => {
  const [all, doc] = [demands(), readDoc("browsers.md")];
  for (const [name, { title, version }] of Object.entries(BROWSERS)) {
    const most = all.find(({ browser }) => browser === name);
    assert.equal(most.version, version, `${title}, for ${most.feature}`);
    assert.match(doc, new RegExp(`^\\| ${title}\\b[^|]*\\| ${version} `, "m"));
  }
  assert.ok(script.includes(IN_WORDS));
});

test("newer scripts, styles and markup are found, but not our own names", (t) => {
  const folder = scratch(t, {
    "tsconfig.json": JSON.stringify({ compilerOptions: { allowJs: true, target: "esnext" } }),
    "www/new.js": `document.body.showPopover();
      Object.groupBy([], String);
      URL.parse("");
      new Set().union(new Set());
      ({ checkVisibility() {} }).checkVisibility();`,
    "www/new.css": `a:has(b), a:open { color: light-dark(red, blue); anchor-name: --a }
      @starting-style { a { user-select: none } }`,
    "www/new.html": "<details><math><mfrac></mfrac></math></details><p popover><search>",
  });
  const unmet = demands(folder).flatMap(({ met, feature }) => (met ? [] : feature));
  assert.deepEqual([...new Set(unmet)].sort(), [
    "api.HTMLElement.showPopover",
    "api.URL.parse_static",
    "css.at-rules.starting-style",
    "css.properties.anchor-name",
    "css.selectors.open",
    "css.types.color.light-dark",
    "html.elements.search",
    "html.global_attributes.popover",
    "javascript.builtins.Object.groupBy",
    "javascript.builtins.Set.union",
  ]);
});

test("the figure's styles have the prefixes that Safari needs", () => {
  assert.match(script, /-webkit-user-select:none/);
});

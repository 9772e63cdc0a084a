// Runs the docs' examples, and holds their tables to the code. The examples for npm, Vite and Hugo
// run in tests/packaging.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { transform } from "esbuild";
import * as api from "../../pkg/index.js";
import { root, version } from "../../scripts/lib/shell.js";
import { DEFAULTS, FIELDS, KEYS, typeOf } from "../../www/src/scene/fields.js";
import { formatValue, nameOf } from "../../www/src/scene/text.js";
import { exampleIn, examplesIn, readDoc } from "../packaging/examples.js";
import { exec } from "../packaging/scratch.js";
import {
  assertAccessible,
  assertText,
  getCaption,
  getCoverage,
  useBrowser,
  waitForState,
} from "../support/browser.js";
import { buildPage, useHost } from "../support/host.js";

const lab = useBrowser();
const host = useHost();
const STILL = { reducedMotion: "reduce" };
const [EMBEDDING, API] = ["embedding.md", "api.md"].map(readDoc);
const source = (name) => readFileSync(join(root, "www/src", name), "utf8");
const SOURCES = globSync("**/*.{js,css}", { cwd: join(root, "www/src") })
  .map(source)
  .join("\n");

const local = (code) =>
  code
    .replaceAll("https://example.org/blocklab/", lab.site.url)
    .replaceAll("https://example.org", new URL(lab.site.url).origin);
const scriptTag = () => `<script src="${lab.site.url}pkg/blocklab.js"></script>`;

/** The page, or its frame, has a figure that ends and draws its first view. */
async function assertWorks(page) {
  const figure = await waitForState(page.frames().at(-1), "done");
  await assertText(figure.locator(".verdict"), /structure/);
  assert.ok(
    (await getCoverage(figure, await figure.evaluate(({ scene }) => scene.views[0]))) > 0.005,
  );
}

async function runHtml(t, code, headers) {
  const page = await lab.open(t, host.page(code, headers), STILL);
  await assertWorks(page);
  return page;
}

const RUNNERS = {
  html: (t, { code }) => runHtml(t, code),
  qmd: (t, { code }) => runHtml(t, code.match(/^```\{=html\}\n(.*)```/s)[1]),
  python: async (t, { code }) =>
    assertWorks(await lab.open(t, code.match(/IFrame\("(.+?)"/)[1], STILL)),
  http: (t, { code }) =>
    runHtml(
      t,
      local(exampleIn("embedding.md", "html")),
      Object.fromEntries([code.trim().split(": ")]),
    ),
  async js(t, { code, prints }) {
    // An example that displays a figure brings its own script. It gets the site's origin in place of CORS.
    const body = code.includes("display(")
      ? ""
      : `${scriptTag()}<block-lab pace="full"></block-lab>`;
    const page = await lab.open(t, "post", {
      ...STILL,
      prepare: (page) =>
        page.route("**/post", (route) =>
          route.fulfill({ contentType: "text/html", body: buildPage(body) }),
        ),
    });
    const printed = await page.evaluate(`(async () => {
      const printed = [];
      const console = { log: (...values) => printed.push(values.join(" ")) };
      const display = (element) => document.body.append(element);
      ${code}
      return printed;
    })()`);
    assert.deepEqual(printed, prints);
    await assertWorks(page);
  },
  // React is not a dependency, so the component's tag is built as React 19 builds a custom element.
  async jsx(t, { code }) {
    const options = { loader: "jsx", jsxFactory: "build", format: "iife", globalName: "recipe" };
    const compiled = await transform(code.replace('import "blocklab/element";', ""), options);
    const page = await runHtml(
      t,
      `<body>${scriptTag()}<script>
        function build(tag, props, ...children) {
          const element = document.createElement(tag);
          for (const [name, value] of Object.entries(props ?? {}))
            if (name === "ref") value(element);
            else element.setAttribute(name, value);
          element.append(...children);
          return element;
        }
        ${compiled.code}
        document.body.append(recipe.Figure({ structure: "hub", onResult: ({ groups }) => (document.title = groups) }));
      </script>`,
    );
    assert.equal(await page.title(), "3");
  },
};

for (const { language, heading, code, prints } of examplesIn("embedding.md")) {
  if (["ts", "go-html-template", "markdown"].includes(language)) continue;
  test(`embedding.md, ${heading}: the ${language} example runs`, (t) =>
    RUNNERS[language](t, { code: local(code), prints }));
}

for (const { language, heading, code, prints } of ["api.md", "../README.md"].flatMap(examplesIn)) {
  // `cargo test` runs the Rust example.
  if (["sh", "rust"].includes(language)) continue;
  test(`${heading}: the API example prints what it says`, async () => {
    assert.ok(prints.length);
    assert.equal(
      await exec(root, "node", ["--input-type=module", "--eval", code]),
      prints.join("\n"),
    );
  });
}

/** The cells of each row, in the tables whose first column has this title. */
const rowsUnder = (doc, title) =>
  doc
    .split("\n\n")
    .filter((block) => block.split("|")[1]?.trim() === title)
    .flatMap((table) => table.trim().split("\n").slice(2))
    .map((row) => row.split("|").slice(1));
const codeIn = (text) => [...text.matchAll(/`(.+?)`/g)].map(([, code]) => code);
const namesUnder = (doc, title) => rowsUnder(doc, title).flatMap(([cell]) => codeIn(cell));
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const assertSame = (listed, real) =>
  assert.deepEqual([...new Set(listed)].sort(), [...new Set(real)].sort());

test("the attribute tables give every field of the scene, with its default and choices", () => {
  assertSame(namesUnder(EMBEDDING, "Attribute"), KEYS.map(nameOf));
  for (const [name, usual, meaning] of rowsUnder(EMBEDDING, "Attribute")) {
    const key = KEYS.find((key) => nameOf(key) === codeIn(name)[0]);
    assert.equal(
      codeIn(usual)[0] ?? "",
      DEFAULTS[key] === false ? "" : formatValue(DEFAULTS[key]),
      key,
    );
    if (typeOf(FIELDS[key]) === "choice")
      assert.deepEqual(
        Object.keys(FIELDS[key].options).filter(
          (option) => option && !codeIn(meaning).includes(option),
        ),
        [],
      );
  }
  assertSame(namesUnder(EMBEDDING, "View"), Object.keys(FIELDS.views.options));
  assertSame(
    codeIn(EMBEDDING.match(/cannot be listed in `controls`:(.+?)\n\n/s)[1]),
    KEYS.filter((key) => !FIELDS[key].label).map(nameOf),
  );
});

test("the other tables give every member, event, custom property and part, and real messages", () => {
  const [events, members] = source("element.d.ts").split("export type BlockLabElement");
  assertSame(
    namesUnder(EMBEDDING, "Member").map((name) => name.split("(")[0]),
    found(members.split("declare global")[0], /^ {2}(?:readonly )?(\w+)[:(]/gm),
  );
  assertSame(namesUnder(EMBEDDING, "Event"), found(events, /(\w+): CustomEvent/g));
  assertSame(
    namesUnder(EMBEDDING, "Property").map((name) => name.replace(/\d$/, "")),
    found(SOURCES, /(--blocklab-[a-z-]+)/g),
  );
  assertSame(namesUnder(EMBEDDING, "Part"), found(SOURCES, /\bpart(?:=|", )"(\w+)"/g));
  assert.deepEqual(
    namesUnder(EMBEDDING, "The message says").filter((words) => !SOURCES.includes(words)),
    [],
  );
});

test("api.md gives every function, field of a result and kind of file, and the present version", async () => {
  assertSame(found(API, /^## `(\w+)`/gm), Object.keys(api));
  const result = await api.fit(await api.generate({ nodes: 20 }), { groups: 2, iterations: 1 });
  assert.deepEqual(
    Object.keys(result).filter((field) => !namesUnder(API, "Field").includes(field)),
    [],
  );
  assertSame(
    namesUnder(API, "Kind"),
    found(source("generated/types.d.ts").match(/type Export =(.+?);/s)[1], /"(\w+)"/g),
  );
  assert.ok(exampleIn("api.md", "sh").includes(`blocklab-${version}.tgz`));
});

test("the example post shows three fitted figures on a phone", async (t) => {
  const page = await lab.open(t, "examples/post.html", {
    ...STILL,
    viewport: { width: 360, height: 740 },
  });
  const sizes = [];
  for (const figure of await page.locator("block-lab").all()) {
    await figure.scrollIntoViewIfNeeded();
    await waitForState(figure, "done");
    sizes.push((await assertText(getCaption(figure, "network"), /(\d+) nodes/))[1]);
  }
  assert.deepEqual(sizes, ["200", "77", "12"]);
  await assertAccessible(page);
});

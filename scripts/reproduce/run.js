// Rebuilds docs/results.md: `npm run reproduce -- FOLDER [SECTION...]`. Sections that are not named
// keep their present text.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run, version } from "../lib/shell.js";
import { architecture, prediction } from "./citations.js";
import { reportBattery, reportChosenGroups } from "./groups.js";
import { clustering, mixing, random, selection } from "./planted.js";
import { asPublished, frenchBlogs, labelled } from "./real.js";
import { blends, halves, kinds, randomStarts } from "./shares.js";

/** @type {Record<string, [title: string, write: (folder: string) => Promise<string[]>]>} */
const SECTIONS = {
  battery: ["Designs drawn at random", reportBattery],
  chosen: ["The default fit of real networks, beside Leiden", reportChosenGroups],
  halves: ["Shares and their intervals", halves],
  kinds: ["Shares on weighted and directed graphs", kinds],
  blends: ["The number of groups, with mixed nodes", blends],
  clustering: ["Recovering planted groups", clustering],
  starts: ["Random starts", randomStarts],
  selection: ["The paper's criteria for the number of groups", selection],
  random: ["Graphs without groups", random],
  mixing: ["The paper's test of partial memberships", mixing],
  published: ["Real networks", asPublished],
  labelled: ["Real networks, by recipe", labelled],
  blogs: ["French blogs in eight groups", frenchBlogs],
  prediction: ["Link prediction on citation networks", prediction],
  architecture: ["SDREM's architecture", architecture],
};

const [folder, ...named] = process.argv.slice(2);
if (!folder || !existsSync(folder) || !named.every((name) => name in SECTIONS)) {
  fail(`Usage: npm run reproduce -- FOLDER [${Object.keys(SECTIONS).join(" ")}]
FOLDER holds the public networks that docs/results.md lists.`);
}

const page = join(root, "docs", "results.md");
for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
  const [title, write] = SECTIONS[name];
  console.log(title);
  const text = [title, ...(await write(folder)), `Measured with Blocklab ${version}.`].join("\n\n");
  const present = existsSync(page) ? readFileSync(page, "utf8").split("\n## ") : [];
  const sections = Object.values(SECTIONS).flatMap(([heading]) =>
    heading === title ? [`${text}\n`] : present.filter((old) => old.startsWith(`${heading}\n`)),
  );
  const preface = readFileSync(new URL("preface.md", import.meta.url), "utf8");
  writeFileSync(page, [preface, ...sections].join("\n## "));
}
run("biome", ["format", "--write", page]);

// Maps the site's URL paths to the working tree's files. `npm start` serves this map.

import { globSync } from "node:fs";
import { join, relative } from "node:path";
import { root, version } from "./shell.js";

/** Holds the sources' hash, which changes even when no built file does. */
export const BUILD_MANIFEST = "pkg/build.json";

/**
 * @param {string} directory Relative to the project's root, as are the returned paths.
 * @param {string[]} [exclude] Glob patterns.
 */
const listFiles = (directory, exclude = []) =>
  globSync(`${directory}/**`, { cwd: root, exclude, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();

/**
 * @param {string[]} paths
 * @returns {Map<string, string>}
 */
const indexByUrlPath = (paths) => new Map(paths.map((path) => [path.replace(/^www\//, ""), path]));

/** The files that a version names, by URL path under v/<version>/: the embed page and the build. */
export const getPinnedFiles = () =>
  indexByUrlPath(["www/embed.html", ...listFiles("pkg").filter((path) => path !== BUILD_MANIFEST)]);

/** The files outside v/, by URL path. */
export const getUnpinnedFiles = () =>
  indexByUrlPath([...listFiles("www", ["www/src"]), ...listFiles("pkg")]);

/** URL paths without a leading slash, mapped to paths relative to the project's root. */
export function siteMap() {
  const files = getUnpinnedFiles();
  for (const [urlPath, path] of getPinnedFiles()) files.set(`v/${version}/${urlPath}`, path);
  return files;
}

// Fetching the views of lazy-views.js when a scene first names one. Until then a notice stands in for each.

import version from "built:version";
import importViews from "built:views";
import { loadBeside } from "../engine/load-files.js";
import { explainTrustedTypesError } from "../engine/trusted-types.js";
import { FIELDS } from "../scene/fields.js";
import { VIEWS } from "./index.js";

const NOT_LOADED =
  "This view could not be loaded. Check the connection, and that views.js is in the same folder as Blocklab's script, from the same release, and allowed by the page's Content Security Policy.";

const missing = new Map(
  Object.entries(FIELDS.views.options ?? {}).filter(([name]) => !VIEWS[name]),
);

/** @param {string} text */
function standIn(text) {
  for (const [name, title] of missing)
    VIEWS[name] = { title, about: text, notice: () => text, once: true };
}
standIn("Loading…");

/** @param {typeof VIEWS} views */
export function addViews(views) {
  Object.assign(VIEWS, views);
  missing.clear();
}

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Puts these views in `VIEWS`. After a failure their notices say so, and the next call tries again.
 * @param {readonly string[]} names
 * @returns {Promise<void> | undefined} Nothing if they are all there.
 */
export function loadViews(names) {
  if (!names.some((name) => missing.has(name))) return;
  loading ??= loadBeside("views.js", `blocklab views ${version}`, importViews).then(
    addViews,
    (cause) => {
      loading = undefined;
      standIn(explainTrustedTypesError(cause) ?? NOT_LOADED);
    },
  );
  return loading;
}

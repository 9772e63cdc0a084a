// Sets of views, by the question that they answer.

import { DEFAULTS } from "./fields.js";

/** What a real network opens on. */
export const FINDINGS = ["groups", "network", "simplex", "tree"];

/** @type {Record<string, string[]>} */
export const VIEW_SETS = {
  "Who is in each group?": FINDINGS,
  "Who is in between?": ["simplex", "node", "bars", "table"],
  "How do groups link?": ["matrix", "map", "blocks"],
  "Can I trust it?": ["scores", "trace", "choice", "roc"],
  "How is it fitted?": DEFAULTS.views,
};

// The lazily loaded views: all but the default four. They are built into pkg/views.js, which on-demand.js fetches.

import { bars } from "./bars.js";
import { blocks } from "./blocks.js";
import { choice } from "./choice.js";
import { editor } from "./editor.js";
import { experiment } from "./experiment.js";
import { groups } from "./groups.js";
import { latent } from "./latent.js";
import { layers } from "./layers.js";
import { map } from "./map.js";
import { node } from "./node.js";
import { fitted, shared } from "./pair-matrices.js";
import { roc } from "./roc.js";
import { scores } from "./scores.js";
import { steps } from "./steps.js";
import { table } from "./table.js";
import { tree } from "./tree.js";

/** @type {Record<string, import("./view.js").View<object>>} */
export const LAZY_VIEWS = {
  bars,
  blocks,
  choice,
  editor,
  experiment,
  fitted,
  groups,
  latent,
  layers,
  map,
  node,
  roc,
  scores,
  shared,
  steps,
  table,
  tree,
};

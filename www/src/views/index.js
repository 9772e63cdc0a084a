// The views, by the name that a scene's `views` gives them. on-demand.js adds those of lazy-views.js.

import { matrix } from "./matrix.js";
import { network } from "./network.js";
import { simplex } from "./simplex.js";
import { trace } from "./trace.js";

/** @type {Record<string, import("./view.js").View<object>>} */
export const VIEWS = { simplex, network, matrix, trace };

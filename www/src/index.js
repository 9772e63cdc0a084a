// The `blocklab` package. Its types are in types.d.ts.

export { coarsen } from "./engine/levels.js";
export { chooseGroups, fit, generate, score } from "./engine/models.js";
export { readGraph } from "./engine/read.js";
export { write } from "./engine/write.js";

// Chains run in turn and may each run again, so only their traces say how far each has come.

/** @param {import("../types.js").Trace[]} traces */
export const lengthsOf = (traces) => traces.map(({ objective }) => objective.length);

// The phases that come before a model's sweeps or epochs.

/** @type {import("../types.js").Phase[]} */
export const PRELIMINARY = ["ready", "spectrum", "clustering", "blockModel", "pretrain"];

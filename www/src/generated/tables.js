// Written by bindings/wasm/src/typescript.rs. Do not edit.

/** @type {Record<import("./types.js").ModelKind, import("./types.js").Description>} */
export const MODELS = {
  "lpbm": {
    "title": "Deep LPBM",
    "settings": [
      "recipe",
      "start",
      "degreeCorrection",
      "weights",
      "iterations",
      "chains",
      "encoder",
      "klWeight"
    ],
    "abilities": {
      "direction": true,
      "features": true,
      "counts": true,
      "pooled": false,
      "shares": true,
      "blocks": true
    },
    "phases": [
      "pretrain",
      "encode",
      "sample",
      "decode",
      "update"
    ],
    "iteration": "epoch",
    "objective": "ELBO"
  },
  "sdrem": {
    "title": "SDREM",
    "settings": [
      "recipe",
      "start",
      "degreeCorrection",
      "weights",
      "iterations",
      "chains",
      "layers",
      "variant"
    ],
    "abilities": {
      "direction": true,
      "features": true,
      "counts": true,
      "pooled": true,
      "shares": true,
      "blocks": true
    },
    "phases": [
      "edgeCounts",
      "latentCounts",
      "countsUpward",
      "membershipsDownward"
    ],
    "iteration": "sweep",
    "objective": "Log-likelihood"
  },
  "sbm": {
    "title": "Block model",
    "settings": [
      "recipe",
      "start",
      "degreeCorrection",
      "weights",
      "chains"
    ],
    "abilities": {
      "direction": true,
      "features": false,
      "counts": true,
      "pooled": false,
      "shares": false,
      "blocks": true
    },
    "phases": [],
    "iteration": "step",
    "objective": "Bound"
  },
  "vgae": {
    "title": "VGAE",
    "settings": [
      "iterations",
      "chains",
      "klWeight"
    ],
    "abilities": {
      "direction": false,
      "features": true,
      "counts": false,
      "pooled": false,
      "shares": false,
      "blocks": false
    },
    "phases": [
      "encode",
      "sample",
      "decode",
      "update"
    ],
    "iteration": "epoch",
    "objective": "ELBO"
  }
};
export const LIMITS = {"nodes":1000000,"edges":12000000,"groups":100,"searchedGroups":100,"layers":10,"chains":32,"iterations":1000000,"fileBytes":400000000};
export const UNLABELLED = 4294967295;

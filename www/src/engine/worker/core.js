// The worker that generates graphs and fits models.

import expected from "built:answer";
import * as wasm from "#core";

import { knownAnswer } from "./known-answer.js";
import { analyzeLevel, coarsenResult } from "./level.js";
import { live } from "./live.js";
import { finish, networkOf } from "./run.js";
import { serve } from "./serve.js";

serve({
  start(module) {
    wasm.initSync({ module });
    if (knownAnswer(wasm) !== expected) {
      throw new Error(
        "This browser gave a wrong answer in a test calculation, so its results cannot be trusted. Update it, or use another.",
      );
    }
  },
  generate(design) {
    const [graph, planted, threshold] = wasm.generate(design);
    return { ...graph, planted: { ...planted, threshold } };
  },
  layout: (graph) => wasm.layout(networkOf(graph)),
  fit({ graph, settings }, { emit }) {
    const run = new wasm.Run(networkOf(graph), settings);
    do emit(run.status());
    while (run.advance(50, Infinity, Infinity));
    emit(run.status());
    return finish(run);
  },
  chooseGroups: ({ graph, settings }, { emit }) =>
    wasm.chooseGroups(networkOf(graph), settings, (/** @type {number} */ progress) =>
      emit({ progress }),
    ),
  arrange: ({ memberships, groups, truth, reference }) =>
    wasm.arrange(memberships, groups, truth, reference),
  coarsen: coarsenResult,
  analyzeLevel,
  score: ({ memberships, groups, labels, shares }) =>
    wasm.score(memberships, groups, labels, shares),
  live,
});

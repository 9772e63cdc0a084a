// Upgrades a fit that an earlier release saved, so that all other code sees only current results.

import { coarsen } from "../engine/levels.js";
import { jobs } from "../engine/pool.js";

/**
 * Modifies `fit` in place, and leaves a current one unchanged. To add a field to results, set it
 * here and make it optional in validate.js. Steps run from the oldest to the newest.
 * @param {import("./saved.js").Outcome} fit A fit that validate.js has accepted.
 * @param {import("./saved.js").SceneGraph} graph The graph that was fitted.
 * @param {AbortSignal} signal
 */
export async function migrateFit(fit, graph, signal) {
  const { result } = fit;
  const { memberships, groups } = result;

  // Absent from the files of 0.1.0, whose `verdict.text` includes the evidence.
  result.verdict.evidence ??= "";
  result.groupModes ??= [];
  result.joined ??= [];
  result.mixedProbabilities ??= new Float32Array();
  result.unconvergedNodes ??= new Uint32Array();
  for (const quantity of result.convergence) quantity.tailEss ??= null;
  for (const trace of result.traces) trace.error ??= new Float64Array();
  if (result.selection) result.selection.blends ??= 0;
  fit.ring ??= (await jobs.run("arrange", { memberships, groups }, { signal })).ring;

  // Those fits ran one search, at one level. Every level of a fit that had structure counts as
  // supported, so that none of them reads "Too many groups".
  result.stability ??= null;
  if (result.selection) result.selection.finest ??= result.selection.best;
  const modeCount = graph.modes ? 2 : 1;
  result.verdict.supportedGroups ??=
    result.verdict.title === "No reliable structure" ? modeCount : groups;

  // `coarsen` computes the merge tree if `merges` is empty. It reads the result, so it comes last.
  result.merges ??= (
    await coarsen(graph, { ...result, merges: new Uint32Array() }, groups, { signal })
  ).merges;
}

// The schema of a saved file, checked before the file replaces anything on the screen. Fields that
// an earlier release did not write are optional here, and migrate-fit.js fills them in.

import * as v from "valibot";
import { isList, isPrimitive, isRecord } from "../engine/input.js";
import { MODEL_NAMES } from "./models.js";

/**
 * @typedef {(value: any) => boolean} Predicate
 * @typedef {(length: number) => boolean} LengthCheck
 */

/** The tolerance on the sum of a node's memberships. */
const ROW_SUM_TOLERANCE = 0.01;

const isString = (/** @type {unknown} */ value) => typeof value === "string";
/** @type {(end: number) => Predicate} */
const isIndexBelow = (end) => (value) => Number.isInteger(value) && value >= 0 && value < end;

/** @type {(...lengths: number[]) => LengthCheck} */
const isOneOf =
  (...lengths) =>
  (length) =>
    lengths.includes(length);
/** @type {(factor: number) => LengthCheck} */
const isMultipleOf = (factor) => (length) => length % factor === 0;

const finiteNumber = v.pipe(v.number(), v.finite());
const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));

/**
 * A plain or typed array. It is checked in one pass and reported as a whole, as `v.array` takes no
 * typed array and allocates for each of what may be millions of entries.
 * @param {Predicate} isValidEntry
 * @param {LengthCheck} [isValidLength]
 */
const arrayLike = (isValidEntry, isValidLength = () => true) =>
  v.custom((value) => isList(value) && isValidLength(value.length) && value.every(isValidEntry));

/** @type {(type: Function, isValidEntry: Predicate, isValidLength?: LengthCheck) => v.GenericSchema<any>} */
const typedArray = (type, isValidEntry, isValidLength) =>
  v.pipe(
    v.custom((value) => value instanceof type),
    arrayLike(isValidEntry, isValidLength),
  );

/** @param {LengthCheck} [isValidLength] */
const float32Array = (isValidLength) => typedArray(Float32Array, Number.isFinite, isValidLength);

/** @param {v.GenericSchema} valueSchema Unlike `v.record` alone, this rejects an array. */
const dictionary = (valueSchema) =>
  v.pipe(v.custom(isRecord), v.any(), v.record(v.string(), valueSchema));

/** @param {Uint32Array} merges Each pair merges a group into a lower one that still exists. */
const isMergeTree = (merges) =>
  merges.every(
    (group, index) =>
      index % 2 === 0 || (merges[index - 1] < group && !merges.includes(group, index + 1)),
  );

/** @type {(memberships: Float32Array, groupCount: number) => boolean} */
function hasUnitRowSums(memberships, groupCount) {
  for (let offset = 0; offset < memberships.length; offset += groupCount) {
    const sum = memberships.subarray(offset, offset + groupCount).reduce((a, b) => a + b);
    if (Math.abs(sum - 1) >= ROW_SUM_TOLERANCE) return false;
  }
  return true;
}

/** @type {(sizes: number[], labels: Uint32Array) => boolean} */
function matchesLabelCounts(sizes, labels) {
  const counts = sizes.map(() => 0);
  for (const label of labels) counts[label]++;
  return sizes.every((size, group) => size === counts[group]);
}

// The schemas below take their expected lengths from the unvalidated value. Validation runs in key
// order and stops at the first error, so a check may rely on the keys before it.

/** @param {any} graph */
function buildGraphSchema(graph) {
  const { ids, edges, features, planted } = graph ?? {};
  const nodeCount = ids?.length;
  const entryCount = features?.columns?.length;
  return v.object({
    ids: arrayLike(
      (id) => isString(id) || Number.isFinite(id),
      (length) => length > 0,
    ),
    edges: typedArray(Uint32Array, isIndexBelow(nodeCount), isMultipleOf(2)),
    directed: v.nullish(v.boolean()),
    weights: v.nullish(
      typedArray(Float32Array, (weight) => weight > 0, isOneOf(edges?.length / 2)),
    ),
    modes: v.nullish(typedArray(Uint8Array, isIndexBelow(2), isOneOf(nodeCount))),
    attributes: v.optional(dictionary(arrayLike(isPrimitive, isOneOf(nodeCount)))),
    features: v.nullish(
      v.object({
        names: arrayLike(isString),
        offsets: arrayLike(isIndexBelow(entryCount + 1), isOneOf(nodeCount + 1)),
        columns: arrayLike(
          isIndexBelow(features?.names?.length),
          isOneOf(features?.offsets?.[nodeCount]),
        ),
        values: v.optional(arrayLike(Number.isFinite, isOneOf(0, entryCount))),
      }),
    ),
    planted: v.nullish(
      v.object({
        groups: finiteNumber,
        blockMatrix: float32Array(isOneOf(planted?.groups ** 2)),
        memberships: float32Array(isOneOf(nodeCount * planted?.groups)),
      }),
    ),
    report: v.nullish(v.object({ names: v.nullish(v.string()), truth: v.nullish(v.string()) })),
    notes: v.optional(v.array(v.string())),
    removedWeights: v.optional(dictionary(finiteNumber)),
  });
}

/** @type {(result: any, nodeCount: number, featureCount: number) => v.GenericSchema} */
function buildResultSchema(result, nodeCount, featureCount) {
  const { labels, lower, latentCounts, missingLinks, propagation, settings } = result ?? {};
  const groupCount = result?.groups;
  const membershipCount = nodeCount * groupCount;
  const layerCount = latentCounts?.length;
  const inputCount = settings?.variant === "plain" ? nodeCount : featureCount;
  const series = typedArray(Float64Array, Number.isFinite);
  const prediction = v.object({
    auc: finiteNumber,
    averagePrecision: finiteNumber,
    roc: float32Array(isMultipleOf(2)),
  });
  return v.object({
    groups: positiveInteger,
    labels: typedArray(Uint32Array, isIndexBelow(groupCount), isOneOf(nodeCount)),
    memberships: v.pipe(
      typedArray(Float32Array, (membership) => membership >= 0, isOneOf(membershipCount)),
      v.check((memberships) => hasUnitRowSums(memberships, groupCount)),
    ),
    sizes: v.pipe(
      v.array(v.number()),
      v.length(groupCount),
      v.check((sizes) => matchesLabelCounts(sizes, labels)),
    ),
    merges: v.optional(
      v.pipe(
        typedArray(Uint32Array, isIndexBelow(groupCount), isOneOf(2 * groupCount - 2)),
        v.check(isMergeTree),
      ),
    ),
    // A saved result is never a coarsened one.
    joined: v.optional(v.strictTuple([])),
    groupModes: v.optional(arrayLike(isIndexBelow(2), isOneOf(0, groupCount))),
    observedDensities: float32Array(isOneOf(groupCount ** 2)),
    blockMatrix: float32Array(isOneOf(0, groupCount ** 2)),
    blockProbabilities: float32Array(isOneOf(result?.blockMatrix?.length)),
    latentCounts: v.array(finiteNumber),
    ownShares: v.pipe(v.array(finiteNumber), v.length(Math.max(0, layerCount - 1))),
    layerMemberships: float32Array(isOneOf(layerCount * membershipCount)),
    featureWeights: float32Array(
      (length) => length % groupCount === 0 && length <= inputCount * groupCount,
    ),
    means: float32Array(isMultipleOf(nodeCount)),
    variances: float32Array(isOneOf(0, nodeCount)),
    mixedProbabilities: v.optional(float32Array(isOneOf(0, nodeCount))),
    unconvergedNodes: v.optional(typedArray(Uint32Array, isIndexBelow(nodeCount))),
    lower: float32Array(isOneOf(0, membershipCount)),
    upper: float32Array(isOneOf(lower?.length)),
    draws: float32Array(isMultipleOf(membershipCount)),
    probabilities: float32Array(),
    settings: v.object({
      model: v.picklist(MODEL_NAMES),
      seed: finiteNumber,
      chains: v.pipe(v.number(), v.minValue(1)),
      holdout: finiteNumber,
      iterations: v.nullish(finiteNumber),
    }),
    start: v.string(),
    degreeCorrection: v.boolean(),
    notes: v.array(v.string()),
    verdict: v.object({
      level: v.string(),
      title: v.string(),
      text: v.string(),
      evidence: v.optional(v.string()),
      gain: finiteNumber,
      cost: finiteNumber,
      supportedGroups: v.optional(positiveInteger),
    }),
    objective: finiteNumber,
    chainObjectives: v.array(finiteNumber),
    traces: v.pipe(
      v.array(v.object({ objective: series, ari: series, error: v.optional(series) })),
      v.length(settings?.chains),
    ),
    convergence: v.array(
      v.object({
        name: v.string(),
        rHat: v.nullish(finiteNumber),
        ess: v.nullish(finiteNumber),
        tailEss: v.nullish(finiteNumber),
      }),
    ),
    fittedBy: v.optional(v.string()),
    stability: v.nullish(finiteNumber),
    agreement: v.nullish(finiteNumber),
    auc: v.nullish(finiteNumber),
    selection: v.nullish(
      v.object({
        best: finiteNumber,
        finest: v.optional(positiveInteger),
        blends: v.optional(finiteNumber),
        criterion: v.string(),
        scores: v.pipe(
          v.array(
            v.object({ groups: finiteNumber, occupied: finiteNumber, blockModel: finiteNumber }),
          ),
          v.nonEmpty(),
        ),
      }),
    ),
    heldOut: v.nullish(
      v.object({
        links: finiteNumber,
        nonLinks: finiteNumber,
        fit: prediction,
        start: prediction,
        commonNeighbours: prediction,
      }),
    ),
    propagation: v.nullish(
      v.object({
        offsets: typedArray(Uint32Array, Number.isFinite, isOneOf(nodeCount + 1)),
        parents: typedArray(
          Uint32Array,
          isIndexBelow(nodeCount),
          isOneOf(propagation?.offsets?.[nodeCount]),
        ),
        weights: float32Array(isOneOf((layerCount - 1) * propagation?.parents?.length)),
      }),
    ),
    missingLinks: v.object({
      pairs: typedArray(Uint32Array, isIndexBelow(nodeCount), isMultipleOf(2)),
      probabilities: float32Array(isOneOf(missingLinks?.pairs?.length / 2)),
    }),
  });
}

/** @type {(fit: any, nodeCount: number, featureCount: number) => v.GenericSchema} */
function buildFitSchema(fit, nodeCount, featureCount) {
  const groupCount = fit?.result?.groups;
  const gridMatrix = float32Array(isOneOf(fit?.grid?.nodes?.length ** 2));
  return v.object({
    result: buildResultSchema(fit?.result, nodeCount, featureCount),
    grid: v.nullish(
      v.object({
        nodes: typedArray(Uint32Array, isIndexBelow(nodeCount)),
        probabilities: gridMatrix,
        shared: gridMatrix,
      }),
    ),
    ring: v.optional(
      v.pipe(
        v.array(v.custom(isIndexBelow(groupCount))),
        v.check((ring) => new Set(ring).size === groupCount),
      ),
    ),
  });
}

/**
 * Unknown keys are ignored, and `file` is not modified.
 * @param {any} file A saved file, with its typed arrays revived.
 * @param {import("./fields.js").Scene} scene Its parsed scene.
 * @returns {string | undefined} The path of the first invalid part, such as "fits[0].result.sizes".
 */
export function findInvalidPath(file, scene) {
  const nodeCount = file.graph?.ids?.length;
  const featureCount = file.graph?.features?.names?.length ?? 0;
  const fileSchema = v.object({
    writtenBy: v.optional(v.string()),
    scene: dictionary(v.nonNullable(v.unknown())),
    graph: buildGraphSchema(file.graph),
    fits: v.pipe(
      v.array(v.lazy((fit) => buildFitSchema(fit, nodeCount, featureCount))),
      v.check((fits) => isOneOf(0, scene.compare ? 2 : 1)(fits.length)),
    ),
  });
  const [issue] = v.safeParse(fileSchema, file, { abortEarly: true }).issues ?? [];
  if (issue) return v.getDotPath(issue)?.replace(/\.(\d+)\b/g, "[$1]") ?? "content";
  if (!v.is(arrayLike(isIndexBelow(nodeCount), isMultipleOf(2)), scene.edits)) return "scene.edits";
}

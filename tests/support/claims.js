// What the lessons' prose can claim of a scene, measured through the API.

import { readFileSync } from "node:fs";
import { coarsen, fit, generate, readGraph, score } from "../../pkg/index.js";
import { designOf, fitsOf, signature } from "../../www/src/scene/settings.js";
import { groupNames } from "../../www/src/views/data/group-names.js";

const www = new URL("../../www/", import.meta.url);
const readLessonFile = (file) => readFileSync(new URL(`lessons/${file}`, www), "utf8");

/** A claim must hold for the figure's own seed, which is the first, and for four in five of these. */
export const SEEDS = Array.from(
  { length: Number(process.env.LESSON_SEEDS ?? 5) },
  (_, index) => index + 1,
);

const computeSum = (values) => values.reduce((sum, value) => sum + value, 0);
const computeMean = (values) => computeSum(values) / values.length;
const listNodes = ({ graph }, mixed) =>
  [...graph.ids.keys()].filter(
    (node) => mixed === undefined || graph.attributes.mixed[node] === mixed,
  );
const averageOverNodes = (run, mixed, value) => computeMean(listNodes(run, mixed).map(value));
const getAtLabel = ({ result }, array, node) =>
  result[array][node * result.groups + result.labels[node]];
const getMeanTopMembership = (run, mixed) =>
  averageOverNodes(run, mixed, (node) => getAtLabel(run, "memberships", node));
const countDegree = ({ graph }, node) => graph.edges.filter((endpoint) => endpoint === node).length;
const getMeanDensity = ({ result }, diagonal) =>
  computeMean(
    result.observedDensities.filter((_, index) => (index % (result.groups + 1) === 0) === diagonal),
  );
const computeAri = async ({ result }, labels) => (await score(result, labels)).ari;

const findNode = ({ graph }, name) => graph.ids.indexOf(name);
const getGroup = (run, name) => run.result.labels[findNode(run, name)];
const getInGroup = (run, array, { node, beside }) =>
  run.result[array][findNode(run, node) * run.result.groups + getGroup(run, beside)];

/** The weights of a node's edges into the group of another, and of its other edges. */
function splitWeights(run, { node, beside }) {
  const { edges, weights } = run.graph;
  const [inside, outside] = [[], []];
  for (const [index, endpoint] of edges.entries())
    if (endpoint === findNode(run, node))
      (run.result.labels[edges[index ^ 1]] === getGroup(run, beside) ? inside : outside).push(
        weights[index >> 1],
      );
  return { inside, outside };
}

function getInternalEdgeFraction({ graph: { edges }, truth }) {
  const inside = edges.filter((endpoint, index) => truth[endpoint] === truth[edges[index ^ 1]]);
  return inside.length / edges.length;
}

const MEASURES = {
  nodes: ({ graph }) => graph.ids.length,
  planted: ({ graph }) => graph.planted.groups,
  beta: ({ scene }) => scene.beta,
  epsilon: ({ scene }) => scene.epsilon,
  edges: ({ graph }) => graph.edges.length / 2,
  firstRows: ({ scene }) => readLessonFile(scene.src).split("\n", 4).join(" "),
  busiest: (run) =>
    run.graph.ids[listNodes(run).sort((a, b) => countDegree(run, b) - countDegree(run, a))[0]],
  selected: ({ graph, scene }) =>
    graph.attributes.mixed[scene.select[1]] ? "half and half" : "pure",
  degree: ({ graph }) => graph.edges.length / graph.ids.length,
  degreeOfMixed: (run) => averageOverNodes(run, 1, (node) => countDegree(run, node)),
  edgesInside: getInternalEdgeFraction,
  modularity(run) {
    const { graph, truth } = run;
    const ends = (group) =>
      graph.edges.filter((endpoint) => truth[endpoint] === group).length / graph.edges.length;
    return [...new Set(truth)].reduce(
      (rest, group) => rest - ends(group) ** 2,
      getInternalEdgeFraction(run),
    );
  },
  ...Object.fromEntries(
    ["iterations", "chains", "layers", "holdout", "klWeight"].map((name) => [
      name,
      ({ result }) => result.settings[name],
    ]),
  ),
  fitted: ({ result }) => result.groups,
  peak: ({ result }) =>
    result.selection.scores.reduce((a, b) => (b.blockModel > a.blockModel ? b : a)).groups,

  smallest: ({ result }) => Math.min(...result.sizes),
  dimensions: ({ result }) => result.means.length / result.labels.length,
  within: (run) => getMeanDensity(run, true),
  between: (run) => getMeanDensity(run, false),
  ari: (run) => computeAri(run, run.truth),
  async ariOverSeeds({ scene }) {
    const aris = [];
    for (const seed of SEEDS)
      aris.push(await MEASURES.ari((await fitScene({ ...scene, seed }))[0]));
    return computeMean(aris);
  },
  shareError: async ({ result, graph }) => (await score(result, graph)).shareError,
  ariOfTruth: (run) => computeAri(run, run.result.labels),
  ariOfGuess: (run) =>
    computeAri(
      run,
      listNodes(run).map((node) => node % run.result.groups),
    ),
  ariAtFirstEpoch: async (run) =>
    computeAri(
      { result: await fit(run.graph, { ...run.result.settings, iterations: 1 }) },
      run.truth,
    ),
  misplaced({ result: { labels, sizes }, truth }) {
    const shared = (group, label) =>
      truth.filter((own, node) => own === group && labels[node] === label).length;
    const matchedCounts = sizes.map((_, label) =>
      Math.max(...[...new Set(truth)].map((group) => shared(group, label))),
    );
    return 1 - (computeMean(matchedCounts) * matchedCounts.length) / labels.length;
  },
  spread(run) {
    const { memberships, groups, sizes } = run.result;
    const centre = sizes.map((_, group) =>
      averageOverNodes(run, undefined, (node) => memberships[node * groups + group]),
    );
    return Math.sqrt(
      computeMean(memberships.map((share, index) => (share - centre[index % groups]) ** 2)),
    );
  },
  top: (run) => getMeanTopMembership(run),
  topOfPure: (run) => getMeanTopMembership(run, 0),
  topOfMixed: (run) => getMeanTopMembership(run, 1),
  intervalOfMixed: (run) =>
    averageOverNodes(
      run,
      1,
      (node) => getAtLabel(run, "upper", node) - getAtLabel(run, "lower", node),
    ),
  varianceRatio: (run) =>
    averageOverNodes(run, 0, (node) => run.result.variances[node]) /
    averageOverNodes(run, 1, (node) => run.result.variances[node]),
  topOf: (run, { node }) => getInGroup(run, "memberships", { node, beside: node }),
  share: (run, options) => getInGroup(run, "memberships", options),
  lower: (run, options) => getInGroup(run, "lower", options),
  sizeOf: (run, { node }) => run.result.sizes[getGroup(run, node)],
  nameOf: (run, { node }) =>
    groupNames(run.scene.groupNames, run.result)[getGroup(run, node)].called,
  neighbours: (run, options) => splitWeights(run, options).inside.length,
  otherNeighbours: (run, options) => splitWeights(run, options).outside.length,
  weightShare(run, options) {
    const { inside, outside } = splitWeights(run, options);
    return computeSum(inside) / computeSum([...inside, ...outside]);
  },
  async ariWithDirectFit(run) {
    const [direct] = await fitScene({ ...run.scene, fitGroups: run.scene.level });
    return computeAri(run, direct.result.labels);
  },
  correction: ({ result }) => (result.degreeCorrection ? "turned on" : "left off"),
  passes: ({ result: { propagation } }) => propagation.weights.length / propagation.parents.length,
  countsInLast: ({ result }) => result.latentCounts.at(-1),
  countsReachingFirst: ({ result }) => result.latentCounts[0] / result.latentCounts.at(-1),
  rHat: ({ result }) => Math.max(...result.convergence.map(({ rHat }) => rHat ?? 0)),
  agreement: ({ result }) => result.agreement,
  auc: ({ result }) => result.auc,
  verdict: ({ result }) => result.verdict.title,
};

const NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six"];

/** Whether a value is what some words say, such as "three", "under 2%" or "between 0.5 and 0.75". */
function matchesClaim(words, value) {
  if (typeof value === "string") return words === value;
  const inDigits = words.replace(RegExp(NUMBER_WORDS.join("|")), (word) =>
    NUMBER_WORDS.indexOf(word),
  );
  const [first, second] = [...inDigits.matchAll(/([\d.]+)(%?)/g)].map(
    ([, digits, percent]) => digits / (percent ? 100 : 1),
  );
  if (/^(above|over|more than) /.test(words)) return value > first;
  if (/^(below|under|fewer than) /.test(words)) return value < first;
  if (/^between /.test(words)) return value > first && value < second;
  if (/^about /.test(words)) return Math.abs(value - first) <= (0.15 * first || 0.05);
  return Math.abs(value - first) < 1e-6;
}

async function loadNetwork(scene) {
  if (scene.src)
    return {
      graph: await readGraph(new File([readLessonFile(scene.src)], scene.src.split("/").pop())),
    };
  if (!scene.sample) {
    const graph = await generate(designOf(scene));
    return { graph, truth: graph.attributes.group };
  }
  const { ids, edges, directed, weights, modes, attributes, truth } = JSON.parse(
    readFileSync(new URL(`src/gallery/${scene.sample}.json`, www)),
  );
  const graph = { ids, edges: Uint32Array.from(edges), directed, weights, modes };
  return { graph, truth: attributes[truth] };
}

const runCache = new Map();

/** What the API gives for a scene: a run for each of its fits. */
export async function fitScene(scene) {
  const key = signature(scene, "graph", "fit");
  if (!runCache.has(key)) {
    const { graph, truth } = await loadNetwork(scene);
    const runs = [];
    for (const { settings } of fitsOf(scene, graph.planted?.groups ?? "auto"))
      runs.push({ graph, truth, result: await fit(graph, settings) });
    runCache.set(key, runs);
  }
  const coarsenToLevel = ({ graph, result }) =>
    scene.level ? coarsen(graph, result, scene.level) : result;
  return Promise.all(
    runCache.get(key).map(async (run) => ({ ...run, scene, result: await coarsenToLevel(run) })),
  );
}

export async function findClaimViolations(scene, { claim, fit = 1, words, ...about }) {
  const values = [];
  // Which node is selected is a fact about the figure's own graph.
  const seeds = claim === "selected" ? [scene.seed] : SEEDS;
  for (const seed of seeds)
    values.push(await MEASURES[claim]((await fitScene({ ...scene, seed }))[fit - 1], about));
  const matching = values.filter((value) => matchesClaim(words, value));
  return matchesClaim(words, values[0]) && matching.length >= 0.8 * seeds.length
    ? []
    : [`${claim} is not ${words}: ${values.join(", ")}`];
}

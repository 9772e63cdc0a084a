// The scene's schema: every field's type, default, explanation and slider range. The URL, the
// element's attributes, the controls and saved files all read this table. Rust checks the values.

import { MODEL_NAMES, modelOf, titlesWith } from "./models.js";
import { parseNames } from "./names.js";

/**
 * @typedef {object} Field
 * @property {unknown} default Links leave it out, so it never changes within a version.
 * @property {"number" | "count" | "flag" | "choice" | "text" | "numbers" | "words"} [type] Given only
 *   where the default does not show it. A count is a number or "auto".
 * @property {string} [label]
 * @property {string} [help]
 * @property {Record<string, string>} [options] Values and their labels.
 * @property {Map<string, string>} [aliases] Options of earlier releases, and those that replace them.
 * @property {[min: number, max: number, step: number]} [slider]
 * @property {(text: string) => unknown} [check] Throws if the text is not in the field's own syntax.
 * @property {string} [blank] What a field that is null stands for.
 */

/** The newest format of links and saved files. migrate-scene.js reads the earlier one. */
export const VERSION = 2;

/** The planted groups of a generated graph when `groups` gives no number: they fit a triangle. */
export const PLANTED_GROUPS = 3;

/** @satisfies {Record<string, Record<string, Field>>} By what is made again when a field changes. */
const SECTIONS = {
  graph: {
    sample: {
      default: "",
      label: "Source",
      help: "Generate a graph with groups that you plant, or take a well-known real one.",
      options: {
        "": "Generated",
        karate: "Karate club",
        davis: "Southern women",
        lesmis: "Les Misérables",
        florentine: "Florentine families",
        sampson: "Sampson's monks",
      },
    },
    src: { default: "" },
    edges: { default: "" },
    file: { default: false },
    read: { default: "" },
    fingerprint: { default: "" },
    structure: {
      default: "communities",
      label: "Structure",
      help: "Communities link within groups. Disassortative groups link to each other instead. A hub is one group that links to everyone.",
      options: { communities: "Communities", disassortative: "Disassortative", hub: "Hub" },
    },
    nodes: {
      default: 200,
      label: "Nodes",
      help: "More nodes give more evidence about each group. Type a number for more than 1,000.",
      slider: [20, 1000, 10],
    },
    groups: {
      default: /** @type {number | "auto" | null} */ (null),
      type: "count",
      label: "Planted groups",
      help: "How many groups the graph is drawn with.",
      slider: [1, 20, 1],
      blank: `${PLANTED_GROUPS}`,
    },
    beta: {
      default: 0.3,
      label: "Signal β",
      help: "The chance of a link where the structure calls for one.",
      slider: [0, 1, 0.01],
    },
    epsilon: {
      default: 0.01,
      label: "Noise ε",
      help: "The chance of a link everywhere else. The closer to β, the harder the groups are to find.",
      slider: [0, 0.5, 0.005],
    },
    mixed: {
      default: 0,
      label: "Mixed nodes",
      help: "The share of nodes that belong half to one group and half to another.",
      slider: [0, 1, 0.05],
    },
    dirichlet: {
      default: /** @type {number | null} */ (null),
      label: "Dirichlet α",
      help: "In place of mixed nodes, draws every node's shares from a Dirichlet distribution. From 0.01, where nodes are nearly pure, to 100, where all are near the centre.",
      blank: "none",
    },
    zeta: {
      default: 1,
      label: "Purity ζ",
      help: "Below 1, every node is spread a little over all the groups, as in the Deep LPBM paper.",
      slider: [0, 1, 0.05],
    },
    sizes: {
      default: /** @type {number[]} */ ([]),
      type: "numbers",
      label: "Group sizes",
      help: "Relative sizes, one a group, such as 4 2 1.",
      blank: "equal",
    },
    blockMatrix: { default: /** @type {number[]} */ ([]), type: "numbers" },
    tail: {
      default: /** @type {number | null} */ (null),
      label: "Degree tail",
      help: "A power-law exponent from 2 to 10. The lower it is, the more a few nodes dominate.",
      blank: "none",
    },
    directed: {
      default: false,
      label: "Directed",
      help: `Draw each direction of a pair on its own. ${titlesWith((model) => !model.abilities.direction)} and Deep LPBM's paper recipe ignore direction.`,
    },
    weightRatio: {
      default: /** @type {number | null} */ (null),
      label: "Weight ratio",
      help: "Weights are this many times larger where the structure calls for a link.",
      blank: "none",
    },
    twoMode: {
      default: false,
      label: "Two-mode",
      help: "Two sides, each with the planted groups, and edges only between them.",
    },
    features: {
      default: 0,
      label: "Node features",
      help: `How many yes-or-no features hint at each node's group. ${titlesWith((model) => !model.abilities.features)} does not use them.`,
      slider: [0, 100, 5],
    },
    seed: {
      default: 1,
      label: "Seed",
      help: "The same seed always gives the same graph and the same fit.",
    },
  },
  edit: {
    edits: { default: /** @type {number[]} */ ([]), type: "numbers" },
  },
  fit: {
    model: {
      default: "lpbm",
      label: "Model",
      help: "Deep LPBM trains a graph autoencoder. SDREM samples a deep Dirichlet model. The block model and VGAE are baselines that give each node one group.",
      options: Object.fromEntries(MODEL_NAMES.map((model) => [model, modelOf({ model }).title])),
    },
    fitGroups: {
      default: /** @type {number | "auto" | null} */ (null),
      type: "count",
      label: "Groups to fit",
      help: "How many groups the model looks for, over both sides if two-mode. Auto splits and merges groups while the evidence rises, and leaves out any that are blends of the others. Where blocks fit only roughly, it shows a coarser level and offers the finest.",
      blank: "Default",
    },
    fitSeed: {
      default: /** @type {number | null} */ (null),
      label: "Fit seed",
      help: "Change it to fit the same graph with other random draws.",
      blank: "same",
    },
    recipe: {
      default: "tuned",
      label: "Recipe",
      help: "Tuned adds a better start, prior and sampler. Paper follows the published method.",
      options: { tuned: "Tuned", paper: "Paper" },
    },
    start: {
      default: "auto",
      label: "Start",
      help: "The default start is a block model's search, which is already near the answer. From a random one, the model has to find the groups alone, and may miss them.",
      options: {
        auto: "Default",
        random: "Random",
        spectral: "Spectral",
        kmeans: "k-means",
        features: "Features",
      },
    },
    degreeCorrection: {
      default: "auto",
      label: "Degree correction",
      help: "Lets busy and quiet nodes share a group. Without it, groups are often just tiers of degree.",
      options: { auto: "Auto", true: "On", false: "Off" },
    },
    weights: {
      default: "auto",
      label: "Weights",
      help: "Log asks which pairs are linked, and then which links are heavier than their two nodes' usual ones, so the unit does not matter. Counts takes whole numbers as repeated links. Auto is Log, but Ignore in the paper's recipe.",
      options: { auto: "Auto", log: "Log", counts: "Counts", ignore: "Ignore" },
      aliases: new Map([["ranks", "log"]]),
    },
    iterations: {
      default: /** @type {number | null} */ (null),
      label: "Sweeps or epochs",
      help: "How long each chain runs. SDREM discards the first half, and by default doubles 1,000 sweeps until its chains have mixed.",
      blank: "default",
    },
    chains: {
      default: /** @type {number | null} */ (null),
      label: "Chains",
      help: "Separate runs. If they disagree, the groups are not to be trusted.",
      blank: "default",
    },
    holdout: {
      default: 0,
      label: "Held-out pairs",
      help: "The share of pairs hidden from the fit, to test how well it predicts links.",
      slider: [0, 0.9, 0.1],
    },
    criterion: {
      default: "blockModel",
      label: "Choose groups by",
      help: "What scores each number of groups. All but the first fit Deep LPBM to every candidate, which is slower.",
      options: {
        blockModel: "Block model",
        aic: "AIC, half penalty",
        printedAic: "AIC as printed",
        bic: "BIC",
        icl: "ICL",
      },
    },
    layers: {
      default: /** @type {number | null} */ (null),
      label: "Layers",
      help: "How many sets of memberships each node has. With L layers they are passed along the edges L − 1 times, so one layer passes nothing.",
      blank: "default",
    },
    variant: {
      default: "standard",
      label: "Variant",
      help: "Simplified has one layer and no features. Plain gives each node its own feature. Inde passes nothing between nodes, and Full passes between all.",
      options: {
        standard: "Standard",
        simplified: "Simplified",
        plain: "Plain",
        inde: "Inde",
        full: "Full",
      },
    },
    encoder: {
      default: true,
      label: "Graph encoder",
      help: "Off, each node's position is a free parameter instead of the output of a neural network.",
    },
    klWeight: {
      default: /** @type {number | null} */ (null),
      label: "KL weight",
      help: "How hard the prior pulls memberships toward the centre. Only at 1 is the objective the bound as printed, and only then are there intervals.",
      blank: "default",
    },
    compare: { default: "" },
  },
  run: {
    at: { default: /** @type {string[]} */ ([]) },
  },
  view: {
    autoplay: { default: false },
    pace: {
      default: "normal",
      label: "Speed",
      help: "Slow takes about 20 seconds and Normal about 5. Full speed does not wait.",
      options: { slow: "Slow", normal: "Normal", full: "Full speed" },
    },
    views: {
      default: ["simplex", "network", "matrix", "trace"],
      label: "Views",
      help: "Which panels are shown.",
      options: {
        groups: "Groups",
        tree: "Tree of groups",
        simplex: "Simplex",
        network: "Network",
        matrix: "Adjacency",
        trace: "Trace",
        map: "Membership map",
        bars: "Bars",
        blocks: "Block matrix",
        fitted: "Link probabilities",
        shared: "Shared membership",
        layers: "SDREM layers",
        latent: "Latent space",
        steps: "Inside a step",
        choice: "How many groups",
        roc: "Link prediction",
        scores: "Scores",
        node: "Node",
        table: "Table",
        editor: "Edit the blocks",
        experiment: "Noise experiment",
      },
    },
    controls: { default: ["transport"] },
    truth: {
      default: "shown",
      label: "Truth",
      help: "Hide keeps the known groups and the planted design out of sight while you guess. Design shows what is planted, for editing, but no score. Score shows the ARI, and Reveal also rings the misplaced nodes. The fit never sees them.",
      options: { hidden: "Hide", design: "Design", shown: "Score", revealed: "Reveal" },
    },
    level: {
      default: /** @type {number | null} */ (null),
      label: "Join into",
      help: "Joins the fitted groups into this many, without fitting again. Their shares add up.",
      blank: "all",
    },
    groupNames: { default: "", check: parseNames },
    labels: {
      default: "auto",
      label: "Node names",
      help: "Writes as many names as fit beside the nodes. Auto does so unless the graph is generated.",
      options: { auto: "Auto", on: "On", off: "Off" },
    },
    colourBy: { default: "" },
    select: { default: /** @type {string[]} */ ([]) },
    corners: { default: /** @type {number[]} */ ([]), type: "numbers" },
    spin: { default: true, label: "Turn", help: "Turns the tetrahedron." },
    dimension: { default: 1 },
    sort: { default: /** @type {string[]} */ ([]) },
    zoom: { default: /** @type {string[]} */ ([]) },
    theme: {
      default: "auto",
      label: "Theme",
      help: "Auto follows the reader's system.",
      options: { auto: "Auto", light: "Light", dark: "Dark" },
    },
    large: { default: false, label: "Large type", help: "For projectors." },
  },
};

/**
 * @typedef {typeof SECTIONS} Sections
 * @typedef {keyof Sections} Section
 * @typedef {Sections["graph"] & Sections["edit"] & Sections["fit"] & Sections["run"] & Sections["view"]} Fields
 * @typedef {keyof Fields} Key
 * @typedef {{ [K in Key]: Fields[K]["default"] extends boolean ? boolean : Fields[K]["default"] }} Scene
 */

/** @type {Record<Key, Field>} */
export const FIELDS = Object.assign({}, ...Object.values(SECTIONS));

/** @param {Field} field */
export function typeOf({ type, default: value, options }) {
  if (type) return type;
  if (typeof value === "string") return options ? "choice" : "text";
  if (typeof value === "boolean") return "flag";
  return Array.isArray(value) ? "words" : "number";
}

export const KEYS = /** @type {Key[]} */ (Object.keys(FIELDS));

export const DEFAULTS = /** @type {Scene} */ (
  Object.fromEntries(KEYS.map((key) => [key, FIELDS[key].default]))
);

/** @param {...Section} sections */
export const keysIn = (...sections) =>
  KEYS.filter((key) => sections.some((section) => key in SECTIONS[section]));

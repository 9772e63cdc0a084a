// Written by bindings/wasm/src/typescript.rs. Do not edit.

type Given<T> = { [Key in keyof T]?: NonNullable<T[Key]> };

/**
 * One node's entry in an attribute column.
 */
export type Value = null | number | string;

/**
 * Sparse non-negative node features (F), in compressed rows.
 */
export type Features = { 
/**
 * One name a column.
 */
names: Array<string>, 
/**
 * Node i's entries are `offsets[i]..offsets[i + 1]`.
 */
offsets: Uint32Array, 
/**
 * Each entry's column.
 */
columns: Uint32Array, 
/**
 * Each entry's value.
 */
values: Float32Array, };

/**
 * A network with named nodes.
 */
export type Graph = { 
/**
 * The nodes' names. Everything else refers to a node by its position here.
 */
ids: Array<string>, 
/**
 * No loops or repeats; an undirected edge stands once.
 */
edges: Uint32Array, 
/**
 * Whether `[i, j]` means "from i to j".
 */
directed: boolean, 
/**
 * One positive, finite number an edge.
 */
weights: Float32Array | null, 
/**
 * 0 or 1 a node: the sides of a two-mode graph, whose edges all run between them.
 */
modes: Uint8Array | null, 
/**
 * Columns of one value a node. No fit reads them.
 */
attributes: { [key in string]: Array<Value> }, 
/**
 * What the models may know about each node.
 */
features: Features | null, 
/**
 * What was merged, dropped or assumed in making the graph.
 */
notes: Array<string>, };

/**
 * The three benchmark patterns of the Deep LPBM paper.
 */
export type Structure = "communities" | "disassortative" | "hub";

/**
 * What [`generate`](super::generate) draws.
 */
export type Design = Given<{ 
/**
 * The pattern of the block matrix.
 */
structure: Structure, 
/**
 * The number of nodes: 200 by default.
 */
nodes: number, 
/**
 * The number of groups: that of `block_matrix` or `sizes`, or else 5.
 */
groups: number | null, 
/**
 * The high link probability: 0.3 by default.
 */
beta: number, 
/**
 * The low link probability: 0.01 by default.
 */
epsilon: number, 
/**
 * Link probabilities from each group to each group, in place of `structure`.
 */
blockMatrix: Array<Array<number>> | null, 
/**
 * The groups' relative sizes. Without them, each node's group is drawn uniformly.
 */
sizes: Array<number> | null, 
/**
 * A membership is zeta times the pure one, plus an even spread of the rest: 1 by default.
 */
zeta: number, 
/**
 * The share of nodes that are half in a second group.
 */
mixed: number, 
/**
 * Draws every node's memberships from a Dirichlet distribution with this concentration.
 */
dirichlet: number | null, 
/**
 * The exponent of a power-law tail of expected degrees.
 */
tail: number | null, 
/**
 * Whether each direction of a pair is drawn on its own.
 */
directed: boolean, 
/**
 * Gives edges weights, which are on average this many times larger where `structure` calls for
 * a link than elsewhere.
 */
weightRatio: number | null, 
/**
 * Splits the nodes into two sides with `groups` groups each, and draws edges only between sides.
 */
twoMode: boolean, 
/**
 * The number of binary node features that hint at the groups.
 */
features: number, 
/**
 * Random if absent.
 */
seed: number | null, }>;

/**
 * What a generated graph was drawn from.
 */
export type Planted = { 
/**
 * The number of groups.
 */
groups: number, 
/**
 * The seed that was used.
 */
seed: number, 
/**
 * Link probabilities between pure members, groups x groups by rows.
 */
blockMatrix: Float32Array, 
/**
 * Nodes x groups by rows.
 */
memberships: Float32Array, };

/**
 * Overrides for the reader's guesses. Columns are named as the report lists them.
 */
export type ReadOptions = Given<{ 
/**
 * Whether edges have a direction.
 */
directed: boolean | null, 
/**
 * One of `alternatives("format")`.
 */
format: string | null, 
/**
 * One character; a space stands for any run of blanks.
 */
separator: string | null, 
/**
 * Whether a table's first row names its columns.
 */
header: boolean | null, 
/**
 * The column where edges start.
 */
source: string | null, 
/**
 * The column where edges end.
 */
target: string | null, 
/**
 * The column or edge attribute that holds the weights; "(repeats)" to count rows, "" for none.
 */
weight: string | null, 
/**
 * The weights' decimal mark, "." or ",".
 */
decimal: string | null, 
/**
 * Whether the nodes form two sides, with edges only between them.
 */
twoMode: boolean | null, 
/**
 * The WHATWG label of the encoding of files that are not UTF-8.
 */
encoding: string | null, 
/**
 * The worksheet that holds the edges.
 */
sheet: string | null, 
/**
 * Which of several files holds the edges.
 */
edgesFile: string | null, 
/**
 * The node table's id column.
 */
id: string | null, 
/**
 * The attribute that names the nodes; "" for their ids.
 */
names: string | null, 
/**
 * The attribute to score against, which is never a feature; "" for none.
 */
truth: string | null, 
/**
 * The attributes to turn into features.
 */
features: Array<string> | null, 
/**
 * Whether an undirected edge in a directed graph runs both ways.
 */
bothWays: boolean | null, 
/**
 * Whether a node that holds a nested graph is itself kept.
 */
groupNodes: boolean | null, 
/**
 * Whether an edge list's two columns number different kinds of node.
 */
separateEnds: boolean | null, 
/**
 * Whether a row such as `#rust,#wasm` is a comment.
 */
comments: boolean | null, 
/**
 * Whether JSON edges give their ends as positions in the list of nodes.
 */
byPosition: boolean | null, 
/**
 * Whether NA, NaN and NULL are names of nodes and classes.
 */
keepNa: boolean | null, 
/**
 * The character between several targets in one cell; "" for none.
 */
listSeparator: string | null, 
/**
 * The one relation to read from a Pajek, SIF or UCINET file; "" for all.
 */
relation: string | null, 
/**
 * The worksheet that is the node table; "" for none.
 */
nodeSheet: string | null, 
/**
 * As `separator`, for the node table.
 */
nodeSeparator: string | null, 
/**
 * As `header`, for the node table.
 */
nodeHeader: boolean | null, 
/**
 * The attribute that the node table's ids are matched to; "" for the nodes' ids.
 */
joinOn: string | null, }>;

/**
 * A summary of an import, from which a form for correcting it can be built.
 */
export type Report = { 
/**
 * The files' names, as given.
 */
files: Array<string>, 
/**
 * The network file's format, in words.
 */
format: string, 
/**
 * The first rows of a table, or lines of any other file, clipped.
 */
preview: Array<Array<string>>, 
/**
 * The number of nodes.
 */
nodes: number, 
/**
 * The number of edges.
 */
edges: number, 
/**
 * Whether edges have a direction.
 */
directed: boolean, 
/**
 * Whether the graph has weights.
 */
weighted: boolean, 
/**
 * Connected components, ignoring direction. Each isolated node is one.
 */
components: number, 
/**
 * Nodes without an edge.
 */
isolated: number, 
/**
 * Whether the graph is taken as two-mode, and so has `modes`.
 */
twoMode: boolean, 
/**
 * The guesses that apply to this input.
 */
choices: Array<Choice>, 
/**
 * The attribute that names the nodes, if their ids do not.
 */
names: string | null, 
/**
 * The attribute to score against.
 */
truth: string | null, 
/**
 * What the `features` option may list.
 */
featureCandidates: Array<string>, 
/**
 * The candidates that are features now.
 */
features: Array<string>, 
/**
 * Each other attribute, with the reason why it cannot be a feature.
 */
notFeatures: Array<[string, string]>, 
/**
 * How many of the network's nodes have a row in the node table.
 */
joined: number, 
/**
 * The notes that bear most on the result.
 */
warnings: Array<string>, };

/**
 * A guess that the user can change.
 */
export type Choice = { 
/**
 * The reading option, spelled as in JavaScript.
 */
option: string, 
/**
 * A caption for the control.
 */
label: string, 
/**
 * The value in use.
 */
value: ChoiceValue, 
/**
 * Every value on offer, including the one in use.
 */
alternatives: Array<Alternative>, };

/**
 * One value of an option.
 */
export type Alternative = { 
/**
 * What to put in the option.
 */
value: ChoiceValue, 
/**
 * What to show.
 */
label: string, 
/**
 * In a question about how to read a table, the first edges or rows that this answer gives.
 */
preview?: Array<string>, };

/**
 * A value that can go straight back into [`ReadOptions`](super::ReadOptions).
 */
export type ChoiceValue = boolean | string;

/**
 * The model to fit.
 */
export type ModelKind = "lpbm" | "sdrem" | "sbm" | "vgae";

/**
 * What picks the number of groups.
 */
export type Criterion = "blockModel" | "aic" | "printedAic" | "bic" | "icl";

/**
 * Whose procedure is followed.
 */
export type Recipe = "tuned" | "paper";

/**
 * The method that computes the initial memberships.
 */
export type Origin = "spectral" | "features" | "kmeans" | "random";

/**
 * The architectures that the SDREM paper compares.
 */
export type Variant = "standard" | "simplified" | "plain" | "inde" | "full";

/**
 * What is made of a graph's weights.
 */
export type Weights = "log" | "counts" | "ignore";

/**
 * What [`fit`](crate::fit) does. `None` means the default, or "auto". A model ignores the
 * settings that its [description](ModelKind::description) does not list.
 */
export type Settings = Given<{ 
/**
 * The model.
 */
model: ModelKind, 
/**
 * The number of groups, chosen by `criterion` if absent.
 */
groups: number | null, 
/**
 * The numbers to choose among. By default the search finds its own, up to 100.
 */
candidates: Array<number> | null, 
/**
 * What chooses the number of groups.
 */
criterion: Criterion, 
/**
 * Random if absent.
 */
seed: number | null, 
/**
 * Our procedure or the papers'.
 */
recipe: Recipe, 
/**
 * By default spectral, or from the features if they predict better, or the paper's own.
 */
start: Origin | null, 
/**
 * By default decided by the spectral start, and off for any other.
 */
degreeCorrection: boolean | null, 
/**
 * What is made of weights. By default their logarithms if they vary, and the papers' recipes ignore them.
 */
weights: Weights | null, 
/**
 * Sweeps or training epochs. By default 150 epochs (300 for VGAE or an uninformed start),
 * or 1,000 sweeps (600 above 50,000 edges) that are doubled until the
 * chains have mixed. The papers' recipes take 900 epochs and 2,000 sweeps.
 */
iterations: number | null, 
/**
 * Chains or restarts: 1, or 2 for SDREM on up to 200,000 edges, or 10 in Deep LPBM's paper recipe.
 */
chains: number | null, 
/**
 * SDREM's layers: 3, or 4 in the paper's recipe.
 */
layers: number | null, 
/**
 * SDREM's architecture.
 */
variant: Variant, 
/**
 * Whether Deep LPBM uses its graph encoder, as it does by default.
 */
encoder: boolean | null, 
/**
 * The weight of the KL term: 1, or 1/N in the paper's recipe, or the density for VGAE.
 */
klWeight: number | null, 
/**
 * The share of pairs held out for testing: 0 to 0.9, in tenths.
 */
holdout: number, 
/**
 * Pairs whose link probabilities are wanted.
 */
pairs: Uint32Array, }>;

/**
 * The facts about a model that no setting changes.
 */
export type Description = { 
/**
 * The display name.
 */
title: string, 
/**
 * The settings that it takes beyond the shared ones, spelled as in JavaScript.
 */
settings: Array<string>, 
/**
 * The inputs and outputs that it supports.
 */
abilities: Abilities, 
/**
 * Its phases after initialization. A model without any returns the refined initialization.
 */
phases: Array<Phase>, 
/**
 * The name of one iteration of those phases.
 */
iteration: string, 
/**
 * The name of the traced objective.
 */
objective: string, };

/**
 * The inputs and outputs that a model supports.
 */
export type Abilities = { 
/**
 * It distinguishes i -> j from j -> i.
 */
direction: boolean, 
/**
 * It can read node features.
 */
features: boolean, 
/**
 * It takes weights, as counts.
 */
counts: boolean, 
/**
 * Its chains are averaged. Otherwise the best is kept.
 */
pooled: boolean, 
/**
 * It gives mixed memberships, with posterior draws.
 */
shares: boolean, 
/**
 * It has a block matrix, and so can be degree-corrected.
 */
blocks: boolean, };

/**
 * The kind of work that a step does.
 */
export type Phase = "ready" | "spectrum" | "clustering" | "blockModel" | "pretrain" | "encode" | "sample" | "decode" | "update" | "edgeCounts" | "latentCounts" | "countsUpward" | "membershipsDownward" | "summary";

/**
 * A run's position and progress.
 */
export type Status = { 
/**
 * The steps taken. Taking as many again gives the same state.
 */
steps: number, 
/**
 * The phase of the last step.
 */
phase: Phase, 
/**
 * Its layer, from 1, in SDREM's layered phases.
 */
layer: number | null, 
/**
 * The chain, from 0. There is none while the number of groups is being chosen.
 */
chain: number | null, 
/**
 * The sweeps or epochs that this chain has finished.
 */
iteration: number, 
/**
 * The planned total. SDREM doubles a default run until it has mixed.
 */
iterations: number, 
/**
 * Whether the last step finished one.
 */
endedIteration: boolean, 
/**
 * From 0 to 1.
 */
progress: number, };

/**
 * An array that a step changed.
 */
export type Change = { 
/**
 * The array's name.
 */
name: string, 
/**
 * Its number of entries.
 */
entries: number, 
/**
 * The number of entries that changed.
 */
moved: number, 
/**
 * The L1 norm of the change, over the larger of the array's L1 norms before and after.
 */
size: number, };

/**
 * Memberships and the model's parameters. Every matrix is by rows, and parts that a model lacks are empty.
 */
export type Fitted = { 
/**
 * The number of groups, K.
 */
groups: number, 
/**
 * Nodes x K. Each row adds up to 1.
 */
memberships: Float32Array, 
/**
 * Deep LPBM's default recipe: each node's posterior probability of being in several groups,
 * which is that no group has more than 0.9 of it.
 */
mixedProbabilities: Float32Array, 
/**
 * Each node's largest group.
 */
labels: Uint32Array, 
/**
 * The number of nodes with each label.
 */
sizes: Array<number>, 
/**
 * In a two-mode graph, each group's side. A node has no membership in the other side's groups.
 */
groupModes: Array<number>, 
/**
 * K x K: the fraction of pairs that are linked, between the labelled groups.
 */
observedDensities: Float32Array, 
/**
 * K x K: the model's own matrix, Pi or Lambda.
 */
blockMatrix: Float32Array, 
/**
 * K x K: the link probability that it implies between pure members of average activity.
 */
blockProbabilities: Float32Array, 
/**
 * SDREM: layers x nodes x K, from the first layer on.
 */
layerMemberships: Float32Array, 
/**
 * SDREM: the latent counts per node in each layer.
 */
latentCounts: Array<number>, 
/**
 * SDREM: for each layer after the first, the mean fraction of a node's B that is its own.
 */
ownShares: Array<number>, 
/**
 * SDREM: T, features x K.
 */
featureWeights: Float32Array, 
/**
 * Deep LPBM and VGAE: mu, nodes x dimensions.
 */
means: Float32Array, 
/**
 * Deep LPBM and VGAE: sigma squared, one a node.
 */
variances: Float32Array, };

/**
 * Everything that a fit found. It dereferences to [`Fitted`], which has the memberships.
 */
export type Fit = { 
/**
 * The settings that repeat this fit, with the seed and the defaults filled in.
 */
settings: Settings, 
/**
 * The start that was used.
 */
start: Origin, 
/**
 * Whether degrees were corrected for.
 */
degreeCorrection: boolean, 
/**
 * Whether a directed graph was fitted as undirected.
 */
symmetrised: boolean, 
/**
 * What was done to the graph, and what could not be computed.
 */
notes: Array<string>, 
/**
 * Whether to believe the groups.
 */
verdict: Verdict, 
/**
 * The search for the number of groups, if there was one.
 */
selection: Selection | null, 
/**
 * The ELBO, or SDREM's mean log-likelihood.
 */
objective: number, 
/**
 * That of each chain.
 */
chainObjectives: Array<number>, 
/**
 * Each chain's path.
 */
traces: Array<Trace>, 
/**
 * The mean ARI between independent searches at this number of groups, if several ran.
 */
stability: number | null, 
/**
 * The mean ARI between chains, if there are several.
 */
agreement: number | null, 
/**
 * SDREM's R-hat and effective sample sizes.
 */
convergence: Array<Convergence>, 
/**
 * The nodes whose membership in their largest group has an R-hat above 1.05. Of a graph with
 * over 5,000 nodes, an evenly spaced sample is checked.
 */
unconvergedNodes: Uint32Array, 
/**
 * The lower ends of the memberships' 90% intervals. The baselines have none.
 */
lower: Float32Array, 
/**
 * The upper ends.
 */
upper: Float32Array, 
/**
 * Posterior draws of the memberships: draws x nodes x groups.
 */
draws: Float32Array, 
/**
 * SDREM's propagation weights.
 */
propagation: Propagation | null, 
/**
 * The AUC on held-out pairs.
 */
auc: number | null, 
/**
 * All the scores on held-out pairs.
 */
heldOut: HeldOut | null, 
/**
 * The link probability of each of the settings' `pairs`.
 */
probabilities: Float32Array, 
/**
 * The likeliest links that the graph lacks.
 */
missingLinks: MissingLinks, 
/**
 * The K - 1 joins that take the groups down to one, finest first. A joined group goes by the
 * lowest of its members.
 */
merges: Uint32Array, 
/**
 * In a [coarsened](crate::coarsen) fit, the group that each fitted one is now part of.
 */
joined: Array<number>, 
/**
 * The number of groups, K.
 */
groups: number, 
/**
 * Nodes x K. Each row adds up to 1.
 */
memberships: Float32Array, 
/**
 * Deep LPBM's default recipe: each node's posterior probability of being in several groups,
 * which is that no group has more than 0.9 of it.
 */
mixedProbabilities: Float32Array, 
/**
 * Each node's largest group.
 */
labels: Uint32Array, 
/**
 * The number of nodes with each label.
 */
sizes: Array<number>, 
/**
 * In a two-mode graph, each group's side. A node has no membership in the other side's groups.
 */
groupModes: Array<number>, 
/**
 * K x K: the fraction of pairs that are linked, between the labelled groups.
 */
observedDensities: Float32Array, 
/**
 * K x K: the model's own matrix, Pi or Lambda.
 */
blockMatrix: Float32Array, 
/**
 * K x K: the link probability that it implies between pure members of average activity.
 */
blockProbabilities: Float32Array, 
/**
 * SDREM: layers x nodes x K, from the first layer on.
 */
layerMemberships: Float32Array, 
/**
 * SDREM: the latent counts per node in each layer.
 */
latentCounts: Array<number>, 
/**
 * SDREM: for each layer after the first, the mean fraction of a node's B that is its own.
 */
ownShares: Array<number>, 
/**
 * SDREM: T, features x K.
 */
featureWeights: Float32Array, 
/**
 * Deep LPBM and VGAE: mu, nodes x dimensions.
 */
means: Float32Array, 
/**
 * Deep LPBM and VGAE: sigma squared, one a node.
 */
variances: Float32Array, };

/**
 * One chain's objective after each sweep or epoch.
 */
export type Trace = { 
/**
 * The ELBO, or SDREM's log-likelihood.
 */
objective: Float64Array, 
/**
 * The ARI, if the run was scored against a truth.
 */
ari: Float64Array, 
/**
 * The [share error](crate::analysis::share_error), if it was scored against true shares.
 */
error: Float64Array, };

/**
 * SDREM's weights B, in compressed rows by receiving node.
 */
export type Propagation = { 
/**
 * Node i's entries are `offsets[i]..offsets[i + 1]`. The first is from i itself.
 */
offsets: Uint32Array, 
/**
 * The node that each entry comes from.
 */
parents: Uint32Array, 
/**
 * (Layers - 1) x entries.
 */
weights: Float32Array, };

/**
 * The outcome of a search over numbers of groups.
 */
export type Selection = { 
/**
 * The groups in use at the default level or in the best candidate, less its blends.
 */
best: number, 
/**
 * The most groups that the evidence supports, less blends.
 */
finest: number, 
/**
 * Groups of the best candidate that link as mixes of the others do. Their nodes are mixed
 * members of those. Only the block model's criterion looks for them.
 */
blends: number, 
/**
 * What chose it.
 */
criterion: Criterion, 
/**
 * Whether the chosen groups need degree correction.
 */
degreeCorrection: boolean, 
/**
 * Each candidate tried, from the fewest groups up.
 */
scores: Array<Scores>, };

/**
 * One candidate's criteria. The paper's need a Deep LPBM fit, so they are there only if one of
 * them is doing the choosing.
 */
export type Scores = { 
/**
 * The number of groups tried.
 */
groups: number, 
/**
 * Those that ended with a member. The candidate counts as this many.
 */
occupied: number, 
/**
 * See [`Criterion::BlockModel`]. It is in nats over one group.
 */
blockModel: number, 
/**
 * See [`Criterion::Aic`].
 */
aic: number | null, 
/**
 * See [`Criterion::PrintedAic`].
 */
printedAic: number | null, 
/**
 * See [`Criterion::Bic`].
 */
bic: number | null, 
/**
 * See [`Criterion::Icl`].
 */
icl: number | null, };

/**
 * A judgement of a fit.
 */
export type Verdict = { 
/**
 * The judgement.
 */
level: Level, 
/**
 * It in a few words.
 */
title: string, 
/**
 * The reason in plain words, and what to try.
 */
text: string, 
/**
 * `gain` and `cost` in a sentence.
 */
evidence: string, 
/**
 * The nats that the groups gain over a random graph with the same degrees, net of the block matrix.
 */
gain: number, 
/**
 * The nats that it takes to state the labels.
 */
cost: number, 
/**
 * The most groups that the search's evidence supports.
 */
supportedGroups: number, };

/**
 * How far to trust the groups.
 */
export type Level = "clear" | "weak" | "disagree" | "none";

/**
 * The diagnostics of one quantity. They are absent when it has too few draws or never varies. For
 * `memberships` they are those that 95% of the nodes reach.
 */
export type Convergence = { 
/**
 * The quantity.
 */
name: string, 
/**
 * Rank-normalised split R-hat: near 1 when the chains have mixed.
 */
rHat: number | null, 
/**
 * The bulk effective sample size.
 */
ess: number | null, 
/**
 * The tail effective sample size, which governs the 90% intervals.
 */
tailEss: number | null, };

/**
 * The fit and two baselines on the same held-out pairs.
 */
export type HeldOut = { 
/**
 * Held-out links.
 */
links: number, 
/**
 * Held-out non-links that were scored.
 */
nonLinks: number, 
/**
 * The model.
 */
fit: Prediction, 
/**
 * The block model that it started from.
 */
start: Prediction, 
/**
 * The number of neighbours that the two ends share.
 */
commonNeighbours: Prediction, };

/**
 * How well one method ranks and predicts the held-out pairs.
 */
export type Prediction = { 
/**
 * The probability that a link outranks a non-link, ties counting half.
 */
auc: number, 
/**
 * The precision at each link's rank, averaged over the links.
 */
averagePrecision: number, 
/**
 * The mean negative log-likelihood of a pair, for methods that give probabilities.
 */
logLoss: number | null, 
/**
 * The ROC curve: false and true positive rates in turn.
 */
roc: Float32Array, };

/**
 * Each node's likeliest absent links, merged and sorted from the likeliest down.
 */
export type MissingLinks = { 
/**
 * The pairs.
 */
pairs: Uint32Array, 
/**
 * Their probabilities.
 */
probabilities: Float32Array, };

/**
 * Square matrices, by rows, over all the nodes or an even sample of them.
 */
export type Grid = { 
/**
 * The nodes, in order.
 */
nodes: Uint32Array, 
/**
 * The link probabilities. There are none during initialization.
 */
probabilities: Float32Array, 
/**
 * The dot products of the memberships, eta eta'.
 */
shared: Float32Array, };

/**
 * How to lay out a fit.
 */
export type Arrangement = { 
/**
 * The nodes by group, and within a group from the purest down.
 */
order: Uint32Array, 
/**
 * The groups round a circle, with overlapping groups adjacent.
 */
ring: Array<number>, 
/**
 * The reference label that each group best matches. Groups left over get unused labels.
 */
matched: Array<number> | null, 
/**
 * The comparison with the truth, if that labels at least two nodes.
 */
recovery: Recovery | null, };

/**
 * How well a fit recovers known labels.
 */
export type Recovery = { 
/**
 * The adjusted Rand index.
 */
ari: number, 
/**
 * Normalised mutual information.
 */
nmi: number, 
/**
 * The true class matched to each group, if one is left for it.
 */
classes: Array<number | null>, 
/**
 * The nodes whose group is not matched to their class.
 */
misplaced: Uint32Array, };

/**
 * How well a fit matches a known truth. A measure that cannot be computed is absent.
 */
export type Score = { 
/**
 * See [`ari`].
 */
ari: number | null, 
/**
 * See [`nmi`].
 */
nmi: number | null, 
/**
 * See [`membership_error`]. It needs true memberships, which a generated graph has.
 */
membershipError: number | null, 
/**
 * See [`share_error`]. It needs true memberships too.
 */
shareError: number | null, };

/**
 * A kind of file. All are CSV but for GraphML and the methods paragraph.
 */
export type Export = "memberships" | "probabilities" | "densities" | "planted" | "blocks" | "graphml" | "links" | "scores" | "selection" | "latent" | "layers" | "features" | "propagation" | "methods";

/**
 * A description of a fit's groups.
 */
export type Portrait = { 
/**
 * One for each group.
 */
groups: Array<GroupPortrait>, 
/**
 * The nodes with the most evidence of membership in two groups, in decreasing order.
 */
bridges: Array<number>, 
/**
 * How many of those have a second membership whose 90% interval is above a tenth.
 */
sure: number, };

/**
 * A description of one group.
 */
export type GroupPortrait = { 
/**
 * Its members that have a link. The rest of the portrait is of these.
 */
linked: number, 
/**
 * The best linked of its purer half.
 */
typical: Array<number>, 
/**
 * The attribute values that set it apart, from the most telling down.
 */
traits: Array<Trait>, 
/**
 * How it links.
 */
links: Links, };

/**
 * Something that a group's members have and other nodes have less.
 */
export type Trait = { 
/**
 * The column's position.
 */
column: number, 
/**
 * The class, unless the column has amounts.
 */
class: number | null, 
/**
 * The share of members in that class, or their mean amount.
 */
inside: number, 
/**
 * The same of the other nodes.
 */
outside: number, };

/**
 * How a group links.
 */
export type Links = { 
/**
 * The pattern.
 */
role: Role, 
/**
 * The groups that it links to more than to the others, both ways.
 */
partners: Array<number>, 
/**
 * Those that it sends more to than it gets back.
 */
sends: Array<number>, 
/**
 * Those that it gets more from than it sends back.
 */
receives: Array<number>, };

/**
 * A group's place in the block matrix.
 */
export type Role = "community" | "hub" | "avoidsItself" | "fringe" | "plain";


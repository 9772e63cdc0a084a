// What each phase of a fit does, in a formula and a sentence.

import { PRELIMINARY } from "../engine/phases.js";

const LINK_CHANCE = "p_ij = ∑_ab η_ia Π_ab η_jb";

/**
 * Formulas are in the notation of `draw/formula.js`.
 * @typedef {{ title: string, formulas?: string[], sentence: string }} Notes
 * @type {Record<string, Notes>}
 */
const PHASES = {
  ready: { title: "Ready", sentence: "Nothing has been done yet." },
  spectrum: {
    title: "Start: looking for splits",
    sentence:
      "The leading eigenvectors of what the present groups leave unexplained give each node coordinates, along which groups can be split. Memberships do not move.",
  },
  clustering: {
    title: "Start: proposing groups",
    sentence:
      "The default start proposes groups by modularity, from fine to coarse, and later by splitting or joining those that it has. Other starts use k-means or random draws.",
  },
  blockModel: {
    title: "Start: refining a block model",
    sentence:
      "Sweeps of a block model's EM move nodes between groups, and groups are merged while that raises the evidence. The proposal with the most evidence is kept.",
  },
  pretrain: {
    title: "Pre-training the encoder",
    sentence: "The untrained encoder learns to reproduce the start, before it sees the ELBO.",
  },
  encode: {
    title: "Encode",
    formulas: ["[μ, log σ] = L relu(L W_0) W_1"],
    sentence:
      "Two rounds of averaging over neighbours (L) turn the weights into a mean and a spread for each node.",
  },
  sample: {
    title: "Sample",
    formulas: ["z_i = μ_i + σ_i x_i", "x_i ∼ Normal(0, I)"],
    sentence:
      "Each node draws a position. The noise is kept apart from μ and σ, so that gradients can pass through the draw.",
  },
  decode: {
    title: "Decode",
    formulas: ["η_i = softmax(z_i, 0)", LINK_CHANCE],
    sentence:
      "Positions, of one dimension fewer than the groups, become memberships. The block matrix turns those into link probabilities, which are scored against the graph. With degree correction or weights, the sum is a rate of links instead.",
  },
  update: {
    title: "Update",
    formulas: ["ELBO = 𝔼_q[ℓ] − KL(q ∥ prior)", "ℓ = log p(A ∣ z, Π)"],
    sentence:
      "One draw of z estimates the expectation. Adam moves the encoder's weights and the block matrix one step up the gradient, by default with the KL term divided by the number of nodes.",
  },
  edgeCounts: {
    title: "Edge counts",
    formulas: ["Z_ijab ∼ Poisson(X_ia Λ_ab X_jb)", "∑_ab Z_ijab ≥ 1"],
    sentence:
      "Each edge is explained by at least one unit, which runs from a group a at one end to a group b at the other.",
  },
  latentCounts: {
    title: "Latent counts",
    formulas: ["p(X_ik = x) ∝ w^{x} x^{n}/x!", "w = M π_ik e^{−r_ik}"],
    sentence:
      "A node's counts rise with the n units on its edges, and fall with the rate r of links that it could have had. Λ and M follow.",
  },
  countsUpward: {
    title: "Counts upward",
    formulas: ["y_ik ∼ CRT(m_ik, ψ_ik)"],
    sentence:
      "A layer's counts m are thinned to y and handed to the neighbours or features that they came from. At layer 1, all the weights B and T are redrawn.",
  },
  membershipsDownward: {
    title: "Memberships downward",
    formulas: ["π_i^{(l)} ∼ Dirichlet(ψ_i + m_i)", "ψ_i = ∑_j B_ji π_j^{(l−1)}"],
    sentence:
      "Each layer draws new memberships, from ψ and the counts that reached it. In layer 1, ψ comes from the features or the prior. In the other L − 1, it blends a node's own memberships and its neighbours' in the layer before.",
  },
  summary: { title: "Summarising", sentence: "The run has ended." },
};

/** @type {Record<string, Partial<Notes>>} Where the tuned recipe departs from the papers. */
const TUNED = {
  encode: {
    sentence: `${PHASES.encode.sentence} After a third of the epochs, a sixth on a large graph or half from a random start, the encoder is set aside and each node keeps its own.`,
  },
  decode: {
    formulas: ["η_i = softmax(H z_i)", LINK_CHANCE],
    sentence: `${PHASES.decode.sentence} H is fixed, and treats all groups alike.`,
  },
  update: {
    sentence:
      "One draw of z estimates the expectation. Adam moves the block matrix and the encoder's weights, or later each node's own μ and σ, one step up the ELBO's gradient. The prior's mean is learned too.",
  },
  latentCounts: {
    formulas: [
      "p(π_i) ∝ ∏_k π_ik^{ψ_ik + j_ik − 1} e^{−b_ik}",
      "b_ik = M π_ik (1 − e^{−r_ik})",
      "X_ik = j_ik + Poisson(M π_ik e^{−r_ik})",
    ],
    sentence:
      "A node keeps only the j counts that carry a unit, and draws its last layer's memberships and its other counts together, given the rate r of links that it could have had. A Metropolis move rescales M with X. Λ and M follow.",
  },
};

/**
 * @param {string} phase
 * @param {string} [recipe]
 * @returns {Notes}
 */
export const notesOn = (phase, recipe) => ({
  ...(PHASES[phase] ?? { title: phase, sentence: "" }),
  ...(recipe !== "paper" && TUNED[phase]),
});

/** @param {import("../scene/models.js").ModelInfo} model */
export const repeatedPhases = ({ phases }) =>
  phases.filter((phase) => !PRELIMINARY.some((early) => early === phase));

/** What the working arrays are called. */
export const ARRAYS = /** @type {Record<string, string>} */ ({
  encoderWeights: "the encoder's weights",
  latent: "μ and σ",
  memberships: "the memberships",
  compatibility: "the block matrix",
  positions: "the positions z",
  gradient: "the gradient",
  edgeUnits: "the units on edges",
  latentCounts: "the counts X",
  layerCounts: "the counts one layer up",
  featureWeights: "the feature weights",
  propagation: "the weights B",
});

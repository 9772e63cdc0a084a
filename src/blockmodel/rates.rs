//! Estimates of the block matrix and the degree parameters, given memberships.

use super::{Likelihood, LinkFunction};
use crate::math::{Bounded, Matrix};
use crate::preprocess::{DegreeParameters, TrainingData};

/// EM for the latent counts stops when their total grows by less than this fraction, or after this
/// many iterations. The counts of a fully linked block grow without bound.
const COUNT_TOLERANCE: f64 = 2e-3;
const MAX_COUNT_ITERATIONS: usize = 20;

/// The parameters of the rate theta_i theta_j eta_i' C eta_j.
#[derive(Debug, Clone)]
pub struct BlockRates {
    pub likelihood: Likelihood,
    /// C: Pi, or Lambda if the likelihood takes rates.
    pub matrix: Matrix,
    /// theta
    pub degree_parameters: DegreeParameters,
}

impl BlockRates {
    /// Takes `memberships` as each node's probabilities of being purely in each group.
    ///
    /// Under the link 1 - e^-r, an edge is a latent count with mean r / (1 - e^-r). EM estimates C
    /// and theta from those counts, since the edges alone understate every rate near saturation.
    pub fn estimate(data: &TrainingData, memberships: &Matrix, degree_corrected: bool) -> Self {
        let mut rates = Self {
            likelihood: Likelihood::select(data, degree_corrected),
            matrix: Matrix::default(),
            degree_parameters: DegreeParameters::fit_shrunk(data, degree_corrected),
        };
        let mut neighbours = memberships.zeros_like();
        data.adjacency[0].add_product(memberships, &mut neighbours);
        rates.matrix = rates.divide_by_exposure(data, memberships, memberships.cross(&neighbours));
        if rates.likelihood != Likelihood::BernoulliPoisson {
            return rates;
        }
        let mut previous_total = data.adjacency[0].pattern.columns.len() as f64;
        for _ in 0..MAX_COUNT_ITERATIONS {
            let (mut degrees, mut total) = (Vec::new(), 0.0);
            for (endpoint, adjacency) in data.adjacency.iter().enumerate() {
                let entry_rates = rates.compute_entry_rates(data, endpoint, memberships);
                let counts = Matrix::combine([&entry_rates], |[rate]| {
                    let rate = rate.at_least(1e-20);
                    rate / LinkFunction::Rate(1.0).probability(rate)
                });
                degrees.push(vec![0.0; data.node_count]);
                adjacency.pattern.add_row_totals(&counts, &mut degrees[endpoint]);
                if endpoint == 0 {
                    neighbours.clear();
                    adjacency.pattern.add_product(counts.values(0), memberships, &mut neighbours);
                    total = counts.sum();
                }
            }
            rates.degree_parameters = DegreeParameters::shrink(&degrees);
            rates.matrix =
                rates.divide_by_exposure(data, memberships, memberships.cross(&neighbours));
            if total <= previous_total * (1.0 + COUNT_TOLERANCE) {
                break;
            }
            previous_total = total;
        }
        rates
    }

    /// One EM step for C that takes `memberships` as mixtures: each edge's count is divided among
    /// the blocks in proportion to eta_ia C_ab eta_jb.
    pub fn reestimate_matrix(&self, data: &TrainingData, memberships: &Matrix) -> Matrix {
        let adjacency = &data.adjacency[0];
        let rates = self.compute_entry_rates(data, 0, memberships);
        let counts_per_rate = match self.likelihood {
            Likelihood::Bernoulli => Matrix::combine([&rates], |[p]| 1.0 / p),
            Likelihood::BernoulliPoisson => {
                Matrix::combine([&rates], |[rate]| 1.0 / LinkFunction::Rate(1.0).probability(rate))
            }
            Likelihood::Poisson(_) => {
                let counts = Matrix::from_row(&adjacency.values.counts);
                Matrix::combine([&rates, &counts], |[rate, count]| count / rate)
            }
        };
        let [senders, receivers] = self.scale_endpoints(memberships);
        let mut neighbours = memberships.zeros_like();
        adjacency.pattern.add_product(counts_per_rate.values(0), &receivers, &mut neighbours);
        let counts =
            Matrix::combine([&senders.cross(&neighbours), &self.matrix], |[sum, rate]| sum * rate);
        self.divide_by_exposure(data, memberships, counts)
    }

    /// Row j has the rate between node j and a pure member of each group with theta = 1, which is
    /// the sender if `endpoint` is 0 and the receiver if it is 1.
    pub fn compute_partner_rates(&self, endpoint: usize, partners: &Matrix) -> Matrix {
        let rates = multiply_by_blocks(partners, &self.matrix, endpoint);
        self.degree_parameters.scale_memberships(1 - endpoint, rates)
    }

    /// The rate of each entry of `data.adjacency[endpoint]`.
    fn compute_entry_rates(
        &self,
        data: &TrainingData,
        endpoint: usize,
        memberships: &Matrix,
    ) -> Matrix {
        let own = self.degree_parameters.scale_memberships(endpoint, memberships.clone());
        let partner_rates = self.compute_partner_rates(endpoint, memberships);
        data.adjacency[endpoint].pattern.compute_entry_products(&own, &partner_rates)
    }

    fn scale_endpoints(&self, memberships: &Matrix) -> [Matrix; 2] {
        [0, 1]
            .map(|endpoint| self.degree_parameters.scale_memberships(endpoint, memberships.clone()))
    }

    /// Each block's rate, from its `counts` over ordered pairs.
    fn divide_by_exposure(
        &self,
        data: &TrainingData,
        memberships: &Matrix,
        counts: Matrix,
    ) -> Matrix {
        let [senders, receivers] = self.scale_endpoints(memberships);
        let mut totals = [counts, senders.cross(&data.folds.sum_observed_rows(&receivers))];
        if !data.directed {
            // Rounding must not make a symmetric matrix asymmetric.
            totals = totals.map(|total| total.symmetrised());
        }
        let ([counts, pairs], density) = (totals, data.density() as f32);
        Matrix::from_fn(counts.rows(), counts.rows(), |a, b| {
            self.likelihood.estimate_block_rate(counts[(a, b)], pairs[(a, b)], density)
        })
    }
}

/// Row j is `blocks` times `partners[j]` if `endpoint` is 0, and its transpose times that if it is 1.
pub fn multiply_by_blocks(partners: &Matrix, blocks: &Matrix, endpoint: usize) -> Matrix {
    match endpoint {
        0 => partners.multiply_skipping_zeros(&blocks.transposed()),
        _ => partners.multiply_skipping_zeros(blocks),
    }
}

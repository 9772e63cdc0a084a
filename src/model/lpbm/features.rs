//! The features' factor in each node's prior, which is not in the paper.
//!
//! With f_i ~ Normal(Phi' eta_i, I / beta) for the tf-idf features f_i, Bayes' rule multiplies the
//! prior of eta_i by exp(beta (u_i . eta_i - eta_i' G eta_i / 2)), where u_i = Phi f_i and G = Phi Phi'.
//! u_i leaves node i out of the estimate of Phi, or its edges would also enter through its prior.

use super::conditional::NodeLikelihoods;
use crate::graph::Features;
use crate::math::Matrix;
use crate::preprocess::TfIdf;

/// The ridge penalty on Phi, in nodes. It keeps the regression defined if a group is empty.
const RIDGE: f32 = 0.1;
/// The reciprocal of the most that beta times G's contrasts may add up to. It keeps beta finite if
/// the features determine the groups exactly.
const MIN_NOISE_RATIO: f32 = 1e-2;

pub struct FeatureFactor {
    features: TfIdf,
    /// The squared length of each f_i: 1, or 0 for a node without features.
    squared_norms: Vec<f32>,
    /// beta u, plus a constant in each row.
    pub linear: Matrix,
    /// beta G
    pub quadratic: Matrix,
}

impl FeatureFactor {
    pub fn new(features: &Features, memberships: &Matrix) -> Self {
        let has_features = |&[start, end]: &[u32; 2]| {
            features.values[start as usize..end as usize].iter().any(|&value| value != 0.0)
        };
        let mut factor = Self {
            features: TfIdf::new(features),
            squared_norms: features
                .offsets
                .array_windows()
                .map(|span| f32::from(has_features(span)))
                .collect(),
            linear: memberships.zeros_like(),
            quadratic: Matrix::zeros(memberships.columns(), memberships.columns()),
        };
        factor.update(&Matrix::one_hot(&memberships.labels(), memberships.columns()), 1.0);
        factor
    }

    /// Moves the parameters by `fraction` toward their least-squares estimates given `memberships`.
    /// The residuals of u have covariance G / beta, so uninformative features get a beta near 0.
    pub fn update(&mut self, memberships: &Matrix, fraction: f32) {
        let sizes = memberships.column_sums();
        let inverse = memberships.cross(memberships).invert_with_ridge(RIDGE);
        let mut similarities = memberships.clone().weighted(&self.squared_norms).scaled(-1.0);
        self.features.add_product(&self.features.transposed_times(memberships), &mut similarities);
        let mut scores = similarities.times(&inverse);
        let gram = inverse.times(&memberships.cross(&scores)).symmetrised();
        let mut residuals = memberships.times(&gram);
        residuals.add_scaled(-1.0, &scores);

        // Memberships add up to 1, so only the contrasts between groups matter.
        let sum_contrasts = |matrix: &Matrix| {
            let trace: f32 = (0..matrix.rows()).map(|k| matrix[(k, k)]).sum();
            trace - matrix.sum() as f32 / matrix.rows() as f32
        };
        let noise = sum_contrasts(&residuals.cross(&residuals)) / memberships.rows() as f32;
        let signal = sum_contrasts(&gram).max(0.0);
        let precision = signal / (noise.max(0.0) + MIN_NOISE_RATIO * signal * signal + 1e-12);

        // A constant for each node makes its factor 1 at the mean membership, whatever beta is.
        let mean =
            Matrix::from_fn(1, gram.rows(), |_, k| (sizes[k] / memberships.rows() as f64) as f32);
        let offset = mean.dot(&mean.times(&gram)) as f32 / 2.0;
        let get_constant = |i| offset - scores.row_dot(i, &mean, 0);
        scores
            .add_scaled(1.0, &Matrix::constant_rows(scores.rows(), scores.columns(), get_constant));
        self.linear.blend(&scores.scaled(precision), fraction);
        self.quadratic.blend(&gram.scaled(precision), fraction);
    }

    /// Adds each node's log factor, with the gradient beta (u_i - G eta_i).
    pub fn add_likelihoods(&self, memberships: &Matrix, total: &mut NodeLikelihoods) {
        let predicted = memberships.times(&self.quadratic);
        for (i, value) in total.values.iter_mut().enumerate() {
            *value += memberships.row_dot(i, &self.linear, i)
                - memberships.row_dot(i, &predicted, i) / 2.0;
        }
        total.gradient.add_scaled(1.0, &self.linear);
        total.gradient.add_scaled(-1.0, &predicted);
        if let Some(at_vertices) = &mut total.at_vertices {
            let diagonal = Matrix::from_fn(1, self.quadratic.rows(), |_, k| self.quadratic[(k, k)]);
            at_vertices.add_scaled(1.0, &self.linear);
            (0..memberships.rows()).for_each(|i| at_vertices.add_to_row(i, -0.5, &diagonal, 0));
        }
    }

    /// The sum of the log factors at `memberships`.
    pub fn sum_log_factors(&self, memberships: &Matrix) -> f64 {
        memberships.dot(&self.linear) - memberships.dot(&memberships.times(&self.quadratic)) / 2.0
    }
}

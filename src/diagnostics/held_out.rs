//! Link prediction on the test set.

use crate::blockmodel::{Prediction, ScoredPartition, build_uniform_memberships};
use crate::graph::Pair;
use crate::model::Posterior;
use crate::preprocess::{TestSet, TrainingData};
use serde::{Deserialize, Serialize};

/// The standard errors of AUC by which a fit must exceed the one-group models to be predictive.
const PREDICTIVE_MARGIN: f64 = 3.0;

/// The fit and two baselines on the same held-out pairs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HeldOut {
    /// Held-out links.
    pub links: usize,
    /// Held-out non-links that were scored.
    pub non_links: usize,
    /// The model.
    pub fit: Prediction,
    /// The block model that it started from.
    pub start: Prediction,
    /// The number of neighbours that the two ends share.
    pub common_neighbours: Prediction,
}

impl HeldOut {
    /// Returns `None` unless `test_set` has both a link and a non-link.
    pub(super) fn evaluate(
        test_set: &TestSet,
        data: &TrainingData,
        initial_partition: &ScoredPartition,
        posterior: &Posterior,
    ) -> Option<Self> {
        // The test pairs are the last of the query pairs.
        let first_index = posterior.probabilities.len() - test_set.pairs.len();
        test_set.is_scorable().then(|| {
            let common_counts =
                test_set.pairs.iter().map(|&pair| count_common_neighbours(data, pair) as f32);
            Self {
                links: test_set.link_count,
                non_links: test_set.pairs.len() - test_set.link_count,
                fit: Prediction::from_probabilities(
                    test_set,
                    &posterior.probabilities[first_index..],
                ),
                start: Prediction::from_partition(test_set, data, initial_partition),
                common_neighbours: Prediction::from_ranking(
                    test_set,
                    &Vec::from_iter(common_counts),
                ),
            }
        })
    }

    /// Whether the fit outperforms a single group, both with and without degree correction.
    pub(super) fn outperforms_one_group(&self, test_set: &TestSet, data: &TrainingData) -> bool {
        [false, true].into_iter().all(|degree_corrected| {
            let memberships = build_uniform_memberships(data.node_count, 1);
            let partition = ScoredPartition::new(data, memberships, degree_corrected);
            let baseline = Prediction::from_partition(test_set, data, &partition);
            self.fit.outperforms(&baseline, test_set, PREDICTIVE_MARGIN)
        })
    }
}

fn count_common_neighbours(data: &TrainingData, pair: Pair) -> usize {
    let [a, b] = pair.map(|i| data.neighbours.row(i as usize));
    let (shorter, longer) = if a.len() > b.len() { (b, a) } else { (a, b) };
    shorter.iter().filter(|j| longer.binary_search(j).is_ok()).count()
}

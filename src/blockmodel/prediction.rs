//! Scores for link prediction on held-out pairs.

use super::ScoredPartition;
use crate::math::order::largest_first;
use crate::preprocess::{TestSet, TrainingData};
use serde::{Deserialize, Serialize};

/// The ROC curve keeps a point each time it has moved this far.
const ROC_STEP: f64 = 0.01;
/// A probability is taken as at least this far from 0 and 1, so that the log loss is finite.
const MIN_PROBABILITY: f64 = 1e-7;

/// How well one method ranks and predicts the held-out pairs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Prediction {
    /// The probability that a link outranks a non-link, ties counting half.
    pub auc: f64,
    /// The precision at each link's rank, averaged over the links.
    pub average_precision: f64,
    /// The mean negative log-likelihood of a pair, for methods that give probabilities.
    pub log_loss: Option<f64>,
    /// The ROC curve: false and true positive rates in turn.
    pub roc: Vec<f32>,
}

impl Prediction {
    /// From a score for each test pair. There must be a link and a non-link among them.
    pub(crate) fn from_ranking(test: &TestSet, scores: &[f32]) -> Self {
        let (link_count, non_link_count) =
            (test.link_count as f64, (scores.len() - test.link_count) as f64);
        let (mut true_positives, mut false_positives, mut area, mut precision, mut last_point_sum) =
            (0.0, 0.0, 0.0, 0.0, 0.0);
        let mut roc = vec![0.0, 0.0];
        for tied in largest_first(scores).chunk_by(|&a, &b| scores[a] == scores[b]) {
            let tied_links = tied.iter().filter(|&&index| index < test.link_count).count() as f64;
            let tied_non_links = tied.len() as f64 - tied_links;
            area += tied_non_links * (true_positives + tied_links / 2.0);
            (true_positives, false_positives) =
                (true_positives + tied_links, false_positives + tied_non_links);
            precision += tied_links * true_positives
                / (true_positives + false_positives * test.non_link_weight);
            let point = [false_positives / non_link_count, true_positives / link_count];
            if point[0] + point[1] >= (last_point_sum + ROC_STEP).min(2.0) {
                last_point_sum = point[0] + point[1];
                roc.extend(point.map(|rate| rate as f32));
            }
        }
        Self {
            auc: area / (link_count * non_link_count),
            average_precision: precision / link_count,
            log_loss: None,
            roc,
        }
    }

    /// Whether this ranks the pairs better than `other`, by `standard_errors` of a random ranking's AUC.
    pub(crate) fn outperforms(&self, other: &Self, test: &TestSet, standard_errors: f64) -> bool {
        self.auc > other.auc + standard_errors * 0.3 / (test.link_count as f64).sqrt()
    }

    /// The ranking by the block model of `partition`.
    pub(crate) fn from_partition(
        test: &TestSet,
        data: &TrainingData,
        partition: &ScoredPartition,
    ) -> Self {
        let probabilities = partition.build_predictor(data).predict_pairs(&test.pairs);
        Self::from_probabilities(test, &probabilities)
    }

    pub(crate) fn from_probabilities(test: &TestSet, probabilities: &[f32]) -> Self {
        let (link_probabilities, non_link_probabilities) = probabilities.split_at(test.link_count);
        let clamp_probability = |&p: &f32| {
            f64::from(p * test.direction_probability).clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY)
        };
        let loss = -link_probabilities.iter().map(|p| clamp_probability(p).ln()).sum::<f64>()
            - test.non_link_weight
                * non_link_probabilities
                    .iter()
                    .map(|p| (-clamp_probability(p)).ln_1p())
                    .sum::<f64>();
        let pairs =
            test.link_count as f64 + test.non_link_weight * non_link_probabilities.len() as f64;
        Self { log_loss: Some(loss / pairs), ..Self::from_ranking(test, probabilities) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_match_a_worked_example_with_ties() {
        // Of the 12 link and non-link combinations, the link wins 8 and ties 2.
        let test = TestSet {
            pairs: Vec::new(),
            link_count: 3,
            non_link_weight: 1.0,
            direction_probability: 1.0,
        };
        let scored = Prediction::from_probabilities(&test, &[0.9, 0.5, 0.2, 0.5, 0.3, 0.2, 0.1]);
        assert!((scored.auc - 9.0 / 12.0).abs() < 1e-12);
        assert!((scored.average_precision - (1.0 + 2.0 / 3.0 + 3.0 / 6.0) / 3.0).abs() < 1e-12);
        let likelihood: f64 = 0.9 * 0.5 * 0.2 * 0.5 * 0.7 * 0.8 * 0.9;
        assert!((scored.log_loss.unwrap() + likelihood.ln() / 7.0).abs() < 1e-6);
        assert_eq!(scored.roc[scored.roc.len() - 2..], [1.0, 1.0]);
    }
}

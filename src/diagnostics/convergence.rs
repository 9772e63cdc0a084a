//! MCMC convergence diagnostics (Gelman et al., Bayesian Data Analysis, 3rd edition, section 11.4).

use crate::math::quantiles::normal_quantile;
use serde::{Deserialize, Serialize};

/// Longer half-chains are thinned to this length, since autocorrelations cost its square.
const MAX_HALF_LENGTH: usize = 4_000;

/// The diagnostics of one quantity. They are absent when it has too few draws or never varies. For
/// `memberships` they are those that 95% of the nodes reach.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Convergence {
    /// The quantity.
    pub name: String,
    /// Rank-normalised split R-hat: near 1 when the chains have mixed.
    pub r_hat: Option<f64>,
    /// The bulk effective sample size.
    pub ess: Option<f64>,
    /// The tail effective sample size, which governs the 90% intervals.
    pub tail_ess: Option<f64>,
}

impl Convergence {
    pub(super) fn new(name: &str, chains: &[&[f64]], scores: &mut NormalScores) -> Self {
        let pooled = chains.concat();
        let sorted = sort_keys(&pooled);
        let bulk = scores.transform(&pooled, &sorted);
        let [lower, median, upper] = [0.05, 0.5, 0.95].map(|level| find_quantile(&sorted, level));
        let distances = Vec::from_iter(pooled.iter().map(|value| (value - median).abs()));
        let folded = scores.transform(&distances, &sort_keys(&distances));
        let apply = |statistic: fn(&[&[f64]]) -> Option<f64>, mut values: &[f64]| {
            statistic(&Vec::from_iter(
                chains.iter().filter_map(|chain| values.split_off(..chain.len())),
            ))
        };
        let tail_sizes = [lower, upper].into_iter().filter_map(|quantile| {
            let indicators =
                Vec::from_iter(pooled.iter().map(|&value| f64::from(value <= quantile)));
            apply(effective_sample_size, &indicators)
        });
        let folded_r_hat = apply(split_r_hat, &folded).unwrap_or(1.0);
        Self {
            name: name.into(),
            r_hat: apply(split_r_hat, &bulk).map(|r_hat| r_hat.max(folded_r_hat)),
            ess: apply(effective_sample_size, &bulk),
            tail_ess: tail_sizes.reduce(f64::min),
        }
    }
}

/// The normal score of each rank, cached across quantities with equally many draws.
#[derive(Default)]
pub(super) struct NormalScores {
    /// Indexed by twice the rank, since ties share a mean rank. NaN until first used.
    by_doubled_rank: Vec<f64>,
}

impl NormalScores {
    fn transform(&mut self, values: &[f64], sorted: &[u64]) -> Vec<f64> {
        if self.by_doubled_rank.len() != 2 * values.len() + 1 {
            self.by_doubled_rank = vec![f64::NAN; 2 * values.len() + 1];
        }
        let compute_score = |&value: &f64| {
            let key = to_key(value);
            let doubled_rank = sorted.partition_point(|&other| other < key)
                + sorted.partition_point(|&other| other <= key)
                + 1;
            let score = &mut self.by_doubled_rank[doubled_rank];
            if score.is_nan() {
                *score = normal_quantile(
                    (doubled_rank as f64 / 2.0 - 0.375) / (values.len() as f64 + 0.25),
                );
            }
            *score
        };
        values.iter().map(compute_score).collect()
    }
}

/// An integer that sorts as `value` does.
fn to_key(value: f64) -> u64 {
    if value < 0.0 { !value.to_bits() } else { value.to_bits() | 1 << 63 }
}

pub(super) fn sort_keys(values: &[f64]) -> Vec<u64> {
    let mut keys = Vec::from_iter(values.iter().copied().map(to_key));
    keys.sort_unstable();
    keys
}

/// The quantile at `level` of the output of [`sort_keys`], by linear interpolation. NaN if it is empty.
pub(super) fn find_quantile(sorted: &[u64], level: f64) -> f64 {
    let position = level * (sorted.len() as f64 - 1.0);
    let [below, above] = [position.floor(), position.ceil()].map(|index| {
        let from_key =
            |&key: &u64| f64::from_bits(if key >> 63 == 1 { key ^ 1 << 63 } else { !key });
        sorted.get(index as usize).map_or(f64::NAN, from_key)
    });
    below + (above - below) * position.fract()
}

/// The two halves of every chain, centred, with the variances within and overall.
struct SplitChains {
    centred: Vec<Vec<f64>>,
    within_variance: f64,
    pooled_variance: f64,
}

fn compute_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

impl SplitChains {
    fn new(chains: &[&[f64]]) -> Option<Self> {
        let half_length = chains
            .iter()
            .map(|chain| chain.len() / 2)
            .min()
            .filter(|&half_length| half_length >= 2)?;
        let halves = chains
            .iter()
            .flat_map(|chain| [&chain[..half_length], &chain[chain.len() - half_length..]]);
        let mut centred: Vec<Vec<f64>> = halves
            .map(|part| {
                part.iter().copied().step_by(half_length.div_ceil(MAX_HALF_LENGTH)).collect()
            })
            .collect();
        let means: Vec<f64> =
            centred.iter().map(|part| compute_mean(part.iter().copied())).collect();
        centred
            .iter_mut()
            .zip(&means)
            .for_each(|(part, mean)| part.iter_mut().for_each(|x| *x -= mean));

        let grand_mean = compute_mean(means.iter().copied());
        let between_variance = means.iter().map(|mean| (mean - grand_mean).powi(2)).sum::<f64>()
            / (means.len() - 1) as f64;
        let (length, variance) = (centred[0].len() as f64, compute_autocovariance(&centred, 0));
        // Chains that are each constant, at different values, get a large but finite R-hat.
        let within_variance = (variance * length / (length - 1.0)).max(1e-4 * between_variance);
        (within_variance > 1e-12 * grand_mean * grand_mean).then_some(Self {
            centred,
            within_variance,
            pooled_variance: variance + between_variance,
        })
    }
}

fn compute_autocovariance(centred: &[Vec<f64>], lag: usize) -> f64 {
    compute_mean(centred.iter().map(|part| {
        part.iter().zip(&part[lag..]).map(|(a, b)| a * b).sum::<f64>() / part.len() as f64
    }))
}

/// The potential scale reduction over the chains' halves.
pub fn split_r_hat(chains: &[&[f64]]) -> Option<f64> {
    SplitChains::new(chains).map(|halves| (halves.pooled_variance / halves.within_variance).sqrt())
}

/// Stan's R-hat (Vehtari et al. 2021): the larger of the split R-hats of the draws' normal scores,
/// and of those of their distances from the median. It also sees chains that differ only in spread.
pub fn rank_r_hat(chains: &[&[f64]]) -> Option<f64> {
    Convergence::new("", chains, &mut NormalScores::default()).r_hat
}

/// The effective sample size of the draws' normal scores, which Stan calls the bulk's.
pub fn bulk_sample_size(chains: &[&[f64]]) -> Option<f64> {
    Convergence::new("", chains, &mut NormalScores::default()).ess
}

/// The smaller effective sample size of the 5% and 95% quantiles, which Stan calls the tail's.
pub fn tail_sample_size(chains: &[&[f64]]) -> Option<f64> {
    Convergence::new("", chains, &mut NormalScores::default()).tail_ess
}

/// The effective sample size of the mean, by Geyer's initial monotone sequence.
pub fn effective_sample_size(chains: &[&[f64]]) -> Option<f64> {
    let SplitChains { centred, within_variance, pooled_variance } = SplitChains::new(chains)?;
    let compute_autocorrelation = |lag| {
        if lag == 0 {
            1.0
        } else {
            1.0 - (within_variance - compute_autocovariance(&centred, lag)) / pooled_variance
        }
    };
    let (mut autocorrelation_time, mut min_pair_sum) = (-1.0, f64::MAX);
    for lag in (0..centred[0].len()).step_by(2) {
        let pair_sum = compute_autocorrelation(lag) + compute_autocorrelation(lag + 1);
        if pair_sum <= 0.0 || lag + 4 >= centred[0].len() {
            // As in Stan and ArviZ, the first lag past the end counts half.
            autocorrelation_time += compute_autocorrelation(lag).max(0.0);
            break;
        }
        min_pair_sum = min_pair_sum.min(pair_sum);
        autocorrelation_time += 2.0 * min_pair_sum;
    }
    let draw_count = (centred.len() * centred[0].len()) as f64;
    Some(draw_count / autocorrelation_time.max(1.0 / draw_count.log10()))
}

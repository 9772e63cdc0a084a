//! Label-invariant similarity between two groupings of the same nodes.

use crate::blockmodel::PairSample;
use crate::error::check_shape;
use crate::math::{Matrix, Random, assignment::matching_order, order::join, pairwise};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// The label of a node whose group is unknown. Scores leave such nodes out.
pub const UNLABELLED: u32 = u32::MAX;

/// How well a fit matches a known truth. A measure that cannot be computed is absent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Score {
    /// See [`ari`].
    pub ari: Option<f64>,
    /// See [`nmi`].
    pub nmi: Option<f64>,
    /// See [`membership_error`]. It needs true memberships, which a generated graph has.
    pub membership_error: Option<f64>,
    /// See [`share_error`]. It needs true memberships too.
    pub share_error: Option<f64>,
}

/// Memberships by rows, with their number of groups.
pub type MembershipRows<'a> = (&'a [f32], usize);

impl Score {
    /// Compares `fitted` with a label for each node, and with the true memberships if they are known.
    pub fn new(
        fitted: MembershipRows,
        labels: &[u32],
        true_memberships: Option<MembershipRows>,
    ) -> Result<Self> {
        check_shape("memberships", fitted.0.len(), labels.len(), fitted.1)?;
        let fitted_labels = Matrix::from_slice(fitted.0, fitted.1).labels();
        Ok(Self {
            ari: ari(&fitted_labels, labels).ok(),
            nmi: nmi(&fitted_labels, labels).ok(),
            membership_error: true_memberships
                .map(|truth| membership_error(truth, fitted))
                .transpose()?,
            share_error: true_memberships.map(|truth| share_error(truth, fitted)).transpose()?,
        })
    }
}

fn validate_node_count(
    (x, x_group_count): MembershipRows,
    (y, y_group_count): MembershipRows,
) -> Result<usize> {
    let node_count = x.len() / x_group_count.max(1);
    check_shape("x", x.len(), node_count, x_group_count)?;
    check_shape("y", y.len(), node_count, y_group_count)?;
    if node_count < 2 { Err(build_too_few_nodes_error()) } else { Ok(node_count) }
}

fn build_too_few_nodes_error() -> Error {
    Error::Input("A score needs at least two nodes whose truth is known.".into())
}

/// The root mean square of a node's membership in the wrong groups, once the groups are
/// matched: 0.1 for 0.6 and 0.4 in place of two halves, and 1 for a pure node in the wrong group.
pub fn share_error(x: MembershipRows, y: MembershipRows) -> Result<f64> {
    validate_node_count(x, y)?;
    Ok(compute_matched_error(&Matrix::from_slice(x.0, x.1), &Matrix::from_slice(y.0, y.1)))
}

pub fn compute_matched_error(x: &Matrix, y: &Matrix) -> f64 {
    let [mut differences, y] = [x, y].map(|rows| rows.resized(x.columns().max(y.columns())));
    differences.add_scaled(-1.0, &y.pick_columns(&matching_order(&differences, &y)));
    (differences.dot(&differences) / (2 * differences.rows()) as f64).sqrt()
}

/// The sizes of the groups in each labelling, and of their intersections.
fn compute_contingency_sizes(first: &[u32], second: &[u32]) -> Result<[Vec<f64>; 3]> {
    check_shape("the second labelling", second.len(), first.len(), 1)?;
    let both = first.iter().zip(second).filter(|(a, b)| **a != UNLABELLED && **b != UNLABELLED);
    let keys: Vec<u64> = both.map(|(&a, &b)| join([a, b])).collect();
    if keys.len() < 2 {
        return Err(build_too_few_nodes_error());
    }
    Ok([u64::MAX << 32, u64::MAX >> 32, u64::MAX].map(|mask| {
        let mut keys: Vec<u64> = keys.iter().map(|key| key & mask).collect();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).map(|run| run.len() as f64).collect()
    }))
}

/// The adjusted Rand index (Hubert and Arabie 1985): 1 for the same partition, about 0 by chance.
pub fn ari(first: &[u32], second: &[u32]) -> Result<f64> {
    let sizes = compute_contingency_sizes(first, second)?;
    let count_pairs = |size: f64| size * (size - 1.0) / 2.0;
    let pair_count = count_pairs(sizes[2].iter().sum()).max(1.0);
    let [first_pair_count, second_pair_count, joint_pair_count] =
        sizes.map(|sizes| sizes.into_iter().map(count_pairs).sum::<f64>());
    let (expected, maximum) = (
        first_pair_count * second_pair_count / pair_count,
        (first_pair_count + second_pair_count) / 2.0,
    );
    Ok(if maximum == expected { 1.0 } else { (joint_pair_count - expected) / (maximum - expected) })
}

/// Mutual information over the mean of the two entropies, from 0 to 1.
pub fn nmi(first: &[u32], second: &[u32]) -> Result<f64> {
    let [first_entropy, second_entropy, joint_entropy] = compute_contingency_sizes(first, second)?
        .map(|sizes| {
            let total: f64 = sizes.iter().sum();
            sizes.iter().map(|size| size / total * (total / size).ln()).sum::<f64>()
        });
    let entropy_sum = first_entropy + second_entropy;
    Ok(if entropy_sum == 0.0 {
        1.0
    } else {
        (2.0 * (entropy_sum - joint_entropy) / entropy_sum).clamp(0.0, 1.0)
    })
}

/// The Deep LPBM paper's H: the root of the mean of |x_i . x_j - y_i . y_j| over pairs i <= j, with
/// N (N - 1) / 2 as the divisor. Beyond about 2,000 nodes the pairs are sampled.
pub fn membership_error(
    (x, x_group_count): MembershipRows,
    (y, y_group_count): MembershipRows,
) -> Result<f64> {
    let node_count = validate_node_count((x, x_group_count), (y, y_group_count))?;
    let concatenate = |sign: f32| {
        Matrix::from_fn(node_count, x_group_count + y_group_count, |i, k| {
            if k < x_group_count {
                x[i * x_group_count + k]
            } else {
                sign * y[i * y_group_count + k - x_group_count]
            }
        })
    };
    let (left, right) = (concatenate(1.0), concatenate(-1.0));
    let mut total = 0.0;
    for &(offset, weight) in
        PairSample::within_budget(node_count, 2_000_000, &mut Random::new(0, 0))
            .0
            .iter()
            .chain(&[(0, 1.0)])
    {
        let pairs: Vec<[u32; 2]> =
            (0..node_count).map(|i| [i as u32, ((i + offset) % node_count) as u32]).collect();
        for differences in
            pairwise::map(&left, &right, &pairs, |difference| difference.abs()).chunks(256)
        {
            total += f64::from(weight * differences.iter().sum::<f32>());
        }
    }
    Ok((2.0 * total / (node_count as f64 * (node_count - 1) as f64)).sqrt())
}

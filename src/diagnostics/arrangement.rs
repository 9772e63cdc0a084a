//! What the views need beyond the memberships: orders, and the match to a known truth.

use super::{UNLABELLED, ari, nmi};
use crate::Result;
use crate::error::check_shape;
use crate::math::{Matrix, assignment::matching_order, order::by_key};
use serde::Serialize;

/// A truth with more classes than this is scored but not matched to the groups.
const MAX_MATCHED_CLASSES: usize = 200;

/// How to lay out a fit.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Arrangement {
    /// The nodes by group, and within a group from the purest down.
    pub order: Vec<u32>,
    /// The groups round a circle, with overlapping groups adjacent.
    pub ring: Vec<usize>,
    /// The reference label that each group best matches. Groups left over get unused labels.
    pub matched: Option<Vec<usize>>,
    /// The comparison with the truth, if that labels at least two nodes.
    pub recovery: Option<Recovery>,
}

/// How well a fit recovers known labels.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Recovery {
    /// The adjusted Rand index.
    pub ari: f64,
    /// Normalised mutual information.
    pub nmi: f64,
    /// The true class matched to each group, if one is left for it.
    pub classes: Vec<Option<u32>>,
    /// The nodes whose group is not matched to their class.
    pub misplaced: Vec<u32>,
}

impl Arrangement {
    /// `truth` and `reference` are labels from 0, one a node.
    pub fn new(
        memberships: &[f32],
        group_count: usize,
        truth: Option<&[u32]>,
        reference: Option<&[u32]>,
    ) -> Result<Self> {
        let node_count = memberships.len() / group_count.max(1);
        check_shape("memberships", memberships.len(), node_count, group_count)?;
        for (name, labels) in [("truth", truth), ("reference", reference)] {
            check_shape(name, labels.map_or(node_count, <[_]>::len), node_count, 1)?;
        }
        let memberships = Matrix::from_slice(memberships, group_count);
        let labels = memberships.labels();
        // One sortable number a node: its group, then its impurity to twelve bits.
        let compute_sort_key = |(i, &label): (usize, &u32)| {
            let purity = (memberships[(i, label as usize)] * 4095.0) as u32;
            label << 12 | (4095 - purity.min(4095))
        };
        let order = by_key(labels.iter().enumerate().map(compute_sort_key));
        Ok(Self {
            order: order.into_iter().map(|i| i as u32).collect(),
            ring: order_ring(&memberships),
            matched: reference
                .map(|reference| match_groups(&encode_classes(reference), &memberships)),
            recovery: truth.and_then(|truth| Recovery::new(&labels, group_count, truth).ok()),
        })
    }
}

fn match_groups(reference: &Matrix, memberships: &Matrix) -> Vec<usize> {
    let padded = reference.resized(reference.columns().max(memberships.columns()));
    matching_order(memberships, &padded)[..memberships.columns()].to_vec()
}

/// One-hot labels.
fn encode_classes(labels: &[u32]) -> Matrix {
    let count = labels
        .iter()
        .filter(|&&label| label != UNLABELLED)
        .max()
        .map_or(1, |&last| last as usize + 1);
    Matrix::one_hot(labels, count.min(MAX_MATCHED_CLASSES))
}

impl Recovery {
    fn new(labels: &[u32], group_count: usize, truth: &[u32]) -> Result<Self> {
        let true_classes = encode_classes(truth);
        let padded = Matrix::one_hot(truth, true_classes.columns().max(group_count));
        let order = matching_order(&Matrix::one_hot(labels, group_count), &padded);
        let classes: Vec<Option<u32>> = order[..group_count]
            .iter()
            .map(|&class| (class < true_classes.columns()).then_some(class as u32))
            .collect();
        let is_misplaced =
            |&i: &usize| truth[i] != UNLABELLED && classes[labels[i] as usize] != Some(truth[i]);
        let misplaced = (0..labels.len()).filter(is_misplaced).map(|i| i as u32).collect();
        Ok(Self { ari: ari(labels, truth)?, nmi: nmi(labels, truth)?, classes, misplaced })
    }
}

/// A cyclic order of the groups, by 2-opt moves that increase the overlap between adjacent groups.
fn order_ring(memberships: &Matrix) -> Vec<usize> {
    let (overlap, group_count) = (memberships.cross(memberships), memberships.columns());
    let mut ring: Vec<usize> = (0..group_count).collect();
    // Gains below a tenth of a node are noise, and would reorder the groups arbitrarily.
    let compute_gain = |ring: &[usize], from: usize, to: usize| {
        let [a, b, c, d] =
            [from - 1, from, to, (to + 1) % group_count].map(|position| ring[position]);
        overlap[(a, c)] + overlap[(b, d)] - overlap[(a, b)] - overlap[(c, d)] - 0.1
    };
    for _ in 0..group_count * group_count {
        let mut segments = (1..group_count).flat_map(|to| (1..to).map(move |from| (from, to)));
        let Some((from, to)) = segments.find(|&(from, to)| compute_gain(&ring, from, to) > 0.0)
        else {
            break;
        };
        ring[from..=to].reverse();
    }
    ring
}

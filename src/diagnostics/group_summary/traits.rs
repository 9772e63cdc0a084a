//! The attribute values that set a group apart from the other nodes.

use crate::blockmodel::x_ln_y;
use crate::diagnostics::UNLABELLED;
use crate::math::order::largest_first;
use serde::Serialize;

const TRAITS: usize = 4;
/// Nats beyond the logarithm of the number of values tried in all groups, so that a column of noise
/// gives any group a trait about once in 50 fits.
const EVIDENCE: f64 = 2.0;
/// A value has to be this much more common in the group, and a mean this many standard deviations off.
const LEAST_EXCESS: f64 = 0.15;
const LEAST_SHIFT: f64 = 0.4;

/// An attribute: a number a node, or NaN where it is missing.
#[derive(Debug, Clone, Copy)]
pub struct Column<'a> {
    /// Each node's value.
    pub values: &'a [f64],
    /// If it is not 0, the values are the numbers of this many classes, and not amounts.
    pub classes: usize,
}

/// Something that a group's members have and other nodes have less.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trait {
    /// The column's position.
    pub column: usize,
    /// The class, unless the column has amounts.
    pub class: Option<usize>,
    /// The share of members in that class, or their mean amount.
    pub inside: f64,
    /// The same of the other nodes.
    pub outside: f64,
}

fn known_values(column: &Column, labels: &[u32]) -> impl Iterator<Item = (f64, usize)> {
    let nodes = column.values.iter().zip(labels);
    let known = nodes.filter(|&(value, &label)| value.is_finite() && label != UNLABELLED);
    known.map(|(&value, &label)| (value, label as usize))
}

/// For each group, the nodes with a value, and the sum of their amounts or their count in each class.
fn totals(column: &Column, labels: &[u32], groups: usize) -> (Vec<f64>, Vec<f64>) {
    let (mut known, mut sums) = (vec![0.0; groups], vec![0.0; groups * column.classes.max(1)]);
    for (value, label) in known_values(column, labels) {
        let (class, amount) = if column.classes > 0 { (value as usize, 1.0) } else { (0, value) };
        if let Some(sum) = sums.get_mut(class * groups + label) {
            *sum += amount;
            known[label] += 1.0;
        }
    }
    (known, sums)
}

/// Each group's traits, by the log-likelihood that it gains from having its own share or mean.
pub fn find(columns: &[Column], labels: &[u32], groups: usize) -> Vec<Vec<Trait>> {
    let tried = groups * columns.iter().map(|column| column.classes.max(2)).sum::<usize>();
    let mut found = vec![(Vec::new(), Vec::new()); groups];
    for (at, column) in columns.iter().enumerate() {
        let (known, sums) = totals(column, labels, groups);
        let all: f64 = known.iter().sum();
        for (class, sums) in sums.chunks(groups).enumerate() {
            let mean = sums.iter().sum::<f64>() / all;
            let squares = known_values(column, labels).map(|(value, _)| (value - mean).powi(2));
            let spread = (column.classes == 0).then(|| squares.sum::<f64>() / all);
            for (group, (&sum, &size)) in sums.iter().zip(&known).enumerate() {
                let (inside, outside) = (sum / size, (mean * all - sum) / (all - size));
                let divergence = |share: f64| {
                    x_ln_y(share, share / mean) + x_ln_y(1.0 - share, (1.0 - share) / (1.0 - mean))
                };
                let shift = spread.map(|spread| (inside - outside).powi(2) / spread);
                let gain = match shift {
                    Some(shift) if shift > LEAST_SHIFT * LEAST_SHIFT => {
                        shift * size * (all - size) / all / 2.0
                    }
                    None if inside - outside > LEAST_EXCESS => {
                        size * divergence(inside) + (all - size) * divergence(outside)
                    }
                    _ => 0.0,
                };
                if gain.is_finite() && gain > EVIDENCE + (tried as f64).ln() {
                    let class = spread.is_none().then_some(class);
                    found[group].0.push(Trait { column: at, class, inside, outside });
                    found[group].1.push(gain as f32);
                }
            }
        }
    }
    let best = |(traits, gains): (Vec<Trait>, Vec<f32>)| {
        largest_first(&gains).into_iter().take(TRAITS).map(|at| traits[at].clone()).collect()
    };
    found.into_iter().map(best).collect()
}

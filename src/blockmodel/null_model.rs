//! The random graph that the blocks are measured against.
//!
//! Without degree correction every pair has the graph's density. With it, a pair's probability is
//! x_i y_j, bent so that it stays under 1: either as in the beta-model, where x_i y_j are the odds
//! (Chatterjee, Diaconis and Sly 2011), or sharply, as in Chung and Lu's model. The wrong bend
//! would make groups of a dense graph's hubs, so the one that fits is taken.
//!
//! The model is fitted at a few degrees, the knots. Each node is interpolated between two knots,
//! which keeps its expected degree exact.

use crate::math::{Batch, Bounded, Matrix};
use crate::preprocess::TrainingData;

/// Knots in each mode under degree correction. Two would do if no probability came near 1.
const KNOT_COUNT: usize = 8;
const MAX_ITERATIONS: usize = 200;

/// The bends, from x_i y_j to a probability: x / (1 + x^k)^(1/k) for k = 1, 2 and 16.
const SQUARINGS: [usize; 3] = [0, 1, 4];

pub struct NullModel {
    /// For each endpoint and node, its lower class and the weight of the next. A class is a knot in a fold.
    positions: Vec<Vec<(u32, f32)>>,
    /// The probability of an observed edge from the row's class to the column's.
    pub probabilities: Matrix,
}

/// The knots at one endpoint, those of the first mode first.
struct Knots {
    degrees: Vec<f32>,
    /// For each node, its lower knot and the weight of the next.
    positions: Vec<(u32, f32)>,
    /// The sum over the nodes of the outer products of their weights.
    gram: Matrix,
}

#[inline(always)]
fn expand_position((lower, weight): (u32, f32)) -> [(usize, f32); 2] {
    [(lower as usize, 1.0 - weight), (lower as usize + usize::from(weight > 0.0), weight)]
}

#[inline(always)]
fn add_outer_product(sums: &mut Matrix, row: (u32, f32), column: (u32, f32)) {
    for (a, row_weight) in expand_position(row) {
        expand_position(column)
            .into_iter()
            .for_each(|(b, weight)| sums[(a, b)] += row_weight * weight);
    }
}

impl Knots {
    /// From each mode's smallest degree to its largest, evenly on a logarithmic scale.
    fn new(data: &TrainingData, endpoint: usize) -> Self {
        let get_degree = |node: usize| data.adjacency[endpoint].pattern.span(node).len() as f32;
        let mut ranges = vec![[f32::MAX, 0.0f32]; data.folds.mode_count()];
        for node in 0..data.node_count {
            let [min, max] = &mut ranges[data.folds.get_mode(node)];
            (*min, *max) = (min.min(get_degree(node)), max.max(get_degree(node)));
        }
        let get_knot = |[min, max]: [f32; 2], knot: usize| {
            let log_ratio = ((max + 1.0) / (min + 1.0)).ln();
            (min + 1.0) * (log_ratio * knot as f32 / (KNOT_COUNT - 1) as f32).exp() - 1.0
        };
        let degrees = Vec::from_iter(
            ranges.iter().flat_map(|&range| (0..KNOT_COUNT).map(move |knot| get_knot(range, knot))),
        );
        let mut gram = Matrix::zeros(degrees.len(), degrees.len());
        let locate = |node: usize| {
            let (mode, degree) = (data.folds.get_mode(node), get_degree(node));
            let inner_knots = &degrees[mode * KNOT_COUNT + 1..][..KNOT_COUNT - 2];
            let knot =
                mode * KNOT_COUNT + inner_knots.iter().filter(|&&knot| knot < degree).count();
            let position = (
                knot as u32,
                ((degree - degrees[knot]) / (degrees[knot + 1] - degrees[knot]).max(1e-3))
                    .clamp(0.0, 1.0),
            );
            add_outer_product(&mut gram, position, position);
            position
        };
        Self { positions: (0..data.node_count).map(locate).collect(), degrees, gram }
    }
}

/// The probabilities between knots under one bend, such that each knot has its degree in expectation.
fn fit_probabilities(data: &TrainingData, knots: [&Knots; 2], squaring_count: usize) -> Matrix {
    let knot_count = knots[0].degrees.len();
    let is_one_mode = data.folds.mode_count() == 1;
    let possible = Matrix::from_fn(knot_count, knot_count, |a, b| {
        f32::from(is_one_mode || a / KNOT_COUNT != b / KNOT_COUNT)
    });
    // The fraction of a knot's nodes that are a node's observed partners.
    let (observed, held_out) = (data.folds.observed_pair_count(), data.folds.held_out_pair_count());
    let coverage = (observed / (observed + held_out)
        * (1.0 - f64::from(is_one_mode) / data.node_count as f64)) as f32;
    let sizes = knots
        .map(|knots| Matrix::from_fn(1, knot_count, |_, knot| coverage * knots.gram.row_sum(knot)));
    let scale = (2.0 * data.edges.len() as f32).sqrt();
    let mut factors =
        knots.map(|knots| Matrix::from_slice(&knots.degrees, knot_count).scaled(1.0 / scale));
    let bend = |[product, possible]: [Batch; 2]| {
        let power = (0..squaring_count)
            .fold(product.fast_min(1.0 / product.at_least(1e-9)), |power, _| {
                (power * power).at_least(1e-12)
            });
        possible * product.at_most(1.0)
            / (0..squaring_count).fold(power + 1.0, |root, _| root.sqrt())
    };
    let mut probabilities = Matrix::default();
    for iteration in 0..MAX_ITERATIONS {
        // The endpoints take turns, each with the other's factors as its columns.
        let (own, mut max_error) = (iteration % 2, 0.0f32);
        probabilities = Matrix::combine([&factors[own].cross(&factors[1 - own]), &possible], bend);
        for (knot, degree) in knots[own].degrees.iter().enumerate() {
            let ratio = (degree + 1e-6) / (probabilities.row_dot(knot, &sizes[1 - own], 0) + 1e-6);
            // A node that links to all has no finite factor.
            factors[own][(0, knot)] = (factors[own][(0, knot)] * ratio).min(1e6);
            max_error = max_error.max((ratio - 1.0).abs());
        }
        if own == 1 && max_error < 1e-4 {
            break;
        }
    }
    if data.directed { probabilities.transposed() } else { probabilities.symmetrised() }
}

impl NullModel {
    pub fn new(data: &TrainingData, degree_corrected: bool) -> Self {
        let (folds, endpoints) = (&data.folds, 0..data.adjacency.len());
        let knot_count = if degree_corrected { KNOT_COUNT } else { 1 };
        let (positions, between_knots) = if degree_corrected {
            let knots = Vec::from_iter(endpoints.map(|endpoint| Knots::new(data, endpoint)));
            let probabilities = select_bend(data, [&knots[0], &knots[knots.len() - 1]]);
            (Vec::from_iter(knots.into_iter().map(|knots| knots.positions)), probabilities)
        } else {
            let density = (data.edges.len() as f64 / data.observed_pair_count()) as f32;
            (vec![vec![(0, 0.0); data.node_count]], Matrix::from_fn(2, 2, |_, _| density))
        };
        let class_count = folds.fold_count() * knot_count;
        let get_knot = |class: usize| {
            class * folds.mode_count() / class_count * knot_count + class % knot_count
        };
        let probabilities = Matrix::from_fn(class_count, class_count, |a, b| {
            f32::from(folds.list_partner_folds(a / knot_count).any(|fold| fold == b / knot_count))
                * between_knots[(get_knot(a), get_knot(b))]
        });
        let to_class = |(node, (knot, weight)): (usize, (u32, f32))| {
            ((folds.get_fold(node) * knot_count + knot as usize % knot_count) as u32, weight)
        };
        Self {
            positions: positions
                .into_iter()
                .map(|positions| positions.into_iter().enumerate().map(to_class).collect())
                .collect(),
            probabilities,
        }
    }

    pub fn get_class_count(&self) -> usize {
        self.probabilities.rows()
    }

    /// The two classes of `node` as a sender (`endpoint` 0) or a receiver (1), with their weights.
    #[inline(always)]
    pub fn get_classes(&self, endpoint: usize, node: usize) -> [(usize, f32); 2] {
        expand_position(self.positions[endpoint.min(self.positions.len() - 1)][node])
    }

    /// The probability of an observed edge from `sender` to `receiver`.
    #[inline]
    pub fn get_probability(&self, sender: usize, receiver: usize) -> f32 {
        let columns = self.get_classes(1, receiver);
        let interpolate = |row: usize| {
            columns
                .iter()
                .map(|&(column, weight)| weight * self.probabilities[(row, column)])
                .sum::<f32>()
        };
        self.get_classes(0, sender).iter().map(|&(row, weight)| weight * interpolate(row)).sum()
    }
}

/// The probabilities between knots under the bend that best matches the edges between them, by chi-squared.
fn select_bend(data: &TrainingData, knots: [&Knots; 2]) -> Matrix {
    let mut counts = knots[0].gram.zeros_like();
    data.edges.iter().for_each(|&[i, j]| {
        add_outer_product(
            &mut counts,
            knots[0].positions[i as usize],
            knots[1].positions[j as usize],
        )
    });
    counts.add_scaled(f32::from(!data.directed), &counts.transposed());
    let fits = SQUARINGS.map(|squaring_count| {
        let probabilities = fit_probabilities(data, knots, squaring_count);
        let expected = knots[0].gram.times(&probabilities).times(&knots[1].gram);
        (
            Matrix::combine([&counts, &expected], |[count, expected]| {
                (count - expected) * (count - expected) / (expected + 1.0)
            })
            .sum(),
            probabilities,
        )
    });
    fits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

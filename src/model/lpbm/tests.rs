//! Each node's conditional log-likelihood against its definition, written again here in f64.

use super::conditional::{NodeLikelihoods, Partners};
use super::features::FeatureFactor;
use super::weights::WeightChannel;
use crate::blockmodel::{BlockRates, Likelihood};
use crate::graph::{Features, Pair};
use crate::math::{Matrix, Random};
use crate::preprocess::{EdgeValues, Folds, TrainingData};

const NODE_COUNT: usize = 16;
const GROUP_COUNT: usize = 3;

fn draw_data(directed: bool, has_counts: bool, random: &mut Random) -> TrainingData {
    let nodes = 0..NODE_COUNT as u32;
    let pairs = nodes.clone().flat_map(|i| nodes.clone().map(move |j| [i, j]));
    let pairs = pairs.filter(|[i, j]| i < j || directed && i > j);
    let edges: Vec<Pair> =
        pairs.filter(|&[i, _]| random.uniform() < if i < 2 { 0.8 } else { 0.3 }).collect();
    let log_weights = edges.iter().map(|_| random.normal() as f32).collect();
    let counts =
        edges.iter().filter(|_| has_counts).map(|_| 1.0 + random.below(4) as f32).collect();
    let folds = Folds::new(NODE_COUNT, 2, random.fork());
    TrainingData::with_values(
        NODE_COUNT,
        &edges,
        &EdgeValues { counts, log_weights },
        directed,
        folds,
    )
}

fn draw_memberships(row_count: usize, random: &mut Random) -> Matrix {
    let mut memberships = Matrix::from_fn(row_count, GROUP_COUNT, |_, _| 1.0);
    random.dirichlet_rows(&mut memberships);
    memberships
}

/// Pure partners, and mixed ones that are equal within a class, so that no term is sampled.
fn draw_partners(random: &mut Random) -> Partners {
    let classes = Vec::from_iter((0..NODE_COUNT).map(|_| random.below(2 * GROUP_COUNT) as u32));
    let by_class = Matrix::from_fn(2 * GROUP_COUNT, GROUP_COUNT, |class, k| {
        match class.checked_sub(GROUP_COUNT) {
            None => f32::from(class == k),
            Some(largest) => 0.2 + 0.4 * f32::from(largest == k),
        }
    });
    Partners { memberships: by_class.pick_rows(&classes), classes }
}

/// ll_i at `own`, from the definitions of the likelihoods and of the weight channel.
fn compute_node_likelihood(
    data: &TrainingData,
    rates: &BlockRates,
    weights: Option<&WeightChannel>,
    partners: &Matrix,
    i: usize,
    own: &[f64],
) -> f64 {
    let theta = &rates.degree_parameters;
    let mut total = 0.0;
    for j in (0..NODE_COUNT).filter(|&j| j != i && data.folds.is_observed(i, j)) {
        for endpoint in 0..data.adjacency.len() {
            let sum_blocks = |get_entry: &dyn Fn((usize, usize)) -> f32| -> f64 {
                let blocks = (0..GROUP_COUNT).flat_map(|a| (0..GROUP_COUNT).map(move |b| (a, b)));
                let orient = |a, b| if endpoint == 0 { (a, b) } else { (b, a) };
                blocks
                    .map(|(a, b)| own[a] * f64::from(get_entry(orient(a, b)) * partners[(j, b)]))
                    .sum()
            };
            let score = sum_blocks(&|block| rates.matrix[block]);
            let get_theta =
                |endpoint, node| theta.get_overall(node) * theta.get_directional(endpoint, node);
            let rate = score * f64::from(get_theta(endpoint, i) * get_theta(1 - endpoint, j));
            let is_sender = if data.directed { endpoint == 0 } else { i < j };
            let pair = if is_sender { [i, j] } else { [j, i] };
            let edge = data.edges.binary_search(&pair.map(|node| node as u32)).ok();
            total += match (rates.likelihood, edge) {
                (Likelihood::Bernoulli, Some(_)) => rate.ln(),
                (Likelihood::Bernoulli, None) => (-rate).ln_1p(),
                (Likelihood::BernoulliPoisson, Some(_)) => (-(-rate).exp_m1()).ln(),
                (Likelihood::Poisson(_), Some(edge)) => {
                    f64::from(data.values.counts[edge]) * rate.ln() - rate
                }
                (_, None) => -rate,
            };
            if let Some((weights, edge)) = weights.zip(edge) {
                let mean = sum_blocks(&|block| rates.matrix[block] * weights.means[block]) / score;
                let y = f64::from(data.values.log_weights[edge]);
                let variance = f64::from(weights.variance);
                total += (y * y - (y - mean).powi(2) / variance - variance.ln()) / 2.0;
            }
        }
    }
    total
}

/// Checks the values of `actual` at `memberships` and at the vertices, and its gradient by central differences.
fn assert_likelihoods(
    actual: &NodeLikelihoods,
    memberships: &Matrix,
    evaluate: impl Fn(usize, &[f64]) -> f64,
) {
    let assert_close = |name: &str, actual: f32, expected: f64| {
        let error = (f64::from(actual) - expected).abs();
        assert!(
            error < 2e-4 * (1.0 + expected.abs()),
            "{name} is {actual}, and should be {expected}"
        );
    };
    for i in 0..memberships.rows() {
        let own = Vec::from_iter(memberships.values(i).iter().copied().map(f64::from));
        assert_close("the value", actual.values[i], evaluate(i, &own));
        for k in 0..GROUP_COUNT {
            let [above, below] = [1e-6, -1e-6].map(|step| {
                let mut perturbed = own.clone();
                perturbed[k] += step;
                evaluate(i, &perturbed)
            });
            assert_close("the gradient", actual.gradient[(i, k)], (above - below) / 2e-6);
            let vertex = Vec::from_iter((0..GROUP_COUNT).map(|a| f64::from(a == k)));
            assert_close(
                "a vertex's value",
                actual.at_vertices.as_ref().unwrap()[(i, k)],
                evaluate(i, &vertex),
            );
        }
    }
}

#[test]
fn node_likelihoods_and_gradients_match_their_definition() {
    for bits in 0..8 {
        let [directed, has_counts, degree_corrected] = [1, 2, 4].map(|bit| bits & bit > 0);
        let mut random = Random::new(bits, 0);
        let data = draw_data(directed, has_counts, &mut random);
        let (memberships, partners) =
            (draw_memberships(NODE_COUNT, &mut random), draw_partners(&mut random));
        let rates = BlockRates::estimate(&data, &partners.memberships, degree_corrected);
        let mut weights = WeightChannel::new(&data, &rates.matrix, &memberships);
        assert_eq!(weights.is_none(), has_counts);

        let mut actual =
            NodeLikelihoods::evaluate(&data, &rates, &memberships, &partners, true, &mut random);
        if let Some(weights) = &mut weights {
            let means = draw_memberships(GROUP_COUNT, &mut random).scaled(3.0);
            (weights.means, weights.variance) =
                (if directed { means } else { means.symmetrised() }, 0.6);
            weights.add_likelihoods(
                &data,
                &rates.matrix,
                [&memberships, &partners.memberships],
                &mut actual,
            );
        }
        assert_likelihoods(&actual, &memberships, |i, own| {
            compute_node_likelihood(&data, &rates, weights.as_ref(), &partners.memberships, i, own)
        });
    }
}

#[test]
fn the_feature_factor_has_the_gradient_of_its_value() {
    let labels = Vec::from_iter((0..NODE_COUNT as u32).map(|i| i % 3));
    let features = Features {
        names: vec![String::new(); 8],
        offsets: (0..=NODE_COUNT as u32).map(|i| 2 * i).collect(),
        columns: (0..NODE_COUNT as u32).flat_map(|i| [i % 3, 3 + i % 5]).collect(),
        values: vec![1.0; 2 * NODE_COUNT],
    };
    let factor = FeatureFactor::new(&features, &Matrix::one_hot(&labels, GROUP_COUNT));
    let memberships = draw_memberships(NODE_COUNT, &mut Random::new(1, 0));
    let mut actual = NodeLikelihoods::zeros_like(&memberships, true);
    factor.add_likelihoods(&memberships, &mut actual);
    assert_eq!(actual.at_vertices.as_ref().unwrap().labels(), labels);
    assert_likelihoods(&actual, &memberships, |i, own| {
        let predict =
            |a| (0..GROUP_COUNT).map(|b| f64::from(factor.quadratic[(a, b)]) * own[b]).sum::<f64>();
        (0..GROUP_COUNT)
            .map(|a| own[a] * (f64::from(factor.linear[(i, a)]) - predict(a) / 2.0))
            .sum()
    });
}

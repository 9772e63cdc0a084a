//! The analytic gradients against finite differences of the ELBO, written again here in f64
//! straight from its definition.

use super::*;
use crate::blockmodel::{Likelihood, PairSample, ScoredPartition};
use crate::graph::{Features, Pair};
use crate::math::{Matrix, Random};
use crate::model::{
    lpbm::config::LpbmConfig, lpbm::decoder::BlockDecoder, vgae::decoder::DotDecoder,
};
use crate::preprocess::{DegreeParameters, EdgeValues, Folds, TrainingData};
use crate::settings::{InitMethod, Recipe, Settings};

const NODE_COUNT: usize = 14;
const GROUP_COUNT: usize = 5;

type Dense = Vec<Vec<f64>>;

fn to_dense(matrix: &Matrix) -> Dense {
    (0..matrix.rows()).map(|i| matrix.values(i).iter().map(|&x| x.into()).collect()).collect()
}

fn multiply(a: &Dense, b: &Dense) -> Dense {
    let entry = |row: &[f64], k: usize| row.iter().zip(b).map(|(x, other)| x * other[k]).sum();
    a.iter().map(|row| (0..b[0].len()).map(|k| entry(row, k)).collect()).collect()
}

fn map_entries(matrix: &Dense, change: impl Fn(f64) -> f64) -> Dense {
    matrix.iter().map(|row| row.iter().map(|&x| change(x)).collect()).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

#[derive(Clone, Copy, Default)]
struct GraphKind {
    held_out_tenths: usize,
    directed: bool,
    has_counts: bool,
    two_mode: bool,
}

fn draw_undirected_data(held_out_tenths: usize, random: &mut Random) -> TrainingData {
    draw_data(GraphKind { held_out_tenths, ..GraphKind::default() }, random)
}

fn draw_data(
    GraphKind { held_out_tenths, directed, has_counts, two_mode }: GraphKind,
    random: &mut Random,
) -> TrainingData {
    let pairs = (0..NODE_COUNT as u32)
        .flat_map(|i| (0..NODE_COUNT as u32).map(move |j| [i, j]))
        .filter(|[i, j]| i < j || directed && i > j);
    let edges: Vec<Pair> =
        pairs.filter(|&[i, _]| random.uniform() < if i < 2 { 0.8 } else { 0.25 }).collect();
    let counts =
        Vec::from_iter(edges.iter().filter(|_| has_counts).map(|_| 1.0 + random.below(4) as f32));
    let modes = Vec::from_iter((0..NODE_COUNT as u8).map(|i| i % 2));
    let folds = Folds::new(NODE_COUNT, held_out_tenths, random.fork())
        .with_modes(two_mode.then_some(&modes));
    let values = EdgeValues { counts, log_weights: Vec::new() };
    TrainingData::with_values(NODE_COUNT, &edges, &values, directed, folds)
}

fn draw_memberships(node_count: usize, group_count: usize, random: &mut Random) -> Matrix {
    let mut memberships = Matrix::from_fn(node_count, group_count, |_, _| 1.0);
    random.dirichlet_rows(&mut memberships);
    memberships
}

fn draw_posterior(dimension_count: usize, random: &mut Random) -> VariationalPosterior {
    let [mut means, mut log_sigmas] = [(); 2].map(|()| Matrix::zeros(NODE_COUNT, dimension_count));
    random.fill_normal(&mut means);
    random.fill_normal(&mut log_sigmas);
    VariationalPosterior { means, log_sigmas: log_sigmas.scaled(0.5) }
}

fn list_all_pairs() -> PairSample {
    PairSample::within_budget(NODE_COUNT, NODE_COUNT * NODE_COUNT, &mut Random::new(0, 0))
}

fn sum_over_observed_pairs(data: &TrainingData, term: impl Fn(usize, usize, bool) -> f64) -> f64 {
    let pairs = (0..NODE_COUNT)
        .flat_map(|j| (0..NODE_COUNT).map(move |i| (i, j)))
        .filter(|(i, j)| i < j || data.directed && i > j);
    pairs
        .filter(|&(i, j)| data.folds.is_observed(i, j))
        .map(|(i, j)| term(i, j, data.has_edge(i, j)))
        .sum()
}

/// Compares `gradient` with central differences of `objective` at `point`.
fn assert_gradient(
    name: &str,
    point: &Matrix,
    gradient: &Matrix,
    symmetric: bool,
    objective: impl Fn(&Dense) -> f64,
) {
    let largest = gradient.to_vec().iter().fold(0.0f64, |max, &g| max.max(g.abs().into()));
    for (i, k) in (0..point.rows()).flat_map(|i| (0..point.columns()).map(move |k| (i, k))) {
        let evaluate = |step: f64| {
            let mut perturbed = to_dense(point);
            perturbed[i][k] += step;
            if symmetric {
                perturbed[k][i] = perturbed[i][k];
            }
            objective(&perturbed)
        };
        let (expected, actual) =
            ((evaluate(1e-6) - evaluate(-1e-6)) / 2e-6, f64::from(gradient[(i, k)]));
        assert!(
            (expected - actual).abs() < 1e-4 * largest,
            "{name}[{i}, {k}]: {actual} should be {expected}"
        );
    }
}

/// The determinant of a positive definite matrix, by elimination.
fn compute_determinant(mut matrix: Dense) -> f64 {
    let Some(last) = matrix.pop() else { return 1.0 };
    let pivot = last[matrix.len()];
    let reduce = |row: &Vec<f64>| {
        (0..row.len() - 1).map(|k| row[k] - row[row.len() - 1] * last[k] / pivot).collect()
    };
    pivot * compute_determinant(matrix.iter().map(reduce).collect())
}

/// The ELBO at fixed noise. `basis` spans the directions that the KL term counts.
fn compute_elbo(
    data: &TrainingData,
    config: &TrainingConfig,
    partition: &ScoredPartition,
    [means, log_sigmas, unconstrained, noise, basis]: [&Dense; 5],
) -> f64 {
    let (d, width) = (means[0].len(), f64::from(config.prior.width));
    let logit = |i: usize, k: usize| {
        if k < d { means[i][k] + log_sigmas[i][k].exp() * noise[i][k] } else { 0.0 }
    };
    let (degree_corrected, allowed) =
        (partition.degree_corrected, data.build_mode_mask(&partition.memberships));
    let weights: Dense = (0..NODE_COUNT)
        .map(|i| {
            (0..GROUP_COUNT)
                .map(|k| {
                    logit(i, k).exp()
                        * allowed.as_ref().map_or(1.0, |allowed| f64::from(allowed[(i, k)]))
                })
                .collect()
        })
        .collect();
    let eta: Dense = weights
        .iter()
        .map(|row| row.iter().map(|w| w / row.iter().sum::<f64>()).collect())
        .collect();
    let blocks = map_entries(unconstrained, |t| {
        match (degree_corrected || data.has_counts(), config.encoder.regresses_variance) {
            (true, _) => t.exp(),
            (false, true) => 0.5 + t.atan() / std::f64::consts::PI,
            (false, false) => 1.0 / (1.0 + (-t).exp()),
        }
    });
    let (outgoing, theta) =
        (multiply(&eta, &blocks), DegreeParameters::fit_shrunk(data, degree_corrected));
    let likelihood = sum_over_observed_pairs(data, |i, j, linked| {
        let score = dot(&outgoing[i], &eta[j])
            * f64::from(
                theta.get_overall(i)
                    * theta.get_directional(0, i)
                    * theta.get_overall(j)
                    * theta.get_directional(1, j),
            );
        if data.has_counts() {
            let count = data
                .edges
                .binary_search(&[i as u32, j as u32])
                .map_or(0.0, |index| data.values.counts[index]);
            return f64::from(count) * score.ln() - score;
        }
        let p = if degree_corrected { 1.0 - (-score).exp() } else { score };
        if linked { p.ln() } else { (1.0 - p).ln() }
    });
    let centre = |k: usize| {
        f64::from(config.prior.mean == PriorMean::Learned)
            * means.iter().map(|row| row[k]).sum::<f64>()
            / NODE_COUNT as f64
    };
    let divergence = |i: usize| {
        let offsets: f64 = (0..d).map(|k| (means[i][k] - centre(k)).powi(2)).sum();
        let entry = |a: usize, b: usize| {
            (0..d)
                .map(|k| {
                    basis[k][a] * basis[k][b] * (2.0 * log_sigmas[i][k]).exp() / (width * width)
                })
                .sum()
        };
        let covariance: Dense = (0..GROUP_COUNT - 1)
            .map(|a| (0..GROUP_COUNT - 1).map(|b| entry(a, b)).collect())
            .collect();
        let trace: f64 = (0..GROUP_COUNT - 1).map(|a| covariance[a][a] - 1.0).sum();
        (offsets / (width * width) + trace - compute_determinant(covariance).ln()) / 2.0
    };
    likelihood / f64::from(data.dispersion)
        - f64::from(config.kl_weight) * (0..NODE_COUNT).map(divergence).sum::<f64>()
}

#[test]
fn elbo_and_its_gradients() {
    let kind = |bits: usize| GraphKind {
        held_out_tenths: 3 * (bits & 1),
        directed: bits & 2 > 0,
        has_counts: bits & 4 > 0,
        two_mode: bits & 8 > 0,
    };
    let tuned_cases = (0..32).map(|bits| (false, bits & 16 > 0, kind(bits)));
    for (is_paper, degree_corrected, kind) in tuned_cases.chain([(true, false, kind(0))]) {
        let mut random = Random::new(5, 0);
        let data = draw_data(kind, &mut random);
        let (recipe, kl_weight) =
            if is_paper { (Recipe::Paper, 0.3) } else { (Recipe::Tuned, 1.0) };
        let settings = Settings { recipe, kl_weight: Some(kl_weight), ..Settings::default() };
        let model = LpbmConfig::resolve(&settings, NODE_COUNT, false);
        let config = model.get_training(InitMethod::Spectral);
        let partition = ScoredPartition::new(
            &data,
            draw_memberships(NODE_COUNT, GROUP_COUNT, &mut random),
            degree_corrected,
        );
        let (mut decoder, target) = BlockDecoder::new(&data, &partition, model.decoder, 0.99);
        let dimension_count = target.means.columns();
        let (posterior, noise) = (
            draw_posterior(dimension_count, &mut random),
            draw_posterior(dimension_count, &mut random).means,
        );
        let positions = posterior.reparameterize(&noise);
        let (likelihood, position_gradient) = decoder.decode(&data, &positions, &list_all_pairs());
        let (divergence, gradient) = posterior.backward(
            (config.prior, config.kl_weight),
            &target,
            &positions,
            &position_gradient,
        );

        let basis = decoder.compute_coordinates(&Matrix::from_fn(
            dimension_count,
            dimension_count,
            |a, b| f32::from(a == b),
        ));
        let [means, sigmas, unconstrained, noise, basis] =
            [&posterior.means, &posterior.log_sigmas, &decoder.unconstrained.value, &noise, &basis]
                .map(to_dense);
        let exact = |means: &Dense, sigmas: &Dense, unconstrained: &Dense| {
            compute_elbo(&data, &config, &partition, [means, sigmas, unconstrained, &noise, &basis])
        };
        let (value, expected) = (likelihood - divergence, exact(&means, &sigmas, &unconstrained));
        assert!((value / expected - 1.0).abs() < 1e-5, "{value} should be {expected}");
        assert_gradient("mu", &posterior.means, &gradient.means, false, |perturbed| {
            exact(perturbed, &sigmas, &unconstrained)
        });
        assert_gradient(
            "ln sigma",
            &posterior.log_sigmas,
            &gradient.log_sigmas,
            false,
            |perturbed| exact(&means, perturbed, &unconstrained),
        );
        assert_gradient(
            "T",
            &decoder.unconstrained.value,
            &decoder.unconstrained.gradient,
            !kind.directed,
            |perturbed| exact(&means, &sigmas, perturbed),
        );
    }
}

#[test]
fn encoder_gradients() {
    let mut random = Random::new(6, 0);
    let data = draw_undirected_data(0, &mut random);
    let posterior_gradient = draw_posterior(GROUP_COUNT, &mut random);
    let features = Features {
        names: vec![String::new(); 3],
        offsets: (0..=NODE_COUNT as u32).collect(),
        columns: (0..NODE_COUNT as u32).map(|i| i % 3).collect(),
        values: vec![2.0; NODE_COUNT],
    };
    let mut convolution =
        Convolution::new(&data, Some(&features), true, 30, GROUP_COUNT, &mut random);
    let posterior = convolution.forward();
    convolution.backward(&posterior_gradient);
    let value = posterior.means.dot(&posterior_gradient.means)
        + posterior.log_sigmas.dot(&posterior_gradient.log_sigmas);
    // The last output is ln sigma in every direction.
    let gradient = Matrix::from_fn(NODE_COUNT, GROUP_COUNT + 1, |i, k| {
        if k < GROUP_COUNT {
            posterior_gradient.means[(i, k)]
        } else {
            posterior_gradient.log_sigmas.row_sum(i)
        }
    });

    let degrees: Vec<f32> = data.degrees().collect();
    let entry = |i: usize, j: usize| {
        f32::from(i == j || data.has_edge(i, j)) / ((degrees[i] + 1.0) * (degrees[j] + 1.0)).sqrt()
    };
    let smoother = to_dense(&Matrix::from_fn(NODE_COUNT, NODE_COUNT, entry));
    let inputs = to_dense(&Matrix::from_fn(NODE_COUNT, NODE_COUNT + 3, |i, k| {
        f32::from(k == i || k == NODE_COUNT + i % 3)
    }));
    let objective = |first: &Dense, by_feature: &Dense, second: &Dense| {
        let hidden = map_entries(
            &multiply(&smoother, &multiply(&inputs, &[first.clone(), by_feature.clone()].concat())),
            |x| x.max(0.0),
        );
        dot(
            &multiply(&smoother, &multiply(&hidden, second)).concat(),
            &to_dense(&gradient).concat(),
        )
    };
    let layers = [
        &convolution.identity_weights.unwrap(),
        &convolution.features.unwrap().1,
        &convolution.output_weights,
    ];
    let [first, by_feature, second] = layers.map(|layer| to_dense(&layer.value));
    assert!((objective(&first, &by_feature, &second) - value).abs() < 1e-5);
    assert_gradient("W0", &layers[0].value, &layers[0].gradient, false, |perturbed| {
        objective(perturbed, &by_feature, &second)
    });
    assert_gradient("W0 of features", &layers[1].value, &layers[1].gradient, false, |perturbed| {
        objective(&first, perturbed, &second)
    });
    assert_gradient("W1", &layers[2].value, &layers[2].gradient, false, |perturbed| {
        objective(&first, &by_feature, perturbed)
    });
}

#[test]
fn pretraining_gradients() {
    let mut random = Random::new(7, 0);
    let [output, target] = [(); 2].map(|()| draw_posterior(GROUP_COUNT, &mut random));
    for regresses_variance in [false, true] {
        let gradient = output.compute_regression_gradient(&target, regresses_variance);
        let error = |perturbed: &Dense, target: &Matrix, transform: &dyn Fn(f64) -> f64| {
            let entries = perturbed.concat().into_iter().zip(to_dense(target).concat());
            -entries.map(|(x, target)| (transform(x) - transform(target)).powi(2)).sum::<f64>()
                / 2.0
        };
        assert_gradient("mu", &output.means, &gradient.means, false, |perturbed| {
            error(perturbed, &target.means, &|x| x)
        });
        assert_gradient("ln sigma", &output.log_sigmas, &gradient.log_sigmas, false, |perturbed| {
            error(perturbed, &target.log_sigmas, &|l| {
                if regresses_variance { (2.0 * l).exp() } else { l }
            }) / GROUP_COUNT as f64
        });
    }
}

#[test]
fn dot_product_decoder_gradient() {
    let mut random = Random::new(8, 0);
    let data = draw_undirected_data(2, &mut random);
    let positions = draw_posterior(GROUP_COUNT, &mut random).means;
    let (_, gradient) =
        DotDecoder::new(&data, 2, random).decode(&data, &positions, &list_all_pairs());
    let balance = data.density() / (1.0 - data.density());
    assert_gradient("z", &positions, &gradient, false, |z| {
        sum_over_observed_pairs(&data, |i, j, linked| {
            let score = dot(&z[i], &z[j]);
            if linked { -(-score).exp().ln_1p() } else { -balance * score.exp().ln_1p() }
        })
    });
}

#[test]
fn sampled_likelihood_is_unbiased() {
    const DRAW_COUNT: usize = 20_000;
    let mut random = Random::new(9, 0);
    let data = draw_undirected_data(2, &mut random);
    let rows = draw_memberships(NODE_COUNT, GROUP_COUNT, &mut random);
    let outgoing = rows
        .times(&Matrix::from_fn(GROUP_COUNT, GROUP_COUNT, |a, b| if a == b { 0.95 } else { 0.5 }));
    let (exact, exact_gradient) =
        Likelihood::Bernoulli.evaluate_with_gradient(&data, &outgoing, &rows, &list_all_pairs());
    let (mut mean, mut mean_gradient, mut max_error) = (0.0, rows.zeros_like(), 0.0f64);
    for draw in 1..=DRAW_COUNT {
        let (value, gradient) = Likelihood::Bernoulli.evaluate_with_gradient(
            &data,
            &outgoing,
            &rows,
            &PairSample::for_epoch(NODE_COUNT, &mut random),
        );
        mean += value / DRAW_COUNT as f64;
        mean_gradient.blend(&gradient.in_left, 1.0 / draw as f32);
        max_error = max_error.max((value - exact).abs());
    }
    assert!(max_error > 0.1, "the estimate should be a sample");
    assert!((mean - exact).abs() < 0.02, "{mean} should be {exact}");
    assert!(
        mean_gradient
            .to_vec()
            .iter()
            .zip(exact_gradient.in_left.to_vec())
            .all(|(a, b)| (a - b).abs() < 0.03)
    );
}

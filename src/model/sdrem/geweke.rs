//! The joint-distribution test (Geweke 2004). Sweeps alternated with fresh data must leave a prior
//! draw distributed as the prior, so a wrong conditional shows as a shifted statistic.
//!
//! The prior is simulated here in f64 with `rand_distr`, apart from the sampler's own draws. The
//! model takes the parents from the data, so the test fixes them apart from the edges.

use super::config::PropagationHyperprior;
use super::edge_weights::{PRECISION_PRIOR_RATE, WeightChannel};
use super::weights::PropagationPrior;
use super::*;
use crate::blockmodel::{ScoredPartition, build_uniform_memberships};
use crate::graph::Features;
use crate::math::{Matrix, Random};
use crate::preprocess::{EdgeValues, Folds, TrainingData};
use crate::settings::{Recipe, Variant};
use crate::step::ModelOutput;
use crate::step::run_to_completion;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Source};
use rand_distr::{Gamma, Poisson, StandardNormal};

const NODE_COUNT: usize = 5;
const GROUP_COUNT: usize = 3;

const PRIORS: ScalePriors = ScalePriors { scale_shape: 3.0, compatibility_rate: 12.0 };
const SWEEP_COUNT: usize = 12;
const REPEAT_COUNT: usize = 8_000;

/// The shape of M's prior and theta_0 of Lambda's, which the test sets so that graphs are neither
/// empty nor complete.
#[derive(Clone, Copy)]
struct ScalePriors {
    scale_shape: f64,
    compatibility_rate: f64,
}

impl ScalePriors {
    fn apply_to(self, sampler: &mut Sampler) {
        sampler.scale_shape = self.scale_shape;
        sampler.compatibility_prior.min_rate = self.compatibility_rate;
    }
}

#[derive(Clone, Copy)]
struct Case {
    recipe: Recipe,
    priors: ScalePriors,
    features: bool,
    directed: bool,
    held_out_tenths: usize,
    variant: Variant,
    degree_parameters: [f32; NODE_COUNT],
    has_counts: bool,
    has_weights: bool,
    layer_count: usize,
    two_mode: bool,
}

fn draw_log_gamma(shape: f64, source: &mut Source) -> f64 {
    let boosted: f64 = source.sample(Gamma::new(shape + 1.0, 1.0).unwrap());
    boosted.ln() + source.random::<f64>().ln() / shape
}

fn draw_gamma(shape: f64, rate: f64, source: &mut Source) -> f32 {
    (draw_log_gamma(shape, source).exp() / rate).max(1e-18) as f32
}

/// The sampler borrows each graph for its whole lifetime.
fn leak_data(data: TrainingData) -> &'static TrainingData {
    Box::leak(Box::new(data))
}

fn build_sampler(case: &Case) -> Sampler<'static> {
    let modes = case.two_mode.then_some(&[0, 1, 0, 1, 1][..]);
    let folds = Folds::new(NODE_COUNT, case.held_out_tenths, Random::new(1, 0)).with_modes(modes);
    let fixed = TrainingData::new(
        NODE_COUNT,
        &[[0, 1], [0, 2], [1, 2], [2, 3]],
        case.directed,
        Folds::new(NODE_COUNT, 0, Random::new(1, 0)).with_modes(modes),
    );
    let features = Features {
        names: vec!["a".into(), "b".into()],
        offsets: vec![0, 1, 3, 3, 4, 5],
        columns: vec![0, 0, 1, 1, 0],
        values: vec![1.0, 0.5, 2.0, 1.0, 3.0],
    };
    let inputs = Inputs::new(&fixed, case.features.then_some(&features), case.variant);
    let partition =
        ScoredPartition::new(&fixed, build_uniform_memberships(NODE_COUNT, GROUP_COUNT), false);
    let settings =
        Settings { recipe: case.recipe, layers: Some(case.layer_count), ..Settings::default() };
    let config = Config::resolve(&settings, &Graph::default());
    let mut sampler = Sampler::new(leak_data(fixed), inputs, &partition, config, Random::new(2, 0));
    case.priors.apply_to(&mut sampler);
    sampler.weight_channel = case.has_weights.then(|| WeightChannel::new(GROUP_COUNT));
    sampler.data = leak_data(TrainingData::new(NODE_COUNT, &[], case.directed, folds));
    sampler.degree_parameters.overall = case.degree_parameters.into();
    if case.directed && case.degree_parameters[0] != 1.0 {
        sampler.degree_parameters.by_endpoint =
            [vec![0.4, 1.0, 1.7, 0.2, 1.3], vec![1.6, 1.0, 0.3, 1.8, 0.7]];
    }
    sampler
}

fn draw_prior(sampler: &mut Sampler, case: &Case, source: &mut Source) {
    let draw_unit_gamma = |source: &mut Source| draw_gamma(1.0, 1.0, source);
    let Sampler { inputs, state, feature_prior, .. } = sampler;
    feature_prior.rate = draw_unit_gamma(source).into();
    feature_prior.shapes.fill_with(|| draw_unit_gamma(source));
    let priors = sampler.config.priors;
    let is_per_layer = matches!(priors.propagation, PropagationHyperprior::PerLayer);
    let alpha = if priors.learns_alpha_without_features || inputs.feature_count > 0 {
        draw_unit_gamma(source)
    } else {
        1.0
    };

    state.feature_weights = Matrix::from_fn(inputs.feature_count + 1, GROUP_COUNT, |d, _| {
        feature_prior
            .shapes
            .get(d)
            .map_or(alpha, |&shape| draw_gamma(shape.into(), feature_prior.rate, source))
    });
    let layers = sampler.propagation_priors.iter_mut().zip(&mut state.propagation);
    for (layer, (prior, weights)) in (2..).zip(layers) {
        let own = PropagationPrior {
            own_shape: draw_unit_gamma(source),
            other_shape: draw_unit_gamma(source),
            rate: draw_unit_gamma(source).into(),
            direction: 1.0,
        };
        if is_per_layer {
            *prior = own;
        } else if layer == case.layer_count {
            prior.rate = own.rate * priors.propagation.get_mean_rate();
        }
        *weights = Matrix::from_fn(1, weights.columns(), |_, entry| {
            let own = inputs.parents.offsets.contains(&(entry as u32));
            let shape =
                if own { prior.own_shape } else { prior.other_shape * inputs.other_shape_factor };
            draw_gamma(shape.into(), prior.rate, source)
        });
    }
    for layer in 0..case.layer_count {
        let (pattern, weights, sources) = layers::get_concentration_terms(inputs, state, layer);
        let rows = (0..NODE_COUNT).flat_map(|i| {
            let psi = |k| {
                pattern
                    .span(i)
                    .map(|index| {
                        f64::from(weights[index] * sources[(pattern.columns[index] as usize, k)])
                    })
                    .sum()
            };
            let logs: [f64; GROUP_COUNT] = std::array::from_fn(|k| {
                let is_excluded =
                    sampler.mode_mask.as_ref().is_some_and(|mode_mask| mode_mask[(i, k)] == 0.0);
                if is_excluded { f64::MIN } else { draw_log_gamma(psi(k), source) }
            });
            logs.map(|own| {
                (1.0 / logs.iter().map(|log| (log - own).exp()).sum::<f64>()).max(1e-18) as f32
            })
        });
        state.layers[layer] = Matrix::from_slice(&rows.collect::<Vec<_>>(), GROUP_COUNT);
    }
    sampler.scale = draw_gamma(case.priors.scale_shape, 1.0, source);
    sampler.counts[case.layer_count - 1] = Matrix::from_fn(NODE_COUNT, GROUP_COUNT, |i, k| {
        let rate = f64::from(sampler.scale * sampler.degree_parameters.get_overall(i))
            * f64::from(state.memberships()[(i, k)]);
        source.sample(Poisson::new(rate).unwrap()) as f32
    });
    draw_compatibility_prior(sampler, case, source);
    if let Some(channel) = &mut sampler.weight_channel {
        channel.class_means.fill_with(|| source.sample(StandardNormal));
        channel
            .class_variances
            .fill_with(|| 1.0 / f64::from(draw_gamma(1.0, PRECISION_PRIOR_RATE, source)));
        let means = draw_blocks(case, |a, b| {
            let (class, noise) = (usize::from(a != b), source.sample::<f64, _>(StandardNormal));
            (channel.class_means[class] + noise * channel.class_variances[class].sqrt()) as f32
        });
        channel.means = [means.transposed(), means];
    }
}

/// A matrix that is symmetric unless the graph is directed.
fn draw_blocks(case: &Case, draw_entry: impl FnMut(usize, usize) -> f32) -> Matrix {
    let entries = Matrix::from_fn(GROUP_COUNT, GROUP_COUNT, draw_entry);
    let mirror = |a, b| if case.directed || a <= b { entries[(a, b)] } else { entries[(b, a)] };
    Matrix::from_fn(GROUP_COUNT, GROUP_COUNT, mirror)
}

fn draw_compatibility_prior(sampler: &mut Sampler, case: &Case, source: &mut Source) {
    let (prior, min_rate) = (&mut sampler.compatibility_prior, case.priors.compatibility_rate);
    if let Some(scales) = &mut prior.class_scales {
        scales.fill_with(|| draw_gamma(1.0, min_rate, source).into());
    }
    sampler.state.compatibility = draw_blocks(case, |a, b| {
        let class = usize::from(a != b);
        let excess_rate =
            prior.class_scales.map_or(0.0, |scales| draw_gamma(1.0, scales[class], source));
        draw_gamma(prior.shapes[class], min_rate + f64::from(excess_rate), source)
    });
}

/// The weight of an edge, about the mean of a block that is drawn by its part of the edge's rate.
fn draw_log_weight(
    sampler: &Sampler,
    means: &Matrix,
    [i, j]: [usize; 2],
    source: &mut Source,
) -> f32 {
    let (counts, compatibility) = (sampler.latent_counts(), &sampler.state.compatibility);
    let blocks = (0..GROUP_COUNT).flat_map(|a| (0..GROUP_COUNT).map(move |b| (a, b)));
    let arrivals = blocks.map(|(a, b)| {
        let rate = f64::from(counts[(i, a)] * compatibility[(a, b)] * counts[(j, b)]);
        (-source.random::<f64>().ln() / rate, means[(a, b)])
    });
    let (_, mean) = arrivals.min_by(|first, second| first.0.total_cmp(&second.0)).unwrap();
    mean + source.sample::<f32, _>(StandardNormal)
}

fn draw_edges(sampler: &mut Sampler, case: &Case, source: &mut Source) {
    let ((outgoing, incoming), directed) =
        (sampler.build_state_predictor().compute_factors(), case.directed);
    let pairs = (0..NODE_COUNT)
        .flat_map(|i| (0..NODE_COUNT).map(move |j| (i, j)))
        .filter(|(i, j)| i < j || directed && i > j);
    let (mut edges, mut values) = (Vec::new(), EdgeValues::default());
    for (i, j) in pairs {
        let count = Poisson::new(f64::from(outgoing.row_dot(i, &incoming, j)))
            .map_or(0.0, |poisson| source.sample(poisson));
        if count > 0.0 {
            edges.push([i as u32, j as u32]);
            values.counts.extend(case.has_counts.then_some(count as f32));
            if let Some(channel) = &sampler.weight_channel {
                values.log_weights.push(draw_log_weight(
                    sampler,
                    &channel.means[1],
                    [i, j],
                    source,
                ));
            }
        }
    }
    sampler.data = leak_data(TrainingData::with_values(
        NODE_COUNT,
        &edges,
        &values,
        directed,
        sampler.data.folds.clone(),
    ));
}

/// Bounded functions of every part of the state, and of their dependence.
fn compute_statistics(sampler: &Sampler) -> Vec<f64> {
    let Sampler { state, feature_prior, .. } = sampler;
    let (counts, weights) = (sampler.latent_counts(), &state.feature_weights);
    let mut values = vec![
        sampler.scale / 3.0,
        sampler.data.edges.len() as f32,
        counts[(0, 0)],
        counts.row_sum(0),
        state.compatibility[(0, 2)] * 100.0,
        counts.values(4).iter().sum(),
        counts[(1, 1)] * state.memberships()[(1, 1)],
        counts[(2, 0)] * counts[(3, 0)] * state.compatibility[(0, 0)] * 10.0,
        state.compatibility[(0, 0)] * 30.0,
        state.compatibility[(0, 1)] * 100.0,
        state.compatibility[(2, 1)] * 100.0,
    ];
    let (is_per_layer, features) = (
        matches!(sampler.config.priors.propagation, PropagationHyperprior::PerLayer),
        !feature_prior.shapes.is_empty(),
    );
    values.extend((is_per_layer || features).then(|| weights[(weights.rows() - 1, 0)]));
    if features {
        values.extend([
            weights[(0, 0)],
            weights[(1, 2)] * state.layers[0][(3, 2)],
            feature_prior.shapes[0],
            feature_prior.rate as f32,
        ]);
    }
    values.extend(
        sampler.compatibility_prior.class_scales.iter().flatten().map(|scale| 10.0 * *scale as f32),
    );
    values.extend(sampler.propagation_priors.last().map(|prior| prior.rate as f32));
    if let Some(channel) = &sampler.weight_channel {
        let means = &channel.means[1];
        values.extend([
            means[(0, 0)].exp(),
            means[(2, 1)].powi(2),
            (means[(0, 1)] - means[(0, 2)]).abs(),
        ]);
        values.extend(channel.class_means.map(|mean| mean.abs() as f32));
        values.extend(channel.class_variances.map(|variance| 30.0 * variance as f32));
    }
    for (prior, weights) in sampler.propagation_priors.iter().zip(&state.propagation) {
        values.extend(
            [prior.own_shape, prior.other_shape, prior.rate as f32]
                .into_iter()
                .filter(|_| is_per_layer),
        );
        values.extend([weights[(0, 0)], weights[(0, 2)]]);
    }
    for (layer, memberships) in state.layers.iter().enumerate() {
        let next = &state.layers[(layer + 1) % state.layers.len()];
        values.extend(
            [memberships.dot(memberships), memberships.dot(next)]
                .map(|sum| (sum / NODE_COUNT as f64) as f32),
        );
    }
    let mut statistics =
        Vec::from_iter(values.into_iter().map(|value| f64::from(value / (1.0 + value))));
    statistics.extend(compute_edge_statistics(sampler));
    statistics
}

/// The mean link probability of the edges, and the mean agreement of their weights with their blocks.
/// A move that misreads the data lowers these, although it may leave the prior as it is.
fn compute_edge_statistics(sampler: &Sampler) -> Vec<f64> {
    let (edges, counts) = (&sampler.data.edges, sampler.latent_counts());
    let compute_mean = |total: f32| f64::from(total) / edges.len().max(1) as f64;
    let probabilities = sampler.build_state_predictor().predict_pairs(edges);
    let agreement = sampler.weight_channel.as_ref().map(|channel| {
        let memberships = counts.clone().normalised();
        let means = memberships.times(&channel.means[1]);
        let terms = edges.iter().zip(&sampler.data.values.log_weights).map(|(&[i, j], weight)| {
            (-(weight - means.row_dot(i as usize, &memberships, j as usize)).powi(2)).exp()
        });
        terms.sum()
    });
    [probabilities.iter().sum()].into_iter().chain(agreement).map(compute_mean).collect()
}

/// The largest |z| of a statistic's mean change between a prior draw and the sweeps' result.
fn compute_max_z_score(case: &Case, assumed_priors: ScalePriors) -> f64 {
    let (mut sampler, mut source) = (build_sampler(case), Source::seed_from_u64(3));
    assumed_priors.apply_to(&mut sampler);
    let changes: Vec<Vec<f64>> = (0..REPEAT_COUNT)
        .map(|_| {
            draw_prior(&mut sampler, case, &mut source);
            draw_edges(&mut sampler, case, &mut source);
            let before = compute_statistics(&sampler);
            for _ in 0..SWEEP_COUNT {
                draw_edges(&mut sampler, case, &mut source);
                run_to_completion(async |context| sampler.sweep(context).await);
            }
            compute_statistics(&sampler)
                .iter()
                .zip(before)
                .map(|(after, before)| after - before)
                .collect()
        })
        .collect();
    let z_score = |index: usize| {
        let sum = |power| changes.iter().map(|change| change[index].powi(power)).sum::<f64>();
        // With two modes, the other mode's counts and the rates within a mode are constant.
        assert!(
            sum(2) > 0.0 || case.two_mode && sum(2) == 0.0,
            "statistic {index} never moved, or is NaN"
        );
        sum(1).abs() / sum(2).sqrt().max(1e-9)
    };
    (0..changes[0].len()).map(z_score).fold(0.0, f64::max)
}

const BASE_CASE: Case = Case {
    recipe: Recipe::Tuned,
    priors: PRIORS,
    features: true,
    directed: false,
    held_out_tenths: 0,
    variant: Variant::Standard,
    degree_parameters: [1.0; NODE_COUNT],
    has_counts: false,
    has_weights: false,
    layer_count: 3,
    two_mode: false,
};

fn assert_exact(case: &Case) {
    for recipe in [Recipe::Tuned, Recipe::Paper] {
        let z_score = compute_max_z_score(&Case { recipe, ..*case }, case.priors);
        println!("{recipe:?}: largest |z| = {z_score:.2}");
        assert!(
            z_score < 4.2,
            "under {recipe:?}, a statistic moved by {z_score:.1} standard errors"
        );
    }
}

/// High rates give a node more units than counts, and tilt its memberships hard.
#[test]
fn dense_and_without_features() {
    assert_exact(&Case {
        priors: ScalePriors { scale_shape: 4.0, compatibility_rate: 1.0 },
        features: false,
        ..BASE_CASE
    });
}

#[test]
fn undirected() {
    assert_exact(&BASE_CASE);
}

#[test]
fn directed() {
    assert_exact(&Case { directed: true, ..BASE_CASE });
}

#[test]
fn held_out_and_degree_corrected() {
    for directed in [false, true] {
        assert_exact(&Case {
            directed,
            held_out_tenths: 3,
            degree_parameters: [0.3, 2.2, 1.0, 0.5, 1.0],
            ..BASE_CASE
        });
    }
}

#[test]
fn counts_and_two_modes() {
    let dense =
        Case { priors: ScalePriors { scale_shape: 4.0, compatibility_rate: 3.0 }, ..BASE_CASE };
    assert_exact(&Case { has_counts: true, ..dense });
    assert_exact(&Case { two_mode: true, ..dense });
    assert_exact(&Case {
        has_counts: true,
        two_mode: true,
        directed: true,
        degree_parameters: [0.3, 2.2, 1.0, 0.5, 1.0],
        ..dense
    });
}

#[test]
fn weight_channel() {
    let priors = ScalePriors { scale_shape: 4.0, compatibility_rate: 3.0 };
    let weighted = Case { priors, has_weights: true, ..BASE_CASE };
    assert_exact(&weighted);
    assert_exact(&Case {
        directed: true,
        held_out_tenths: 3,
        degree_parameters: [0.3, 2.2, 1.0, 0.5, 1.0],
        ..weighted
    });
}

/// With one layer, both node moves act on X, and every group can be swapped.
#[test]
fn single_layer() {
    assert_exact(&Case { layer_count: 1, ..BASE_CASE });
}

#[test]
fn variants() {
    for variant in [Variant::Plain, Variant::Inde, Variant::Full] {
        assert_exact(&Case { variant, ..BASE_CASE });
    }
}

/// Simulation-based calibration (Talts et al. 2018). A chain that begins elsewhere must rank the
/// state that made the graph uniformly among its own draws, so this tests mixing as well.
#[test]
fn the_truth_ranks_uniformly_among_the_draws() {
    const GRAPH_COUNT: usize = 400;
    const DRAW_COUNT: usize = 9;
    let case = Case {
        priors: ScalePriors { scale_shape: 8.0, compatibility_rate: 10.0 },
        features: false,
        ..BASE_CASE
    };
    let (mut sampler, mut source) = (build_sampler(&case), Source::seed_from_u64(4));
    let compute_invariants = |sampler: &Sampler| {
        let (memberships, prior) = (sampler.state.memberships(), &sampler.propagation_priors[1]);
        let rate = memberships.times(&sampler.state.compatibility).row_dot(0, memberships, 1);
        [
            memberships.dot(memberships) as f32,
            rate,
            sampler.scale,
            sampler.state.propagation[1][(0, 0)],
            prior.rate as f32,
        ]
    };
    let mut ranks = [[0.0; DRAW_COUNT + 1]; 5];
    for _ in 0..GRAPH_COUNT {
        draw_prior(&mut sampler, &case, &mut source);
        draw_edges(&mut sampler, &case, &mut source);
        let (truth, mut below) = (compute_invariants(&sampler), [0; 5]);
        draw_prior(&mut sampler, &case, &mut source);
        // Counts of zero could explain no edge.
        sampler.draw_initial_counts();
        for draw in 0..DRAW_COUNT + 3 {
            (0..150).for_each(|_| run_to_completion(async |context| sampler.sweep(context).await));
            for (index, value) in compute_invariants(&sampler).into_iter().enumerate() {
                // The purity is often at its limit, so ties are broken at random.
                let less =
                    if value == truth[index] { source.random() } else { value < truth[index] };
                below[index] += usize::from(draw >= 3 && less);
            }
        }
        ranks.iter_mut().zip(below).for_each(|(counts, rank)| counts[rank] += 1.0);
    }
    let expected = GRAPH_COUNT as f64 / (DRAW_COUNT + 1) as f64;
    for (statistic, counts) in ranks.iter().enumerate() {
        // A chi-square with 9 degrees of freedom passes this once in 5,000 times.
        assert!(
            counts.iter().map(|count| (count - expected).powi(2) / expected).sum::<f64>() < 32.0,
            "{statistic}: {counts:?}"
        );
    }
}

#[test]
fn wrong_conditionals_are_caught() {
    assert!(
        compute_max_z_score(&BASE_CASE, ScalePriors { compatibility_rate: 6.0, ..PRIORS }) > 6.0
    );
    assert!(compute_max_z_score(&BASE_CASE, ScalePriors { scale_shape: 3.5, ..PRIORS }) > 6.0);
}

//! Each draw against its exact distribution, by Pearson's chi-squared test.

use super::*;
use statrs::distribution::{
    Beta, Binomial, ChiSquared, ContinuousCDF, Discrete, Exp, Gamma, Normal, Poisson,
};

const DRAWS: usize = 200_000;

/// Counts must follow `weights`, which need not sum to 1. Thin cells are pooled.
fn assert_counts(name: &str, weights: &[f64], mut draw: impl FnMut(&mut Random) -> usize) {
    let mut random = Random::new(7, name.bytes().map(u64::from).sum());
    let mut counts = vec![0.0; weights.len()];
    (0..DRAWS).for_each(|_| counts[draw(&mut random)] += 1.0);
    let total: f64 = weights.iter().sum();
    let mut cells = vec![(0.0, 0.0)];
    let mut remaining = DRAWS as f64;
    for (count, weight) in counts.iter().zip(weights) {
        assert!(*weight > 0.0 || *count == 0.0, "{name}: an impossible value was drawn");
        if cells[cells.len() - 1].1 >= 20.0 && remaining >= 20.0 {
            cells.push((0.0, 0.0));
        }
        let expected = weight / total * DRAWS as f64;
        let cell = cells.last_mut().unwrap();
        *cell = (cell.0 + count, cell.1 + expected);
        remaining -= expected;
    }
    let statistic: f64 = cells.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
    let p = ChiSquared::new((cells.len() as f64 - 1.0).max(1.0)).unwrap().sf(statistic);
    assert!(p > 1e-5, "{name}: chi-squared {statistic:.1} over {} cells", cells.len());
}

/// `draw` returns the exact distribution function at its draws, which must then be uniform.
fn assert_uniform(name: &str, mut draw: impl FnMut(&mut Random) -> [f64; 4]) {
    let mut waiting = Vec::new();
    assert_counts(name, &[1.0; 100], |random| {
        if waiting.is_empty() {
            waiting.extend(draw(random));
        }
        ((waiting.pop().unwrap() * 100.0) as usize).min(99)
    });
}

fn through(v: f32x4, cdf: impl Fn(f64) -> f64) -> [f64; 4] {
    v.to_array().map(|x| cdf(x.into()))
}

#[test]
fn uniform_exponential_and_normal() {
    assert_uniform("uniform", |r| through(r.uniform4(), |x| x));
    assert_uniform("exponential", |r| through(r.exponential4(), |x| Exp::new(1.0).unwrap().cdf(x)));
    assert_uniform("normal", |r| through(r.normal4(), |x| Normal::standard().cdf(x)));
}

#[test]
fn gamma() {
    for shape in [0.15, 0.7, 1.0, 1.5, 9.0, 3000.0, 2e5] {
        let exact = Gamma::new(shape.into(), 2.5).unwrap();
        assert_uniform(&format!("gamma {shape}"), |r| {
            through(r.gamma4(f32x4::splat(shape), f32x4::splat(2.5)), |x| exact.cdf(x))
        });
        assert_uniform(&format!("single gamma {shape}"), |r| {
            [(); 4].map(|()| exact.cdf(r.gamma(shape.into()) / 2.5))
        });
    }
}

#[test]
fn gamma_each_at_tiny_shapes_beside_larger_ones() {
    let shapes = [0.004, 0.049, 1.2, 0.02, 0.3];
    let (shapes, rates) = (Matrix::from_slice(&shapes, 5), Matrix::from_slice(&[2.5; 5], 5));
    // The cells are fine above 1, where a tiny shape's draws are rare.
    let ends =
        [1e-15, 1e-8, 1e-4, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 1.5, f64::INFINITY];
    for k in 0..5 {
        let exact = Gamma::new(shapes[(0, k)].into(), 2.5).unwrap();
        let below = |cell: usize| cell.checked_sub(1).map_or(0.0, |at| exact.cdf(ends[at]));
        let weights = Vec::from_iter((0..ends.len()).map(|cell| below(cell + 1) - below(cell)));
        assert_counts(&format!("gamma each {k}"), &weights, |random| {
            let mut draws = shapes.clone();
            random.gamma_each(&mut draws, &rates);
            ends.partition_point(|&end| end < f64::from(draws[(0, k)]))
        });
    }
}

#[test]
fn stratified_draws_are_normal_and_even() {
    let mut draws = Matrix::zeros(4000, 5);
    let (stratified, mut mean) = (Stratified::new(5, Random::new(1, 0)), draws.clone());
    for round in 0..50 {
        stratified.fill(round, &mut draws);
        let moments = draws.cross(&draws).scaled(1.0 / 4000.0);
        let errors =
            (0..25).map(|index| moments[(index / 5, index % 5)] - f32::from(index % 6 == 0));
        assert!(errors.map(f32::abs).all(|error| error < 0.1));
        mean.add_scaled(1.0 / 50.0, &draws);
    }
    // Independent rounds would leave a variance of 1/50.
    assert!(mean.dot(&mean) / 20_000.0 < 0.5 / 50.0);
}

#[test]
fn dirichlet_has_beta_marginals() {
    let shapes = [0.3, 2.0, 0.6, 14.0, 1.0];
    for (k, &shape) in shapes.iter().enumerate() {
        let exact = Beta::new(shape.into(), f64::from(shapes.iter().sum::<f32>() - shape)).unwrap();
        assert_uniform(&format!("dirichlet {k}"), |r| {
            [(); 4].map(|()| {
                let mut row = Matrix::from_slice(&shapes, 5);
                r.dirichlet(row.row_mut(0), 5, &mut [f32x4::ZERO; 2]);
                exact.cdf(row[(0, k)].into())
            })
        });
    }
}

#[test]
fn dirichlet_with_vanishing_shapes_picks_a_corner() {
    assert_counts("corners", &[1.0, 2.0, 5.0], |r| {
        let mut row = Matrix::from_slice(&[1e-20, 2e-20, 5e-20], 3);
        r.dirichlet(row.row_mut(0), 3, &mut [f32x4::ZERO]);
        row.values(0).iter().position(|&share| share > 0.999).unwrap()
    });
}

#[test]
fn negative_log_beta() {
    for (a, b) in [(0.05, 3.0), (2.0, 1.0), (40.0, 3000.0)] {
        let exact = Beta::new(a.into(), b.into()).unwrap();
        assert_uniform(&format!("beta {a} {b}"), |r| {
            through(r.negative_log_beta4(f32x4::splat(a), f32x4::splat(b)), |u| {
                exact.cdf((-u).exp())
            })
        });
    }
}

#[test]
fn poisson_and_positive_poisson() {
    for rate in [0.002f32, 0.4, 3.0, 11.9, 12.0, 60.0, 900.0] {
        let exact = Poisson::new(rate.into()).unwrap();
        let mut weights: Vec<f64> = (0..1200).map(|x| exact.pmf(x)).collect();
        assert_counts(&format!("poisson {rate}"), &weights, |r| r.poisson(rate) as usize);
        weights[0] = 0.0;
        assert_counts(&format!("positive {rate}"), &weights, |r| {
            r.positive_poisson(rate, rate.exp_m1()) as usize
        });
    }
}

#[test]
fn chinese_restaurant_tables() {
    let cases = [
        (2, 0.5),
        (7, 3.0),
        (40, 0.02),
        (300, 1.0),
        (5000, 0.3),
        (3000, 25.0),
        (900, 400.0),
        (40_000, 60.0),
    ];
    for (customers, concentration) in cases {
        let mut weights = vec![0.0; 1000];
        weights[0] = 1.0;
        for seated in 0..customers {
            let opens = f64::from(concentration) / (f64::from(concentration) + f64::from(seated));
            for t in (0..weights.len()).rev() {
                let from_below = if t > 0 { weights[t - 1] * opens } else { 0.0 };
                weights[t] = weights[t] * (1.0 - opens) + from_below;
                weights[t] *= f64::from(weights[t] > 1e-200);
            }
        }
        assert_counts(&format!("tables {customers} {concentration}"), &weights, |r| {
            r.tables(customers, concentration) as usize
        });
    }
}

#[test]
fn touchard() {
    let touchard = Touchard::default();
    for power in [0, 1, 2, 9, 28, 29, 200, 1500] {
        for rate in [1e-9f32, 0.05, 4.0, 700.0] {
            let logs = (0..3000).map(|x| {
                let x = f64::from(x);
                let tilt = if power == 0 { 0.0 } else { f64::from(power) * x.ln() };
                x * f64::from(rate).ln() + tilt - libm::lgamma(x + 1.0)
            });
            let top = logs.clone().fold(f64::MIN, f64::max);
            let weights: Vec<f64> = logs.map(|log| (log - top).exp()).collect();
            assert_counts(&format!("touchard {rate} {power}"), &weights, |r| {
                touchard.draw(rate, power, r) as usize
            });
        }
    }
}

#[test]
fn split_and_categorical() {
    let weights = [0.5, 0.0, 2.0, 1.0, 0.25, 0.0];
    let cumulative = |c: usize| weights[..=c].iter().sum::<f32>();
    let row = Matrix::from_slice(&weights, 6);
    let squares = weights.map(|weight| f64::from(weight * weight));
    assert_counts("categorical", &squares, |r| r.categorical(row.row(0), row.row(0)));
    for (units, choice) in [(1, 0), (7, 2), (7, 4), (90, 0), (90, 3), (900, 2)] {
        let exact = Binomial::new(f64::from(weights[choice]) / 3.75, units.into()).unwrap();
        let masses: Vec<f64> = (0..=units).map(|x| exact.pmf(x.into())).collect();
        assert_counts(&format!("split {units} {choice}"), &masses, |r| {
            let mut shares = [0; 6];
            r.split(units, 6, cumulative, |c, share| shares[c] += share);
            assert_eq!((shares.iter().sum::<u32>(), shares[1], shares[5]), (units, 0, 0));
            shares[choice] as usize
        });
    }
}

/// At these small shapes and this hard tilt, the proposal alone is far from the target.
#[test]
fn tilted_dirichlet() {
    const STEPS: usize = 400_000;
    let (mut tilted, mut random) = (super::Tilted::new(2), Random::new(1, 0));
    let mut shares = crate::math::Matrix::from_slice(&[0.5, 0.5], 2);
    let mut mean = 0.0;
    for _ in 0..STEPS {
        tilted.shapes.values_mut(0).copy_from_slice(&[2.0, 1.0]);
        tilted.costs.values_mut(0).copy_from_slice(&[7.0, 1.0]);
        tilted.step(&mut shares, 0, &mut random);
        mean += f64::from(shares[(0, 0)]) / STEPS as f64;
    }
    let grid = (0..10_000).map(|at| (f64::from(at) + 0.5) / 1e4);
    let moment = |power| grid.clone().map(|p| p.powi(power) * (-6.0 * p).exp()).sum::<f64>();
    assert!((mean - moment(2) / moment(1)).abs() < 0.002, "{mean}");
}

//! Scores and diagnostics against reference values.

use crate::*;
use blocklab::analysis::*;

#[test]
fn ari_and_nmi_match_scikit_learn() {
    let first: Vec<u32> = (0..60).map(|i| i % 4).collect();
    let cases = [
        ((|i| i * i / 7 % 5) as fn(u32) -> u32, 0.000783808751, 0.091368420921),
        (|i| if i % 7 == 0 { 2 } else { i % 4 }, 0.682379002138, 0.752932758379),
        (|i| i / 15, -0.048888888889, 0.005050952268),
    ];
    for (label, expected_ari, expected_nmi) in cases {
        let second: Vec<u32> = (0..60).map(label).collect();
        assert_near(ari(&first, &second).unwrap(), expected_ari, 1e-11);
        assert_near(nmi(&first, &second).unwrap(), expected_nmi, 1e-11);
    }
    assert_eq!([ari(&[0; 4], &[7; 4]).unwrap(), nmi(&[0; 4], &[7; 4]).unwrap()], [1.0; 2]);
    assert_eq!(ari(&[0, 0, 1, 1, 0], &[5, 5, 2, 2, UNLABELLED]).unwrap(), 1.0);
}

#[test]
fn membership_error_follows_its_definition() {
    // The largest size is past the point where pairs are sampled.
    for (nodes, tolerance) in [(40, 1e-6), (41, 1e-6), (2500, 3e-3)] {
        let planted = |groups, zeta| {
            let design = Design {
                nodes,
                groups: Some(groups),
                zeta,
                beta: 0.01,
                ..communities(groups as u64)
            };
            generate(&design).unwrap().1.memberships
        };
        let (x, y) = (planted(3, 0.9), planted(5, 0.6));
        let dot = |rows: &[f32], groups: usize, i: usize, j: usize| {
            (0..groups).map(|k| f64::from(rows[i * groups + k] * rows[j * groups + k])).sum::<f64>()
        };
        let pairs = (0..nodes).flat_map(|j| (0..=j).map(move |i| (i, j)));
        let total: f64 = pairs.map(|(i, j)| (dot(&x, 3, i, j) - dot(&y, 5, i, j)).abs()).sum();
        let expected = (2.0 * total / (nodes * (nodes - 1)) as f64).sqrt();
        assert_near(membership_error((&x, 3), (&y, 5)).unwrap(), expected, tolerance);
    }
}

/// Four autoregressive chains of 500 draws, each `shift` above the last, from the MINSTD generator.
fn chains(correlation: f64, shift: f64) -> [Vec<f64>; 4] {
    let mut state = 1u64;
    [0.0, 1.0, 2.0, 3.0].map(|chain| {
        let mut value = 0.0;
        let next = |_| {
            state = state * 48_271 % 2_147_483_647;
            value = correlation * value + state as f64 / 2_147_483_647.0 - 0.5;
            value + shift * chain
        };
        (0..500).map(next).collect()
    })
}

/// The references are ArviZ's `rhat(method="split")` and `ess(method="mean")`.
#[test]
fn r_hat_and_effective_sample_size_match_arviz() {
    for (correlation, shift, r_hat, ess) in [
        (0.0, 0.0, 0.9993915934, 2101.1261006),
        (0.9, 0.0, 1.0309232806, 115.8186185),
        (-0.4, 0.0, 0.9985318973, 5155.1291275),
        (0.6, 0.1, 1.0596875417, 71.6417603),
        (0.6, 0.5, 1.9486272706, 5.6376812),
    ] {
        let chains = chains(correlation, shift);
        let chains = chains.each_ref().map(Vec::as_slice);
        assert_near(split_r_hat(&chains).unwrap(), r_hat, 1e-9);
        assert_near(effective_sample_size(&chains).unwrap(), ess, 1e-6 * ess);
    }
    assert_eq!(split_r_hat(&[&[2.5; 100]]), None);
    assert_eq!(effective_sample_size(&[&[1.0, 2.0, 3.0]]), None);
}

/// The references are ArviZ's `rhat(method="rank")` and `ess(method="bulk")`.
#[test]
fn rank_normalised_diagnostics_match_arviz() {
    for (correlation, shift, spread, r_hat, ess) in [
        (0.9, 0.0, 1.0, 1.0306313, 116.7677),
        (0.6, 0.5, 1.0, 1.8668278, 5.8459),
        (0.0, 0.0, 5.0, 1.3166940, 2033.9783),
    ] {
        let mut chains = chains(correlation, shift);
        chains[0].iter_mut().for_each(|value| *value *= spread);
        let chains = chains.each_ref().map(Vec::as_slice);
        assert_near(rank_r_hat(&chains).unwrap(), r_hat, 1e-5);
        assert_near(bulk_sample_size(&chains).unwrap(), ess, 1e-4 * ess);
    }
    assert_eq!([rank_r_hat(&[&[2.5; 100]]), rank_r_hat(&[&[]])], [None; 2]);
}

#[test]
fn an_arrangement_sorts_nodes_and_matches_the_truth() {
    let memberships = [0.3, 0.7, 0.9, 0.1, 0.0, 1.0, 0.6, 0.4, 0.2, 0.8];
    let arrangement = Arrangement::new(&memberships, 2, Some(&[0, 1, 0, 1, 1]), None).unwrap();
    assert_eq!(arrangement.order, [1, 3, 2, 4, 0]);
    let recovery = arrangement.recovery.unwrap();
    assert_eq!((recovery.classes, recovery.misplaced), (vec![Some(1), Some(0)], vec![4]));
}

#[test]
fn mismatched_inputs_are_refused() {
    assert!(ari(&[0, 1, 1], &[0, 1]).is_err() && nmi(&[0], &[0, 1]).is_err());
    assert!(membership_error((&[1.0; 4], 2), (&[1.0; 3], 1)).is_err());
    assert!(membership_error((&[1.0; 4], 0), (&[1.0; 4], 1)).is_err());
    assert!(Arrangement::new(&[1.0; 5], 2, None, None).is_err());
    assert!(Arrangement::new(&[1.0; 4], 2, Some(&[0]), None).is_err());
}

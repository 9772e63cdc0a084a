//! The incremental statistics and the merge deltas, against those computed afresh.

use super::{Assignment, BlockModel, Partition};
use crate::graph::{Design, generate};
use crate::math::Random;
use crate::preprocess::{EdgeValues, Folds, TrainingData};

/// Every kind of graph, with a heavy tail of degrees and noise for weights.
fn list_graphs() -> impl Iterator<Item = TrainingData> {
    (0..8).map(|kind| {
        let (directed, two_mode, held_out_tenths) = (kind & 1 > 0, kind & 2 > 0, kind & 4);
        let design = Design {
            nodes: 120,
            groups: Some(3),
            tail: Some(3.0),
            directed,
            two_mode,
            seed: Some(1),
            ..Design::default()
        };
        let (graph, mut random) = (generate(&design).unwrap().0, Random::new(1, 0));
        let log_weights = graph.edges.iter().map(|_| random.normal() as f32).collect();
        let folds = Folds::new(120, held_out_tenths, random).with_modes(graph.modes.as_deref());
        TrainingData::with_values(
            120,
            &graph.edges,
            &EdgeValues { counts: Vec::new(), log_weights },
            directed,
            folds,
        )
    })
}

fn build_swept_partition(model: &BlockModel) -> Partition {
    let mut partition = Partition::from_labels(
        model,
        &Vec::from_iter((0..model.data.node_count as u32).map(|node| node % 5)),
    );
    for _ in 0..2 {
        partition.sweep(model, Assignment::Soft);
    }
    partition
}

#[test]
fn the_null_model_expects_as_many_edges_as_there_are() {
    for data in list_graphs() {
        let table = BlockModel::new(&data, true).build_trivial_partition().table;
        let block = table.get(0, table.group_count - 1);
        assert!((block.expected / block.edges - 1.0).abs() < 0.06, "{block:?}");
    }
}

#[test]
fn sweeps_and_merges_keep_the_statistics_exact() {
    for data in list_graphs() {
        let model = BlockModel::new(&data, true);
        let mut partition = build_swept_partition(&model);
        partition.merge_groups(&model, &[partition.evaluate_merges(&model)[0].0]);
        let expected =
            Partition::new(&model, partition.memberships.clone(), partition.group_modes.clone());
        assert!(partition.entropy > 1.0 && (partition.entropy - expected.entropy).abs() < 1e-3);
        assert!((partition.label_cost - expected.label_cost).abs() < 1e-2);
        for (a, b) in (0..expected.table.group_count).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let error = partition.table.get(a, b).add_scaled(-1.0, expected.table.get(a, b));
            assert!(
                error.edges.abs() + error.expected.abs() + error.weight_sum.abs() < 1e-2,
                "{error:?}"
            );
        }
    }
}

#[test]
fn a_merge_delta_is_the_change_in_evidence() {
    let (graph, planted) =
        generate(&Design { groups: Some(8), seed: Some(1), ..Design::default() }).unwrap();
    let data = TrainingData::new(200, &graph.edges, false, Folds::new(200, 0, Random::new(1, 0)));
    let model = BlockModel::new(&data, true);
    let memberships = crate::math::Matrix::from_slice(&planted.memberships, planted.groups);
    let partition = Partition::from_matrix(&model, &model.restrict_rows(&memberships));
    for (pair, delta) in partition.evaluate_merges(&model) {
        let mut merged = partition.clone();
        merged.merge_groups(&model, &[pair]);
        // The priors are fitted again after the merge, and the delta holds them fixed.
        let change = merged.log_evidence - partition.log_evidence;
        assert!(delta < -20.0 && (change / delta - 1.0).abs() < 0.25, "{delta} and {change}");
    }
}

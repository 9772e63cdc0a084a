//! The sufficient statistics of a partition.

use super::{BlockModel, membership::Membership};
use crate::{math::Matrix, preprocess::Adjacency};

/// The observations from one group to another.
#[derive(Debug, Clone, Copy, Default)]
pub struct Block {
    /// e: the edges.
    pub edges: f64,
    /// The sum of their standardised log weights.
    pub weight_sum: f64,
    /// m: the edges that the null model expects.
    pub expected: f64,
}

impl Block {
    /// omega: the edges over those expected, drawn slightly toward 1.
    pub fn estimate_rate(&self) -> f64 {
        (self.edges + 0.1) / (self.expected.max(0.0) + 0.1)
    }

    /// The mean log weight, drawn slightly toward 0.
    pub fn estimate_mean_weight(&self) -> f64 {
        self.weight_sum / (self.edges + 1.0)
    }

    /// self + `factor` other
    #[inline(always)]
    pub fn add_scaled(self, factor: f64, other: Self) -> Self {
        Self {
            edges: self.edges + factor * other.edges,
            weight_sum: self.weight_sum + factor * other.weight_sum,
            expected: self.expected + factor * other.expected,
        }
    }
}

/// One node's neighbours at one endpoint, summed by group.
#[derive(Clone, Default)]
pub struct Neighbourhood {
    /// The groups that have a neighbour.
    pub groups: Vec<usize>,
    /// By group: the neighbours, and the sum of the edges' log weights.
    pub sums: Vec<[f32; 2]>,
}

impl Neighbourhood {
    pub fn new(group_count: usize) -> Self {
        Self { groups: Vec::new(), sums: vec![[0.0; 2]; group_count] }
    }

    #[inline]
    pub fn gather(&mut self, adjacency: &Adjacency, node: usize, memberships: &[Membership]) {
        while let Some(group) = self.groups.pop() {
            self.sums[group] = [0.0; 2];
        }
        for entry in adjacency.pattern.span(node) {
            let neighbour = adjacency.pattern.columns[entry] as usize;
            let weight = adjacency.values.log_weights.get(entry).copied().unwrap_or(0.0);
            for (group, probability) in memberships[neighbour].iter() {
                let [count, weight_sum] = &mut self.sums[group];
                if *count == 0.0 {
                    self.groups.push(group);
                }
                *count += probability;
                *weight_sum += probability * weight;
            }
        }
    }

    /// Each group with its count and its sum of weights.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, [f32; 2])> + Clone {
        self.groups.iter().map(|&group| (group, self.sums[group]))
    }
}

/// Sums over the nodes, which are updated as each moves.
#[derive(Clone, Default)]
pub struct BlockStatistics {
    pub group_count: usize,
    /// By rows. `expected` holds only the nodes' pairs with themselves, negated. In an
    /// undirected graph a block is the sum of its entry and the transposed one.
    partial_blocks: Vec<Block>,
    /// For each endpoint and each class of the null model, its members in each group.
    class_sizes: Vec<Vec<f64>>,
    /// For each stratum of the label prior, its members in each group.
    pub stratum_sizes: Vec<Vec<f64>>,
    /// For each group, the sum of the squares of its members' probabilities.
    pub squares: Vec<f64>,
}

impl BlockStatistics {
    pub fn new(model: &BlockModel, group_count: usize) -> Self {
        let class_count = model.null_model.get_class_count() * model.data.adjacency.len();
        Self {
            group_count,
            partial_blocks: vec![Block::default(); group_count * group_count],
            class_sizes: vec![vec![0.0; group_count]; class_count],
            squares: vec![0.0; group_count],
            stratum_sizes: vec![vec![0.0; group_count]; model.strata.modes.len()],
        }
    }

    /// Adds a node's edges to the blocks of the groups in `membership`.
    #[inline]
    pub fn add_edges(&mut self, membership: &[(usize, f32)], neighbourhoods: &[Neighbourhood]) {
        for (neighbourhood, [own_stride, other_stride]) in
            neighbourhoods.iter().zip([[self.group_count, 1], [1, self.group_count]])
        {
            for (other, sums) in neighbourhood.iter() {
                let [count, weight_sum] = sums.map(f64::from);
                for &(own, probability) in membership {
                    let block = &mut self.partial_blocks[own * own_stride + other * other_stride];
                    block.edges += f64::from(probability) * count;
                    block.weight_sum += f64::from(probability) * weight_sum;
                }
            }
        }
    }

    /// Adds `node` to the groups' sizes, or with `sign` -1 removes it.
    #[inline]
    pub fn add_node(
        &mut self,
        model: &BlockModel,
        node: usize,
        membership: &Membership,
        sign: f32,
    ) {
        let (null_model, endpoint_count) = (&model.null_model, model.data.adjacency.len());
        let expected = f64::from(model.self_pairs[node]) * endpoint_count as f64 / 2.0;
        for (group, probability) in membership.iter() {
            let mass = f64::from(sign * probability);
            self.stratum_sizes[model.strata.get_stratum(node)][group] += mass;
            self.squares[group] += mass * f64::from(probability);
            for endpoint in 0..endpoint_count {
                for (class, weight) in null_model.get_classes(endpoint, node) {
                    self.class_sizes[endpoint * null_model.get_class_count() + class][group] +=
                        mass * f64::from(weight);
                }
            }
            for (other, probability) in membership.iter() {
                let block = &mut self.partial_blocks[group * self.group_count + other];
                block.expected -= mass * f64::from(probability) * expected;
            }
        }
    }

    /// Renames group r as `mapping[r]`, adding up the groups that get the same name.
    pub fn map_groups(&mut self, mapping: &[usize], group_count: usize) {
        let mut blocks = vec![Block::default(); group_count * group_count];
        for (index, &block) in self.partial_blocks.iter().enumerate() {
            let target = &mut blocks
                [mapping[index / mapping.len()] * group_count + mapping[index % mapping.len()]];
            *target = target.add_scaled(1.0, block);
        }
        for sizes in
            self.class_sizes.iter_mut().chain(&mut self.stratum_sizes).chain([&mut self.squares])
        {
            let mut sums = vec![0.0; group_count];
            sizes.iter().zip(mapping).for_each(|(size, &group)| sums[group] += size);
            *sizes = sums;
        }
        (self.group_count, self.partial_blocks) = (group_count, blocks);
    }

    pub fn get_size(&self, group: usize) -> f64 {
        self.stratum_sizes.iter().map(|sizes| sizes[group]).sum()
    }

    /// Classes x groups: the members of each class at `endpoint` in each group.
    pub fn get_class_sizes(&self, model: &BlockModel, endpoint: usize) -> Matrix {
        let class_count = model.null_model.get_class_count();
        let first = endpoint * class_count % self.class_sizes.len();
        Matrix::from_fn(class_count, self.group_count, |class, group| {
            self.class_sizes[first + class][group] as f32
        })
    }

    /// Every ordered block, divided by the graph's dispersion.
    pub fn build_table(&self, model: &BlockModel) -> BlockTable {
        let (group_count, directed) = (self.group_count, model.data.directed);
        let [senders, receivers] = [0, 1].map(|endpoint| self.get_class_sizes(model, endpoint));
        let expected = senders.cross(&model.null_model.probabilities.times(&receivers));
        let mut blocks = Vec::with_capacity(group_count * group_count);
        for a in 0..group_count {
            blocks.extend((0..group_count).map(|b| {
                let all_pairs = Block { expected: expected[(a, b)].into(), ..Block::default() };
                let block = self.partial_blocks[a * group_count + b]
                    .add_scaled(f64::from(!directed), self.partial_blocks[b * group_count + a])
                    .add_scaled(1.0, all_pairs);
                Block::default().add_scaled(1.0 / f64::from(model.data.dispersion), block)
            }));
        }
        BlockTable { group_count, directed, blocks }
    }
}

/// The blocks of ordered pairs, so that an undirected graph has each observation twice.
#[derive(Clone, Default)]
pub struct BlockTable {
    pub group_count: usize,
    pub directed: bool,
    blocks: Vec<Block>,
}

impl BlockTable {
    #[inline(always)]
    fn get_ordered(&self, a: usize, b: usize) -> Block {
        self.blocks[a * self.group_count + b]
    }

    /// The ordered block in which `own` is the sender (`endpoint` 0) or the receiver (1).
    pub fn get_from(&self, endpoint: usize, own: usize, other: usize) -> Block {
        if endpoint == 0 { self.get_ordered(own, other) } else { self.get_ordered(other, own) }
    }

    /// The block with each observation counted once.
    #[inline(always)]
    pub fn get(&self, a: usize, b: usize) -> Block {
        Block::default()
            .add_scaled(if a == b && !self.directed { 0.5 } else { 1.0 }, self.get_ordered(a, b))
    }

    /// The blocks between `group` and `other`: one, or one each way in a directed graph.
    pub fn get_between(&self, group: usize, other: usize) -> impl Iterator<Item = Block> {
        [(group, other), (other, group)]
            .into_iter()
            .take(1 + usize::from(self.directed))
            .map(|(a, b)| self.get_ordered(a, b))
    }
}

//! The settings of a generated graph.

use crate::error::check_range;
use crate::math::Matrix;
use crate::{Error, Result, limits};
use serde::{Deserialize, Serialize};

/// Most node-feature cells in a generated graph.
const FEATURE_CELLS: usize = 100_000_000;

/// The three benchmark patterns of the Deep LPBM paper.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Structure {
    /// Beta within groups and epsilon between them.
    #[default]
    Communities,
    /// Epsilon within groups and beta between them.
    Disassortative,
    /// Communities, of which the first links to every group at beta.
    Hub,
}

/// What [`generate`](super::generate) draws.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Design {
    /// The pattern of the block matrix.
    pub structure: Structure,
    /// The number of nodes: 200 by default.
    pub nodes: usize,
    /// The number of groups: that of `block_matrix` or `sizes`, or else 5.
    pub groups: Option<usize>,
    /// The high link probability: 0.3 by default.
    pub beta: f64,
    /// The low link probability: 0.01 by default.
    pub epsilon: f64,
    /// Link probabilities from each group to each group, in place of `structure`.
    pub block_matrix: Option<Vec<Vec<f64>>>,
    /// The groups' relative sizes. Without them, each node's group is drawn uniformly.
    pub sizes: Option<Vec<f64>>,
    /// A membership is zeta times the pure one, plus an even spread of the rest: 1 by default.
    pub zeta: f64,
    /// The share of nodes that are half in a second group.
    pub mixed: f64,
    /// Draws every node's memberships from a Dirichlet distribution with this concentration.
    pub dirichlet: Option<f64>,
    /// The exponent of a power-law tail of expected degrees.
    pub tail: Option<f64>,
    /// Whether each direction of a pair is drawn on its own.
    pub directed: bool,
    /// Gives edges weights, which are on average this many times larger where `structure` calls for
    /// a link than elsewhere.
    pub weight_ratio: Option<f64>,
    /// Splits the nodes into two sides with `groups` groups each, and draws edges only between sides.
    pub two_mode: bool,
    /// The number of binary node features that hint at the groups.
    pub features: usize,
    /// Random if absent.
    pub seed: Option<u64>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            structure: Structure::default(),
            nodes: 200,
            groups: None,
            beta: 0.3,
            epsilon: 0.01,
            block_matrix: None,
            sizes: None,
            zeta: 1.0,
            mixed: 0.0,
            dirichlet: None,
            tail: None,
            directed: false,
            weight_ratio: None,
            two_mode: false,
            features: 0,
            seed: None,
        }
    }
}

impl Design {
    pub(crate) fn group_count(&self) -> usize {
        let implied =
            self.block_matrix.as_ref().map(Vec::len).or(self.sizes.as_ref().map(Vec::len));
        self.groups.or(implied).unwrap_or(5)
    }

    /// Checks every setting and gives the block matrix.
    pub(super) fn checked_blocks(&self) -> Result<Matrix> {
        let groups = self.group_count();
        check_range("nodes", self.nodes, 2..=limits::NODES)?;
        crate::graph::check::check_groups("groups", groups, self.nodes)?;
        for (name, share) in [
            ("beta", self.beta),
            ("epsilon", self.epsilon),
            ("zeta", self.zeta),
            ("mixed", self.mixed),
        ] {
            check_range(name, share, 0.0..=1.0)?;
        }
        check_range("dirichlet", self.dirichlet.unwrap_or(1.0), 0.01..=100.0)?;
        if self.dirichlet.is_some() && self.mixed > 0.0 {
            return Err(Error::setting(
                "dirichlet",
                "dirichlet and mixed both set the memberships. Give only one.",
            ));
        }
        check_range("weightRatio", self.weight_ratio.unwrap_or(1.0), 0.001..=1000.0)?;
        if self.two_mode {
            check_range("groups", groups, 1..=limits::GROUPS.min(self.nodes) / 2)?;
        }
        check_range("tail", self.tail.unwrap_or(3.0), 2.0..=10.0)?;
        check_range("features", self.features, 0..=FEATURE_CELLS / self.nodes.max(1000))?;
        if let Some(sizes) = &self.sizes
            && (sizes.len() != groups || !sizes.iter().all(|size| size.is_finite() && *size > 0.0))
        {
            return Err(Error::setting(
                "sizes",
                format!("sizes must be {groups} positive numbers, one a group."),
            ));
        }
        match &self.block_matrix {
            Some(rows) => self.given_blocks(rows, groups),
            None => Ok(self.patterned(self.beta, self.epsilon)),
        }
    }

    /// A block matrix with `high` where the structure calls for a link, and `low` elsewhere.
    pub(super) fn patterned(&self, high: f64, low: f64) -> Matrix {
        Matrix::from_fn(self.group_count(), self.group_count(), |a, b| {
            let called_for = match self.structure {
                Structure::Communities => a == b,
                Structure::Disassortative => a != b,
                Structure::Hub => a == b || a == 0 || b == 0,
            };
            (if called_for { high } else { low }) as f32
        })
    }

    fn given_blocks(&self, rows: &[Vec<f64>], groups: usize) -> Result<Matrix> {
        let refuse = |message: String| Err(Error::setting("blockMatrix", message));
        if rows.len() != groups || rows.iter().any(|row| row.len() != groups) {
            return refuse(format!(
                "blockMatrix must have {groups} rows of {groups} numbers, one a group."
            ));
        }
        if let Some(cell) = rows.iter().flatten().find(|cell| !(0.0..=1.0).contains(*cell)) {
            return refuse(format!(
                "blockMatrix has the entry {cell}. Use probabilities from 0 to 1."
            ));
        }
        let blocks = Matrix::from_fn(groups, groups, |a, b| rows[a][b] as f32);
        if !self.directed && !self.two_mode && blocks != blocks.transposed() {
            return refuse(
                "blockMatrix is not symmetric. Make it so, or set directed to true.".into(),
            );
        }
        Ok(blocks)
    }
}

//! The search's tuned values. None of them switches an algorithm by the size of the graph.

pub struct SearchOptions {
    /// Sweeps stop when one gains less than this fraction of the evidence. Less finds fainter
    /// groups, and takes longer.
    pub sweep_tolerance: f64,
    /// Rounds of splits stop when one gains less than this fraction of the evidence.
    pub split_tolerance: f64,
    /// The multilevel proposal begins at this resolution. Higher keeps smaller groups apart.
    pub max_resolution: f32,
    /// The dimensions of a residual embedding, and the groups that its split adds. More separate
    /// more faint groups in one round, at a cost in proportion.
    pub dimension_count: usize,
    /// A residual spectrum whose largest value is under this multiple of its smallest is noise.
    pub min_eigenvalue_ratio: f32,
    /// The t-statistic of the residual cycles above which the blocks do not fit.
    pub max_cycle_statistic: f64,
    /// Where they do not, doubling the groups must gain this times ln 2 of the finest evidence.
    /// More gives fewer groups.
    pub level_penalty: f64,
    /// With the number of groups given, a level of the same hierarchy is preferred to a partition
    /// with more evidence while it keeps this fraction.
    pub min_level_evidence: f64,
    /// Independent searches run while their nodes, edges and blocks add up to no more than this.
    pub work_budget: usize,
    pub max_search_count: usize,
}

pub const OPTIONS: SearchOptions = SearchOptions {
    sweep_tolerance: 0.01,
    split_tolerance: 0.03,
    max_resolution: 16.0,
    dimension_count: 12,
    min_eigenvalue_ratio: 1.08,
    max_cycle_statistic: 3.0,
    level_penalty: 0.3,
    min_level_evidence: 0.9,
    work_budget: 100_000,
    max_search_count: 3,
};

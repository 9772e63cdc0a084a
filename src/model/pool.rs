//! Combining the chains' estimates.

use super::{Estimate, MembershipTrace};

/// What the diagnostics need from each chain.
pub struct ChainRecord {
    /// The ELBO or mean log-likelihood.
    pub objective: f64,
    pub labels: Vec<u32>,
    /// See [`Estimate::monitors`].
    pub monitors: Vec<(&'static str, Vec<f64>)>,
    /// With the group labels of the pooled estimate.
    pub membership_trace: MembershipTrace,
}

/// Chains are added as they end, so that at most two estimates are in memory.
pub struct ChainPool {
    pub estimate: Estimate,
    pub chains: Vec<ChainRecord>,
}

impl ChainRecord {
    fn take_from(estimate: &mut Estimate) -> Self {
        let labels = estimate.output.memberships().labels();
        Self {
            objective: estimate.objective,
            labels,
            monitors: std::mem::take(&mut estimate.monitors),
            membership_trace: std::mem::take(&mut estimate.membership_trace),
        }
    }
}

impl ChainPool {
    pub fn new(mut estimate: Estimate) -> Self {
        Self { chains: vec![ChainRecord::take_from(&mut estimate)], estimate }
    }

    /// With `average`, aligns the labels of `estimate` and averages it in, as suits a sampler.
    /// Otherwise keeps the estimate with the higher objective.
    pub fn add(&mut self, mut estimate: Estimate, average: bool) {
        let pooled = &mut self.estimate;
        if average {
            estimate.align_to(pooled.output.memberships());
        }
        self.chains.push(ChainRecord::take_from(&mut estimate));
        if average {
            let weight = 1.0 / self.chains.len() as f32;
            pooled.absorb(&*estimate.output, &estimate.probabilities, estimate.objective, weight);
            pooled.draws.append(&mut estimate.draws);
            pooled.predictors.append(&mut estimate.predictors);
        } else if estimate.objective > pooled.objective {
            *pooled = estimate;
        }
    }
}

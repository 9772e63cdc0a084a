//! Statistics of the sweeps after burn-in: running means, and a bounded number of draws.

use super::Sampler;
use crate::graph::Pair;
use crate::model::{Estimate, MembershipTrace};
use crate::step::ModelOutput;

#[derive(Clone, Copy)]
pub struct OutputRequest<'a> {
    /// The number of sweeps whose memberships are stored.
    pub draw_count: usize,
    /// Pairs whose link probabilities are averaged over every kept sweep.
    pub pairs: &'a [Pair],
}

pub struct Accumulator<'a> {
    pub estimate: Estimate,
    request: OutputRequest<'a>,
    /// The number of sweeps that will be recorded.
    sweep_count: usize,
    recorded_count: usize,
}

impl<'a> Accumulator<'a> {
    pub fn new(sampler: &Sampler, sweep_count: usize, request: OutputRequest<'a>) -> Self {
        let initial =
            Estimate::new(sampler.state.clone(), 0.0, sampler.build_state_predictor(), &[]);
        let estimate = Estimate {
            predictors: Vec::new(),
            membership_trace: MembershipTrace::new(sampler.data.node_count),
            probabilities: vec![0.0; request.pairs.len()],
            ..initial
        };
        Self { estimate, request, sweep_count, recorded_count: 0 }
    }

    pub(super) fn record_sweep(&mut self, sampler: &Sampler) {
        let (estimate, memberships) = (&mut self.estimate, sampler.state.memberships());
        let monitored = [
            ("logLikelihood", sampler.log_likelihood),
            ("purity", memberships.dot(memberships) / memberships.rows() as f64),
            ("scale", f64::from(sampler.scale)),
        ];
        if self.recorded_count == 0 {
            estimate.output = Box::new(sampler.state.clone());
            estimate.monitors = monitored.map(|(name, _)| (name, Vec::new())).into();
        }
        self.recorded_count += 1;
        // The running estimate follows any label switch.
        estimate.align_to(memberships);
        let predictor = sampler.build_state_predictor();
        let probabilities = predictor.predict_pairs(self.request.pairs);
        estimate.absorb(
            &sampler.state,
            &probabilities,
            sampler.log_likelihood,
            1.0 / self.recorded_count as f32,
        );
        estimate
            .monitors
            .iter_mut()
            .zip(monitored)
            .for_each(|((_, series), (_, value))| series.push(value));
        let count_due = |total: usize| self.recorded_count * total / self.sweep_count;
        if count_due(MembershipTrace::DRAW_COUNT) > estimate.membership_trace.draw_count() {
            estimate.membership_trace.record(memberships);
        }
        if count_due(self.request.draw_count) > estimate.draws.len() {
            estimate.draws.push(memberships.clone());
            estimate.predictors.push(predictor);
        }
    }
}

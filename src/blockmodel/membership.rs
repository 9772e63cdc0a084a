//! One node's variational distribution over the groups, kept sparse so that the work on an edge
//! does not grow with the number of groups.

use crate::math::{Batch, ln};

/// The most groups in which one node has a probability.
const MAX_SUPPORT: usize = 8;
/// Probabilities are multiples of 1 / `RESOLUTION`, so that sums of them are exact.
const RESOLUTION: u8 = 64;
/// A group that is this many nats less likely than the likeliest would round to 0.
pub const MAX_LOG_ODDS: f32 = 4.85;

/// A byte for each group in the support and a byte for its probability times `RESOLUTION`, from
/// the lowest byte and the likeliest group on. Iteration yields the groups with their probabilities.
#[derive(Debug, Clone, Copy)]
pub struct Membership {
    groups: u64,
    units: u64,
}

pub struct Entries(Membership);

impl Iterator for Entries {
    type Item = (usize, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, f32)> {
        let Membership { groups, units } = self.0;
        if units == 0 {
            return None;
        }
        self.0 = Membership { groups: groups >> 8, units: units >> 8 };
        Some((usize::from(groups as u8), f32::from(units as u8) * (1.0 / f32::from(RESOLUTION))))
    }
}

impl Membership {
    #[inline(always)]
    pub fn from_label(label: usize) -> Self {
        Self { groups: label as u64, units: RESOLUTION.into() }
    }

    /// From distinct groups with weights in proportion to their probabilities.
    pub fn from_weights(weights: &mut [(usize, f32)]) -> Self {
        // A selection sort, which stops at `MAX_SUPPORT`.
        let (support, mut total) = (MAX_SUPPORT.min(weights.len()), 0.0);
        for index in 0..support {
            let mut largest = index;
            for other in index + 1..weights.len() {
                largest = if weights[other].1 > weights[largest].1 { other } else { largest };
            }
            weights.swap(index, largest);
            total += weights[index].1;
        }
        let mut membership = Self::from_label(weights[0].0);
        for (index, &(group, weight)) in weights[..support].iter().enumerate().skip(1) {
            let units = u64::from((weight / total * f32::from(RESOLUTION) + 0.5) as u8);
            membership.groups |= (group as u64) << (8 * index);
            membership.units += (units << (8 * index)) - units;
        }
        membership
    }

    /// The likeliest group.
    #[inline(always)]
    pub fn get_label(&self) -> usize {
        usize::from(self.groups as u8)
    }

    #[inline(always)]
    pub fn iter(&self) -> Entries {
        Entries(*self)
    }

    /// With each group renamed by `mapping`. Groups that get the same name add up.
    pub fn map_groups(
        &self,
        mapping: impl Fn(usize) -> usize,
        buffer: &mut Vec<(usize, f32)>,
    ) -> Self {
        buffer.clear();
        for (group, probability) in self.iter() {
            add_entry(buffer, mapping(group), probability);
        }
        Self::from_weights(buffer)
    }

    /// Renames the groups, which must keep distinct names.
    #[inline(always)]
    pub fn rename_groups(&mut self, mapping: &[usize]) {
        let mut groups = 0;
        for (index, (group, _)) in self.iter().enumerate() {
            groups |= (mapping[group] as u64) << (8 * index);
        }
        self.groups = groups;
    }

    #[inline]
    pub fn compute_entropy(&self) -> f32 {
        if self.units <= RESOLUTION.into() {
            return 0.0;
        }
        let compute_terms = |units: u64| {
            let probabilities = Batch::from(
                [units as u8, (units >> 8) as u8, (units >> 16) as u8, (units >> 24) as u8]
                    .map(f32::from),
            ) / f32::from(RESOLUTION);
            probabilities * ln(probabilities)
        };
        -(compute_terms(self.units) + compute_terms(self.units >> 32)).reduce_add()
    }
}

/// Adds `value` to the entry of `group` in a sparse vector.
#[inline(always)]
pub fn add_entry(entries: &mut Vec<(usize, f32)>, group: usize, value: f32) {
    for entry in entries.iter_mut() {
        if entry.0 == group {
            entry.1 += value;
            return;
        }
    }
    entries.push((group, value));
}

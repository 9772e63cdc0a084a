//! What a fit's groups are: who is in each, what sets it apart, how it links, and who is between.

mod members;
mod roles;
mod traits;

use super::UNLABELLED;
use crate::blockmodel::LabelCounts;
use crate::math::Matrix;
use crate::preprocess::TrainingData;
pub use roles::{Links, Role};
use serde::Serialize;
pub use traits::{Column, Trait};

/// A description of a fit's groups.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Portrait"))]
pub struct GroupSummary {
    /// One for each group.
    pub groups: Vec<GroupProfile>,
    /// The nodes that most surely have a share in two groups, from the surest down.
    pub bridges: Vec<u32>,
    /// How many of those have a second share whose 90% interval is above a tenth.
    pub sure: usize,
}

/// A description of one group.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GroupPortrait"))]
pub struct GroupProfile {
    /// Its members that have a link. The rest of the portrait is of these.
    pub linked: usize,
    /// The best linked of its purer half.
    pub typical: Vec<u32>,
    /// The attribute values that set it apart, from the most telling down.
    pub traits: Vec<Trait>,
    /// How it links.
    pub links: Links,
}

impl GroupSummary {
    /// `lower` has the lower ends of the shares' intervals, or nothing.
    pub(crate) fn new(
        data: &TrainingData,
        memberships: &Matrix,
        lower: &[f32],
        columns: &[Column],
    ) -> Self {
        let (groups, labels) = (memberships.columns(), memberships.labels());
        let degrees = Vec::from_iter(data.degrees());
        // A node without links is in a group by default, and says nothing of it.
        let linked = labels.iter().zip(&degrees);
        let linked =
            Vec::from_iter(linked.map(|(&k, &degree)| if degree > 0.0 { k } else { UNLABELLED }));
        let counts = LabelCounts::new(data, &linked, groups);
        let typical = members::typical(memberships, &labels, &degrees);
        let portraits = typical.into_iter().zip(traits::find(columns, &linked, groups)).enumerate();
        let portraits = portraits.map(|(group, (typical, traits))| GroupProfile {
            linked: counts.sizes[group] as usize,
            typical,
            traits,
            links: Links::of(&counts, group),
        });
        let (bridges, sure) = members::bridges(memberships, lower, &degrees);
        Self { groups: portraits.collect(), bridges, sure }
    }
}

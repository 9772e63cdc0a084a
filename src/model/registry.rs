//! The list of models.

use super::{Describe, Description, Model, Profile, lpbm, sbm, sdrem, vgae};
use crate::preprocess::ModelRequirements;
use crate::settings::{ModelKind, Settings};
use crate::{Graph, Result};

/// A model with validated settings, and the plain data that describes it.
pub struct ConfiguredModel {
    pub inference: Box<dyn Model>,
    pub description: Description,
    pub profile: Profile,
}

impl ConfiguredModel {
    pub fn get_requirements(&self) -> ModelRequirements {
        let Description { capabilities, phases, .. } = self.description;
        ModelRequirements {
            uses_direction: capabilities.direction && !self.profile.symmetrises,
            uses_weights: capabilities.counts,
            feature_input: self.profile.feature_input,
            has_block_matrix: capabilities.blocks,
            initialization_is_estimate: phases.is_empty(),
            memory: self.profile.memory,
        }
    }
}

macro_rules! register_models {
    ($($kind:ident => $model:ty,)*) => {
        // With matches in place of a table of functions, the linker drops what a build never calls.
        impl ModelKind {
            /// Every model.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The model's name, settings and capabilities.
            pub fn description(self) -> Description {
                match self { $(Self::$kind => <$model>::DESCRIPTION,)* }
            }

            #[cfg(feature = "files")]
            pub(crate) fn describe_methods(self, settings: &Settings, graph: &Graph) -> super::MethodsText {
                match self { $(Self::$kind => <$model>::describe_methods(settings, graph),)* }
            }
        }

        impl ConfiguredModel {
            /// Validates the settings that `requested.model` takes, and also returns them with
            /// their defaults filled in.
            pub fn new(requested: &Settings, graph: &Graph) -> Result<(Self, Settings)> {
                let description = requested.model.description();
                match requested.model {
                    $(ModelKind::$kind => {
                        let (model, resolved) = <$model>::new(requested, graph)?;
                        let profile = model.build_profile(graph);
                        Ok((Self { inference: Box::new(model), description, profile }, resolved))
                    })*
                }
            }
        }
    };
}

register_models! {
    Lpbm => lpbm::Lpbm,
    Sdrem => sdrem::Sdrem,
    Sbm => sbm::Sbm,
    Vgae => vgae::Vgae,
}

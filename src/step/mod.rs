//! The interface between a running stage and the driver.
//!
//! A fit is nested loops: numbers of groups, candidates, chains, sweeps. Written as `async`
//! functions they stay plain loops, and the compiler generates the resumable state machine. A stage
//! emits [`Event`]s to a [`StepContext`] and suspends after each step, exposing a [`StepState`].
//! There is no executor: [`Stepper`] polls the fit once for each step.

mod context;
mod event;
mod fitted;
mod state;

pub use context::run_to_completion;
pub use context::{StepContext, Stepper, Task};
pub use event::{Event, Phase, Step};
pub use fitted::{Fitted, Propagation};
pub use state::{ModelOutput, StepState};

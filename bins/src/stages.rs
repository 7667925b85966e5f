//! The stages that a study file may name.

use playlab_eval_suite::{CommandStage, Stages};

/// Every stage of this build.
pub const STAGES: Stages = &[&CommandStage];

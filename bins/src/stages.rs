//! The stages that a study file may name.

use playlab_chess_arena::ChessStage;
use playlab_eval_suite::{CommandStage, Stages};
use playlab_island::Island;

/// Every stage of this build.
pub const STAGES: Stages = &[&Island, &ChessStage, &CommandStage];

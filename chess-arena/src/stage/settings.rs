//! The stage as one study file sets it up.

use std::collections::BTreeMap;

use playlab_elo::Sprt;

use crate::PlayerSettings;
use crate::engine::YardstickSettings;
use crate::tools::ToolSettings;

/// The goals: a match against the yardstick, and one against the same player without its memory.
pub(super) const YARDSTICK: &str = "yardstick";
pub(super) const TWIN: &str = "twin";
/// The name under which a player meets its twin. It must not give away the arm.
pub(super) const LEARNER: &str = "learner";

/// `[chess]`, and each arm's player.
pub(super) struct StageSettings {
    pub pairs: u32,
    pub tries: u32,
    pub sprt: Option<Sprt>,
    pub yardstick: YardstickSettings,
    pub tools: ToolSettings,
    pub players: BTreeMap<String, PlayerSettings>,
    pub fingerprint: BTreeMap<String, String>,
}

//! Which tools a player may use.

use serde::{Deserialize, Serialize};

/// What a player may use. Nothing of a tool that is off reaches its prompts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Switches {
    /// The legal moves, and why a candidate is not among them.
    pub rules: bool,
    /// The count of pieces.
    pub material: bool,
    /// Its own notes on similar positions, and its general lessons.
    pub position_memory: bool,
    /// Its own notes on this opponent.
    pub opponent_memory: bool,
    /// Writing notes after the game.
    pub lessons: bool,
    /// An opening book or the Lichess explorer.
    pub openings: bool,
    /// Syzygy tables or the Lichess tablebase.
    pub endgames: bool,
    /// An engine's advice.
    pub engine: bool,
    /// The provider's search tool.
    pub web_search: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            rules: true,
            material: true,
            position_memory: true,
            opponent_memory: true,
            lessons: true,
            openings: false,
            endgames: false,
            engine: false,
            web_search: false,
        }
    }
}

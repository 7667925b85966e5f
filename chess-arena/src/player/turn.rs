//! The record of one turn.

use std::fmt;

use playlab_agent_harness::Spent;
use playlab_memory_store::EntryId;
use serde::{Deserialize, Serialize};

/// All that a player did for one move. An engine's turn has only its action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// What it came to.
    pub action: Action,
    /// Why, in the player's words.
    pub reason: String,
    /// The moves that it weighed, as it wrote them.
    pub candidates: Vec<String>,
    /// The nine stations, in order.
    pub steps: Vec<Step>,
    /// The notes that it recalled.
    pub hits: Vec<Hit>,
    /// Its answers that were no legal move.
    pub failures: Vec<Failure>,
}

/// What a turn came to. It displays as a move in SAN, `resigns` or `forfeits`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// A legal move.
    #[allow(missing_docs, reason = "these are the notations' names")]
    Move { uci: String, san: String },
    /// The player gave up.
    Resign,
    /// The player used up its tries.
    Forfeit,
}

/// The stations that each move passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Station {
    /// The board as text.
    Observe,
    /// Notes on similar positions, and general lessons.
    RecallPosition,
    /// Notes on this opponent.
    RecallOpponent,
    /// Openings, endgames, an engine and the web.
    Research,
    /// The player's plan.
    Plan,
    /// The moves that it weighs.
    Candidates,
    /// Which of those are legal.
    Verify,
    /// Its choice, with any further tries.
    Reflect,
    /// The move.
    Commit,
}

/// What happened at one station.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The station.
    pub station: Station,
    /// What it gave; `None` where it was skipped, because its tool is off.
    pub text: Option<String>,
    /// How long it took.
    pub millis: u64,
    /// Its model calls, if it made any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spent: Option<Spent>,
}

/// A note that was recalled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Its id in the player's memory.
    pub id: EntryId,
    /// Its file there.
    pub file: String,
    /// Its words.
    pub text: String,
}

/// An answer that was no legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// What was wrong.
    pub kind: FailureKind,
    /// What the player was told.
    pub told: String,
}

/// What was wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FailureKind {
    /// The move cannot be played.
    Illegal,
    /// It could be more than one move.
    Ambiguous,
    /// It has words, but no move.
    NoMove,
    /// It has no words.
    Empty,
    /// It reached the token limit.
    CutOff,
}

impl Turn {
    pub(crate) fn of(action: Action) -> Self {
        let (candidates, steps, hits, failures) = Default::default();
        Self { action, reason: String::new(), candidates, steps, hits, failures }
    }

    /// Its model calls, at public API prices.
    pub fn spent(&self) -> Spent {
        self.steps.iter().filter_map(|step| step.spent).sum()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Move { san, .. } => san,
            Self::Resign => "resigns",
            Self::Forfeit => "forfeits",
        })
    }
}

impl Action {
    pub(crate) fn of(position: &shakmaty::Chess, legal: shakmaty::Move) -> Self {
        Self::Move { uci: crate::position::uci(legal), san: crate::position::san(position, legal) }
    }

    /// Fails if the move is not legal in `game`.
    pub(crate) fn apply(&self, game: &mut crate::Game) -> Option<()> {
        match self {
            Self::Move { uci, .. } => game.play(crate::position::from_uci(game.position(), uci)?),
            Self::Resign => game.concede(crate::Ending::Resignation),
            Self::Forfeit => game.concede(crate::Ending::Forfeit),
        }
        Some(())
    }
}

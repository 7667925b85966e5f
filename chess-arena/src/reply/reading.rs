//! What a reply means.

use std::fmt;

use shakmaty::Move;

use crate::position::uci;

/// What a reply means. It displays as a UCI move, `resign`, `illegal`, `ambiguous` or `no-move`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A legal move.
    Move(Move),
    /// The player gives up.
    Resign,
    /// A move that cannot be played, and why not.
    Illegal(String),
    /// It could mean any of these.
    Ambiguous(String),
    /// It commits to nothing.
    NoMove,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(legal) => f.pad(&uci(*legal)),
            Self::Resign => f.pad("resign"),
            Self::Illegal(_) => f.pad("illegal"),
            Self::Ambiguous(_) => f.pad("ambiguous"),
            Self::NoMove => f.pad("no-move"),
        }
    }
}

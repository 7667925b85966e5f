//! The rating that moves after every game.

use serde::{Deserialize, Serialize};

use crate::rating::LIMIT;
use crate::{Outcome, Rating, expected_score};

/// How a running rating moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Where a newcomer stands.
    pub start: Rating,
    /// No loss takes a rating below this.
    pub floor: Rating,
    /// The most that a game moves a provisional rating.
    pub provisional_k: u16,
    /// For how many games a rating is provisional.
    pub provisional_games: u32,
    /// The most that a game moves it after those.
    pub k: u16,
}

/// A rating, and the games behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The running rating.
    pub rating: Rating,
    /// The games played.
    pub games: u32,
}

impl Default for Rules {
    fn default() -> Self {
        let (start, floor) = (Rating(1000.0), Rating(100.0));
        Self { start, floor, provisional_k: 40, provisional_games: 20, k: 20 }
    }
}

impl Rules {
    /// A player without games.
    pub fn newcomer(&self) -> Standing {
        Standing { rating: self.start, games: 0 }
    }

    /// Both sides after a game, each moved with its own K from the ratings before it.
    pub fn update(&self, [first, second]: [Standing; 2], outcome: Outcome) -> [Standing; 2] {
        [
            self.after(first, second.rating, outcome),
            self.after(second, first.rating, outcome.reversed()),
        ]
    }

    fn after(&self, own: Standing, opponent: Rating, outcome: Outcome) -> Standing {
        let k = if own.games < self.provisional_games { self.provisional_k } else { self.k };
        let surprise = outcome.score() - expected_score(own.rating.0 - opponent.0);
        let moved = own.rating.0 + f64::from(k) * surprise;
        // One who stands below the floor is not lifted by losing.
        let floor = self.floor.0.min(own.rating.0);
        Standing { rating: Rating(moved.clamp(floor, LIMIT)), games: own.games.saturating_add(1) }
    }
}

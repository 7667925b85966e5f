//! The games that a session or a trial leaves.

use playlab_elo::Outcome;

use crate::pgn::{Pgn, Reader};
use crate::position::uci;
use crate::{GameMoves, LabError};

/// One game of a study's session or trial.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchGame {
    /// `learner`, `twin` or the yardstick.
    pub white: String,
    /// The other side.
    pub black: String,
    /// For White.
    pub outcome: Option<Outcome>,
    /// Why it ended, in words.
    pub ending: String,
    /// Its moves.
    pub course: GameMoves,
}

impl MatchGame {
    /// The file in a job's folder that holds its games.
    pub const FILE: &str = "games.pgn";

    /// The games in the text of that file.
    ///
    /// # Errors
    ///
    /// [`LabError::Storage`], with the number of the first game that is illegal or cannot be read.
    pub fn all_in(pgn: &str) -> Result<Vec<Self>, LabError> {
        let read = |(game, number): (Result<Pgn, String>, usize)| {
            let damaged = |cause: &str| {
                LabError::Storage(format!("{} is damaged in game {number}: {cause}", Self::FILE))
            };
            let game = game.map_err(|cause| damaged(&cause))?;
            let [white, black, ending] =
                ["White", "Black", "Termination"].map(|tag| game.tag(tag).unwrap_or("?").into());
            let course = GameMoves::of(game.start, game.moves.into_iter().map(uci));
            let course = course.ok_or_else(|| damaged("a move is illegal"))?;
            Ok(Self { white, black, outcome: game.outcome, ending, course })
        };
        Reader::new(pgn).zip(1..).map(read).collect()
    }
}

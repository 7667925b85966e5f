//! A game's moves, and the positions that they led to.

use shakmaty::{Chess, Position};

use super::{Lab, LabError};
use crate::Action;
use crate::position::{fen, from_uci, position_of, san};

/// A game move by move, whether it runs, is finished or was imported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameMoves {
    /// The first position, as FEN.
    pub start: String,
    /// Its moves so far.
    pub moves: Vec<HalfMove>,
}

/// One side's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HalfMove {
    /// Such as `g1f3`.
    pub uci: String,
    /// Such as `Nf3`.
    pub san: String,
    /// The position after it.
    pub fen: String,
}

impl GameMoves {
    /// `None` if one of the `moves`, which are in UCI, is illegal.
    pub(crate) fn of(mut position: Chess, moves: impl IntoIterator<Item = String>) -> Option<Self> {
        let start = fen(&position);
        let play = |uci: String| {
            let legal = from_uci(&position, &uci)?;
            let san = san(&position, legal);
            position.play_unchecked(legal);
            Some(HalfMove { uci, san, fen: fen(&position) })
        };
        Some(Self { start, moves: moves.into_iter().map(play).collect::<Option<_>>()? })
    }
}

impl Lab {
    /// The moves of a game, each with the position that it led to.
    ///
    /// # Errors
    ///
    /// [`LabError::Storage`] if `lab.db` cannot be read, or holds an illegal move for this game.
    pub fn course(&self, id: i64) -> Result<GameMoves, LabError> {
        let sql = "SELECT start_fen, moves FROM games WHERE id = ? AND place IS NOT NULL";
        let read = |row: &rusqlite::Row<'_>| Ok(<(Option<String>, String)>::try_from(row)?);
        let (start, moves) = match self.store.rows(sql, [id], read)?.pop() {
            Some((start, moves)) => (start, moves.split_whitespace().map(Into::into).collect()),
            None => {
                let actions = self.turns(id, 0)?.into_iter().map(|record| record.turn.action);
                let uci =
                    |action| if let Action::Move { uci, .. } = action { Some(uci) } else { None };
                (None, actions.filter_map(uci).collect::<Vec<String>>())
            }
        };
        let start = start.map_or(Ok(Chess::default()), |text| position_of(&text));
        let course = GameMoves::of(start.map_err(LabError::damaged)?, moves);
        course.ok_or_else(|| LabError::damaged(format!("game {id} has an illegal move")))
    }
}

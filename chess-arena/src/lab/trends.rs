//! How well each player moved, week by week.

use serde::Serialize;

use super::{Lab, LabError};

/// One player's finished games in one week.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trend {
    /// The player.
    pub player: String,
    /// The week.
    pub week: u32,
    /// Its games.
    pub games: u32,
    /// Its turns in a game, on average: the length of its games in moves.
    pub moves_per_game: f64,
    /// The mean that a move lost; `None` without an analyst.
    pub centipawn_loss: Option<f64>,
    /// Its blunders in a hundred moves; `None` without an analyst.
    pub blunders_per_100: Option<f64>,
    /// Its answers that were illegal moves.
    pub illegal_tries: u32,
    /// Its answers that failed in any way, those among them.
    pub failed_tries: u32,
}

impl Lab {
    /// The trends, by player and week.
    ///
    /// # Errors
    ///
    /// [`LabError::Storage`] if `lab.db` cannot be read.
    pub fn trends(&self) -> Result<Vec<Trend>, LabError> {
        let sql = "
            SELECT iif(ply % 2, black, white) AS player, week, count(DISTINCT game),
                1.0 * count(*) / count(DISTINCT game), avg(loss), 100 * avg(loss >= ?), sum(illegal), sum(failed)
            FROM games JOIN turns ON game = id WHERE place IS NOT NULL GROUP BY player, week ORDER BY player, week";
        self.store.rows(sql, [self.settings.analyst.clone().unwrap_or_default().blunder], |row| {
            let (
                player,
                week,
                games,
                moves_per_game,
                centipawn_loss,
                blunders_per_100,
                illegal_tries,
                failed_tries,
            ) = row.try_into()?;
            Ok(Trend {
                player,
                week,
                games,
                moves_per_game,
                centipawn_loss,
                blunders_per_100,
                illegal_tries,
                failed_tries,
            })
        })
    }
}

//! A lab's games to and from PGN.

use std::fs;
use std::path::Path;

use rusqlite::Row;
use serde::Serialize;
use shakmaty::{Chess, Position};

use super::store::{UNSTARTED, from_name};
use super::{Lab, LabError};
use crate::game::result_text;
use crate::pgn::{Pgn, Reader};
use crate::position::{from_uci, position_of};

/// What a PGN file held.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// The games that could be read, in the file's order.
    pub games: Vec<ImportedGame>,
    /// The others.
    pub skipped: Vec<SkippedGame>,
}

/// A game of a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ImportedGame {
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
    /// Its half-moves.
    pub plies: usize,
    /// Its last position.
    pub final_fen: String,
    /// Whether the lab did not have it yet.
    pub new: bool,
}

/// A game that was left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SkippedGame {
    /// Its number in the file, from 1.
    pub game: usize,
    /// Why.
    pub reason: String,
}

impl Lab {
    /// Adds the games of a PGN file, all or none, and rates the finished ones in the file's order.
    ///
    /// # Errors
    ///
    /// [`LabError::Input`] if the file cannot be read or is binary, and [`LabError::Storage`] if
    /// the games cannot be stored. A game that cannot be read is only skipped.
    pub fn import(&self, file: &Path) -> Result<Import, LabError> {
        let refuse =
            |cause: &dyn std::fmt::Display| LabError::Input(format!("{}: {cause}", file.display()));
        let text = playlab_memory_store::decode(&fs::read(file).map_err(|cause| refuse(&cause))?)
            .ok_or_else(|| refuse(&"this is not PGN text; unpack it if it is compressed"))?;
        let (change, mut import) = (self.store.begin()?, Import::default());
        let yardstick = &self.settings.yardstick;
        if self.store.standing(&yardstick.name)?.is_none() {
            self.store.save_yardstick(&yardstick.name, yardstick.rating, UNSTARTED)?;
        }
        for (read, number) in Reader::new(&text).zip(1..) {
            match read {
                Ok(game) => import.games.push(ImportedGame {
                    new: self.store.add_import(&game, &self.settings.ratings)?,
                    result: result_text(game.outcome),
                    plies: game.moves.len(),
                    final_fen: game.final_fen(),
                }),
                Err(reason) => import.skipped.push(SkippedGame { game: number, reason }),
            }
        }
        change.commit()?;
        Ok(import)
    }

    /// The ids of all finished games, in playing order.
    ///
    /// # Errors
    ///
    /// [`LabError::Storage`] if `lab.db` cannot be read.
    pub fn finished_games(&self) -> Result<Vec<i64>, LabError> {
        self.store.rows(
            "SELECT id FROM games WHERE outcome IS NOT NULL ORDER BY place",
            [],
            |row| Ok(row.get(0)?),
        )
    }

    /// A finished or imported game as PGN, with its players' reasons as comments.
    ///
    /// # Errors
    ///
    /// [`LabError::Input`] if no such game has finished, and [`LabError::Storage`] if `lab.db`
    /// cannot be read or is damaged.
    pub fn pgn(&self, id: i64) -> Result<String, LabError> {
        let read = |row: &Row<'_>| {
            let (tags, start, moves, outcome) =
                <(String, Option<String>, String, Option<String>)>::try_from(row)?;
            let start = start
                .map_or(Ok(Chess::default()), |fen| position_of(&fen))
                .map_err(LabError::damaged)?;
            let mut position = start.clone();
            let play =
                |text| from_uci(&position, text).inspect(|&legal| position.play_unchecked(legal));
            let moves = moves.split_whitespace().map(play).collect::<Option<_>>();
            Ok(Pgn {
                tags: serde_json::from_str(&tags)?,
                start,
                moves: moves
                    .ok_or_else(|| LabError::damaged(format!("game {id} has an illegal move")))?,
                comments: self.turns(id, 0)?.into_iter().map(|it| it.turn.reason).collect(),
                outcome: from_name(outcome)?,
            })
        };
        let sql =
            "SELECT tags, start_fen, moves, outcome FROM games WHERE id = ? AND place IS NOT NULL";
        let found = self.store.rows(sql, [id], read)?.pop();
        found
            .map(|game| game.to_string())
            .ok_or_else(|| LabError::Input(format!("this lab has no finished game {id}")))
    }
}

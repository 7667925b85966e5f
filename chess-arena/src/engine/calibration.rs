//! Places the weakened engine on its own `UCI_Elo` scale.

use std::path::PathBuf;

use playlab_agent_harness::{Halt, Status};
use playlab_elo::{Estimate, Fit, Outcome, Rating};
use serde::Serialize;
use shakmaty::{Color, Position};

use super::yardstick::weakened;
use super::{Engine, YardstickSettings};
use crate::{openings, seed};

/// The lowest `UCI_Elo` that every Stockfish since version 11 takes. It ignores a lower one.
const ANCHOR: u16 = 1350;

/// A series of matches from the engine at `UCI_Elo` 1350 down to ever more random play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibrator {
    /// The engine, unless it is the installed Stockfish.
    pub program: Option<PathBuf>,
    /// The nodes of every search.
    pub nodes: u32,
    /// The chance of a random move at each level. Each meets the two above it.
    pub rungs: Vec<f64>,
    /// The pairs of games in each match.
    pub pairs: u32,
    /// The seed of the random moves. The anchor's own choices cannot be seeded.
    pub seed: u64,
}

/// What a [`Calibrator`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The engine's name and version.
    pub engine: String,
    /// The games played.
    pub games: usize,
    /// From the strongest down.
    pub rungs: Vec<CalibrationLevel>,
}

/// One setting of the yardstick, and its strength.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CalibrationLevel {
    /// The chance of a random move.
    pub random_move: f64,
    /// Its place on the engine's scale.
    pub rating: Estimate,
}

impl Default for Calibrator {
    fn default() -> Self {
        let YardstickSettings { nodes, random_move, .. } = YardstickSettings::default();
        Self { program: None, nodes, rungs: vec![0.2, 0.3, random_move], pairs: 100, seed: 1 }
    }
}

impl Calibrator {
    /// Plays the matches, and tells `progress` the games done and the games in all.
    ///
    /// # Errors
    ///
    /// If `nodes` is 0 or a chance is outside 0 to 1, or the engine is missing or fails three times
    /// in a row.
    pub fn run(&self, mut progress: impl FnMut(usize, usize)) -> Result<Calibration, Halt> {
        if self.nodes == 0 || !self.rungs.iter().all(|chance| (0.0..=1.0).contains(chance)) {
            return Err(Halt::new(
                Status::Refused,
                "a calibration needs nodes, and chances from 0 to 1",
            ));
        }
        let mut chances = self.rungs.clone();
        chances.sort_by(f64::total_cmp);
        chances.dedup();
        chances.insert(0, 0.0);
        let (program, elo) = (self.program.as_deref(), ANCHOR.to_string());
        let limited = [("UCI_LimitStrength", "true"), ("UCI_Elo", elo.as_str())];
        let mut engines = [
            Engine::start(program, Engine::TIMEOUT, &limited)?,
            Engine::start(program, Engine::TIMEOUT, &[])?,
        ];

        let matches: Vec<_> = (1..chances.len())
            .flat_map(|low| (low.saturating_sub(2)..low).map(move |high| [high, low]))
            .collect();
        let mut games = Vec::new();
        for pair in 0..self.pairs as usize {
            for sides in matches.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                let outcome = self.play(&mut engines, &chances, sides, pair, games.len())?;
                games.push((sides[0], sides[1], outcome));
                progress(games.len(), matches.len() * 2 * self.pairs as usize);
            }
        }
        let anchor = Rating::new(ANCHOR.into()).expect("1350 is a rating");
        let fit = Fit::new(games.iter().copied(), [(0, anchor)], anchor);
        let level = |at: usize| {
            Some(CalibrationLevel { random_move: chances[at], rating: fit.rating(&at)? })
        };
        let rungs = (1..chances.len()).filter_map(level).collect();
        Ok(Calibration { engine: engines[0].name().into(), games: games.len(), rungs })
    }

    fn play(
        &self,
        engines: &mut [Engine; 2],
        chances: &[f64],
        sides: [usize; 2],
        pair: usize,
        number: usize,
    ) -> Result<Outcome, Halt> {
        let (mut game, game_seed) = (openings::nth(pair), seed::split(self.seed, number as u64));
        loop {
            if let Some(end) = game.end() {
                return Ok(end.outcome);
            }
            let level = sides[usize::from(game.position().turn() == Color::Black)];
            let mut random = seed::for_move(game_seed, game.plies());
            game.play(weakened(
                &mut engines[level.min(1)],
                &game,
                self.nodes,
                chances[level],
                &mut random,
            )?);
        }
    }
}

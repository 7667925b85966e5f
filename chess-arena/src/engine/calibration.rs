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

/// A ladder of matches from the engine at `UCI_Elo` 1350 down to ever more random play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ladder {
    /// The engine, unless it is the installed Stockfish.
    pub program: Option<PathBuf>,
    /// The nodes of every search.
    pub nodes: u32,
    /// The chance of a random move on each rung. Each meets the two above it.
    pub rungs: Vec<f64>,
    /// The pairs of games in each match.
    pub pairs: u32,
    /// The seed of the random moves. The anchor's own choices cannot be seeded.
    pub seed: u64,
}

/// What a [`Ladder`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The engine's name and version.
    pub engine: String,
    /// The games played.
    pub games: usize,
    /// From the strongest down.
    pub rungs: Vec<Rung>,
}

/// One setting of the yardstick, and its strength.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// The chance of a random move.
    pub random_move: f64,
    /// Its place on the engine's scale.
    pub rating: Estimate,
}

impl Default for Ladder {
    fn default() -> Self {
        let YardstickSettings { nodes, random_move, .. } = YardstickSettings::default();
        Self { program: None, nodes, rungs: vec![0.2, 0.3, random_move], pairs: 100, seed: 1 }
    }
}

impl Ladder {
    /// Plays the matches, and tells `progress` the games done and the games in all.
    pub fn climb(&self, mut progress: impl FnMut(usize, usize)) -> Result<Calibration, Halt> {
        if self.nodes == 0 || !self.rungs.iter().all(|chance| (0.0..=1.0).contains(chance)) {
            return Err(Halt::new(
                Status::Refused,
                "a ladder needs nodes, and chances from 0 to 1",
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
            for seats in matches.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                let outcome = self.play(&mut engines, &chances, seats, pair, games.len())?;
                games.push((seats[0], seats[1], outcome));
                progress(games.len(), matches.len() * 2 * self.pairs as usize);
            }
        }
        let anchor = Rating::new(ANCHOR.into()).expect("1350 is a rating");
        let fit = Fit::new(games.iter().copied(), [(0, anchor)], anchor);
        let rung = |at: usize| Some(Rung { random_move: chances[at], rating: fit.rating(&at)? });
        let rungs = (1..chances.len()).filter_map(rung).collect();
        Ok(Calibration { engine: engines[0].name().into(), games: games.len(), rungs })
    }

    fn play(
        &self,
        engines: &mut [Engine; 2],
        chances: &[f64],
        seats: [usize; 2],
        pair: usize,
        number: usize,
    ) -> Result<Outcome, Halt> {
        let (mut game, game_seed) = (openings::nth(pair), seed::split(self.seed, number as u64));
        loop {
            if let Some(end) = game.end() {
                return Ok(end.outcome);
            }
            let rung = seats[usize::from(game.position().turn() == Color::Black)];
            let mut random = seed::for_move(game_seed, game.plies());
            game.play(weakened(
                &mut engines[rung.min(1)],
                &game,
                self.nodes,
                chances[rung],
                &mut random,
            )?);
        }
    }
}

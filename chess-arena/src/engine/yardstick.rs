//! The opponent that never changes.

use std::path::PathBuf;

use playlab_agent_harness::Halt;
use playlab_elo::Rating;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position};

use super::Engine;
use crate::heuristic::Heuristic;
use crate::{Game, seed};

/// `[yardstick]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct YardstickSettings {
    pub name: String,
    pub kind: Kind,
    pub rating: Rating,
    pub nodes: u32,
    /// The chance of a random legal move in place of the engine's.
    pub random_move: f64,
    pub program: Option<PathBuf>,
    pub timeout_seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Stockfish,
    BuiltIn,
}

impl Default for YardstickSettings {
    fn default() -> Self {
        Self {
            name: "yardstick".into(),
            kind: Kind::Stockfish,
            rating: Rating::new(900.0).expect("900 is a rating"),
            nodes: 1000,
            random_move: 0.37,
            program: None,
            timeout_seconds: Engine::TIMEOUT,
        }
    }
}

impl YardstickSettings {
    pub fn check(&self) -> Result<(), String> {
        if !(0.0..=1.0).contains(&self.random_move) {
            return Err("the yardstick's random_move is a chance, from 0 to 1".into());
        } else if self.nodes == 0 || self.timeout_seconds == 0 {
            return Err("the yardstick's nodes and timeout_seconds must be at least 1".into());
        }
        Ok(())
    }
}

pub(crate) struct Yardstick {
    settings: YardstickSettings,
    engine: Option<Engine>,
}

impl Yardstick {
    pub fn start(settings: &YardstickSettings) -> Result<Self, Halt> {
        let start = || Engine::start(settings.program.as_deref(), settings.timeout_seconds, &[]);
        let engine = (settings.kind == Kind::Stockfish).then(start).transpose()?;
        Ok(Self { settings: settings.clone(), engine })
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// All that decides its moves and its place on the scale.
    pub fn describe(&self) -> String {
        let YardstickSettings { nodes, random_move, rating, .. } = &self.settings;
        let player = self.engine.as_ref().map_or("built-in 1".into(), |engine| {
            format!("{}, {nodes} nodes, random_move {random_move}", engine.name())
        });
        format!("{player}, rated {}", rating.points())
    }

    pub fn choose(&mut self, game: &Game, game_seed: u64) -> Result<Move, Halt> {
        let mut random = seed::for_move(game_seed, game.plies());
        match &mut self.engine {
            Some(engine) => {
                weakened(engine, game, self.settings.nodes, self.settings.random_move, &mut random)
            }
            None => Ok(Heuristic::YARDSTICK.rank(game, &mut random)[0].0),
        }
    }
}

/// The engine's own ways to play weakly draw on the clock, so they cannot be repeated.
pub(super) fn weakened(
    engine: &mut Engine,
    game: &Game,
    nodes: u32,
    random_move: f64,
    random: &mut impl RngExt,
) -> Result<Move, Halt> {
    if !random.random_bool(random_move) {
        return Ok(engine.search(game, nodes)?.best);
    }
    let mut moves = game.position().legal_moves();
    moves.sort_by_key(|it| (it.from(), it.to(), it.promotion()));
    Ok(moves[random.random_range(0..moves.len() as u32) as usize])
}

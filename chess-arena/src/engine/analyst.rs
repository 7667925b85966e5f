//! What each move of a finished game gave away.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use playlab_agent_harness::Halt;
use serde::Deserialize;
use shakmaty::Move;

use super::Engine;
use super::uci::MATE;
use crate::{Ending, Game, interrupt};

/// Past this many centipawns a game is won, and a slower win is no loss.
const DECIDED: i32 = 1000;

/// `[analyst]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AnalystSettings {
    pub nodes: u32,
    /// The least loss, in centipawns, that is a blunder.
    pub blunder: u32,
    pub program: Option<PathBuf>,
    pub timeout_seconds: u32,
}

impl Default for AnalystSettings {
    fn default() -> Self {
        Self { nodes: 100_000, blunder: 300, program: None, timeout_seconds: Engine::TIMEOUT }
    }
}

pub(crate) struct Analyst {
    engine: Engine,
    nodes: u32,
}

impl Analyst {
    pub fn start(settings: &AnalystSettings) -> Result<Self, Halt> {
        let engine = Engine::start(settings.program.as_deref(), settings.timeout_seconds, &[])?;
        Ok(Self { engine, nodes: settings.nodes })
    }

    pub fn describe(&self) -> String {
        format!("{}, {} nodes", self.engine.name(), self.nodes)
    }

    /// The centipawns that each of `moves` lost against the engine's choice.
    pub fn losses(
        &mut self,
        moves: impl Iterator<Item = Move>,
        stop: &AtomicBool,
    ) -> Result<Vec<u32>, Halt> {
        let (mut game, mut losses) = (Game::default(), Vec::new());
        let (mut best, mut before) = self.value(&game)?;
        for played in moves {
            interrupt::check(stop)?;
            game.play(played);
            let (reply, for_opponent) = self.value(&game)?;
            let loss = if best == Some(played) { 0 } else { before + for_opponent };
            losses.push(loss.max(0).unsigned_abs());
            (best, before) = (reply, for_opponent);
        }
        Ok(losses)
    }

    fn value(&mut self, game: &Game) -> Result<(Option<Move>, i32), Halt> {
        let (best, value) = match game.end() {
            Some(end) => (None, if end.ending == Ending::Checkmate { -MATE } else { 0 }),
            None => {
                let search = self.engine.search(game, self.nodes)?;
                (Some(search.best), search.centipawns.unwrap_or(0))
            }
        };
        Ok((best, value.clamp(-DECIDED, DECIDED)))
    }
}

#[test]
fn a_move_into_mate_loses_about_1000_centipawns() {
    let mut game = Game::default();
    ["f3", "e5", "g4", "Qh4#"].iter().for_each(|it| drop(game.answer(it)));
    let mut analyst = Analyst::start(&AnalystSettings::default()).unwrap();
    let losses = analyst.losses(game.moves(), &AtomicBool::default()).unwrap();
    assert!((700..=1000).contains(&losses[2]), "{losses:?}");
}

//! One side of a board.

use std::sync::atomic::{AtomicBool, Ordering};

use playlab_agent_harness::{Halt, Status};

use crate::engine::Yardstick;
use crate::player::Player;
use crate::{Action, Game, Step, Turn};

pub(crate) enum Seat<'a> {
    Player(&'a mut Player),
    Yardstick(&'a mut Yardstick),
}

impl Seat<'_> {
    /// Takes a turn and plays it on `game`. `watcher` sees a model's stations as it passes them.
    pub fn play(
        &mut self,
        game: &mut Game,
        opponent: &str,
        game_seed: u64,
        stop: &AtomicBool,
        watcher: &mut dyn FnMut(&[Step]),
    ) -> Result<Turn, Halt> {
        heed(stop)?;
        let turn = match self {
            Self::Player(player) if player.is_scripted() => {
                player.take_turn(game, opponent, game_seed, &mut |_| {})?
            }
            Self::Player(player) => player.take_turn(game, opponent, game_seed, watcher)?,
            Self::Yardstick(yardstick) => {
                Turn::of(Action::of(game.position(), yardstick.choose(game, game_seed)?))
            }
        };
        turn.action
            .apply(game)
            .ok_or_else(|| Halt::new(Status::HostFault, "playlab has a bug: a move was illegal"))?;
        Ok(turn)
    }
}

pub(crate) fn heed(stop: &AtomicBool) -> Result<(), Halt> {
    if stop.load(Ordering::Relaxed) {
        Err(Halt::new(Status::Interrupted, "play was interrupted"))
    } else {
        Ok(())
    }
}

//! One side of a board.

use std::sync::atomic::AtomicBool;

use playlab_agent_harness::{Halt, Status};

use crate::engine::Yardstick;
use crate::player::Player;
use crate::{Action, Game, Step, Turn, interrupt};

pub(crate) enum Participant<'a> {
    Player(&'a mut Player),
    Yardstick(&'a mut Yardstick),
}

impl Participant<'_> {
    /// Takes a turn and plays it on `game`. `on_step` sees a model's stations as it passes them.
    pub fn play(
        &mut self,
        game: &mut Game,
        opponent: &str,
        game_seed: u64,
        stop: &AtomicBool,
        on_step: &mut dyn FnMut(&[Step]),
    ) -> Result<Turn, Halt> {
        interrupt::check(stop)?;
        let turn = match self {
            Self::Player(player) if player.is_scripted() => {
                player.take_turn(game, opponent, game_seed, &mut |_| {})?
            }
            Self::Player(player) => player.take_turn(game, opponent, game_seed, on_step)?,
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

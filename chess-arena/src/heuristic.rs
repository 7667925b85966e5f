//! How a scripted player and the built-in yardstick rate a move.

use rand::RngExt;
use shakmaty::{Chess, Move, Position, Role, Square};

use crate::Game;
use crate::position::{after, material, piece_value};

pub(crate) const MATE: i32 = 100_000;

/// A search of one reply, with its chances of error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heuristic {
    /// By the role that is at risk, the king's being mate: the chance to overlook that in one turn.
    pub miss_rates: [f64; 6],
    /// The most centipawns that chance adds to a move.
    pub noise: i32,
}

impl Heuristic {
    pub const YARDSTICK: Self = Self { miss_rates: [0.3; 6], noise: 50 };

    /// Every legal move with its value in centipawns, best first.
    pub fn rank(self, game: &Game, random: &mut impl RngExt) -> Vec<(Move, i32)> {
        let (position, sees) =
            (game.position(), self.miss_rates.map(|miss_rate| !random.random_bool(miss_rate)));
        let mut moves = position.legal_moves();
        moves.sort_by_key(|it| (it.from(), it.to(), it.promotion()));
        let rate = |legal: Move| {
            (legal, value(position, legal, sees) + random.random_range(0..=self.noise))
        };
        let mut ranked: Vec<_> = moves.into_iter().map(rate).collect();
        ranked.sort_by_key(|(_, value)| -value);
        ranked
    }
}

pub(crate) fn gain(played: Move) -> i32 {
    100 * (played.capture().map_or(0, piece_value)
        + played.promotion().map_or(0, |it| piece_value(it) - 1))
}

fn value(position: &Chess, played: Move, sees: [bool; 6]) -> i32 {
    let (next, us) = (after(position, played), position.turn());
    let (replies, lead) =
        (next.legal_moves().len() as i32, material(position, us) - material(position, !us));
    if replies == 0 {
        return if next.is_check() { MATE } else { -100 * lead };
    }
    let danger = worst_reply(&next, sees).map_or(0, |(loss, _)| loss);
    let is_late = material(position, !us) < 15;
    let aim = match next.board().king_of(!us) {
        Some(king) if is_late || played.is_castle() => king,
        _ => us.fold_wb(Square::E5, Square::E4),
    };
    let approach = played
        .from()
        .map_or(0, |from| from.distance(aim) as i32 - played.to().distance(aim) as i32);
    let style = match played.role() {
        Role::King if played.is_castle() => 40,
        Role::King if !is_late => -30,
        Role::Pawn if is_late => 40,
        _ => 10 * approach,
    };
    gain(played) - danger + style - replies * if is_late { 8 } else { 1 }
}

/// The most that the side to move wins at once, and from which role, among the dangers seen.
pub(crate) fn worst_reply(position: &Chess, sees: [bool; 6]) -> Option<(i32, Role)> {
    let threat = |reply: Move| {
        let next = after(position, reply);
        if sees[5] && next.is_checkmate() {
            return Some((MATE, Role::King));
        }
        let victim = reply.capture().filter(|&victim| sees[victim as usize - 1])?;
        let is_guarded =
            next.board().attacks_to(reply.to(), next.turn(), next.board().occupied()).any();
        Some((gain(reply) - if is_guarded { 100 * piece_value(reply.role()) } else { 0 }, victim))
    };
    position.legal_moves().into_iter().filter_map(threat).filter(|(loss, _)| *loss > 0).max()
}

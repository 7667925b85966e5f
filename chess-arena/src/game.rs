//! The referee: a game's moves, and every way in which it ends.

use std::fmt;

use playlab_elo::Outcome;
use serde::{Deserialize, Serialize};
use shakmaty::zobrist::Zobrist128;
use shakmaty::{Bitboard, Chess, Color, EnPassantMode, Move, Position, attacks};

use crate::position::{FenError, fen, position_of, replay, san};
use crate::reply::{self, Reading};

/// A game under way or over.
#[derive(Clone, Debug)]
pub struct Game {
    start: Chess,
    position: Chess,
    /// Each move, with the squares that were occupied before it.
    moves: Vec<(Move, Bitboard)>,
    end: Option<End>,
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those of the laws of chess")]
pub enum Ending {
    Checkmate,
    Stalemate,
    Resignation,
    /// A player failed too often to give a legal move.
    Forfeit,
    FiftyMoves,
    Repetition,
    InsufficientMaterial,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// For White.
    pub outcome: Outcome,
    /// The reason.
    pub ending: Ending,
}

impl Default for Game {
    fn default() -> Self {
        Self::starting_at(Chess::default())
    }
}

impl Game {
    /// A game from a position.
    ///
    /// # Errors
    ///
    /// If `fen` is not FEN, or describes an impossible position.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        position_of(fen).map(Self::starting_at)
    }

    fn starting_at(start: Chess) -> Self {
        let (position, moves) = (start.clone(), Vec::with_capacity(128));
        let mut game = Self { start, position, moves, end: None };
        game.end = game.judge();
        game
    }

    /// What a model's reply means in the present position.
    pub fn read(&self, reply: &str) -> Reading {
        reply::read(&self.position, reply)
    }

    /// Reads a reply and acts on it, if it is a legal move or a resignation and the game is not over.
    pub fn answer(&mut self, reply: &str) -> Reading {
        if self.end.is_some() {
            return Reading::Illegal("the game is over".into());
        }
        let reading = self.read(reply);
        match reading {
            Reading::Move(legal) => self.play(legal),
            Reading::Resign => self.concede(Ending::Resignation),
            _ => {}
        }
        reading
    }

    /// How the game ended, if it has.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The present position.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The present position as FEN.
    pub fn fen(&self) -> String {
        fen(&self.position)
    }

    /// The number of half-moves played.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub(crate) fn play(&mut self, legal: Move) {
        self.moves.push((legal, self.position.board().occupied()));
        self.position.play_unchecked(legal);
        self.end = self.judge();
    }

    /// The side to move loses.
    pub(crate) fn concede(&mut self, ending: Ending) {
        self.end = Some(self.lost_by(ending));
    }

    pub(crate) fn start(&self) -> &Chess {
        &self.start
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.moves.iter().map(|(played, _)| *played)
    }

    /// Each move, with the position before it.
    pub(crate) fn history(&self) -> impl Iterator<Item = (Chess, Move)> + '_ {
        replay(&self.start, self.moves())
    }

    /// The moves so far, as `1. e4 e5 2. Nf3`.
    pub(crate) fn movetext(&self) -> String {
        let numbered = |(before, played): (Chess, Move)| match before.turn() {
            Color::White => format!("{}. {}", before.fullmoves(), san(&before, played)),
            Color::Black => san(&before, played),
        };
        self.history().map(numbered).collect::<Vec<_>>().join(" ")
    }

    fn lost_by(&self, ending: Ending) -> End {
        End { outcome: self.position.turn().fold_wb(Outcome::Loss, Outcome::Win), ending }
    }

    fn judge(&self) -> Option<End> {
        let (position, board) = (&self.position, self.position.board());
        let ending = if !can_move(position) {
            if position.is_check() {
                return Some(self.lost_by(Ending::Checkmate));
            }
            Ending::Stalemate
        } else if board.pawns().is_empty() && position.is_insufficient_material() {
            Ending::InsufficientMaterial
        } else if position.halfmoves() >= 100 {
            Ending::FiftyMoves
        } else if position.halfmoves() >= 8 && self.is_threefold() {
            Ending::Repetition
        } else {
            return None;
        };
        Some(End { outcome: Outcome::Draw, ending })
    }

    fn is_threefold(&self) -> bool {
        // The same squares are seldom occupied three times, and only then is the game replayed.
        let (now, reversible) =
            (self.position.board().occupied(), self.position.halfmoves() as usize);
        let earlier = self.moves.iter().rev().take(reversible).skip(1).step_by(2);
        if earlier.filter(|(_, occupied)| *occupied == now).count() < 2 {
            return false;
        }
        let key = |position: &Chess| position.zobrist_hash::<Zobrist128>(EnPassantMode::Legal);
        let (present, too_early) =
            (key(&self.position), self.moves.len().saturating_sub(reversible));
        self.history().skip(too_early).filter(|(before, _)| key(before) == present).count() >= 2
    }
}

/// Whether there is a legal move. A pawn's or the king's step nearly always shows it without a list.
fn can_move(position: &Chess) -> bool {
    let (board, us) = (position.board(), position.turn());
    let Some(king) = board.king_of(us) else { return false };
    let is_safe = |to| position.king_attackers(to, !us, board.occupied() ^ king).is_empty();
    let unpinned = position.us() & board.pawns() & !attacks::queen_attacks(king, board.occupied());
    let pushes = unpinned.shift(us.fold_wb(8, -8)) & !board.occupied();
    (pushes.any() && is_safe(king))
        || (attacks::king_attacks(king) & !position.us()).into_iter().any(is_safe)
        || !position.legal_moves().is_empty()
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Resignation => "resignation",
            Self::Forfeit => "forfeit",
            Self::FiftyMoves => "fifty moves",
            Self::Repetition => "repetition",
            Self::InsufficientMaterial => "insufficient material",
        })
    }
}

/// White's outcome as PGN writes it, such as `1-0`; `*` for none.
pub fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win) => "1-0",
        Some(Outcome::Draw) => "1/2-1/2",
        Some(Outcome::Loss) => "0-1",
        None => "*",
    }
}

/// White's outcome as `side` saw it.
pub(crate) fn outcome_for(side: Color, outcome: Outcome) -> Outcome {
    side.fold_wb(outcome, outcome.reversed())
}

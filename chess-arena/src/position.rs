//! Positions and moves: their notations and their material.

use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Move, Position, PositionError, Role};

/// A text is no legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fen:?} is no valid FEN: {cause}")]
pub struct FenError {
    fen: String,
    cause: String,
}

pub(crate) fn replay<M: IntoIterator<Item = Move>>(
    start: &Chess,
    moves: M,
) -> impl Iterator<Item = (Chess, Move)> + use<M> {
    moves.into_iter().scan(start.clone(), |position, played| {
        let before = position.clone();
        position.play_unchecked(played);
        Some((before, played))
    })
}

pub(crate) fn after(position: &Chess, legal: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(legal);
    next
}

/// Rights to castle or to take en passant that the position rules out are dropped.
pub(crate) fn position_of(text: &str) -> Result<Chess, FenError> {
    let refuse = |cause: &dyn fmt::Display| FenError { fen: text.into(), cause: cause.to_string() };
    let fen: Fen = text.trim().parse().map_err(|cause| refuse(&cause))?;
    fen.into_position(CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .map_err(|cause| refuse(&cause))
}

pub(crate) fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

pub(crate) fn san(position: &Chess, legal: Move) -> String {
    SanPlus::from_move(position.clone(), legal).to_string()
}

pub(crate) fn uci(legal: Move) -> String {
    UciMove::from_standard(legal).to_string()
}

pub(crate) fn from_uci(position: &Chess, text: &str) -> Option<Move> {
    text.parse::<UciMove>().ok()?.to_move(position).ok()
}

pub(crate) fn from_san(position: &Chess, text: &str) -> Option<Move> {
    SanPlus::from_ascii(text.as_bytes()).ok()?.san.to_move(position).ok()
}

pub(crate) fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// In pawns.
pub(crate) fn piece_value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role as usize - 1]
}

pub(crate) fn material(position: &Chess, side: Color) -> i32 {
    let counts = position.board().material_side(side);
    Role::ALL.into_iter().map(|role| piece_value(role) * i32::from(*counts.get(role))).sum()
}

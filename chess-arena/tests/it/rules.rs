//! How games end.

use playlab_chess_arena::{Ending, Game, Reading};
use proptest::prelude::*;
use shakmaty::Position;

fn ending(fen: &str, moves: &str) -> Option<Ending> {
    let mut game = Game::from_fen(fen).unwrap();
    for san in moves.split_whitespace() {
        assert!(matches!(game.answer(san), Reading::Move(_)), "{san}");
    }
    game.end().map(|end| end.ending)
}

#[test]
fn an_en_passant_right_that_cannot_be_used_does_not_hide_a_repetition() {
    let fen = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1";
    assert_eq!(ending(fen, "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7"), Some(Ending::Repetition));
}

#[test]
fn a_lost_right_to_castle_makes_a_position_new() {
    let (fen, there_and_back) = ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2 Kd8 Rh1 Ke8 ");
    assert_eq!(ending(fen, &there_and_back.repeat(2)), None);
    assert_eq!(ending(fen, &(there_and_back.repeat(2) + "Rh2")), Some(Ending::Repetition));
}

#[test]
fn mate_on_the_hundredth_half_move_is_mate() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 99 80";
    assert_eq!(ending(fen, "Ra8"), Some(Ending::Checkmate));
    assert_eq!(ending(fen, "Ra7"), Some(Ending::FiftyMoves));
}

#[test]
fn stalemate_and_bare_kings_end_a_game_at_once() {
    assert_eq!(ending("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7"), Some(Ending::Stalemate));
    assert_eq!(ending("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "Kxa2"), Some(Ending::InsufficientMaterial));
}

proptest! {
    #[test]
    fn the_referee_agrees_with_a_list_of_all_moves(picks in prop::collection::vec(any::<usize>(), 400)) {
        let mut game = Game::default();
        for pick in picks {
            let (moves, ending) = (game.position().legal_moves(), game.end().map(|end| end.ending));
            prop_assert_eq!(moves.is_empty(), matches!(ending, Some(Ending::Checkmate | Ending::Stalemate)));
            if ending.is_some() {
                break;
            }
            let chosen = moves[pick % moves.len()];
            prop_assert_eq!(game.answer(&chosen.to_uci(shakmaty::CastlingMode::Standard).to_string()), Reading::Move(chosen));
        }
    }
}

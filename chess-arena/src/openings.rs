//! The level openings from which the games of a match start.

use crate::Game;

const LINES: [&str; 16] = [
    "e4 e5 Nf3 Nc6",
    "d4 d5 c4 e6",
    "e4 c5 Nf3 d6",
    "d4 Nf6 c4 g6",
    "e4 e6 d4 d5",
    "c4 e5 Nc3 Nf6",
    "e4 c6 d4 d5",
    "d4 d5 c4 c6",
    "Nf3 d5 g3 Nf6",
    "e4 e5 Bc4 Nf6",
    "d4 Nf6 c4 e6",
    "e4 c5 Nc3 Nc6",
    "d4 d5 Bf4 Nf6",
    "e4 d6 d4 Nf6",
    "c4 c5 Nf3 Nf6",
    "e4 e5 Nf3 Nf6",
];

/// The game after the opening of this number. They come round again.
pub(crate) fn nth(number: usize) -> Game {
    let mut game = Game::default();
    LINES[number % LINES.len()].split(' ').for_each(|san| drop(game.answer(san)));
    game
}

#[test]
fn every_opening_is_legal() {
    assert!((0..LINES.len()).all(|number| nth(number).plies() == 4));
}

//! No reply of a model is read as an illegal move, and the referee plays the move that was read.

use playlab_chess_arena::{Game, Reading};
use shakmaty::Position;

/// White can castle both ways, take en passant, promote, and move either knight to d2.
const POSITION: &str = "r3k2r/1P3ppp/8/3pP3/8/1N3N2/5PPP/R3K2R w KQkq d6 0 20";

pub fn seeds() -> Vec<Vec<u8>> {
    super::texts(&[
        "exd6",
        "<think>Nd2? No.</think>I'll play 20. ♘fd2!",
        "```json\n{\"reason\": \"safety\", \"move\": \"O-O-O\"}\n```",
        "Not Ra7. I push the pawn to b8, promoting to a knight.",
        "Candidates: h3, g4.\nFinal answer: **e1-g1**",
    ])
}

pub fn check(input: &[u8]) -> bool {
    let reply = String::from_utf8_lossy(input);
    let mut game = Game::from_fen(POSITION).unwrap();
    let reading = game.read(&reply);
    let is_move = matches!(reading, Reading::Move(_));
    if let Reading::Move(read) = reading {
        assert!(game.position().is_legal(read));
        assert_eq!(game.read(&reading.to_string()), reading);
    }
    assert_eq!(game.answer(&reply), reading);
    assert_eq!(game.plies(), usize::from(is_move));
    is_move
}

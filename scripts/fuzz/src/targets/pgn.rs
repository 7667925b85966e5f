//! What a lab imports, it exports as games that it knows again.

use playlab_chess_arena::{Cast, Lab};

use super::file_with;

pub fn seeds() -> Vec<Vec<u8>> {
    super::texts(&[
        "[Event \"A \\\"cup\\\"\"]\n[White \"Ada\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n\
         1. f3?! {weak} e5 $1 (1... d5 2. e3) 2. g4 ; worse\nQh4# 0-1\n\n1. e4 c5 *\n",
        "[White \"A\tda\"]\n[White \"Cy\"]\n[Black \"Bo\"]\n\n1. d4 1-0\n",
        "\u{feff}% note\r\n[White \"Cy\"]\r\n[Black \"Di\"]\r\n[SetUp \"1\"]\r\n\
         [FEN \"8/4P1k1/8/8/8/8/8/4K2R w K - 0 60\"]\r\n\r\n60.O-O Kg6 61.e8=Q+ 1/2-1/2",
    ])
}

pub fn check(input: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let lab = Lab::create(folder.path(), Cast::Offline, jiff::Timestamp::UNIX_EPOCH).unwrap();
    let Ok(import) = lab.import(file_with(input).path()) else { return false };
    for id in lab.finished_games().unwrap() {
        let text = lab.pgn(id).unwrap();
        let again = lab.import(file_with(text.as_bytes()).path()).unwrap();
        assert!(again.skipped.is_empty() && again.games.len() == 1, "{text}\n{again:?}");
        assert!(!again.games[0].new, "{text}");
    }
    !import.games.is_empty()
}

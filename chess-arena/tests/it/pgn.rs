//! Import and export.

use playlab_chess_arena::*;
use serde_json::{Value, json};

use crate::test_lab::*;

fn test_lab() -> TestLab {
    TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")))
}

fn import(test_lab: &TestLab, bytes: impl AsRef<[u8]>) -> Import {
    test_lab.lab().import(&test_lab.write("games.pgn", bytes)).unwrap()
}

fn export(test_lab: &TestLab) -> String {
    let lab = test_lab.lab();
    lab.finished_games().unwrap().into_iter().map(|id| lab.pgn(id).unwrap()).collect()
}

const UNTIDY: &[u8] = b"\xEF\xBB\xBF[White \"M\xFCller\"]\r\n\r\n[Black \"The \"Rook\" \\\\\"]\r\n\r\n\
    1.e4 {best ( by test\r\n\r\n[%clk 1:00]} e5 $1 2. Nf3!? (2. f4 exf4 (2... d5 {)}) 1-0) Nc6 ; why not\r\n\r\n\
    3. f1c4 3... Bc5 4. 0-0 +- 1-0 1-0\r\n\r\n\
    [FEN \"8/4P1k1/8/8/8/8/6K1/8 w - - 0 60\"]\n60. e8Q *\n\
    [Event \"x\"]\n1. e4 e5 2. Ke3 Nc6 0-1\n\
    [Variant \"Atomic\"]\n1. e4 1-0\n\
    1. d4 Zz9 1/2-1/2\n\
    [Event \"open\"]\n1. d4 { never closed\n\
    [Event \"last\"]\n[Result \"0-1\"]\n1. f3 e5 2. g4 Qh4#";

#[test]
fn untidy_games_are_kept_and_wrong_ones_are_skipped_with_their_reason() {
    let test_lab = test_lab();
    let found = import(&test_lab, UNTIDY);
    let games: Vec<_> = found.games.iter().map(|it| (it.result, it.plies)).collect();
    assert_eq!(games, [("1-0", 7), ("*", 1), ("0-1", 4)]);
    assert_eq!(found.games[1].final_fen, "4Q3/6k1/8/8/8/8/6K1/8 b - - 0 60");
    let skipped: Vec<_> =
        found.skipped.iter().map(|it| format!("{}: {}", it.game, it.reason)).collect();
    let reasons = [
        "3: move 2. Ke3 is illegal",
        "4: the variant \"Atomic\" is not standard chess",
        "5: move 1... Zz9 cannot be read",
        "6: a comment is never closed",
    ];
    assert_eq!(skipped, reasons);
    let ratings: Vec<_> = test_lab
        .lab()
        .ratings()
        .unwrap()
        .players
        .into_iter()
        .map(|it| (it.player, it.rating))
        .collect();
    assert_eq!(
        ratings,
        [
            ("Müller".into(), 1020.0),
            ("ada".into(), 1000.0),
            ("The \"Rook\" \\".into(), 980.0),
            ("yardstick".into(), 900.0)
        ]
    );
}

#[test]
fn encodings_and_joined_files_give_the_same_games() {
    let game =
        |round| format!("[White \"Müller\"]\r\n[Round \"{round}\"]\r\n1. e4 \u{a0}e5 ½-½\r\n");
    let clean = test_lab();
    assert_eq!(import(&clean, game(1) + &game(2)).games.len(), 2);
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| "ï»¿".chars().chain(text.chars()).map(|letter| letter as u8).collect(),
    ];
    for encode in encodings {
        let joined = test_lab();
        let found = import(&joined, [encode(&game(1)), encode(&game(2))].concat());
        assert!(found.skipped.is_empty(), "{:?}", found.skipped);
        assert_eq!(export(&joined), export(&clean));
    }
}

#[test]
fn a_game_is_imported_once_unless_a_tag_differs() {
    let (test_lab, game) = (test_lab(), "[White \"a\"]\n[Black \"b\"]\n1. e4 1-0\n");
    let is_new =
        |text: &str| import(&test_lab, text).games.iter().map(|it| it.new).collect::<Vec<_>>();
    assert_eq!(is_new(&format!("{game}[Round \"2\"]\n{game}")), [true, true]);
    test_lab.play().unwrap();
    let before = export(&test_lab);
    assert_eq!(is_new(game), [false]);
    assert_eq!(is_new(&before), [false; 3]);
    assert_eq!(export(&test_lab), before);
}

#[test]
fn an_export_reads_back_as_the_same_games() {
    let (first, second) = (test_lab(), test_lab());
    import(&first, UNTIDY);
    assert!(import(&second, export(&first)).skipped.is_empty());
    assert_eq!(export(&second), export(&first));
}

#[test]
fn other_peoples_files_give_what_python_chess_reads() {
    let Some(data) = crate::test_data::folder() else { return };
    let expected: Value =
        serde_json::from_slice(&std::fs::read(data.join("pgn/expected.json")).unwrap()).unwrap();
    for (file, games) in expected.as_object().unwrap() {
        let found = test_lab().lab().import(&data.join("pgn").join(file)).unwrap();
        let (ordinary, variants): (Vec<_>, Vec<_>) =
            games.as_array().unwrap().iter().cloned().partition(|it| it["variant"] == "chess");
        let shown = |game: &ImportedGame| json!({"result": game.result, "plies": game.plies, "final_fen": game.final_fen, "variant": "chess"});
        assert_eq!(
            found.games.iter().map(shown).collect::<Vec<_>>(),
            ordinary,
            "{file}: {:?}",
            found.skipped
        );
        assert_eq!(found.skipped.len(), variants.len(), "{file}");
    }
}

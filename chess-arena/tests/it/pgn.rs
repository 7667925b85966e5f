//! Import and export.

use playlab_chess_arena::*;
use serde_json::{Value, json};

use crate::desk::*;

fn desk() -> Desk {
    Desk::new(&format!("{BUILT_IN}{}", scripted("ada", "")))
}

fn import(desk: &Desk, bytes: impl AsRef<[u8]>) -> Import {
    desk.lab().import(&desk.write("games.pgn", bytes)).unwrap()
}

fn export(desk: &Desk) -> String {
    let lab = desk.lab();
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
    let desk = desk();
    let found = import(&desk, UNTIDY);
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
    let ratings: Vec<_> = desk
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
fn a_game_is_imported_once_unless_a_tag_differs() {
    let (desk, game) = (desk(), "[White \"a\"]\n[Black \"b\"]\n1. e4 1-0\n");
    let is_new = |text: &str| import(&desk, text).games.iter().map(|it| it.new).collect::<Vec<_>>();
    assert_eq!(is_new(&format!("{game}[Round \"2\"]\n{game}")), [true, true]);
    desk.play().unwrap();
    let before = export(&desk);
    assert_eq!(is_new(game), [false]);
    assert_eq!(is_new(&before), [false; 3]);
    assert_eq!(export(&desk), before);
}

#[test]
fn an_export_reads_back_as_the_same_games() {
    let (first, second) = (desk(), desk());
    import(&first, UNTIDY);
    assert!(import(&second, export(&first)).skipped.is_empty());
    assert_eq!(export(&second), export(&first));
}

#[test]
#[ignore = "needs PLAYLAB_TEST_DATA"]
fn other_peoples_files_give_what_python_chess_reads() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(test_data("pgn/expected.json")).unwrap()).unwrap();
    for (file, games) in expected.as_object().unwrap() {
        let found = desk().lab().import(&test_data("pgn").join(file)).unwrap();
        let (ordinary, variants): (Vec<_>, Vec<_>) =
            games.as_array().unwrap().iter().cloned().partition(|it| it["variant"] == "chess");
        let shown = |it: &ImportedGame| json!({"result": it.result, "plies": it.plies, "final_fen": it.final_fen, "variant": "chess"});
        assert_eq!(
            found.games.iter().map(shown).collect::<Vec<_>>(),
            ordinary,
            "{file}: {:?}",
            found.skipped
        );
        assert_eq!(found.skipped.len(), variants.len(), "{file}");
    }
}

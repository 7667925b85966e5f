//! The limits of size and nesting.

use playlab_chess_arena::*;

use crate::test_lab::*;

#[test]
fn a_move_recalls_3_positions_8_lessons_and_3_notes_on_the_opponent() {
    let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
    let start = "Position `rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -`:";
    let kinds = [start, "Rule", "Against yardstick:"];
    let notes = (0..10).flat_map(|number| kinds.map(|kind| format!("- {kind} {number}\n")));
    test_lab.write("memory/ada/notes.md", notes.collect::<String>());
    test_lab.play().unwrap();
    let hits = &test_lab.lab().turns(1, 0).unwrap()[0].turn.hits;
    assert_eq!(
        kinds.map(|kind| hits.iter().filter(|it| it.text.starts_with(kind)).count()),
        [3, 8, 3]
    );
}

#[test]
fn a_name_has_64_characters_at_most() {
    let open = |length| {
        let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted(&"a".repeat(length), "")));
        Lab::open(test_lab.0.path()).map(drop)
    };
    open(64).unwrap();
    assert!(open(65).unwrap_err().to_string().contains("up to 64"));
}

fn import(text: &str) -> (TestLab, Import) {
    let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
    let found = test_lab.lab().import(&test_lab.write("a.pgn", text)).unwrap();
    (test_lab, found)
}

#[test]
fn a_tag_has_16_kib_at_most() {
    let game = |length| format!("[Event \"{}\"][Round \"1\"] 1. e4 1-0 ", "a".repeat(length));
    let (_, found) = import(&[16_385, 16_384, 50_000].map(|length| game(length - 10)).concat());
    assert_eq!((found.games.len(), found.skipped.len(), found.skipped[0].game), (1, 2, 1));
    assert!(found.skipped[0].reason.contains("longer than 16 KiB"), "{:?}", found.skipped);
    // The limit falls inside a character.
    let (_, found) = import(&format!("[Event \"a{}\"] 1. e4 1-0", "é".repeat(10_000)));
    assert_eq!((found.games.len(), found.skipped.len()), (0, 1));
}

#[test]
fn variations_and_a_replys_json_nest_without_limit() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let (_, found) = import(&format!("1. e4 {} e5 *", nested("(1. d4 ", ")")));
    assert_eq!(found.games[0].plies, 2);
    let reply = format!(r#"{{"lines": {}, "move": "e4"}}"#, nested("[", "]"));
    assert_eq!(Game::default().read(&reply).to_string(), "e2e4");
}

#[test]
fn the_300_busiest_players_get_a_fitted_rating() {
    let game = |number| format!("[White \"ada\"][Black \"guest {number}\"] 1. e4 1-0\n");
    let (test_lab, _) = import(&(0..310).map(game).collect::<String>());
    let players = test_lab.lab().ratings().unwrap().players;
    // The yardstick has one of the places, and no games.
    assert_eq!(players.iter().filter(|it| it.fitted.is_some() || it.ruler.is_some()).count(), 300);
    assert_eq!(players.len(), 312);
}

#[test]
fn an_export_has_lines_of_79_characters_at_most() {
    let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
    let pgn = test_lab.lab().pgn(test_lab.play().unwrap().id).unwrap();
    assert!((70..=79).contains(&pgn.lines().map(str::len).max().unwrap()));
}

//! Openings and endgames from files.

use playlab_chess_arena::*;

use crate::desk::*;

pub fn desk(tools: &str, switch: &str) -> Desk {
    Desk::new(&format!(
        "{BUILT_IN}[tools]\n{tools}\n{}",
        scripted("ada", &format!("switches.{switch} = true"))
    ))
}

pub fn first_advice(desk: &Desk) -> String {
    desk.play().unwrap();
    desk.texts(Station::Research)[0].clone().unwrap()
}

#[test]
fn a_table_of_named_lines_gives_its_commonest_move() {
    let desk = desk("openings = 'lines'", "openings");
    desk.write(
        "lines/a.tsv",
        "eco\tname\tpgn\r\nA\tEdge\t1. a3\r\nA\tEdges\t1. a3 a6\r\nA\tOther\t1.h3\r\n",
    );
    assert_eq!(first_advice(&desk), "Opening book: a3 (weight 2); h3 (weight 1).");
    assert_eq!(desk.texts(Station::Commit)[0].as_deref(), Some("a3"));
}

#[test]
fn a_book_shows_five_moves_at_most() {
    let desk = desk("openings = 'a.tsv'", "openings");
    let lines: String = ('a'..='h').map(|file| format!("Edge\t1. {file}3\n")).collect();
    desk.write("a.tsv", format!("name\tpgn\n{lines}"));
    assert_eq!(first_advice(&desk).matches("weight").count(), 5);
}

#[test]
fn a_polyglot_book_is_read_by_its_published_key() {
    let desk = desk("openings = 'book.bin'", "openings");
    // The start's key, e2e4, a weight of 7.
    desk.write("book.bin", 0x463b_9618_1691_fc9c_031c_0007_0000_0000_u128.to_be_bytes());
    assert_eq!(first_advice(&desk), "Opening book: e4 (weight 7).");
    desk.write("book.bin", "short");
    assert!(desk.play().unwrap_err().to_string().contains("no Polyglot book"));
}

/// Plays until `ada` has been told of an endgame, and gives the words.
pub fn first_endgame(desk: &Desk) -> String {
    let told = |_| {
        let turns = desk.lab().turns(desk.play().unwrap().id, 0).unwrap();
        turns.into_iter().find_map(|it| {
            it.turn.steps.get(Station::Research as usize)?.text.clone().filter(|it| !it.is_empty())
        })
    };
    (0..60).find_map(told).unwrap()
}

#[test]
#[ignore = "needs PLAYLAB_TEST_DATA"]
fn other_peoples_books_and_tables_are_read() {
    let from =
        |key: &str, name: &str| desk(&format!("{key} = '{}'", test_data(name).display()), key);
    assert!(first_advice(&from("openings", "openings")).starts_with("Opening book: e4"));
    assert!(first_endgame(&from("endgames", "syzygy")).contains("; the best move is "));
}

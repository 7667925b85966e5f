//! Openings and endgames from files.

use playlab_chess_arena::*;

use crate::test_lab::*;

pub fn test_lab(tools: &str, switch: &str) -> TestLab {
    TestLab::new(&format!(
        "{BUILT_IN}[tools]\n{tools}\n{}",
        scripted("ada", &format!("switches.{switch} = true"))
    ))
}

pub fn first_advice(test_lab: &TestLab) -> String {
    test_lab.play().unwrap();
    test_lab.texts(Station::Research)[0].clone().unwrap()
}

#[test]
fn a_table_of_named_lines_gives_its_commonest_move() {
    let test_lab = test_lab("openings = 'lines'", "openings");
    test_lab.write(
        "lines/a.tsv",
        "eco\tname\tpgn\r\nA\tEdge\t1. a3\r\nA\tEdges\t1. a3 a6\r\nA\tOther\t1.h3\r\n",
    );
    assert_eq!(first_advice(&test_lab), "Opening book: a3 (weight 2); h3 (weight 1).");
    assert_eq!(test_lab.texts(Station::Commit)[0].as_deref(), Some("a3"));
}

#[test]
fn an_illegal_move_in_a_table_is_named_with_its_line() {
    let test_lab = test_lab("openings = 'a.tsv'", "openings");
    test_lab.write("a.tsv", "name\tpgn\n\"Open\t1. a3\nshort\n\nWrong\t1. e5");
    let error = test_lab.play().unwrap_err().to_string();
    assert!(error.contains("line 5 has the illegal move e5"), "{error}");
}

#[test]
fn a_book_shows_five_moves_at_most() {
    let test_lab = test_lab("openings = 'a.tsv'", "openings");
    let lines: String = ('a'..='h').map(|file| format!("Edge\t1. {file}3\n")).collect();
    test_lab.write("a.tsv", format!("name\tpgn\n{lines}"));
    assert_eq!(first_advice(&test_lab).matches("weight").count(), 5);
}

#[test]
fn a_polyglot_book_is_read_by_its_published_key() {
    let test_lab = test_lab("openings = 'book.bin'", "openings");
    // The start's key, e2e4, a weight of 7.
    test_lab.write("book.bin", 0x463b_9618_1691_fc9c_031c_0007_0000_0000_u128.to_be_bytes());
    assert_eq!(first_advice(&test_lab), "Opening book: e4 (weight 7).");
    test_lab.write("book.bin", "short");
    assert!(test_lab.play().unwrap_err().to_string().contains("no Polyglot book"));
}

/// Plays until `ada` has been told of an endgame, and gives the words.
pub fn first_endgame(test_lab: &TestLab) -> String {
    let told = |_| {
        let turns = test_lab.lab().turns(test_lab.play().unwrap().id, 0).unwrap();
        turns.into_iter().find_map(|record| {
            record
                .turn
                .steps
                .get(Station::Research as usize)?
                .text
                .clone()
                .filter(|text| !text.is_empty())
        })
    };
    (0..60).find_map(told).unwrap()
}

#[test]
fn other_peoples_books_and_tables_are_read() {
    let Some(data) = crate::test_data::folder() else { return };
    let from =
        |key: &str, name: &str| test_lab(&format!("{key} = '{}'", data.join(name).display()), key);
    assert!(first_advice(&from("openings", "openings")).starts_with("Opening book: e4"));
    assert!(first_endgame(&from("endgames", "syzygy")).contains("; the best move is "));
}

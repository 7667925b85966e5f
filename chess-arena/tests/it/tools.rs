//! Openings and endgames, from files and from a mock of Lichess.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use playlab_chess_arena::*;

use crate::desk::*;

fn desk(tools: &str, switch: &str) -> Desk {
    Desk::new(&format!(
        "{BUILT_IN}[tools]\n{tools}\n{}",
        scripted("ada", &format!("switches.{switch} = true"))
    ))
}

fn first_advice(desk: &Desk) -> String {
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
fn a_polyglot_book_is_read_by_its_published_key() {
    let desk = desk("openings = 'book.bin'", "openings");
    // The start's key, e2e4, a weight of 7.
    desk.write("book.bin", 0x463b_9618_1691_fc9c_031c_0007_0000_0000_u128.to_be_bytes());
    assert_eq!(first_advice(&desk), "Opening book: e4 (weight 7).");
    desk.write("book.bin", "short");
    assert!(desk.play().unwrap_err().to_string().contains("no Polyglot book"));
}

/// Answers its first request with `first`, and the rest as Lichess does. Gives each request's line and time.
fn lichess(first: u16) -> (String, mpsc::Receiver<(String, Instant)>) {
    let (listener, (log, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (number, mut stream) in listener.incoming().flatten().enumerate() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|it| !it.is_empty())
                .collect();
            let body = match head[0].starts_with("GET /masters") {
                true => {
                    r#"{"white":9,"draws":8,"black":7,"moves":[{"uci":"d2d4","san":"d4","white":3,"draws":2,"black":1}],"topGames":[],"opening":null}"#
                }
                false => r#"{"category":"cursed-win","dtz":101,"checkmate":false,"moves":[]}"#,
            };
            let _ = log.send((head[0].clone(), Instant::now()));
            let status = if number == 0 { first } else { 200 };
            write!(
                stream,
                "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
                body.len()
            )
            .unwrap();
        }
    });
    (
        format!(
            "lichess = {{ explorer_url = '{url}', tablebase_url = '{url}', token_env = 'NO_SUCH_TOKEN', pause_seconds = 1 }}"
        ),
        requests,
    )
}

#[test]
fn the_explorer_is_asked_again_after_the_pause_that_a_429_calls_for() {
    let (server, requests) = lichess(429);
    let advice = first_advice(&desk(&format!("openings = 'lichess'\n{server}"), "openings"));
    assert_eq!(advice, "Opening book: d4 (White won 3, drawn 2, Black won 1).");
    let (refused, again) = (requests.recv().unwrap(), requests.recv().unwrap());
    assert!(refused.0.contains("fen=rnbqkbnr") && refused.0 == again.0);
    assert!(again.1 - refused.1 >= Duration::from_secs(1));
}

#[test]
fn a_missing_token_pauses_the_game() {
    let error =
        desk(&format!("openings = 'lichess'\n{}", lichess(401).0), "openings").play().unwrap_err();
    assert!(matches!(error, LabError::Paused(_)) && error.to_string().contains("NO_SUCH_TOKEN"));
}

/// Plays until `ada` has been told of an endgame, and gives the words and her turn's reason.
fn first_endgame(desk: &Desk) -> String {
    let told = |_| {
        let turns = desk.lab().turns(desk.play().unwrap().id, 0).unwrap();
        turns.into_iter().find_map(|it| {
            it.turn.steps.get(Station::Research as usize)?.text.clone().filter(|it| !it.is_empty())
        })
    };
    (0..60).find_map(told).unwrap()
}

#[test]
fn the_tablebase_calls_a_win_past_fifty_moves_a_draw() {
    let desk = desk(&format!("endgames = 'lichess'\n{}", lichess(200).0), "endgames");
    assert_eq!(first_endgame(&desk), "Endgame tables: a draw for you (DTZ 101).");
}

#[test]
#[ignore = "needs ../shared/data"]
fn other_peoples_books_and_tables_are_read() {
    let from = |key: &str, name: &str| desk(&format!("{key} = '{}'", shared(name).display()), key);
    assert!(first_advice(&from("openings", "openings")).starts_with("Opening book: e4"));
    assert!(first_endgame(&from("endgames", "syzygy")).contains("; the best move is "));
}

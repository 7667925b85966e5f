//! What replies mean. The meanings, here and in `replies.jsonl`, are model-labelled.

use playlab_chess_arena::Game;
use proptest::prelude::*;
use serde_json::Value;

const OPEN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";

fn misread<'a>(cases: impl IntoIterator<Item = [&'a str; 3]>) -> Vec<String> {
    let check = |[fen, reply, meaning]: [&str; 3]| {
        let read = Game::from_fen(fen).unwrap().read(reply).to_string();
        (read != meaning).then(|| format!("{reply:?} is {meaning}, not {read}"))
    };
    cases.into_iter().filter_map(check).collect()
}

#[test]
fn every_kind_of_reply_is_read() {
    let cases: Vec<Value> =
        include_str!("replies.jsonl").lines().map(|it| it.parse().unwrap()).collect();
    let cases =
        cases.iter().map(|case| ["fen", "reply", "expect"].map(|key| case[key].as_str().unwrap()));
    assert_eq!(misread(cases), [""; 0]);
}

#[test]
fn other_spellings_of_those_kinds_are_read() {
    let cases = [
        ("**Move:** `Bc4`", "f1c4"),
        ("### Final Answer\n\nBc4", "f1c4"),
        ("I'll play Bb5. If you answer a6, I'll play Ba4.", "f1b5"),
        ("I play Bb5, and after a6 I will play Bxc6.", "f1b5"),
        ("Final answer: Bb5\nWait, actually Bc4.", "f1c4"),
        ("Final answer: Bb5 or Bc4", "ambiguous"),
        ("Bb5 or Bc4", "ambiguous"),
        ("{move: Bc4, reason: 'I play Nc3 later'}", "f1c4"),
        (
            r#"{"candidates":[{"move":"d4"}],"best_move":"Bc4","reason":"a } and \"move\": \"d3\""}"#,
            "f1c4",
        ),
        (r#"{"name":"make_move","arguments":{"move":"f1c4"}}"#, "f1c4"),
        (r#"{"move":{"from":"f1","to":"c4"}}"#, "f1c4"),
        (r#"{"move": "Bc4", "reason": "It aims at"#, "f1c4"),
        (r#"{"reason": "Nc3 is fine", "move": "B"#, "no-move"),
        (r#"{"move": "resign"}"#, "resign"),
        ("I could try d4.</think>Nc3", "b1c3"),
        ("[THINK]Final answer: d4[/THINK] Bc4", "f1c4"),
        ("Bc4\n<thinking>Final answer: d4</thinking>", "f1c4"),
        (r"\boxed{\text{Bc4}}", "f1c4"),
        ("Bishop to c4", "f1c4"),
        ("Knight takes e5!", "f3e5"),
        ("Lc4", "f1c4"),
        ("bc4", "f1c4"),
        ("F1-C4", "f1c4"),
        ("f1 c4", "f1c4"),
        ("♗f1–c4", "f1c4"),
        ("3. Bc4 Bc5 4. c3", "f1c4"),
        ("Bc4 - it eyes f7, and Nc3 can follow.", "f1c4"),
        ("The best move is Bb5, though d4 is playable.", "f1b5"),
        ("1. Bb5\n2. Bc4\n3. d4", "no-move"),
        ("Options:\n- Bb5\n- Bc4", "no-move"),
        ("I should not play Nxe5.", "no-move"),
        ("Your knight on c6 guards e5.", "no-move"),
        ("Should I resign? No. Nc3", "b1c3"),
        ("If this fails, I resign. Move: d4", "d2d4"),
        ("Nc3 is fine, but my move is Bh6.", "illegal"),
        (r#"To give up, the move is "resign"."#, "no-move"),
        ("O-O", "illegal"),
        ("e5", "illegal"),
    ];
    assert_eq!(misread(cases.map(|(reply, meaning)| [OPEN, reply, meaning])), [""; 0]);
}

#[test]
fn a_promotion_without_its_piece_is_not_settled_by_chance() {
    let fen = "8/4P1k1/8/8/8/8/6K1/8 w - - 0 60";
    let cases =
        [[fen, "e8", "ambiguous"], [fen, "I push the pawn to e8, promoting to a knight.", "e7e8n"]];
    assert_eq!(misread(cases), [""; 0]);
}

proptest! {
    #[test]
    fn no_reply_gives_an_illegal_move_or_a_panic(reply in r#"(I play |Final answer: |\{"move":|<think>|[a-hNBKſK][1-8]|[\]\[{}"'*\n.:é♘ 0O-]|\PC){0,30}"#) {
        let game = Game::from_fen(OPEN).unwrap();
        if let playlab_chess_arena::Reading::Move(read) = game.read(&reply) {
            prop_assert!(shakmaty::Position::is_legal(game.position(), read));
        }
    }
}

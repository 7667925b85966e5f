//! Openings and endgames from a mock of Lichess.

mod mock;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use playlab_chess_arena::*;
use shakmaty::Position;

use crate::test_lab::*;
use crate::tools::{first_advice, first_endgame};
use mock::{Fault, Mock, TOKEN_ENV};

const PAUSE: Duration = Duration::from_secs(1);

fn test_lab_with(Mock { url, .. }: &Mock, switch: &str, more: &str) -> TestLab {
    let servers = format!("lichess.explorer_url = '{url}'\nlichess.tablebase_url = '{url}/'");
    let tools = format!("openings = 'lichess'\nendgames = 'lichess'\n{servers}\n{more}");
    crate::tools::test_lab(&tools, switch)
}

fn test_lab(mock: &Mock, switch: &str) -> TestLab {
    test_lab_with(
        mock,
        switch,
        &format!("lichess.token_env = '{TOKEN_ENV}'\nlichess.pause_seconds = 1"),
    )
}

#[test]
fn the_explorer_names_the_opening_and_five_moves_up_to_move_20() {
    let mock = Mock::start(&[], "win");
    let test_lab = test_lab(&mock, "openings");
    let first = first_advice(&test_lab);
    assert!(first.starts_with("Opening book: h4 (White won 3, drawn 2, Black won 1); h3 "));
    assert_eq!(first.matches("White won").count(), 5);
    assert!(
        test_lab.texts(Station::Research)[1].as_ref().unwrap().contains("is the Made-up Opening")
    );

    let is_long = |_| test_lab.lab().turns(test_lab.play().unwrap().id, 0).unwrap().len() > 44;
    assert!((0..20).any(is_long));
    let latest = mock.requests().iter().map(|it| it.position().unwrap().fullmoves().get()).max();
    assert_eq!(latest, Some(20));
}

#[test]
fn the_tablebase_is_asked_from_seven_men_down_without_the_token() {
    let doubt = "for you, unless the fifty-move rule comes first";
    for (category, verdict) in [
        ("win", "a win for you".into()),
        ("cursed-win", "a draw for you".into()),
        ("syzygy-win", format!("a win {doubt}")),
        ("maybe-loss", format!("a loss {doubt}")),
    ] {
        let mock = Mock::start(&[], category);
        let told = first_endgame(&test_lab(&mock, "endgames"));
        let start = format!("Endgame tables: {verdict} (DTZ 99); the best move is ");
        assert!(told.starts_with(&start), "{told}");
        let men = mock
            .requests()
            .iter()
            .map(|it| it.position().unwrap().board().occupied().count())
            .max();
        assert_eq!(men, Some(7));
        assert!(
            mock.requests().iter().all(|it| it.path == "/standard" && it.authorization.is_none())
        );
    }
}

#[test]
fn with_its_switches_off_an_endgame_leaves_no_trace_and_no_request() {
    let mock = Mock::start(&[], "win");
    let test_lab = test_lab(&mock, "rules");
    let lab = test_lab.lab();
    let has_endgame = |_| {
        let id = test_lab.play().unwrap().id;
        let steps = lab.turns(id, 0).unwrap().into_iter().flat_map(|it| it.turn.steps);
        assert!(steps.filter(|it| it.station == Station::Research).all(|it| it.text.is_none()));
        let moves = lab.course(id).unwrap().moves;
        let late = Game::from_fen(&moves[moves.len() - 3].fen).unwrap();
        late.position().board().occupied().count() <= 7
    };
    assert!((0..60).any(has_endgame));
    assert!(mock.requests().is_empty());
}

#[test]
fn players_take_turns_and_all_keep_the_pause_after_a_429() {
    let mock = Mock::start(&[Fault::Status(429)], "win");
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| test_lab(&mock, "openings").play().unwrap());
        }
    });
    let requests = mock.requests();
    assert!(requests[1].time - requests[0].time >= PAUSE);
    assert!(requests.iter().all(|it| !it.overlaps));
}

#[test]
fn three_failures_pause_the_game_and_the_next_request_waits() {
    let faults = [Fault::Silence, Fault::Padding(1 << 20), Fault::Status(429)];
    let mock = Mock::start(&faults, "win");
    let more = format!("lichess.token_env = '{TOKEN_ENV}'\nlichess.pause_seconds = 1");
    let test_lab =
        test_lab_with(&mock, "openings", &format!("{more}\nlichess.timeout_seconds = 3"));
    let error = test_lab.play().unwrap_err();
    assert!(matches!(error, LabError::Paused(_)) && error.to_string().contains("failed 3 times"));
    assert_eq!(mock.requests().len(), 3);
    test_lab.play().unwrap();
    assert!(mock.requests()[3].time - mock.requests()[2].time >= PAUSE);
}

#[test]
fn an_interruption_ends_the_pause() {
    let (mock, stop) = (Mock::start(&[Fault::Status(429)], "win"), Arc::<AtomicBool>::default());
    let test_lab = test_lab_with(
        &mock,
        "openings",
        "lichess.token_env = 'NO_SUCH_TOKEN'\nlichess.pause_seconds = 5",
    );
    let error = thread::scope(|scope| {
        scope.spawn(|| {
            while mock.requests().is_empty() {
                thread::sleep(Duration::from_millis(5));
            }
            stop.store(true, Ordering::Relaxed);
        });
        test_lab.lab().league(Arc::clone(&stop)).unwrap().play_next().unwrap_err()
    });
    assert!(error.to_string().contains("interrupted"), "{error}");
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn a_refusal_is_not_tried_again_and_names_its_cause() {
    for (faults, variable, cause) in [
        (&[][..], "NO_SUCH_TOKEN", "wants a Lichess token; put one in NO_SUCH_TOKEN"),
        (&[], "CARGO_PKG_VERSION", "refused the Lichess token in CARGO_PKG_VERSION"),
        (&[Fault::Status(404)], TOKEN_ENV, "/masters refused the request with status 404"),
    ] {
        let mock = Mock::start(faults, "win");
        let test_lab =
            test_lab_with(&mock, "openings", &format!("lichess.token_env = '{variable}'"));
        let error = test_lab.play().unwrap_err();
        assert!(
            matches!(error, LabError::Paused(_)) && error.to_string().contains(cause),
            "{error}"
        );
        assert_eq!(mock.requests().len(), 1);
    }
}

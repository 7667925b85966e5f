//! The week, the calendar and the store.

use playlab_chess_arena::*;
use playlab_memory_store::History;

use crate::test_lab::*;

fn five() -> TestLab {
    TestLab::new(
        &(BUILT_IN.to_owned() + &["a", "b", "c", "d", "e"].map(|name| scripted(name, "")).concat()),
    )
}

fn due(lab: &Lab, now: &str) -> usize {
    let mut played = 0;
    let count = |it: Progress<'_>| played += usize::from(matches!(it, Progress::Game(_)));
    lab.league(Default::default()).unwrap().due(now.parse().unwrap(), usize::MAX, count).unwrap();
    played
}

#[test]
fn games_start_at_six_in_madrid_across_both_changes_of_the_clock() {
    for (monday, times) in [
        (
            "2027-03-22",
            [
                "03-22T16:59",
                "03-22T17:00",
                "03-27T16:59",
                "03-27T17:00",
                "03-28T15:59",
                "03-28T16:00",
            ],
        ),
        (
            "2027-10-25",
            [
                "10-25T15:59",
                "10-25T16:00",
                "10-30T15:59",
                "10-30T16:00",
                "10-31T16:59",
                "10-31T17:00",
            ],
        ),
    ] {
        let test_lab = five();
        let text = std::fs::read_to_string(test_lab.0.path().join("lab.toml")).unwrap();
        test_lab.write("lab.toml", text.replace("2027-03-22", monday));
        // The third call comes after four days of downtime.
        assert_eq!(
            times.map(|time| due(&test_lab.lab(), &format!("2027-{time}Z"))),
            [0, 1, 4, 3, 0, 1]
        );
        assert_eq!(due(&test_lab.lab(), &format!("2027-{}Z", times[5])), 0);
    }
}

#[test]
fn the_calendar_gives_its_time_and_a_zone_that_has_a_name() {
    let test_lab = five();
    let text = std::fs::read_to_string(test_lab.0.path().join("lab.toml")).unwrap();
    for zone in ["Europe/Madrid", "UTC"] {
        test_lab.write("lab.toml", text.replace("Europe/Madrid", &zone.to_lowercase()));
        assert_eq!(test_lab.lab().game_time(), (jiff::civil::time(18, 0, 0, 0), zone));
    }
    test_lab.write("lab.toml", text.replace("Europe/Madrid", "+01:00"));
    assert!(
        test_lab.play().unwrap_err().to_string().contains("lab.toml:2: zone must be an IANA name")
    );
}

#[test]
fn a_date_and_a_time_need_no_quotes_and_an_ambiguous_date_is_refused() {
    let test_lab = five();
    let start = test_lab.lab().next_game().unwrap().1;
    let text = std::fs::read_to_string(test_lab.0.path().join("lab.toml")).unwrap();
    test_lab
        .write("lab.toml", text.replace("'2027-03-22'", "2027-03-22").replace("'18:00'", "18:00"));
    assert_eq!(test_lab.lab().next_game().unwrap().1, start);
    test_lab.write("lab.toml", text.replace("2027-03-22", "01/03/2027"));
    let error = test_lab.play().unwrap_err().to_string();
    assert!(error.contains("lab.toml:3: cannot read \"01/03/2027\"; write a date as"), "{error}");
}

#[test]
fn seeds_follow_the_ratings_as_saturday_begins_and_the_yardstick_stays() {
    let test_lab = five();
    let lab = test_lab.lab();
    due(&lab, "2027-03-26T20:00Z");
    let standings = lab.ratings().unwrap().players.into_iter().filter(|it| it.kind == "scripted");
    let friday: Vec<String> = standings.map(|it| it.player).collect();
    due(&lab, "2027-03-28T20:00Z");

    let (week, reader) = (lab.summary(1).unwrap(), Lab::open_read_only(test_lab.0.path()).unwrap());
    assert_eq!(week.seeds, friday);
    assert_eq!([&week.games[5].white.name, &week.games[5].black.name], [&friday[3], &friday[4]]);
    assert_eq!(reader.champions().unwrap().by_player[&week.champion.unwrap()], 1);
    let yardstick =
        reader.ratings().unwrap().players.into_iter().find(|it| it.kind == "yardstick").unwrap();
    assert_eq!((yardstick.rating, yardstick.games), (900.0, 5));
    assert!(reader.import(&test_lab.write("a.pgn", "1. e4 *")).is_err());
}

#[test]
fn lessons_are_kept_as_versions_and_recalled_with_the_move() {
    let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
    let lab = test_lab.lab();
    lab.league(Default::default()).unwrap().season(3, |_| {}).unwrap();
    let (first, third) = (&lab.turns(1, 0).unwrap()[0].turn, &lab.turns(3, 0).unwrap()[0].turn);
    assert_eq!((first.steps.len(), first.hits.len()), (9, 0));
    assert_eq!(first.steps[Station::Research as usize].text, None);
    let learnt = &lab.lessons(1).unwrap()[0].1.notes[0];
    assert!(third.hits.iter().any(|hit| hit.text == learnt.text));
    let history = History::open(lab.memory_folder(&lab.players()[0])).unwrap();
    assert_eq!(history.log().unwrap()[0].label, "game 1, against yardstick");
}

#[test]
fn a_scripted_player_avoids_the_move_that_its_notes_say_lost() {
    let opening = |note: &str| {
        let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
        test_lab.write("memory/ada/notes.md", note);
        test_lab.play().unwrap();
        test_lab.texts(Station::Commit)[0].clone().unwrap()
    };
    let usual = opening("");
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    assert_ne!(opening(&format!("- Position `{start}`: Avoid {usual} here.")), usual);
    assert_ne!(opening(&format!("- Against yardstick: I lost after opening with {usual}.")), usual);
    assert_eq!(opening(&format!("- Against bo: I lost after opening with {usual}.")), usual);
}

#[test]
fn only_one_league_plays_at_a_time() {
    let test_lab = five();
    let lab = test_lab.lab();
    let _playing = lab.league(Default::default()).unwrap();
    assert!(matches!(test_lab.play(), Err(LabError::Busy)));
}

#[test]
fn a_wrong_setting_is_named_with_its_line() {
    for (settings, cause) in [
        (scripted("ada", "switches = { rule = true }"), "lab.toml:12: unknown field `rule`"),
        (scripted("../ada", ""), "lab.toml:8: a name has"),
        (scripted("ada", "") + &scripted("Ada", ""), "lab.toml:13: a name has"),
        (scripted("ada", "switches.openings = true"), "ada: openings is switched on"),
        (scripted("ada", "[ratings]\nstart = nan"), "lab.toml:13: a rating must be"),
    ] {
        let error = TestLab::new(&format!("{BUILT_IN}{settings}")).play().unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_lab_from_a_newer_version_is_refused_untouched() {
    let test_lab = five();
    let path = test_lab.0.path().join("lab.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 2).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(test_lab.play().unwrap_err().to_string().contains("upgrade playlab"));
    assert_eq!(std::fs::read(&path).unwrap(), before);
    test_lab.write("lab.toml", "format = 2\nnew_key = 1");
    assert!(test_lab.play().unwrap_err().to_string().contains("lab.toml:1: this lab has format 2"));
}

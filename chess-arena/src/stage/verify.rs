//! Replays a job's games, and checks its results and its score against them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use playlab_agent_harness::Fault;
use playlab_elo::{Decision, Outcome, Pairs};
use serde_json::Value;
use shakmaty::Color;

use super::record::{MatchRecord, RECORD};
use super::settings::LEARNER;
use crate::game::outcome_for;
use crate::pgn::{Pgn, Reader};
use crate::{Ending, Game, MatchGame, openings, result_text};

const GAMES: &str = MatchGame::FILE;

pub(super) fn job(artifacts: &Path, fingerprint: &BTreeMap<String, String>) -> Result<(), Fault> {
    let text = fs::read_to_string(artifacts.join(GAMES))
        .map_err(|cause| Fault::new(format!("cannot read {GAMES}: {cause}")))?;
    let record =
        artifacts.join(RECORD).exists().then(|| MatchRecord::read(artifacts)).transpose()?;
    let check = |(index, game): (usize, Result<Pgn, String>)| {
        game.and_then(|game| if record.is_some() { in_match(&game, index) } else { replay(&game) })
            .map_err(|cause| Fault::new(format!("{GAMES}, game {}: {cause}", index + 1)))
    };
    let outcomes = Reader::new(&text).enumerate().map(check).collect::<Result<Vec<_>, _>>()?;
    let games = outcomes.len();
    let Some(record) = record else {
        let problem = format!("{GAMES} holds {games} games, and a job without {RECORD} has one");
        return if games == 1 { Ok(()) } else { Err(Fault::new(problem)) };
    };

    let (mut pairs, (paired, unpaired)) = (Pairs::default(), outcomes.as_chunks());
    paired.iter().for_each(|&pair| pairs.add(pair));
    if pairs != record.pairs || !unpaired.is_empty() {
        return Err(Fault::new(format!("the score in {RECORD} does not follow from {GAMES}")));
    }
    let settings = fingerprint.get("chess").and_then(|json| json.parse::<Value>().ok());
    let may_stop = record.decision.is_some_and(|decision| decision != Decision::Undecided);
    match settings.and_then(|settings| settings["pairs"].as_u64()) {
        Some(planned) if paired.len() as u64 != planned && !may_stop => Err(Fault::new(format!(
            "{GAMES} holds {games} games, and the study plans {planned} pairs"
        ))),
        _ => Ok(()),
    }
}

/// The learner's outcome in the game of a match that has this `index`.
fn in_match(pgn: &Pgn, index: usize) -> Result<Outcome, String> {
    let (side, opening) = (Color::from_white(index.is_multiple_of(2)), openings::nth(index / 2));
    if pgn.tag(side.fold_wb("White", "Black")) != Some(LEARNER) {
        return Err(format!("the {LEARNER} should have {side}"));
    } else if !pgn.moves.starts_with(&Vec::from_iter(opening.moves())) {
        return Err(format!("it should open with {}", opening.movetext()));
    }
    Ok(outcome_for(side, replay(pgn)?))
}

/// White's outcome, if the stored ending and result follow from the moves. The reader has
/// refused any move that is illegal.
fn replay(pgn: &Pgn) -> Result<Outcome, String> {
    if pgn.start_fen().is_some() {
        return Err("it does not start from the initial position".into());
    }
    let (mut game, stored) = (Game::default(), pgn.tag("Termination").unwrap_or("nothing"));
    for &played in &pgn.moves {
        if let Some(end) = game.end() {
            return Err(format!("it goes on after it ended by {}", end.ending));
        }
        game.play(played);
    }
    match (game.end(), stored) {
        (None, "resignation") => game.concede(Ending::Resignation),
        (None, "forfeit") => game.concede(Ending::Forfeit),
        _ => {}
    }
    let end = game.end().ok_or("its moves stop before it has ended")?;
    if pgn.outcome != Some(end.outcome) || stored != end.ending.to_string() {
        let [claimed, found] = [pgn.outcome, Some(end.outcome)].map(result_text);
        let ending = end.ending;
        return Err(format!("it is stored as {claimed} by {stored}, but ends {found} by {ending}"));
    }
    Ok(end.outcome)
}

#[test]
fn only_the_side_to_move_can_resign_or_forfeit_and_only_before_the_end() {
    let replayed = |ending: &str, moves: &str| {
        replay(&Reader::new(&format!("[Termination \"{ending}\"] {moves}")).next().unwrap()?)
    };
    assert_eq!(replayed("resignation", "1. e4 1-0"), Ok(Outcome::Win));
    assert_eq!(replayed("forfeit", "0-1"), Ok(Outcome::Loss));
    let repeated = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 1-0";
    for (ending, moves, cause) in [
        ("resignation", "1. e4 0-1", "but ends 1-0 by resignation"),
        ("forfeit", "1. f3 e5 2. g4 Qh4# 0-1", "but ends 0-1 by checkmate"),
        ("checkmate", "1. e4 1-0", "stop before it has ended"),
        ("resignation", repeated, "after it ended by repetition"),
    ] {
        assert!(replayed(ending, moves).unwrap_err().contains(cause), "{moves}");
    }
}

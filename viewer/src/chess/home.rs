//! The first page: a game in the spotlight, and the state of the league.

use maud::{Markup, html};
use playlab_chess_arena::{GameRecord, Station, Step, TurnRecord};

use super::game::{STATIONS, numeral, seat};
use super::{Visit, board, lists, player};
use crate::frame::count;
use crate::reply::Miss;

const TURNS_IN_THE_FEED: usize = 8;
const PLAYERS: usize = 20;

pub fn body(visit: &Visit<'_>) -> Result<Markup, Miss> {
    let (ask, standings, (next, start)) = (visit.ask, visit.standings()?, visit.lab.next_game()?);
    let running = visit.latest.iter().find(|game| lists::is_running(game));
    let spotlight = running.or(visit.latest.first()).map(|game| spotlight(visit, game));
    Ok(html! {
        @match spotlight.transpose()? {
            Some(spotlight) => (spotlight),
            None => h1 { "No game has been played yet" },
        }
        h2 { "Standings" }
        (lists::standings(ask, &standings, 0, PLAYERS))
        @if standings.len() > PLAYERS { p { a href="players-1.html" { "All " (standings.len()) " players" } } }
        @if running.is_none() {
            h2 { "Next game" }
            p {
                b { (next.white) } " against " b { (next.black) }
                span.faint { " · week " (next.week) ", " (next.round) " · " (start.strftime("%A %-d %B %Y, %H:%M UTC")) }
            }
        }
        h2 { "Latest results" }
        (lists::games(ask, visit.latest.iter().filter(|game| !lists::is_running(game))))
    })
}

fn spotlight(visit: &Visit<'_>, game: &GameRecord) -> Result<Markup, Miss> {
    let (lab, is_running) = (&visit.lab, lists::is_running(game));
    let course = lab.course(game.id)?;
    let turns = lab.turns(game.id, course.moves.len().saturating_sub(TURNS_IN_THE_FEED) as u32)?;
    let thinking = if is_running { lab.thinking(game.id)? } else { Vec::new() };
    let mover =
        |ply: usize| if ply.is_multiple_of(2) { &game.white.name } else { &game.black.name };
    let last = course.moves.last();
    let told = turns.iter().rev().find(|it| !it.turn.steps.is_empty());
    let (caption, steps) = match told {
        _ if !thinking.is_empty() => {
            (format!("{} is thinking", mover(course.moves.len())), &thinking[..])
        }
        Some(it) => {
            (format!("How {} chose {}", mover(it.ply as usize), it.turn.action), &it.turn.steps[..])
        }
        None => ("The nine stations of a move".into(), &[][..]),
    };
    Ok(html! {
        div.heading {
            h1 { @if is_running { "Now playing" } @else { "The last game" } }
            p.facts {
                (lists::result(visit.ask, game))
                @if let Some(ending) = game.ending { span { (ending) } }
                span { (lists::occasion(game)) }
                span #moves { (count(course.moves.len().div_ceil(2), "move")) }
            }
        }
        div.spotlight {
            section { h2 { (caption) } (rail(visit, steps, !thinking.is_empty())) }
            div.table {
                (seat(visit.ask, &game.black, "black"))
                (board::picture(last.map_or(&course.start, |it| &it.fen), last.map(|it| &*it.uci)))
                (seat(visit.ask, &game.white, "white"))
            }
        }
        @if !turns.is_empty() {
            h2 { "Moves and memory hits" }
            ol.feed { @for it in turns.iter().rev() { (feed_entry(visit, game, it, mover(it.ply as usize))) } }
        }
    })
}

fn rail(visit: &Visit<'_>, steps: &[Step], is_thinking: bool) -> Markup {
    html! {
        ol.rail { @for (place, (station, name)) in STATIONS.into_iter().enumerate() {
            @let step = steps.iter().find(|step| step.station == station);
            @let (state, words) = match step.map(|step| step.text.as_deref()) {
                Some(Some("")) => ("passed", "nothing".into()),
                // The board's rows make no sense on one line.
                Some(Some(text)) if station == Station::Observe => ("passed", visit.excerpt(text.lines().next().unwrap_or(text), 140)),
                Some(Some(text)) => ("passed", visit.excerpt(text, 140)),
                Some(None) => ("skipped", "switched off".into()),
                None if is_thinking && place == steps.len() => ("current", "under way".into()),
                None => ("waiting", String::new()),
            };
            li class=(state) { b { (name) } span { (words) } }
        } }
    }
}

fn feed_entry(visit: &Visit<'_>, game: &GameRecord, record: &TurnRecord, mover: &str) -> Markup {
    let number = numeral(record.ply as usize);
    html! {
        li {
            a href={ "games/" (game.id) ".html#ply-" (record.ply + 1) } { b { (number) " " (record.turn.action) } }
            div {
                (player::link(visit.ask, mover)) " " (visit.excerpt(&record.turn.reason, 240))
                @for hit in record.turn.hits.iter().take(2) { p.hit { span.badge.rewritten { "recalled" } " " (lists::note(&visit.excerpt(&hit.text, 160))) } }
            }
        }
    }
}

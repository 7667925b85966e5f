//! The first page: a featured game, and the state of the league.

use maud::{Markup, html};
use playlab_chess_arena::{GameRecord, Station, Step, TurnRecord};

use super::game::{STATIONS, move_number, player_label};
use super::{PageContext, board, lists};
use crate::layout::count;
use crate::reply::PageError;

const TURNS_IN_THE_FEED: usize = 8;
const PLAYERS: usize = 20;

pub fn body(context: &PageContext<'_>) -> Result<Markup, PageError> {
    let (request, standings, (next, start)) =
        (context.request, context.standings()?, context.lab.next_game()?);
    let running = context.latest.iter().find(|game| lists::is_running(game));
    let featured_game = running.or(context.latest.first()).map(|game| featured_game(context, game));
    Ok(html! {
        @match featured_game.transpose()? {
            Some(featured_game) => (featured_game),
            None => h1 { "No game has been played yet" },
        }
        h2 { "Standings" }
        (lists::standings(request, &standings, 0, PLAYERS))
        @if standings.len() > PLAYERS { p { a href="players-1.html" { "All " (standings.len()) " players" } } }
        @if running.is_none() {
            h2 { "Next game" }
            p {
                b { (next.white) } " against " b { (next.black) }
                span.faint { " · week " (next.week) ", " (next.round) " · " (start.strftime("%A %-d %B %Y, %H:%M UTC")) }
            }
        }
        h2 { "Latest results" }
        (lists::games(request, context.latest.iter().filter(|game| !lists::is_running(game))))
    })
}

fn featured_game(context: &PageContext<'_>, game: &GameRecord) -> Result<Markup, PageError> {
    let (lab, is_running) = (&context.lab, lists::is_running(game));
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
        Some(record) => (
            format!("How {} chose {}", mover(record.ply as usize), record.turn.action),
            &record.turn.steps[..],
        ),
        None => ("The nine stations of a move".into(), &[][..]),
    };
    Ok(html! {
        div.heading {
            h1 { @if is_running { "Now playing" } @else { "The last game" } }
            p.facts {
                (lists::result(context.request, game))
                @if let Some(ending) = game.ending { span { (ending) } }
                span { (lists::week_and_round(game)) }
                span #moves { (count(course.moves.len().div_ceil(2), "move")) }
            }
        }
        div.spotlight {
            section { h2 { (caption) } (station_list(context, steps, !thinking.is_empty())) }
            div.table {
                (player_label(context.request, &game.black, "black"))
                (board::picture(last.map_or(&course.start, |it| &it.fen), last.map(|it| &*it.uci)))
                (player_label(context.request, &game.white, "white"))
            }
        }
        @if !turns.is_empty() {
            h2 { "Moves and memory hits" }
            ol.feed { @for record in turns.iter().rev() { (feed_entry(context, game, record, mover(record.ply as usize))) } }
        }
    })
}

fn station_list(context: &PageContext<'_>, steps: &[Step], is_thinking: bool) -> Markup {
    html! {
        ol.rail { @for (place, (station, name)) in STATIONS.into_iter().enumerate() {
            @let step = steps.iter().find(|step| step.station == station);
            @let (state, words) = match step.map(|step| step.text.as_deref()) {
                Some(Some("")) => ("passed", "nothing".into()),
                // The board's rows make no sense on one line.
                Some(Some(text)) if station == Station::Observe => ("passed", context.excerpt(text.lines().next().unwrap_or(text), 140)),
                Some(Some(text)) => ("passed", context.excerpt(text, 140)),
                Some(None) => ("skipped", "switched off".into()),
                None if is_thinking && place == steps.len() => ("current", "under way".into()),
                None => ("waiting", String::new()),
            };
            li class=(state) { b { (name) } span { (words) } }
        } }
    }
}

fn feed_entry(
    context: &PageContext<'_>,
    game: &GameRecord,
    record: &TurnRecord,
    mover: &str,
) -> Markup {
    let number = move_number(record.ply as usize);
    html! {
        li {
            a href={ "games/" (game.id) ".html#ply-" (record.ply + 1) } { b { (number) " " (record.turn.action) } }
            div {
                (lists::player_link(context.request, mover)) " " (context.excerpt(&record.turn.reason, 240))
                @for hit in record.turn.hits.iter().take(2) { p.hit { span.badge.rewritten { "recalled" } " " (lists::note(&context.excerpt(&hit.text, 160))) } }
            }
        }
    }
}

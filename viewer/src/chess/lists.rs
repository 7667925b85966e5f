//! Tables of players and of games, and the look of what stands in them.

use maud::{Markup, html};
use playlab_agent_harness::Usd;
use playlab_chess_arena::{GameFilter, GameRecord, PlayerRating, result_text};

use super::{Visit, player, turn_to};
use crate::frame::table;
use crate::reply::{Ask, Content, Miss};

pub const ROWS: usize = 50;

pub fn players_page(visit: &Visit<'_>, page: usize) -> Result<Content, Miss> {
    let all = visit.standings()?;
    let (before, pager) = turn_to("players", page, all.len(), ROWS)?;
    let is_split = all.iter().any(|it| it.group.is_some_and(|group| group > 0));
    let body = html! {
        h1 { "Players" }
        @if is_split { p.remark { "Fitted ratings can be compared only between players whom games connect." } }
        (standings(visit.ask, &all, before, ROWS))
        (pager)
    };
    visit.page("Players", "Players", body)
}

pub fn games_page(visit: &Visit<'_>, page: usize) -> Result<Content, Miss> {
    let (before, pager) = turn_to("games", page, visit.last_game() as usize, ROWS)?;
    let mut filter = GameFilter::default();
    (filter.before, filter.limit) =
        (Some(visit.last_game() + 1 - before as i64), Some(ROWS as u32));
    let found = visit.lab.games(&filter)?;
    visit.page("Games", "Games", html! { h1 { "Games" } (games(visit.ask, &found)) (pager) })
}

pub fn standings(ask: Ask<'_>, all: &[PlayerRating], before: usize, most: usize) -> Markup {
    let rows = html! {
        @for (place, it) in (1_usize..).zip(all).skip(before).take(most) { tr {
            td.faint { (place) }
            th scope="row" { (player::link(ask, &it.player)) }
            td { b { (points(it.rating)) } }
            td { (fit(it)) }
            td { (it.games) }
            td.faint { (it.kind) }
            td.faint { (cost(it.usd)) }
        } }
    };
    let header = ["", "player", "rating", "fitted (95%)", "games", "kind", "estimated cost"];
    html! { div.standings { (table(&header, rows)) } }
}

pub fn games<'a>(ask: Ask<'_>, games: impl IntoIterator<Item = &'a GameRecord>) -> Markup {
    let rows = html! {
        @for game in games { tr {
            td.faint { (game.id) }
            td { (player::link(ask, &game.white.name)) }
            td { (result(ask, game)) }
            td { (player::link(ask, &game.black.name)) }
            td.faint { @if let Some(ending) = game.ending { (ending) } }
            td.faint { (occasion(game)) }
        } }
    };
    if rows.0.is_empty() {
        return html! { p.faint { "No game yet." } };
    }
    html! { div.games { (table(&["game", "White", "result", "Black", "by", "when"], rows)) } }
}

/// A link to the game.
pub fn result(ask: Ask<'_>, game: &GameRecord) -> Markup {
    html! {
        a.score.running[is_running(game)] href=(ask.link(&format!("games/{}.html", game.id))) {
            @if is_running(game) { "live" } @else { (result_text(game.outcome).replace("1/2", "½")) }
        }
    }
}

/// An imported game may lack a result too.
pub fn is_running(game: &GameRecord) -> bool {
    game.week.is_some() && game.outcome.is_none()
}

pub fn occasion(game: &GameRecord) -> String {
    let played = game.week.zip(game.round);
    played.map_or("imported".into(), |(week, round)| format!("week {week}, {round}"))
}

pub fn points(rating: f64) -> String {
    format!("{rating:.0}")
}

pub fn fit(rating: &PlayerRating) -> Markup {
    html! {
        @match rating.fitted.zip(rating.interval) {
            Some(_) if rating.ruler.is_some() => small { "fixed" },
            Some((fitted, [low, high])) => { (points(fitted)) " " small { (points(low)) " to " (points(high)) } }
            None => "–",
        }
    }
}

/// A note's text, with what stands in backticks, such as a position, as code.
pub fn note(text: &str) -> Markup {
    html! {
        @for (at, part) in text.split('`').enumerate() {
            @if at % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

pub fn cost(usd: Option<Usd>) -> String {
    usd.map_or("unknown".into(), |usd| usd.to_string())
}

//! Tables of players and of games, and the look of what stands in them.

use maud::{Markup, html};
use playlab_agent_harness::Usd;
use playlab_chess_arena::{GameFilter, GameRecord, PlayerRating, result_text};

use super::{PageContext, paginate};
use crate::layout::table;
use crate::reply::{Content, PageError, Request};

pub const ROWS: usize = 50;

pub fn players_page(context: &PageContext<'_>, page: usize) -> Result<Content, PageError> {
    let all = context.standings()?;
    let (before, pager) = paginate("players", page, all.len(), ROWS)?;
    let is_split = all.iter().any(|it| it.group.is_some_and(|group| group > 0));
    let body = html! {
        h1 { "Players" }
        @if is_split { p.remark { "Fitted ratings can be compared only between players whom games connect." } }
        (standings(context.request, &all, before, ROWS))
        (pager)
    };
    context.page("Players", "Players", body)
}

pub fn games_page(context: &PageContext<'_>, page: usize) -> Result<Content, PageError> {
    let (before, pager) = paginate("games", page, context.last_game() as usize, ROWS)?;
    let mut filter = GameFilter::default();
    (filter.before, filter.limit) =
        (Some(context.last_game() + 1 - before as i64), Some(ROWS as u32));
    let found = context.lab.games(&filter)?;
    context.page(
        "Games",
        "Games",
        html! { h1 { "Games" } (games(context.request, &found)) (pager) },
    )
}

pub fn standings(request: Request<'_>, all: &[PlayerRating], before: usize, most: usize) -> Markup {
    let rows = html! {
        @for (place, rating) in (1_usize..).zip(all).skip(before).take(most) { tr {
            td.faint { (place) }
            th scope="row" { (player_link(request, &rating.player)) }
            td { b { (points(rating.rating)) } }
            td { (fit(rating)) }
            td { (rating.games) }
            td.faint { (rating.kind) }
            td.faint { (cost(rating.usd)) }
        } }
    };
    let header = ["", "player", "rating", "fitted (95%)", "games", "kind", "estimated cost"];
    html! { div.standings { (table(&header, rows)) } }
}

pub fn games<'a>(request: Request<'_>, games: impl IntoIterator<Item = &'a GameRecord>) -> Markup {
    let rows = html! {
        @for game in games { tr {
            td.faint { (game.id) }
            td { (player_link(request, &game.white.name)) }
            td { (result(request, game)) }
            td { (player_link(request, &game.black.name)) }
            td.faint { @if let Some(ending) = game.ending { (ending) } }
            td.faint { (week_and_round(game)) }
        } }
    };
    if rows.0.is_empty() {
        return html! { p.faint { "No game yet." } };
    }
    html! { div.games { (table(&["game", "White", "result", "Black", "by", "when"], rows)) } }
}

/// A name that not every file system takes, or tells from another, gets a hash.
pub fn player_folder(name: &str) -> String {
    let is_plain = |it: &char| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_');
    let plain: String = name.to_ascii_lowercase().chars().filter(is_plain).take(40).collect();
    if plain == name && !name.is_empty() {
        return format!("players/{name}");
    }
    format!("players/{plain}~{}", &blake3::hash(name.as_bytes()).to_hex()[..12])
}

pub fn player_link(request: Request<'_>, name: &str) -> Markup {
    html! { a href=(request.link(&(player_folder(name) + "/index.html"))) { (name) } }
}

/// A link to the game.
pub fn result(request: Request<'_>, game: &GameRecord) -> Markup {
    html! {
        a.score.running[is_running(game)] href=(request.link(&format!("games/{}.html", game.id))) {
            @if is_running(game) { "live" } @else { (result_text(game.outcome).replace("1/2", "½")) }
        }
    }
}

/// An imported game may lack a result too.
pub fn is_running(game: &GameRecord) -> bool {
    game.week.is_some() && game.outcome.is_none()
}

pub fn week_and_round(game: &GameRecord) -> String {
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

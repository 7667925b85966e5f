//! One player: its rating, its games, its switches and its memory.

use std::sync::Arc;

use maud::{Markup, html};
use playlab_chess_arena::{GameFilter, GameRecord, Lab, PlayerRating, PlayerSettings, Trend};
use playlab_memory_store::{Entry, Snapshot};

use super::lists::{self, ROWS};
use super::{PageContext, chart, page_names, paginate};
use crate::layout::{count, number, table};
use crate::reply::{Content, PageError, page_number};

const RECENT: usize = 10;

/// The names of a player's pages.
pub fn names(context: &PageContext<'_>, rating: &PlayerRating) -> Result<Vec<String>, PageError> {
    let notes = notes(context, &rating.player).unwrap_or_default();
    let games = page_names("games", games_of(context, &rating.player)?.len(), ROWS);
    let notes = page_names("notes", notes.len(), ROWS).filter(|_| !notes.is_empty());
    Ok(games.chain(notes).chain(["index.html".into()]).collect())
}

pub fn get(context: &PageContext<'_>, place: &str, name: &str) -> Result<Content, PageError> {
    let standings = context.standings()?;
    let rating = standings
        .iter()
        .find(|it| lists::player_folder(&it.player) == place)
        .ok_or(PageError::NotFound)?;
    let (player, games) = (&rating.player, games_of(context, &rating.player)?);
    let body = match (page_number(name, "games"), page_number(name, "notes")) {
        _ if name == "index.html" => profile(context, rating, &games)?,
        (Some(page), _) => {
            let (before, pager) = paginate("games", page, games.len(), ROWS)?;
            let games = lists::games(context.request, games.iter().skip(before).take(ROWS));
            html! { h1 { "The games of " (lists::player_link(context.request, player)) } (games) (pager) }
        }
        (_, Some(page)) => {
            let notes = notes(context, player)?;
            let (before, pager) = paginate("notes", page, notes.len(), ROWS)?;
            let notes = note_list(notes.iter().skip(before).take(ROWS));
            html! { h1 { "The notes of " (lists::player_link(context.request, player)) } (notes) (pager) }
        }
        _ => return Err(PageError::NotFound),
    };
    context.page("Players", player, body)
}

fn games_of(context: &PageContext<'_>, player: &str) -> Result<Arc<Vec<GameRecord>>, PageError> {
    let mut filter = GameFilter::default();
    filter.player = Some(player.into());
    context.cached(&context.reader.player_games, player, |lab| lab.games(&filter))
}

fn settings_of<'a>(context: &'a PageContext<'_>, player: &str) -> Option<&'a PlayerSettings> {
    context.lab.players().iter().find(|it| it.name == player)
}

/// The last of each file first.
fn notes(context: &PageContext<'_>, player: &str) -> Result<Vec<Entry>, PageError> {
    let Some(settings) = settings_of(context, player) else { return Ok(Vec::new()) };
    let (lab, memory) = (&context.reader.folder, context.lab.memory_folder(settings));
    let relative = memory.strip_prefix(lab.path()).map_err(PageError::unreadable)?;
    let Some(memory) = lab.optional(relative)? else { return Ok(Vec::new()) };
    let entries = Snapshot::read(&memory).map_err(PageError::unreadable)?.snapshot.entries();
    Ok(entries.into_iter().rev().collect())
}

fn note_list<'a>(notes: impl Iterator<Item = &'a Entry>) -> Markup {
    html! { ul.notes { @for note in notes { li { div { (lists::note(&note.text)) } div.about { (note.file) } } } } }
}

fn profile(
    context: &PageContext<'_>,
    rating: &PlayerRating,
    games: &[GameRecord],
) -> Result<Markup, PageError> {
    let (name, settings) = (&rating.player, settings_of(context, &rating.player));
    let trends = context.cached(&context.reader.trends, "", Lab::trends)?;
    let trends: Vec<&Trend> = trends.iter().filter(|it| it.player == *name).collect();
    let own =
        games.iter().rev().map(|it| if it.white.name == *name { &it.white } else { &it.black });
    let rated: Vec<_> = own.filter_map(|side| side.rating).collect();
    let curve = rated.first().map(|it| it[0]).into_iter().chain(rated.iter().map(|it| it[1]));
    let curve: Vec<_> = (0_u32..).map(f64::from).zip(curve.map(f64::from)).collect();
    let loss = trends.iter().filter_map(|it| Some((f64::from(it.week), it.centipawn_loss?)));
    let notes = notes(context, name)?;
    Ok(html! {
        div.heading {
            h1 { (name) }
            p.facts {
                span { (rating.kind) }
                @if let Some(settings) = settings { span { (settings.tier) " tier" } @if let Some(model) = &settings.agent.model { span { (model) } } }
                @if let Some(ruler) = &rating.ruler { span { (ruler) } }
            }
        }
        dl.tiles {
            div { dt { "Rating" } dd { (lists::points(rating.rating)) } }
            div { dt { "Fitted, with 95% interval" } dd { (lists::fit(rating)) } }
            div { dt { "Rated games" } dd { (rating.games) } }
            div { dt { "Estimated cost" } dd { (lists::cost(rating.usd)) } }
        }
        @if let Some(settings) = settings { (switches(settings)) }
        div.pair {
            (chart::line("Rating after each game; the band is the fitted interval", "game", &curve, rating.interval))
            (chart::line("Centipawns lost per move; lower is better", "week", &loss.collect::<Vec<_>>(), None))
        }
        h2 { "Recent games" }
        (lists::games(context.request, games.iter().take(RECENT)))
        @if games.len() > RECENT { p { a href="games-1.html" { "All " (count(games.len(), "game")) } } }
        @if !trends.is_empty() { h2 { "Move quality in the latest weeks" } (quality(&trends)) }
        @if settings.is_some() {
            h2 { "Memory" }
            @if notes.is_empty() { p.faint { "It has no notes." } }
            (note_list(notes.iter().take(RECENT)))
            @if notes.len() > RECENT { p { a href="notes-1.html" { "All " (count(notes.len(), "note")) } } }
        }
    })
}

fn switches(player: &PlayerSettings) -> Markup {
    let switches = player.switches;
    let all = [
        ("legal moves", switches.rules),
        ("held to legal moves", player.legal_only),
        ("material", switches.material),
        ("position memory", switches.position_memory),
        ("opponent memory", switches.opponent_memory),
        ("lessons", switches.lessons),
        ("own playbook", player.evolving),
        ("openings", switches.openings),
        ("endgames", switches.endgames),
        ("engine", switches.engine),
        ("web search", switches.web_search),
    ];
    html! {
        @for (state, title) in [(true, "Switched on"), (false, "Switched off")] {
            p.about { (title) @for (name, _) in all.iter().filter(|switches| switches.1 == state) { span.badge.helps[state] { (name) } } }
        }
    }
}

fn quality(trends: &[&Trend]) -> Markup {
    let figure = |value: Option<f64>| value.map_or("–".into(), number);
    let header =
        ["week", "games", "moves a game", "centipawn loss", "blunders per 100", "illegal tries"];
    let rows = html! {
        @for trend in trends.iter().rev().take(RECENT) { tr {
            td { (trend.week) } td { (trend.games) } td { (number(trend.moves_per_game)) }
            td { (figure(trend.centipawn_loss)) } td { (figure(trend.blunders_per_100)) } td { (trend.illegal_tries) }
        } }
    };
    table(&header, rows)
}

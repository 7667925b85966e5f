//! One player: its rating, its games, its switches and its memory.

use std::sync::Arc;

use maud::{Markup, html};
use playlab_chess_arena::{GameFilter, GameRecord, Lab, PlayerRating, PlayerSettings, Trend};
use playlab_memory_store::{Entry, Snapshot};

use super::lists::{self, ROWS};
use super::{Visit, chart, paged, turn_to};
use crate::frame::{count, number, table};
use crate::reply::{Ask, Content, Miss, numbered};

const RECENT: usize = 10;

/// A name that not every file system takes, or tells from another, gets a hash.
pub fn folder(name: &str) -> String {
    let is_plain = |it: &char| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_');
    let plain: String = name.to_ascii_lowercase().chars().filter(is_plain).take(40).collect();
    if plain == name && !name.is_empty() {
        return format!("players/{name}");
    }
    format!("players/{plain}~{}", &blake3::hash(name.as_bytes()).to_hex()[..12])
}

pub fn link(ask: Ask<'_>, name: &str) -> Markup {
    html! { a href=(ask.link(&(folder(name) + "/index.html"))) { (name) } }
}

/// The names of a player's pages.
pub fn names(visit: &Visit<'_>, rating: &PlayerRating) -> Result<Vec<String>, Miss> {
    let notes = notes(visit, &rating.player).unwrap_or_default();
    let games = paged("games", career(visit, &rating.player)?.len(), ROWS);
    let notes = paged("notes", notes.len(), ROWS).filter(|_| !notes.is_empty());
    Ok(games.chain(notes).chain(["index.html".into()]).collect())
}

pub fn get(visit: &Visit<'_>, place: &str, name: &str) -> Result<Content, Miss> {
    let standings = visit.standings()?;
    let rating = standings.iter().find(|it| folder(&it.player) == place).ok_or(Miss::Absent)?;
    let (player, games) = (&rating.player, career(visit, &rating.player)?);
    let body = match (numbered(name, "games"), numbered(name, "notes")) {
        _ if name == "index.html" => profile(visit, rating, &games)?,
        (Some(page), _) => {
            let (before, pager) = turn_to("games", page, games.len(), ROWS)?;
            let games = lists::games(visit.ask, games.iter().skip(before).take(ROWS));
            html! { h1 { "The games of " (link(visit.ask, player)) } (games) (pager) }
        }
        (_, Some(page)) => {
            let notes = notes(visit, player)?;
            let (before, pager) = turn_to("notes", page, notes.len(), ROWS)?;
            let notes = note_list(notes.iter().skip(before).take(ROWS));
            html! { h1 { "The notes of " (link(visit.ask, player)) } (notes) (pager) }
        }
        _ => return Err(Miss::Absent),
    };
    visit.page("Players", player, body)
}

fn career(visit: &Visit<'_>, player: &str) -> Result<Arc<Vec<GameRecord>>, Miss> {
    let mut filter = GameFilter::default();
    filter.player = Some(player.into());
    visit.between_games(&visit.pages.careers, player, |lab| lab.games(&filter))
}

fn seated<'a>(visit: &'a Visit<'_>, player: &str) -> Option<&'a PlayerSettings> {
    visit.lab.players().iter().find(|it| it.name == player)
}

/// The last of each file first.
fn notes(visit: &Visit<'_>, player: &str) -> Result<Vec<Entry>, Miss> {
    let Some(settings) = seated(visit, player) else { return Ok(Vec::new()) };
    let (lab, memory) = (&visit.pages.folder, visit.lab.memory_folder(settings));
    let relative = memory.strip_prefix(lab.path()).map_err(Miss::spoilt)?;
    let Some(memory) = lab.optional(relative)? else { return Ok(Vec::new()) };
    let entries = Snapshot::read(&memory).map_err(Miss::spoilt)?.snapshot.entries();
    Ok(entries.into_iter().rev().collect())
}

fn note_list<'a>(notes: impl Iterator<Item = &'a Entry>) -> Markup {
    html! { ul.notes { @for note in notes { li { div { (lists::note(&note.text)) } div.about { (note.file) } } } } }
}

fn profile(visit: &Visit<'_>, rating: &PlayerRating, games: &[GameRecord]) -> Result<Markup, Miss> {
    let (name, settings) = (&rating.player, seated(visit, &rating.player));
    let trends = visit.between_games(&visit.pages.trends, "", Lab::trends)?;
    let trends: Vec<&Trend> = trends.iter().filter(|it| it.player == *name).collect();
    let own =
        games.iter().rev().map(|it| if it.white.name == *name { &it.white } else { &it.black });
    let rated: Vec<_> = own.filter_map(|side| side.rating).collect();
    let curve = rated.first().map(|it| it[0]).into_iter().chain(rated.iter().map(|it| it[1]));
    let curve: Vec<_> = (0_u32..).map(f64::from).zip(curve.map(f64::from)).collect();
    let loss = trends.iter().filter_map(|it| Some((f64::from(it.week), it.centipawn_loss?)));
    let notes = notes(visit, name)?;
    Ok(html! {
        div.heading {
            h1 { (name) }
            p.facts {
                span { (rating.kind) }
                @if let Some(it) = settings { span { (it.tier) " tier" } @if let Some(model) = &it.agent.model { span { (model) } } }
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
        (lists::games(visit.ask, games.iter().take(RECENT)))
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
    let it = player.switches;
    let all = [
        ("legal moves", it.rules),
        ("held to legal moves", player.legal_only),
        ("material", it.material),
        ("position memory", it.position_memory),
        ("opponent memory", it.opponent_memory),
        ("lessons", it.lessons),
        ("own playbook", player.evolving),
        ("openings", it.openings),
        ("endgames", it.endgames),
        ("engine", it.engine),
        ("web search", it.web_search),
    ];
    html! {
        @for (state, title) in [(true, "Switched on"), (false, "Switched off")] {
            p.about { (title) @for (name, _) in all.iter().filter(|it| it.1 == state) { span.badge.helps[state] { (name) } } }
        }
    }
}

fn quality(trends: &[&Trend]) -> Markup {
    let figure = |value: Option<f64>| value.map_or("–".into(), number);
    let header =
        ["week", "games", "moves a game", "centipawn loss", "blunders per 100", "illegal tries"];
    let rows = html! {
        @for it in trends.iter().rev().take(RECENT) { tr {
            td { (it.week) } td { (it.games) } td { (number(it.moves_per_game)) }
            td { (figure(it.centipawn_loss)) } td { (figure(it.blunders_per_100)) } td { (it.illegal_tries) }
        } }
    };
    table(&header, rows)
}

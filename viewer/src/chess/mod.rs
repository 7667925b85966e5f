//! The site of a chess lab, and the games of a chess study.

mod about;
mod board;
mod chart;
mod game;
mod home;
mod lists;
mod matches;
mod player;
mod tournaments;

use std::sync::Arc;

use maud::{Markup, html};
use playlab_chess_arena::{GameFilter, GameRecord, Lab, LabError, PlayerRating, Trend};

use crate::cache::{Cached, Shelf};
use crate::folder::Folder;
use crate::frame::Frame;
use crate::redact::Redactor;
use crate::reply::{Ask, Content, Miss, News, numbered};
use crate::site::Pages;
pub use matches::Match;

const SETTINGS: &str = "lab.toml";
const WATCHED: [&str; 4] = [SETTINGS, "lab.db", "lab.db-wal", "ledger.db"];
const SECTIONS: [(&str, &str); 5] = [
    ("Home", "index.html"),
    ("Players", "players-1.html"),
    ("Games", "games-1.html"),
    ("Tournaments", "tournaments-1.html"),
    ("About", "about.html"),
];

pub struct ChessPages {
    folder: Folder,
    redactor: Arc<Redactor>,
    /// What a whole crowd asks for after every move, with its stamp.
    home: Cached<(u64, Markup)>,
    standings: Shelf<Vec<PlayerRating>>,
    trends: Shelf<Vec<Trend>>,
    careers: Shelf<Vec<GameRecord>>,
}

/// One request's view of the lab.
struct Visit<'a> {
    pages: &'a ChessPages,
    ask: Ask<'a>,
    lab: Lab,
    /// Of the lab's files, before anything was read.
    stamp: u64,
    /// The latest games, the last first.
    latest: Vec<GameRecord>,
}

impl From<LabError> for Miss {
    fn from(cause: LabError) -> Self {
        Self::spoilt(cause)
    }
}

impl ChessPages {
    pub fn open(folder: Folder, redactor: Arc<Redactor>) -> Result<Self, Miss> {
        let (home, standings, trends, careers) = Default::default();
        let pages = Self { folder, redactor, home, standings, trends, careers };
        pages.lab()?;
        Ok(pages)
    }

    fn lab(&self) -> Result<Lab, Miss> {
        WATCHED.iter().try_for_each(|name| self.folder.optional(name).map(drop))?;
        Ok(Lab::open_read_only(self.folder.path())?)
    }

    fn stamp(&self) -> u64 {
        self.folder.stamp(WATCHED, ())
    }

    fn home(&self) -> Result<Arc<(u64, Markup)>, Miss> {
        let ask = Ask { address: "index.html", search: "", served: false };
        self.home.get(|| self.stamp(), |stamp| Ok((stamp, home::body(&self.visit(ask)?)?)))
    }

    fn visit<'a>(&'a self, ask: Ask<'a>) -> Result<Visit<'a>, Miss> {
        let (stamp, lab, mut filter) = (self.stamp(), self.lab()?, GameFilter::default());
        filter.limit = Some(7);
        Ok(Visit { pages: self, ask, stamp, latest: lab.games(&filter)?, lab })
    }
}

impl Visit<'_> {
    /// What takes a pass over all games is worked out again only when one begins or ends.
    fn between_games<T>(
        &self,
        shelf: &Shelf<T>,
        name: &str,
        read: impl FnOnce(&Lab) -> Result<T, LabError>,
    ) -> Result<Arc<T>, Miss> {
        let games = self.latest.iter().map(|it| (it.id, it.outcome.map(|_| it.usd), &it.analyst));
        let era = self.pages.folder.stamp([SETTINGS], format!("{:?}", games.collect::<Vec<_>>()));
        shelf.slot(&format!("{era} {name}")).get(|| era, |_| Ok(read(&self.lab)?))
    }

    fn standings(&self) -> Result<Arc<Vec<PlayerRating>>, Miss> {
        self.between_games(&self.pages.standings, "", |lab| Ok(lab.ratings()?.players))
    }

    /// Games are numbered from 1, with no gaps.
    fn last_game(&self) -> i64 {
        self.latest.first().map_or(0, |game| game.id)
    }

    /// Redacted before it is cut, which could break a secret in two.
    fn excerpt(&self, text: &str, width: usize) -> String {
        playlab_memory_store::excerpt(&self.pages.redactor.redact(text), width)
    }

    fn page(&self, section: &str, title: &str, body: Markup) -> Result<Content, Miss> {
        Ok(page(self.ask, section, title, body))
    }
}

fn page(ask: Ask<'_>, section: &str, title: &str, body: Markup) -> Content {
    let trail = (section != "Home").then(|| ("Chess lab".into(), "index.html".into()));
    Frame { ask, trail: Vec::from_iter(trail), title: title.into() }.around(html! {
        link rel="stylesheet" href=(ask.link("assets/chess.css"));
        nav.tabs aria-label="Sections" {
            @for (name, address) in SECTIONS {
                a href=(ask.link(address)) aria-current=[(name == section).then_some("true")] { (name) }
            }
        }
        (body)
    })
}

/// The pages `stem-1.html` and on that a list needs. An empty one has one.
fn paged(stem: &str, items: usize, a_page: usize) -> impl Iterator<Item = String> {
    (1..=page_count(items, a_page)).map(move |page| format!("{stem}-{page}.html"))
}

fn page_count(items: usize, a_page: usize) -> usize {
    items.div_ceil(a_page).max(1)
}

/// The items before `page`, if there is such a page, and the links to the others.
fn turn_to(stem: &str, page: usize, items: usize, a_page: usize) -> Result<(usize, Markup), Miss> {
    let pages = 1..=page_count(items, a_page);
    if !pages.contains(&page) {
        return Err(Miss::Absent);
    }
    Ok(((page - 1) * a_page, crate::frame::pager(stem, pages, page)))
}

impl Pages for ChessPages {
    fn addresses(&self) -> Result<Vec<String>, Miss> {
        let visit = self.visit(Ask { address: "", search: "", served: false })?;
        let (standings, games) = (visit.standings()?, visit.last_game());
        let mut addresses = vec!["index.html".to_owned(), "about.html".to_owned()];
        addresses.extend(paged("players", standings.len(), lists::ROWS));
        addresses.extend(paged("games", games as usize, lists::ROWS));
        addresses.extend(paged("tournaments", visit.lab.weeks()? as usize, tournaments::WEEKS));
        addresses.extend(
            (1..=games).flat_map(|id| ["html", "pgn"].map(|it| format!("games/{id}.{it}"))),
        );
        for rating in standings.iter() {
            let (folder, names) = (player::folder(&rating.player), player::names(&visit, rating)?);
            addresses.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        Ok(addresses)
    }

    fn get(&self, ask: Ask<'_>) -> Result<Content, Miss> {
        if ask.address == "index.html" {
            let (stamp, body) = &*self.home()?;
            let body = html! { div #changing data-events=[ask.changes_after(*stamp)] { (body) } };
            return Ok(page(ask, "Home", "Chess lab", body));
        }
        let visit = self.visit(ask)?;
        match ask.address.rsplit_once('/') {
            Some(("games", name)) => game::get(&visit, name),
            Some((folder, name)) => player::get(&visit, folder, name),
            None if ask.address == "about.html" => visit.page("About", "About", about::body()),
            None => match ["players", "games", "tournaments"].map(|it| numbered(ask.address, it)) {
                [Some(page), ..] => lists::players_page(&visit, page),
                [_, Some(page), _] => lists::games_page(&visit, page),
                [.., Some(page)] => tournaments::page(&visit, page),
                _ => Err(Miss::Absent),
            },
        }
    }

    fn news(&self, address: &str, cursor: &str) -> Result<Option<News>, Miss> {
        if address != "events" {
            return Err(Miss::Absent);
        }
        // With the files' own stamp, a client could hear of a change and get the page before it.
        Ok(News::of_change(self.home()?.0, cursor))
    }
}

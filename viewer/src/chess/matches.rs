//! The games of one session or trial in a chess study.

use std::path::Path;

use maud::{Markup, html};
use playlab_chess_arena::{MatchGame, result_text};

use super::lists::ROWS;
use super::{game, paged, turn_to};
use crate::folder::Folder;
use crate::frame::{Frame, table};
use crate::reply::{Content, Miss, numbered};

pub struct Match {
    pgn: String,
    games: Vec<MatchGame>,
}

impl Match {
    pub fn read(folder: &Folder, file: &Path) -> Result<Self, Miss> {
        let pgn = folder.text(&file.to_string_lossy())?;
        Ok(Self { games: MatchGame::all_in(&pgn)?, pgn })
    }

    /// The names of its files.
    pub fn names(&self) -> Vec<String> {
        let games = (1..=self.games.len()).map(|number| format!("game-{number}.html"));
        let lists = paged("games", self.games.len(), ROWS);
        games.chain(lists).chain(["index.html", MatchGame::FILE].map(Into::into)).collect()
    }

    /// One of its files. `facts` stand under the heading of its list.
    pub fn get(&self, name: &str, mut frame: Frame<'_>, facts: Markup) -> Result<Content, Miss> {
        if name == MatchGame::FILE {
            return Ok(Content::Text(game::PGN, self.pgn.clone()));
        } else if let Some(number) = numbered(name, "game") {
            let game = self.games.get(number.wrapping_sub(1)).ok_or(Miss::Absent)?;
            let title = std::mem::replace(&mut frame.title, format!("Game {number}"));
            frame.trail.push((title, frame.ask.address.replace(name, "index.html")));
            return Ok(frame.around(replay(&frame, game)));
        }
        let page = numbered(name, "games").or((name == "index.html").then_some(1));
        let (before, pager) = turn_to("games", page.ok_or(Miss::Absent)?, self.games.len(), ROWS)?;
        let rows = html! {
            @for (number, game) in (1_usize..).zip(&self.games).skip(before).take(ROWS) { tr {
                td.faint { (number) }
                td { (game.white) }
                td { a.score href={ "game-" (number) ".html" } { (result(game)) } }
                td { (game.black) }
                td.faint { (game.ending) }
            } }
        };
        Ok(frame.around(html! {
            div.heading { h1 { (frame.title) } p.facts { (facts) } }
            (table(&["game", "White", "result", "Black", "by"], rows))
            (pager)
            p { a href=(MatchGame::FILE) download { "Download PGN" } span.faint { ", with each move's reason" } }
        }))
    }
}

fn result(game: &MatchGame) -> String {
    result_text(game.outcome).replace("1/2", "½")
}

fn replay(frame: &Frame<'_>, game: &MatchGame) -> Markup {
    let seats = [html! { p.seat.white { (game.white) } }, html! { p.seat.black { (game.black) } }];
    html! {
        link rel="stylesheet" href=(frame.ask.link("assets/chess.css"));
        div.heading { h1 { (frame.title) } p.facts { b { (result(game)) } span { (game.ending) } } }
        (game::stepper(&game.course, seats, Markup::default()))
        script type="module" src=(frame.ask.link("assets/board.js")) {}
    }
}

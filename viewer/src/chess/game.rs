//! One game: every move with its reason, and the lessons drawn from it.

use maud::{Markup, html};
use playlab_chess_arena::{Course, GameRecord, Side, Station, TurnRecord};
use playlab_memory_store::clipped;

use super::{Visit, board, lists, player};
use crate::reply::{Ask, Content, Miss};

pub const PGN: &str = "application/x-chess-pgn";
const LONGEST_STEP: usize = 3000;

pub const STATIONS: [(Station, &str); 9] = [
    (Station::Observe, "Observe"),
    (Station::RecallPosition, "Recall the position"),
    (Station::RecallOpponent, "Recall the opponent"),
    (Station::Research, "Research"),
    (Station::Plan, "Plan"),
    (Station::Candidates, "Candidates"),
    (Station::Verify, "Verify"),
    (Station::Reflect, "Reflect"),
    (Station::Commit, "Commit"),
];

pub fn get(visit: &Visit<'_>, name: &str) -> Result<Content, Miss> {
    let (id, extension) = name.split_once('.').ok_or(Miss::Absent)?;
    let id = id.parse::<i64>().ok().filter(|id| (1..=visit.last_game()).contains(id));
    let game = visit.lab.game(id.ok_or(Miss::Absent)?)?;
    match extension {
        "html" => visit.page("Games", &format!("Game {}", game.id), body(visit, &game)?),
        "pgn" if !lists::is_running(&game) => Ok(Content::Text(PGN, visit.lab.pgn(game.id)?)),
        _ => Err(Miss::Absent),
    }
}

fn body(visit: &Visit<'_>, game: &GameRecord) -> Result<Markup, Miss> {
    let (ask, lab, is_running) = (visit.ask, &visit.lab, lists::is_running(game));
    let (course, turns) = (lab.course(game.id)?, lab.turns(game.id, 0)?);
    Ok(html! {
        div #changing data-events=[ask.changes_after(visit.stamp).filter(|_| is_running)] {
            div.heading {
                h1 { "Game " (game.id) }
                p.facts {
                    (lists::result(ask, game))
                    @if let Some(ending) = game.ending { span { (ending) } }
                    span { (lists::occasion(game)) }
                    @if game.week.is_some() { span { "estimated cost " (lists::cost(game.usd)) } }
                    @if !is_running { a href={ (game.id) ".pgn" } download { "Download PGN" } }
                }
            }
            @let seats = [seat(ask, &game.white, "white"), seat(ask, &game.black, "black")];
            (stepper(&course, seats, html! { @for record in &turns { (turn(visit, record, course.moves.len())) } }))
            @for (name, lessons) in lab.lessons(game.id)?.iter().filter(|it| !it.1.notes.is_empty() || it.1.playbook.is_some()) {
                h2 { "What " (name) " wrote down" }
                ul.notes { @for note in &lessons.notes { li { div { (lists::note(&note.text)) } div.about { (note.file) } } } }
                @if let Some(playbook) = &lessons.playbook { details { summary { "The new playbook of " (name) } pre { (playbook) } } }
            }
        }
        script type="module" src=(ask.link("assets/board.js")) {}
    })
}

/// The board between its `seats`, and the moves that `board.js` steps through above their `turns`.
pub fn stepper(course: &Course, [white, black]: [Markup; 2], turns: Markup) -> Markup {
    let (last, first_ply) = (course.moves.last(), first_ply(&course.start));
    html! {
        div.game {
            div.table {
                (black)
                (board::picture(last.map_or(&course.start, |it| &it.fen), last.map(|it| &*it.uci)))
                (white)
            }
            div {
                nav.moves aria-label="Moves; the arrow keys step through them" {
                    a href="#ply-0" data-fen=(course.start) { "start" }
                    @for (ply, it) in course.moves.iter().enumerate() {
                        a href={ "#ply-" (ply + 1) } data-fen=(it.fen) data-arrow=[board::arrow(&it.uci)] {
                            @if (first_ply + ply).is_multiple_of(2) || ply == 0 { small { (numeral(first_ply + ply)) } " " }
                            (it.san)
                        }
                    }
                }
                (turns)
            }
        }
    }
}

/// A resignation is shown with the last of the game's `moves`.
fn turn(visit: &Visit<'_>, record: &TurnRecord, moves: usize) -> Markup {
    let (turn, after) = (&record.turn, record.ply as usize + 1);
    let is_charged = turn.spent().calls > 0;
    html! {
        section.card id={ "ply-" (after) } data-ply=(after.min(moves)) {
            h3 {
                (numeral(after - 1)) " " (turn.action) " "
                small {
                    @if let Some(loss) = record.loss { "lost " (loss) " centipawns" @if is_charged { " · " } }
                    @if is_charged { "estimated cost " (turn.spent()) }
                }
            }
            @if turn.reason.is_empty() { p.faint { "No reason was given." } } @else { p { (turn.reason) } }
            @if !turn.candidates.is_empty() { p { span.faint { "Candidates " } (turn.candidates.join(", ")) } }
            @for hit in &turn.hits { p.hit { span.badge.rewritten { "recalled" } " " (lists::note(&hit.text)) } }
            @for failure in &turn.failures { p.hit { span.badge.hurts { "failed try" } " " (failure.told) } }
            @if !turn.steps.is_empty() { details {
                summary { "The stations of " (numeral(after - 1)) " " (turn.action) }
                @for (station, name) in STATIONS { @for step in turn.steps.iter().filter(|it| it.station == station) {
                    p { b { (name) } " " small { @if step.text.is_some() { (step.millis) " ms" } @else { "switched off" } } }
                    @if let Some(text) = &step.text { pre { (clipped(&visit.pages.redactor.redact(text), LONGEST_STEP)) } }
                } }
            } }
        }
    }
}

pub fn seat(ask: Ask<'_>, side: &Side, colour: &str) -> Markup {
    html! {
        p class={ "seat " (colour) } title=(colour) {
            (player::link(ask, &side.name))
            @if let Some([before, after]) = side.rating.map(|it| it.map(f64::from)) {
                small { (lists::points(before)) @if before != after { " → " (lists::points(after)) } }
            }
        }
    }
}

/// `1.` for ply 0, `1…` for ply 1.
pub fn numeral(ply: usize) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "…" })
}

/// The half-moves that came before a position.
fn first_ply(fen: &str) -> usize {
    let number: usize = fen.rsplit(' ').next().and_then(|it| it.parse().ok()).unwrap_or(1);
    number.saturating_sub(1) * 2 + usize::from(fen.contains(" b "))
}

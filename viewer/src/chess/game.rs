//! One game: every move with its reason, and the lessons drawn from it.

use maud::{Markup, html};
use playlab_chess_arena::{GameMoves, GameRecord, Side, Station, TurnRecord};
use playlab_memory_store::clipped;

use super::{PageContext, board, lists};
use crate::reply::{Content, PageError, Request};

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

pub fn get(context: &PageContext<'_>, name: &str) -> Result<Content, PageError> {
    let (id, extension) = name.split_once('.').ok_or(PageError::NotFound)?;
    let id = id.parse::<i64>().ok().filter(|id| (1..=context.last_game()).contains(id));
    let game = context.lab.game(id.ok_or(PageError::NotFound)?)?;
    match extension {
        "html" => context.page("Games", &format!("Game {}", game.id), body(context, &game)?),
        "pgn" if !lists::is_running(&game) => Ok(Content::Text(PGN, context.lab.pgn(game.id)?)),
        _ => Err(PageError::NotFound),
    }
}

fn body(context: &PageContext<'_>, game: &GameRecord) -> Result<Markup, PageError> {
    let (request, lab, is_running) = (context.request, &context.lab, lists::is_running(game));
    let (course, turns) = (lab.course(game.id)?, lab.turns(game.id, 0)?);
    Ok(html! {
        div #changing data-events=[request.changes_after(context.fingerprint).filter(|_| is_running)] {
            div.heading {
                h1 { "Game " (game.id) }
                p.facts {
                    (lists::result(request, game))
                    @if let Some(ending) = game.ending { span { (ending) } }
                    span { (lists::week_and_round(game)) }
                    @if game.week.is_some() { span { "estimated cost " (lists::cost(game.usd)) } }
                    @if !is_running { a href={ (game.id) ".pgn" } download { "Download PGN" } }
                }
            }
            @let labels = [player_label(request, &game.white, "white"), player_label(request, &game.black, "black")];
            (stepper(&course, labels, html! { @for record in &turns { (turn(context, record, course.moves.len())) } }))
            @for (name, lessons) in lab.lessons(game.id)?.iter().filter(|it| !it.1.notes.is_empty() || it.1.playbook.is_some()) {
                h2 { "What " (name) " wrote down" }
                ul.notes { @for note in &lessons.notes { li { div { (lists::note(&note.text)) } div.about { (note.file) } } } }
                @if let Some(playbook) = &lessons.playbook { details { summary { "The new playbook of " (name) } pre { (playbook) } } }
            }
        }
        script type="module" src=(request.link("assets/board.js")) {}
    })
}

/// The board between its `labels`, and the moves that `board.js` steps through above their `turns`.
pub fn stepper(course: &GameMoves, [white, black]: [Markup; 2], turns: Markup) -> Markup {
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
                    @for (ply, half_move) in course.moves.iter().enumerate() {
                        a href={ "#ply-" (ply + 1) } data-fen=(half_move.fen) data-arrow=[board::arrow(&half_move.uci)] {
                            @if (first_ply + ply).is_multiple_of(2) || ply == 0 { small { (move_number(first_ply + ply)) } " " }
                            (half_move.san)
                        }
                    }
                }
                (turns)
            }
        }
    }
}

/// A resignation is shown with the last of the game's `moves`.
fn turn(context: &PageContext<'_>, record: &TurnRecord, moves: usize) -> Markup {
    let (turn, after) = (&record.turn, record.ply as usize + 1);
    let is_charged = turn.spent().calls > 0;
    html! {
        section.card id={ "ply-" (after) } data-ply=(after.min(moves)) {
            h3 {
                (move_number(after - 1)) " " (turn.action) " "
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
                summary { "The stations of " (move_number(after - 1)) " " (turn.action) }
                @for (station, name) in STATIONS { @for step in turn.steps.iter().filter(|it| it.station == station) {
                    p { b { (name) } " " small { @if step.text.is_some() { (step.millis) " ms" } @else { "switched off" } } }
                    @if let Some(text) = &step.text { pre { (clipped(&context.reader.redactor.redact(text), LONGEST_STEP)) } }
                } }
            } }
        }
    }
}

pub fn player_label(request: Request<'_>, side: &Side, colour: &str) -> Markup {
    html! {
        p class={ "seat " (colour) } title=(colour) {
            (lists::player_link(request, &side.name))
            @if let Some([before, after]) = side.rating.map(|it| it.map(f64::from)) {
                small { (lists::points(before)) @if before != after { " → " (lists::points(after)) } }
            }
        }
    }
}

/// `1.` for ply 0, `1…` for ply 1.
pub fn move_number(ply: usize) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "…" })
}

/// The half-moves that came before a position.
fn first_ply(fen: &str) -> usize {
    let number: usize = fen.rsplit(' ').next().and_then(|it| it.parse().ok()).unwrap_or(1);
    number.saturating_sub(1) * 2 + usize::from(fen.contains(" b "))
}

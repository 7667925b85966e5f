//! PGN in the export format, which other programs read.

use std::fmt;

use shakmaty::{Color, Position};

use super::{Pgn, ROSTER};
use crate::game::result_text;
use crate::position::{replay, san};

const WIDTH: usize = 79;

impl fmt::Display for Pgn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (result, start) = (result_text(self.outcome), self.start_fen());
        let roster = ROSTER.map(|(name, unknown)| (name, self.tag(name).unwrap_or(unknown)));
        let set_up = start.iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen.as_str())]);
        let others = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let others = others.filter(|(name, _)| ROSTER.iter().all(|(known, _)| known != name));
        for (name, value) in
            roster.into_iter().chain([("Result", result)]).chain(set_up).chain(others)
        {
            let value =
                value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut column = 0;
        writeln!(f)?;
        for word in self.words().iter().map(String::as_str).chain([result]) {
            // Readers take a line that starts with one of these for a tag or an escape.
            if column > 0 && column + 1 + word.len() > WIDTH && !word.starts_with(['[', '%', ';']) {
                column = 0;
                writeln!(f)?;
            }
            write!(f, "{}{word}", if column > 0 { " " } else { "" })?;
            column += word.len() + usize::from(column > 0);
        }
        writeln!(f, "\n")
    }
}

impl Pgn {
    fn words(&self) -> Vec<String> {
        let (mut words, mut needs_number) = (Vec::new(), true);
        for (ply, (before, played)) in replay(&self.start, self.moves.iter().copied()).enumerate() {
            let (number, played) = (before.fullmoves(), san(&before, played));
            words.push(match before.turn() {
                Color::White => format!("{number}. {played}"),
                Color::Black if needs_number => format!("{number}... {played}"),
                Color::Black => played,
            });
            let comment = self.comment(ply);
            needs_number = !comment.is_empty();
            words.extend(comment);
        }
        words.extend(self.comment(self.moves.len()));
        words
    }

    /// PGN has no way to escape a brace, so braces become brackets.
    fn comment(&self, ply: usize) -> Vec<String> {
        let text = self.comments.get(ply).map_or("", String::as_str);
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        if text.trim().is_empty() {
            return Vec::new();
        }
        format!("{{{}}}", text.trim()).split_whitespace().map(String::from).collect()
    }
}

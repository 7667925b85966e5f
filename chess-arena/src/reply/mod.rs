//! What a model's reply means: the last answer that it commits to.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

mod commitment;
mod json;
mod notation;

use std::fmt;

use shakmaty::{Chess, Move};

use crate::game::{from_san, uci};
pub(crate) use json::reason;
pub(crate) use notation::leading;

/// What a reply means. It displays as a UCI move, `resign`, `illegal`, `ambiguous` or `no-move`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A legal move.
    Move(Move),
    /// The player gives up.
    Resign,
    /// A move that cannot be played, and why not.
    Illegal(String),
    /// It could mean any of these.
    Ambiguous(String),
    /// It commits to nothing.
    NoMove,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(legal) => f.pad(&uci(*legal)),
            Self::Resign => f.pad("resign"),
            Self::Illegal(_) => f.pad("illegal"),
            Self::Ambiguous(_) => f.pad("ambiguous"),
            Self::NoMove => f.pad("no-move"),
        }
    }
}

#[inline]
pub(crate) fn read(position: &Chess, reply: &str) -> Reading {
    match from_san(position, reply) {
        Some(legal) => Reading::Move(legal),
        None => commitment::last(position, &plain(&without_thinking(reply))),
    }
}

/// A block that never closes takes the rest with it, and one that never opened all before it.
pub(crate) fn without_thinking(reply: &str) -> String {
    let marks = pattern!(
        r"(?i)[<◁\[]\|?(/|end_of_)?(?:begin_of_)?(?:think(?:ing)?|thoughts?|reasoning|analysis|scratchpad|reflection)\|?[>▷\]]"
    );
    let reply = reply.rsplit("<|channel|>final<|message|>").next().unwrap_or(reply);
    let (mut kept, mut from, mut depth) = (String::new(), 0, 0);
    for (mark, closes) in marks.captures_iter(reply).map(|it| (it.get_match(), it.get(1).is_some()))
    {
        match (closes, depth) {
            (true, 0) => kept.clear(),
            (true, _) => depth -= 1,
            (false, 0) => (kept, depth) = (kept + &reply[from..mark.start()] + "\n", 1),
            (false, _) => depth += 1,
        }
        from = mark.end();
    }
    if depth == 0 { kept + &reply[from..] } else { kept }
}

/// The text in the characters that a keyboard has.
pub(crate) fn plain(text: &str) -> String {
    let keyed = |letter: char| match letter {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '♙' | '♟' => Some('P'),
        '‐'..='―' | '−' | '→' | '➔' => Some('-'),
        '×' => Some('x'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '…' => Some('.'),
        '！'..='～' => char::from_u32(letter as u32 - 0xFEE0),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\r' | '`' | '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => None,
        other => Some(other),
    };
    text.chars().filter_map(keyed).collect()
}

//! PGN as people have it.
//!
//! The pgn-reader crate passes over a word that it cannot read and ends a game at any blank line.
//! Either would store a game that nobody played.

use playlab_elo::Outcome;
use shakmaty::{Chess, Position};

use super::Pgn;
use crate::pattern::pattern;
use crate::position::{from_san, position_of};
use crate::reply::{Reading, leading_move, normalize};

/// A file may be one line, which must not be searched to its end for every tag.
const LONGEST_TAG: usize = 16 << 10;
/// A joined file has byte-order marks in its middle. The second is one on a Windows-1252 line.
const NON_ASCII_BLANKS: [&str; 3] = ["\u{feff}", "ï»¿", "\u{a0}"];

/// The games of a file in order, each read or with the reason why not.
pub(crate) struct Reader<'a> {
    rest: &'a str,
}

#[derive(Default)]
struct GameBuilder {
    game: Pgn,
    position: Chess,
    has_tags: bool,
    has_moves: bool,
    fault: Option<String>,
}

fn strip_non_ascii_blank(text: &str) -> Option<&str> {
    NON_ASCII_BLANKS.iter().find_map(|blank| text.strip_prefix(blank))
}

fn outcome_of(word: &str) -> Option<Option<Outcome>> {
    match word {
        "1-0" | "1–0" => Some(Some(Outcome::Win)),
        "0-1" | "0–1" => Some(Some(Outcome::Loss)),
        "1/2-1/2" | "½-½" | "½–½" | "1/2" => Some(Some(Outcome::Draw)),
        "*" => Some(None),
        _ => None,
    }
}

impl<'a> Reader<'a> {
    /// The text is searched as bytes, and cut only beside ASCII characters.
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> &'a str {
        let length = self.rest.bytes().skip(1).position(ends).map_or(self.rest.len(), |at| at + 1);
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Takes a comment. One that is still open where the next game starts is a fault.
    fn comment(&mut self) -> Result<(), String> {
        let ends = |at: &usize| {
            matches!(
                &self.rest.as_bytes()[*at..],
                [b'}', ..] | [b'\n', b'[', b'E', b'v', b'e', b'n', b't', b' ', b'"', ..]
            )
        };
        let end = (0..self.rest.len()).find(ends).unwrap_or(self.rest.len());
        let is_closed = self.rest[end..].starts_with('}');
        self.rest = &self.rest[end + usize::from(is_closed)..];
        is_closed.then_some(()).ok_or_else(|| "a comment is never closed".into())
    }

    /// Takes one tag. Its value ends at the first `"]`, so a quote inside needs no backslash.
    fn tag(&mut self, builder: &mut GameBuilder) -> Option<(String, String)> {
        let (text, bytes) = (self.rest, self.rest.as_bytes());
        let near = &bytes[..bytes.len().min(LONGEST_TAG)];
        let line = near.iter().position(|it| b"\r\n".contains(it)).unwrap_or(near.len());
        let (line, mut is_escaped) = (&bytes[..line], false);
        let open = line.iter().position(|&it| it == b'"');
        let close = open.and_then(|open| {
            (open + 1..line.len()).find(|&at| {
                let closes = !is_escaped
                    && line[at] == b'"'
                    && line[at + 1..].trim_ascii_start().starts_with(b"]");
                is_escaped = !is_escaped && line[at] == b'\\';
                closes
            })
        });
        let close =
            close.or_else(|| line.iter().rposition(|&it| it == b'"').filter(|&at| Some(at) > open));
        let bracket = close
            .and_then(|close| Some(close + line[close..].iter().position(|&it| it == b']')? + 1));
        if bracket.is_none() && line.len() == LONGEST_TAG {
            let ends = |pair: &[u8]| matches!(pair, b"\"]" | [_, b'\r' | b'\n']);
            let end = bytes[LONGEST_TAG - 1..].windows(2).position(ends);
            self.rest = end.map_or("", |end| &text[LONGEST_TAG + end + 1..]);
            builder.fail("a tag is longer than 16 KiB".into());
            return None;
        }
        self.rest = &text[bracket.unwrap_or(line.len())..];
        let (name, value) = (text[1..open?].trim_ascii(), &text[open? + 1..close?]);
        let is_name = !name.is_empty()
            && name.chars().all(|it| it.is_alphanumeric() || "_-+#=:".contains(it));
        is_name.then(|| (name.into(), pattern!(r#"\\([\\"])"#).replace_all(value, "$1").into()))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Pgn, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut builder, mut depth) = (GameBuilder::default(), 0_usize);
        loop {
            match self.rest.as_bytes() {
                [] => break,
                [b'\t'..=b'\r' | b' ' | 0x1A, ..] => self.rest = &self.rest[1..],
                [b';' | b'%', ..] => drop(self.take_until(|it| it == b'\n' || it == b'\r')),
                [b'{', ..] => {
                    if let Err(fault) = self.comment() {
                        builder.has_moves = true;
                        builder.fail(fault);
                    }
                }
                [b'[', ..] if builder.has_moves => break,
                [b'[', ..] => {
                    let before = self.rest;
                    match self.tag(&mut builder) {
                        // The game before this one has tags and nothing else.
                        Some((name, _))
                            if name == "Event"
                                && builder.game.tags.iter().any(|it| it.0 == name) =>
                        {
                            self.rest = before;
                            break;
                        }
                        Some((name, value)) => builder.add_tag(name, value),
                        None => builder.has_tags = true,
                    }
                }
                [b'(', ..] => (self.rest, depth) = (&self.rest[1..], depth + 1),
                [b')', ..] => (self.rest, depth) = (&self.rest[1..], depth.saturating_sub(1)),
                [0x80..=0xFF, ..] if let Some(rest) = strip_non_ascii_blank(self.rest) => {
                    self.rest = rest
                }
                _ => {
                    let word =
                        self.take_until(|it| it.is_ascii_whitespace() || b"{();[$*".contains(&it));
                    let is_first = !std::mem::replace(&mut builder.has_moves, true);
                    match outcome_of(word) {
                        _ if depth > 0 => {}
                        // A result that is written twice is not another game.
                        Some(_) if is_first && !builder.has_tags => builder.has_moves = false,
                        Some(outcome) => {
                            builder.game.outcome = builder.game.outcome.or(outcome);
                            break;
                        }
                        None => builder.add_move(word),
                    }
                }
            }
        }
        if depth > 0 {
            builder.fail("a variation is never closed".into());
        }
        (builder.has_tags || builder.has_moves).then(|| builder.fault.map_or(Ok(builder.game), Err))
    }
}

impl GameBuilder {
    fn fail(&mut self, reason: String) {
        self.fault.get_or_insert(reason);
    }

    fn add_tag(&mut self, name: String, value: String) {
        const ORDINARY: [&str; 7] =
            ["standard", "chess", "normal", "classical", "from position", "?", ""];
        self.has_tags = true;
        match name.as_str() {
            "Result" => self.game.outcome = outcome_of(value.trim()).flatten(),
            "SetUp" => {}
            "FEN" if value.trim().is_empty() => {}
            "FEN" => match position_of(&value) {
                Ok(start) => (self.game.start, self.position) = (start.clone(), start),
                Err(fault) => self.fail(fault.to_string()),
            },
            "Variant" if !ORDINARY.contains(&value.trim().to_lowercase().as_str()) => {
                self.fault = Some(format!("the variant {value:?} is not standard chess"));
            }
            // What an export would lose goes now, or the game would come back as another.
            _ if self.game.tag(&name).is_some() => {}
            _ => self.game.tags.push((name, value.replace(char::is_control, " "))),
        }
    }

    fn add_move(&mut self, word: &str) {
        let unnumbered = word.trim_start_matches(|it: char| it.is_ascii_digit());
        let is_numbered = unnumbered.is_empty() || unnumbered.starts_with(['.', '…']);
        let word = if is_numbered { unnumbered.trim_start_matches(['.', '…']) } else { word };
        let is_null = word == "--" || word == "Z0";
        let is_remark = word.starts_with('$')
            || matches!(word, "e.p." | "N")
            || !word.contains(|it: char| it.is_ascii_alphanumeric());
        if self.fault.is_some() || (is_remark && !is_null) {
            return;
        }
        let loosely = || match leading_move(&self.position, &normalize(word)) {
            Some((Reading::Move(legal), rest)) if !rest.contains(char::is_alphanumeric) => {
                Ok(legal)
            }
            Some((Reading::Illegal(_), _)) => Err("is illegal"),
            Some((Reading::Ambiguous(_), _)) => Err("is ambiguous"),
            _ if is_null => Err("is a null move"),
            _ => Err("cannot be read"),
        };
        match from_san(&self.position, word).map_or_else(loosely, Ok) {
            Ok(legal) => {
                self.position.play_unchecked(legal);
                self.game.moves.push(legal);
            }
            Err(fault) => {
                let (number, dots) =
                    (self.position.fullmoves(), self.position.turn().fold_wb(".", "..."));
                self.fail(format!(
                    "move {number}{dots} {} {fault}",
                    playlab_memory_store::excerpt(word, 20)
                ));
            }
        }
    }
}

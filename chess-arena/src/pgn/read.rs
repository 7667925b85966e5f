//! PGN as people have it.
//!
//! The pgn-reader crate passes over a word that it cannot read and ends a game at any blank line.
//! Either would store a game that nobody played.

use std::borrow::Cow;

use playlab_elo::Outcome;
use shakmaty::{Chess, Position};

use super::Pgn;
use crate::game::{from_san, position_of};
use crate::reply::{Reading, leading, pattern, plain};

/// A file may be one line, which must not be searched to its end for every tag.
const LONGEST_TAG: usize = 16 << 10;

/// The games of a file in order, each read or with the reason why not.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
}

#[derive(Default)]
struct Draft {
    game: Pgn,
    position: Chess,
    has_tags: bool,
    has_moves: bool,
    fault: Option<String>,
}

/// UTF-8 where it is that, and otherwise Latin-1. One file may hold both.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&it| char::from(it)).collect(), Cow::from)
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
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> &'a [u8] {
        let length =
            self.rest.iter().skip(1).position(|&it| ends(it)).map_or(self.rest.len(), |at| at + 1);
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Takes a comment. One that is still open where the next game starts is a fault.
    fn comment(&mut self) -> Result<(), String> {
        let ends = |at: &usize| {
            matches!(
                &self.rest[*at..],
                [b'}', ..] | [b'\n', b'[', b'E', b'v', b'e', b'n', b't', b' ', b'"', ..]
            )
        };
        let end = (0..self.rest.len()).find(ends).unwrap_or(self.rest.len());
        let is_closed = self.rest.get(end) == Some(&b'}');
        self.rest = &self.rest[end + usize::from(is_closed)..];
        is_closed.then_some(()).ok_or_else(|| "a comment is never closed".into())
    }

    /// Takes one tag. Its value ends at the first `"]`, so a quote inside needs no backslash.
    fn tag(&mut self, draft: &mut Draft) -> Option<(String, String)> {
        let near = &self.rest[..self.rest.len().min(LONGEST_TAG)];
        let line = near.iter().position(|it| b"\r\n".contains(it)).unwrap_or(near.len());
        let (line, mut is_escaped) = (&self.rest[..line], false);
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
            let end = self.rest[LONGEST_TAG - 1..].windows(2).position(ends);
            self.rest = end.map_or(&[], |end| &self.rest[LONGEST_TAG + end + 1..]);
            draft.fail("a tag is longer than 16 KiB".into());
            return None;
        }
        self.rest = &self.rest[bracket.unwrap_or(line.len())..];
        let (name, value) = (decode(line[1..open?].trim_ascii()), decode(&line[open? + 1..close?]));
        let is_name = !name.is_empty()
            && name.chars().all(|it| it.is_alphanumeric() || "_-+#=:".contains(it));
        is_name.then(|| (name.into(), pattern!(r#"\\([\\"])"#).replace_all(&value, "$1").into()))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Pgn, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut draft, mut depth) = (Draft::default(), 0_usize);
        loop {
            match self.rest {
                [] => break,
                [0xEF, 0xBB, 0xBF, rest @ ..] | [0xC2, 0xA0, rest @ ..] => self.rest = rest,
                [b'\t'..=b'\r' | b' ' | 0x1A | 0xA0, rest @ ..] => self.rest = rest,
                [b';' | b'%', ..] => drop(self.take_until(|it| it == b'\n' || it == b'\r')),
                [b'{', ..] => {
                    if let Err(fault) = self.comment() {
                        draft.has_moves = true;
                        draft.fail(fault);
                    }
                }
                [b'[', ..] if draft.has_moves => break,
                [b'[', ..] => {
                    let before = self.rest;
                    match self.tag(&mut draft) {
                        // The game before this one has tags and nothing else.
                        Some((name, _))
                            if name == "Event" && draft.game.tags.iter().any(|it| it.0 == name) =>
                        {
                            self.rest = before;
                            break;
                        }
                        Some((name, value)) => draft.add_tag(name, value),
                        None => draft.has_tags = true,
                    }
                }
                [b'(', rest @ ..] => (self.rest, depth) = (rest, depth + 1),
                [b')', rest @ ..] => (self.rest, depth) = (rest, depth.saturating_sub(1)),
                _ => {
                    let word = decode(
                        self.take_until(|it| it.is_ascii_whitespace() || b"{();[$*".contains(&it)),
                    );
                    let is_first = !std::mem::replace(&mut draft.has_moves, true);
                    match outcome_of(&word) {
                        _ if depth > 0 => {}
                        // A result that is written twice is not another game.
                        Some(_) if is_first && !draft.has_tags => draft.has_moves = false,
                        Some(outcome) => {
                            draft.game.outcome = draft.game.outcome.or(outcome);
                            break;
                        }
                        None => draft.add_move(&word),
                    }
                }
            }
        }
        if depth > 0 {
            draft.fail("a variation is never closed".into());
        }
        (draft.has_tags || draft.has_moves).then(|| draft.fault.map_or(Ok(draft.game), Err))
    }
}

impl Draft {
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
        let loosely = || match leading(&self.position, &plain(word)) {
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

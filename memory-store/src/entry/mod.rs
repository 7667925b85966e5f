//! The notes in a memory, one by one.

mod bullet;
mod markdown;
mod plain;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::Text;
use crate::{Error, Snapshot};

pub(crate) use bullet::Bullet;
pub(crate) use markdown::{Heading, headings, section_end};

/// One note: the smallest piece of a memory that can be erased. It spans whole lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// Stays the same while its file and its words do.
    pub id: EntryId,
    /// The file's path in the memory.
    pub file: String,
    /// Its lines, joined with `\n`, without a bullet's sign.
    pub text: String,
    /// Its form in the file.
    pub kind: EntryKind,
    /// The Markdown headings above it, outermost first.
    pub headings: Vec<String>,
    /// Its first line, from 1.
    pub line: usize,
    /// Its last line.
    pub last_line: usize,
}

impl Entry {
    /// Its file and first line, as `NOTES.md:12`, safe to print on a terminal.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.replace(char::is_control, "?"), self.line)
    }
}

/// Any text on one line of at most `width` characters, safe to print on a terminal.
#[doc(hidden)]
pub fn excerpt(text: &str, width: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let spaced =
        words.filter(|word| !word.is_empty()).flat_map(|word| " ".chars().chain(word.chars()));
    let mut line: Vec<char> = spaced.skip(1).take(width.saturating_add(1)).collect();
    if line.len() > width {
        line.truncate(width.saturating_sub(1));
        line.push('…');
    }
    line.into_iter().collect()
}

/// The first `most` bytes of any text, and then a line that says how many were left out.
pub fn clipped(text: &str, most: usize) -> String {
    match text.len().saturating_sub(most) {
        0 => text.trim_end().into(),
        more => format!("{}\n… and {more} more bytes", &text[..text.floor_char_boundary(most)]),
    }
}

/// The form of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EntryKind {
    /// Prose, a quotation or a block of HTML.
    Paragraph,
    /// An item of a list, with its children.
    Bullet,
    /// A row of a table, below its header.
    TableRow,
    /// A whole code block.
    Code,
    /// A line of a JSON Lines file, valid or not.
    JsonLine,
    /// A whole file, such as a script.
    File,
    /// A note that makes an assistant load another file, as `@docs/style.md` does. Only a
    /// [`NoteSet`](crate::NoteSet) has this kind and the next two.
    Import,
    /// A whole skill, command or subagent. Its text is its name and description.
    Skill,
    /// A heading that states a rule.
    Heading,
}

/// A hash of an entry's file, its words and its place among equal entries of that file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct EntryId(u64);

impl EntryId {
    /// The id of the first entry of `file` with these words.
    pub(crate) fn of(file: &str, text: &str) -> Self {
        let mut key = String::with_capacity(file.len() + text.len() + 1);
        key.push_str(file);
        key.extend(text.split_whitespace().flat_map(|word| ["\0", word]));
        Self::hashing(key.as_bytes())
    }

    pub(crate) fn repeated(self, place: u64) -> Self {
        match place {
            0 => self,
            _ => Self::hashing([self.0.to_le_bytes(), place.to_le_bytes()].as_flattened()),
        }
    }

    fn hashing(key: &[u8]) -> Self {
        let hash = blake3::hash(key);
        Self(hash.as_bytes()[..8].iter().fold(0, |id, &byte| id << 8 | u64::from(byte)))
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for EntryId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        number.map(Self).ok_or_else(|| Error::BadId { text: text.into() })
    }
}

impl From<EntryId> for String {
    fn from(id: EntryId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for EntryId {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl Snapshot {
    /// Every entry, by file and line. Headings, front matter and binary files give none.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries_in(self.paths())
    }

    /// The files that are kept and copied, but have no entries because they are not text.
    pub fn binary_files(&self) -> impl Iterator<Item = &str> {
        let binary = self.files.iter().filter(|(_, file)| Text::decode(&file.bytes).is_none());
        binary.map(|(path, _)| path.as_str())
    }

    pub(crate) fn entries_in<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Vec<Entry> {
        let files = paths.filter_map(|path| Some(split(path, &Text::decode(self.bytes(path)?)?)));
        let join = |mut all: Vec<Entry>, more: Vec<Entry>| {
            all.extend(more);
            all
        };
        files.reduce(join).unwrap_or_default()
    }
}

/// How a file divides into entries.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Markdown,
    JsonLines,
    Plain,
    Whole,
}

impl Format {
    pub fn of(path: &str, text: &Text) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let is_script = text.lines.first().is_some_and(|line| line.text.starts_with("#!"))
            || matches!(&*name, "makefile" | "dockerfile" | "justfile");
        match name.trim_start_matches('.').rsplit_once('.').map(|(_, extension)| extension) {
            Some("md" | "markdown" | "mdc" | "mdx") => Self::Markdown,
            Some("jsonl" | "ndjson") => Self::JsonLines,
            Some("txt" | "text" | "rst" | "org" | "log") => Self::Plain,
            None if name.ends_with("rules") && !is_script => Self::Markdown,
            None if !is_script => Self::Plain,
            _ => Self::Whole,
        }
    }
}

/// The lines that will become an entry, counted from 0.
struct Block {
    lines: Range<usize>,
    kind: EntryKind,
    headings: Vec<String>,
}

impl Block {
    fn new(lines: Range<usize>, kind: EntryKind) -> Self {
        Self { lines, kind, headings: Vec::new() }
    }
}

pub(crate) fn split(path: &str, text: &Text) -> Vec<Entry> {
    let all = 0..text.lines.len();
    let blocks = match Format::of(path, text) {
        Format::Markdown => markdown::outline(&text.lines).0,
        Format::Plain => plain::blocks(&text.lines),
        Format::JsonLines => all.map(|at| Block::new(at..at + 1, EntryKind::JsonLine)).collect(),
        Format::Whole => vec![Block::new(all, EntryKind::File)],
    };
    let mut seen: HashMap<EntryId, u64> = HashMap::with_capacity(blocks.len());
    let entry = |Block { lines, kind, headings }: Block| {
        let filled = |at: &usize| !text.lines[*at].is_blank();
        let (first, last) = (lines.clone().find(filled)?, lines.clone().rfind(filled)?);
        let lines = text.lines[first..=last].iter().map(|line| line.text.trim_end());
        let words = match kind {
            EntryKind::Bullet => bullet::text(lines),
            _ => lines.collect::<Vec<_>>().join("\n"),
        };
        if words.is_empty() {
            return None;
        }
        let id = EntryId::of(path, &words);
        let place = seen.entry(id).and_modify(|place| *place += 1).or_default();
        let (id, line, last_line) = (id.repeated(*place), first + 1, last + 1);
        Some(Entry { id, file: path.into(), text: words, kind, headings, line, last_line })
    };
    let mut entries = Vec::with_capacity(blocks.len());
    entries.extend(blocks.into_iter().filter_map(entry));
    entries
}

/// How many lines at the top are YAML or TOML front matter, with blank lines before it.
pub(crate) fn front_matter(lines: &[crate::text::Line]) -> usize {
    let start = lines.iter().take_while(|line| line.is_blank()).count();
    let line = |at: usize| lines.get(at).map(|line| line.text.trim_end());
    let Some(fence @ ("---" | "+++")) = line(start) else {
        return 0;
    };
    let closes = |at: &usize| line(*at) == Some(fence) || line(*at) == Some("...");
    let Some(end) = (start + 1..lines.len()).find(closes) else {
        return 0;
    };
    // A rule above ordinary notes opens the same way, but no key follows it at once.
    let is_key = |line: &str| {
        let key = line.split_once([':', '=']).map(|(key, _)| key.trim_end());
        key.is_some_and(|key| !key.is_empty() && !key.contains(' '))
    };
    let first = (start + 1..end).filter_map(line).find(|line| !line.starts_with('#'));
    if end == start + 1 || fence == "+++" || first.is_some_and(is_key) { end + 1 } else { 0 }
}

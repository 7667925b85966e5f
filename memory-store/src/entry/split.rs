//! Splits a file into entries, by its format.

use std::collections::HashMap;

use super::block::Block;
use super::{Entry, EntryId, EntryKind, bullet, markdown, plain};
use crate::Snapshot;
use crate::text::Text;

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

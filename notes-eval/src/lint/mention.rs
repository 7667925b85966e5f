//! A path or a command in a note, with what surrounds it.

use playlab_memory_store::{Entry, EntryKind, Reference, ReferenceKind};

use super::notes::Notes;
use super::problem::{Problem, Rule};
use super::tree::{Tree, folders_above, joined};
use super::wording::Wording;

/// Notes in these folders are about some other project.
const TEMPLATE_FOLDERS: [&str; 7] =
    ["template", "templates", "assets", "fixtures", "__fixtures__", "testdata", "vendor"];
const ASSISTANT_FOLDERS: [&str; 3] = [".claude", ".kimi-code", ".github"];
/// How many bytes of a sentence count, on each side of a name.
const CONTEXT_BYTES: usize = 400;

pub(super) struct Mention<'a> {
    pub reference: Reference,
    pub entry: &'a Entry,
    /// The note's file, from the repository's top.
    pub file: String,
    /// Whether it stands in a skill or a template, which is often written for any project.
    pub is_generic: bool,
    pub wording: Wording,
}

impl<'a> Mention<'a> {
    /// `entries` are all those of one file.
    pub fn all(entries: &'a [Entry], notes: &Notes, tree: &Tree) -> Vec<Self> {
        let path = &entries[0].file;
        let file = joined(&tree.start, path).unwrap_or_default();
        let mut loaded = notes.loadings.iter().flat_map(|loading| &loading.files);
        let is_generic = path.contains("/skills/")
            || path.contains(".claude/commands/")
            || path.split('/').any(|folder| TEMPLATE_FOLDERS.contains(&folder))
            || is_in_a_tools_folder(path)
            || loaded.any(|file| file.file == *path && file.skill_name().is_some());
        let (mut mentions, mut introduction) = (Vec::new(), "");
        for entry in entries {
            if !matches!(entry.kind, EntryKind::Bullet | EntryKind::Code | EntryKind::TableRow) {
                introduction = "";
            }
            let heading = entry.headings.last().map_or("", String::as_str);
            let above = format!("{heading}. {introduction}");
            let sentences = Sentences::of(entry);
            for reference in entry.references() {
                let (sentence, at) = sentences.around(&reference);
                let wording = Wording::new(sentence, at, &above);
                mentions.push(Self { reference, entry, file: file.clone(), is_generic, wording });
            }
            if entry.kind == EntryKind::Paragraph && entry.text.trim_end_matches('*').ends_with(':')
            {
                let last = entry.text.rsplit(". ").next().unwrap_or_default();
                introduction =
                    &last[last.ceil_char_boundary(last.len().saturating_sub(CONTEXT_BYTES))..];
            }
        }
        mentions
    }

    /// The folders from which its writer may have meant a path, nearest first.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        folders_above(&self.file)
    }

    pub fn problem(&self, rule: Rule, message: String) -> Problem {
        Problem::new(rule, &self.entry.file, self.reference.line, message)
    }
}

/// Tools install their own guide in a hidden folder, as `.taskmaster/CLAUDE.md`.
fn is_in_a_tools_folder(path: &str) -> bool {
    path.starts_with('.')
        && path.split_once('/').is_some_and(|(folder, name)| {
            matches!(name, "CLAUDE.md" | "AGENTS.md") && !ASSISTANT_FOLDERS.contains(&folder)
        })
}

/// An entry's text on one line, in which every sentence ends with a full stop and a space.
struct Sentences<'a> {
    entry: &'a Entry,
    text: String,
    line_starts: Vec<usize>,
}

impl<'a> Sentences<'a> {
    fn of(entry: &'a Entry) -> Self {
        let breaks = entry.text.match_indices('\n').map(|(at, _)| at + 1);
        let text =
            entry.text.replace('\n', " ").replace("e.g. ", "e.g, ").replace("E.g. ", "E.g, ");
        Self { entry, text, line_starts: [0].into_iter().chain(breaks).collect() }
    }

    /// The sentence that holds `reference`, and where in it that starts. In a block of code, that
    /// is the command's comment.
    fn around(&self, reference: &Reference) -> (&str, usize) {
        let text = &self.text;
        let line = self.line_starts.get(reference.line - self.entry.line).copied().unwrap_or(0);
        if self.entry.kind == EntryKind::Code && reference.kind == ReferenceKind::Command {
            let command = self.entry.text[line..].lines().next().unwrap_or_default();
            return (command.split_once(" #").map_or("", |(_, comment)| comment), 0);
        }
        let at = line + text[line..].find(&reference.text).unwrap_or(0);
        let first = text.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES));
        let last = text.floor_char_boundary(at + CONTEXT_BYTES);
        let start = text[first..at].rfind(". ").map_or(first, |end| first + end + 2);
        let end = text[at..last].find(". ").map_or(last, |end| at + end);
        (&text[start..end], at - start)
    }
}

//! What pruning needs of a note set: which notes must stay, and the shorter files.

use std::collections::HashSet;

use super::NoteSet;
use super::note_file::PLACEHOLDER;
use crate::text::Text;
use crate::{Entry, EntryId, EntryKind, Loading, Marker, forbids};

impl NoteSet {
    /// The user's notes once the `removed` entries are deleted for good.
    ///
    /// Unlike [`without`](Self::without), it also removes the headings, tags, table headers and
    /// blank lines that this leaves with nothing to do, and text past an assistant's limit moves
    /// up. Every other byte stays, so [`Snapshot::patch_to`](crate::Snapshot::patch_to) between
    /// the two sets' snapshots is the patch.
    pub fn pruned(&self, removed: &HashSet<EntryId>) -> Self {
        let mut edited = self.snapshot.clone();
        self.files.iter().for_each(|(path, file)| file.erase_and_tidy(path, removed, &mut edited));
        if let Some(before) = &self.loading {
            let after = Loading::of(&edited, before.assistant);
            for primary in before.files.iter().filter(|file| file.has_fallback) {
                let is_empty = after
                    .files
                    .iter()
                    .any(|file| file.file == primary.file && file.text().is_empty());
                let text = self.snapshot.bytes(&primary.file).and_then(Text::decode);
                if let Some((file, text)) = edited.files.get_mut(&primary.file).zip(text)
                    && is_empty
                    && !primary.text().is_empty()
                {
                    file.bytes = [&file.bytes[..], &text.encode(PLACEHOLDER)].concat().into();
                }
            }
        }
        match (self.selection.clone(), self.assistant()) {
            (None, _) => Self::new(edited),
            (Some(selection), None) => selection.of_all(edited),
            (Some(selection), Some(assistant)) => selection.of_assistant(edited, assistant),
        }
    }

    /// The entries that [`Marker::Keep`] covers, and the imports and skills that bring them in.
    pub fn marked_to_keep(&self) -> HashSet<EntryId> {
        let mut marked = HashSet::new();
        for (path, file) in &self.files {
            let lines = Marker::Keep.lines(&self.snapshot, path, &file.entries);
            let is_covered = |entry: &&Entry| {
                lines
                    .iter()
                    .any(|lines| *lines.start() <= entry.last_line && entry.line <= *lines.end())
            };
            marked.extend(file.entries.iter().filter(is_covered).map(|entry| entry.id));
        }
        self.with_their_imports(marked)
    }

    /// The entries that [forbid](forbids) something, and the imports that bring them in.
    ///
    /// A note also counts if its heading forbids, as "Never do this" does, or if it is in a list
    /// or a block of code that such words introduce.
    pub fn prohibitions(&self) -> HashSet<EntryId> {
        let mut found = HashSet::new();
        for file in self.files.values() {
            let mut introduction: Option<&Entry> = None;
            for entry in &file.entries {
                let is_item =
                    matches!(entry.kind, EntryKind::Bullet | EntryKind::TableRow | EntryKind::Code);
                introduction =
                    introduction.filter(|above| is_item && above.headings == entry.headings);
                if forbids(&entry.text)
                    && !is_item
                    && entry.text.trim_end_matches(['*', '_']).ends_with(':')
                {
                    introduction = Some(entry);
                }
                if introduction.is_some()
                    || forbids(&entry.text)
                    || entry.headings.iter().any(|title| forbids(title))
                {
                    found.insert(entry.id);
                }
            }
        }
        self.with_their_imports(found)
    }

    /// The name of the skill, command or subagent that an entry of the kind `Skill` stands for.
    pub fn skill_name(&self, entry: &Entry) -> Option<&str> {
        let files = &self.loading.as_ref().filter(|_| entry.kind == EntryKind::Skill)?.files;
        files.iter().find(|file| file.file == entry.file)?.skill_name()
    }

    /// The testable ones of `ids`, and every import that leads to one of `ids`.
    fn with_their_imports(&self, ids: HashSet<EntryId>) -> HashSet<EntryId> {
        let holds_one =
            |path: &&String| self.files[*path].entries.iter().any(|entry| ids.contains(&entry.id));
        let mut needed: HashSet<&String> = self.files.keys().filter(holds_one).collect();
        let loaded = self.loading.iter().flat_map(|loading| &loading.files);
        let imports: Vec<_> = loaded
            .flat_map(|file| file.imports.iter().map(move |import| (&file.file, import)))
            .filter_map(|(from, import)| Some((from, import.line, import.target.as_ref()?)))
            .collect();
        while let Some((from, ..)) =
            imports.iter().find(|(from, _, to)| needed.contains(to) && !needed.contains(from))
        {
            needed.insert(from);
        }
        let leads_there = |entry: &Entry| {
            let is_own = |from: &str, line| {
                from == entry.file && (entry.line..=entry.last_line).contains(line)
            };
            entry.kind == EntryKind::Import
                && imports.iter().any(|(from, line, to)| is_own(from, line) && needed.contains(to))
        };
        let chosen =
            self.entries.iter().filter(|entry| ids.contains(&entry.id) || leads_there(entry));
        chosen.map(|entry| entry.id).collect()
    }
}

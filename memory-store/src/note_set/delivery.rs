//! Finds the notes that did not reach the model.

use super::note_file::{NoteFile, sent};
use crate::{Assistant, Entry, EntryKind, Loading, Snapshot, When};

/// The entries of `notes` that `assistant` should have put in `prompt`, and did not.
pub(super) fn missing(notes: &Snapshot, assistant: Assistant, prompt: &str) -> Vec<Entry> {
    let (in_full, in_ascii) = (letters(prompt, true), letters(prompt, false));
    let mut missing = Vec::new();
    for file in Loading::of(notes, assistant).files.iter().filter(|file| file.always_tokens > 0) {
        let bytes = notes.bytes(&file.file).unwrap_or_default();
        // An assistant garbles the other letters of a file that is not UTF-8.
        let is_utf8 = str::from_utf8(bytes).is_ok();
        let prompt = if is_utf8 { &in_full } else { &in_ascii };
        // Notes come in order, so each is found quickly after the last.
        let mut from = 0;
        let mut lacks = |text: &str| {
            let wanted = letters(text, is_utf8);
            let found = prompt[from..].find(&wanted).inspect(|at| from += at);
            found.is_none() && !prompt.contains(&wanted)
        };
        let entries = NoteFile::loaded(file, bytes).into_iter().flat_map(|file| file.entries);
        missing.extend(entries.filter(|entry| match &file.skill {
            // A long list of skills loses descriptions, but no name.
            Some(skill) => entry.kind == EntryKind::Skill && lacks(&skill.name),
            None => file.when == When::Always && lacks(&sent(file, entry)),
        }));
    }
    missing
}

/// Assistants indent and quote what they load, so only letters and digits are compared.
fn letters(text: &str, beyond_ascii: bool) -> String {
    text.chars().filter(|c| c.is_alphanumeric() && (beyond_ascii || c.is_ascii())).collect()
}

//! Erasing, replacing and adding notes, with every other byte left as it was.

use crate::entry::{self, Bullet, Format};
use crate::layout::Layout;
use crate::snapshot::File;
use crate::text::Text;
use crate::{Entry, EntryKind, Error, Snapshot};

/// A memory after an edit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edited {
    /// The edited copy.
    pub snapshot: Snapshot,
    /// The entries that it lost, as they stood in the original.
    pub entries: Vec<Entry>,
}

impl Snapshot {
    /// A copy without the chosen entries' lines. A file that is one entry goes as a whole.
    pub fn erase(&self, chosen: impl FnMut(&Entry) -> bool) -> Edited {
        self.edit(chosen, None)
    }

    /// A copy with `text` in the place of each chosen entry. A bullet keeps its sign.
    pub fn replace(&self, chosen: impl FnMut(&Entry) -> bool, text: &str) -> Edited {
        self.edit(chosen, Some(text.trim_end()))
    }

    /// A copy with `text` as a new entry at the end of a file, which is made if it is missing.
    ///
    /// # Errors
    ///
    /// If the file is binary, or [`insert`](Self::insert) refuses `path`.
    pub fn add_note(&self, path: &str, text: &str) -> Result<Self, Error> {
        let bytes = self.bytes(path).unwrap_or_default();
        let file = Text::decode(bytes).ok_or_else(|| Error::NotText { path: path.into() })?;
        let mut addition = String::new();
        if let Some(last) = file.lines.last() {
            if last.break_at == last.span.end {
                addition.push('\n');
            }
            let extends_a_list = [&last.text, text].iter().all(|at| Bullet::parse(at).is_some());
            if !last.is_blank() && !extends_a_list && Format::of(path, &file) != Format::JsonLines {
                addition.push('\n');
            }
        }
        addition.extend([text.trim_end(), "\n"]);
        let mut copy = self.clone();
        copy.insert(path, [bytes, &file.encode(&addition)].concat())?;
        Ok(copy)
    }

    fn edit(&self, mut chosen: impl FnMut(&Entry) -> bool, replacement: Option<&str>) -> Edited {
        let mut edited = Edited { snapshot: self.clone(), entries: Vec::new() };
        for (path, file) in &self.files {
            let Some(text) = Text::decode(&file.bytes) else { continue };
            let mut kept = entry::split(path, &text);
            let lost: Vec<Entry> = kept.extract_if(.., |entry| chosen(entry)).collect();
            let Some(first) = lost.first() else { continue };
            if first.kind == EntryKind::File && replacement.is_none() {
                edited.snapshot.remove(path);
            } else {
                let bytes = match replacement {
                    Some(replacement) => replaced(&file.bytes, &text, &lost, replacement),
                    None => {
                        let [lost, kept] = [&lost, &kept].map(|all| all.iter().collect::<Vec<_>>());
                        Layout::of(path, &text).erase(&file.bytes, &lost, &kept)
                    }
                };
                edited.snapshot.files.insert(path.clone(), File { bytes: bytes.into(), ..*file });
            }
            edited.entries.extend(lost);
        }
        edited
    }
}

fn replaced(bytes: &[u8], text: &Text, lost: &[Entry], replacement: &str) -> Vec<u8> {
    let mut result = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for entry in lost {
        let first = &text.lines[entry.line - 1];
        result.extend(&bytes[copied..first.span.start]);
        if entry.kind == EntryKind::Bullet
            && Bullet::parse(replacement).is_none()
            && let Some(bullet) = Bullet::parse(&first.text)
        {
            result.extend(text.encode(&format!("{}{} ", bullet.indent, bullet.sign)));
        }
        result.extend(text.encode(replacement));
        copied = text.lines[entry.last_line - 1].break_at;
    }
    result.extend(&bytes[copied..]);
    result
}

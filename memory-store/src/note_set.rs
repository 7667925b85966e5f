//! Notes as an experiment sees them: the entries that can be tested, and copies without some.

use std::collections::HashSet;

use crate::{Entry, EntryId, Snapshot};

/// The notes under test.
#[derive(Clone, Debug)]
pub struct NoteSet {
    snapshot: Snapshot,
    entries: Vec<Entry>,
}

impl NoteSet {
    /// Every note of `snapshot`, for a program that reads them in its own way.
    pub fn new(snapshot: Snapshot) -> Self {
        Self { entries: snapshot.entries(), snapshot }
    }

    /// All the files.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The entries that can be tested, by file and line.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What is not tested and why, a sentence each.
    pub fn left_out(&self) -> &[String] {
        &[]
    }

    /// The notes of a trial that lacks the `removed` entries.
    pub fn without(&self, removed: &HashSet<EntryId>) -> Snapshot {
        self.snapshot.erase(|entry| removed.contains(&entry.id)).snapshot
    }

    /// A patch for `patch -p1` that takes the `removed` entries out of the user's files.
    pub fn patch_without(&self, removed: &HashSet<EntryId>) -> Vec<u8> {
        self.snapshot.patch_to(&self.without(removed))
    }
}

//! Writes a version: its files, and what it did to each note.

use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};

use super::{History, Version, search};
use crate::{Change, Entry, Error, Snapshot};

impl History {
    /// Within a transaction.
    pub(super) fn append(
        &self,
        snapshot: &Snapshot,
        label: &str,
        saved_at: Option<Timestamp>,
    ) -> Result<Option<Version>, Error> {
        let (number, before) = match self.latest()? {
            Some(latest) if latest.hash == snapshot.hash() => return Ok(None),
            Some(latest) => (latest.number + 1, self.snapshot(latest.number)?),
            None => (1, Snapshot::default()),
        };
        self.record(number, label, saved_at, &before, snapshot).map(Some)
    }

    /// Within a transaction. `before` is the latest version.
    pub(super) fn record(
        &self,
        number: u32,
        label: &str,
        saved_at: Option<Timestamp>,
        before: &Snapshot,
        snapshot: &Snapshot,
    ) -> Result<Version, Error> {
        self.record_files(number, snapshot)?;
        let (mut added, mut rewritten, mut removed) = (0, 0, 0);
        let mut written = Vec::new();
        for change in before.changes_to(snapshot) {
            match change {
                Change::Added { new } => {
                    added += 1;
                    // A note that comes back, as after a restore, is as old as it ever was.
                    written.push((self.latest_revision(&new)?, new));
                }
                Change::Rewritten { old, new } => {
                    rewritten += 1;
                    written.push((self.end_revision(number, &old)?, new));
                }
                Change::Removed { old } => {
                    removed += 1;
                    self.end_revision(number, &old)?;
                }
            }
        }
        self.begin_revisions(number, &written)?;
        let entries = self.latest()?.map_or(0, |latest| latest.entries) + added;
        let (entries, hash) = (entries.saturating_sub(removed), snapshot.hash());
        let time = saved_at.map(|time| time.to_string());
        self.database.execute(
            "INSERT INTO version VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![number, label, time, hash, entries, added, rewritten, removed],
        )?;
        let label = label.into();
        Ok(Version { number, label, saved_at, hash, entries, added, rewritten, removed })
    }

    fn record_files(&self, number: u32, snapshot: &Snapshot) -> rusqlite::Result<()> {
        let database = &self.database;
        let mut content =
            database.prepare_cached("INSERT OR IGNORE INTO content (hash, bytes) VALUES (?, ?)")?;
        let mut listing = database.prepare_cached(
            "INSERT INTO file VALUES (?, ?, (SELECT id FROM content WHERE hash = ?), ?)",
        )?;
        for (path, file) in &snapshot.files {
            let hash = blake3::hash(&file.bytes);
            content.execute(params![hash.as_bytes(), &*file.bytes])?;
            listing.execute(params![number, path, hash.as_bytes(), file.executable])?;
        }
        if !snapshot.links.is_empty() {
            // Made on first use, so that a history without links is never migrated.
            database.execute_batch(
                "CREATE TABLE IF NOT EXISTS link (
                    version INTEGER NOT NULL, path TEXT NOT NULL, target TEXT NOT NULL,
                    PRIMARY KEY (version, path)
                ) STRICT, WITHOUT ROWID",
            )?;
        }
        for (path, target) in snapshot.links() {
            database.execute("INSERT INTO link VALUES (?, ?, ?)", params![number, path, target])?;
        }
        Ok(())
    }

    fn latest_revision(&self, entry: &Entry) -> rusqlite::Result<Option<i64>> {
        let query = "SELECT id FROM revision WHERE entry = ? ORDER BY id DESC LIMIT 1";
        let mut query = self.database.prepare_cached(query)?;
        query.query_row([entry.id.to_string()], |row| row.get(0)).optional()
    }

    fn end_revision(&self, number: u32, entry: &Entry) -> rusqlite::Result<Option<i64>> {
        let id = self.latest_revision(entry)?;
        let mut end = self.database.prepare_cached("UPDATE revision SET until = ? WHERE id = ?")?;
        end.execute(params![number, id])?;
        Ok(id)
    }

    fn begin_revisions(&self, number: u32, all: &[(Option<i64>, Entry)]) -> rusqlite::Result<()> {
        let mut begin = self.database.prepare_cached(
            "INSERT INTO revision (entry, file, text, since, forerunner) VALUES (?, ?, ?, ?, ?)",
        )?;
        let index = "INSERT INTO revision_words (rowid, words) VALUES (?, ?)";
        let mut index = self.database.prepare_cached(index)?;
        for (predecessor, Entry { id, file, text, .. }) in all {
            let row = begin.insert(params![id.to_string(), file, text, number, predecessor])?;
            index.execute(params![row, search::spaced(text)])?;
        }
        Ok(())
    }
}

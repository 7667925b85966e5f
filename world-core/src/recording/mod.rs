//! What happened in a world: enough to simulate it again, and enough to score it without.

mod event;
mod file;
mod recorder;
mod stream;
mod tableau;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::Tick;

pub use event::{Event, Input, PlayerId, Rest};
pub use file::Journal;
pub use recorder::Recorder;
pub use tableau::{Seen, Tableau};

/// What a world is a function of, apart from its inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The world's folder: each file's name and text.
    pub files: BTreeMap<String, String>,
    /// The seed of all its randomness.
    pub seed: u64,
    /// How many players it seats.
    pub seats: u32,
}

impl Origin {
    /// The origin of a world with these files.
    pub fn new(files: BTreeMap<String, String>, seed: u64, seats: u32) -> Self {
        Self { files, seed, seats }
    }
}

/// A recording cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum RecordingError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is not a playlab recording, or its first bytes are damaged", path.display())]
    Foreign { path: PathBuf },
    #[error("{} is damaged at byte {offset}: {reason}", path.display())]
    Damaged { path: PathBuf, offset: usize, reason: &'static str },
    #[error("{} has format {version}, newer than this playlab reads; upgrade", path.display())]
    Newer { path: PathBuf, version: u32 },
}

/// A whole recording, checked against its checksums.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    origin: Origin,
    stream: Vec<u8>,
    ticks: Tick,
    hash: u64,
    closed: bool,
    fault: Option<String>,
}

impl Recording {
    /// Reads a file. One whose writer was killed, or is still at work, ends at its last whole block.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        let path = path.as_ref();
        let unread = |cause| RecordingError::Read { path: path.into(), cause };
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path).map_err(unread)?.is_file() {
            return Err(RecordingError::Foreign { path: path.into() });
        }
        file::decode(&fs::read(path).map_err(unread)?, path)
    }

    /// Writes it as a closed file, which replaces any other at `path` in one step.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), RecordingError> {
        file::save(self, path.as_ref())
    }

    /// The world's folder, seed and seats.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Its length.
    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    /// The state hash after its last tick.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Whether its writer finished it.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The error that ended the world, if one did.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Everything in order. Tick 0 describes the world as it was built. An input bears the tick
    /// that it came before, so the last ones may bear one that was never finished.
    pub fn events(&self) -> impl Iterator<Item = (Tick, Event)> + '_ {
        let mut reader = stream::Reader::new(&self.stream);
        std::iter::from_fn(move || reader.next_event().ok()?)
    }

    /// The first tick in which a recorder that has come as far as this recording's end, or less
    /// far, saw something else. `checked` is the caller's bookmark, and starts at zero.
    #[doc(hidden)]
    pub fn first_difference(&self, again: &Recorder, checked: &mut usize) -> Option<Tick> {
        let (ours, theirs) = (&self.stream, again.stream());
        let differs = (*checked..theirs.len()).find(|&at| ours.get(at) != theirs.get(at));
        *checked = theirs.len();
        let now = again.ticks();
        let ended_otherwise = now == self.ticks && again.hash() != self.hash;
        // What one side lacks shows only when the other next writes.
        let first_unmatched = |from| stream::Reader::tick_of_news(ours, from);
        match differs {
            Some(at) => Some(first_unmatched(at).map_or(now, |tick| tick.min(now))),
            None if now < self.ticks => None,
            None => {
                let missed = first_unmatched(theirs.len()).filter(|&tick| tick <= now);
                missed.or(ended_otherwise.then_some(now))
            }
        }
    }
}

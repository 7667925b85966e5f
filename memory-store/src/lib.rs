//! An agent's notes: entries, versions, blame, erase and search.
//!
//! A [`Snapshot`] is a folder of notes held as a value. It splits into [`Entry`]s, and erasing
//! some leaves every other byte as it was:
//!
//! ```
//! use playlab_memory_store::Snapshot;
//!
//! let mut notes = Snapshot::default();
//! notes.insert("NOTES.md", "# Island\r\n* The rock makes cubes.\r\n* Never use Place.\r\n")?;
//! assert_eq!(notes.entries()[0].text, "The rock makes cubes.");
//!
//! let erased = notes.erase(|entry| entry.text.contains("Place"));
//! assert_eq!(erased.snapshot.bytes("NOTES.md").unwrap(), b"# Island\r\n* The rock makes cubes.\r\n");
//! # Ok::<(), playlab_memory_store::Error>(())
//! ```

mod edit;
mod entry;
mod error;
mod folder;
mod resemblance;
mod snapshot;
mod text;

pub use edit::Edited;
pub use entry::{Entry, EntryId, EntryKind};
pub use error::Error;
pub use folder::{MAX_BYTES, MAX_FILES, Reading, SkipReason, Skipped};
pub use resemblance::{near_duplicates, similarity};
pub use snapshot::Snapshot;
pub use text::decode;

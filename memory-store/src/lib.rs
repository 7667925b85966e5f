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
//!
//! A [`History`] keeps versions, and follows a note through its rewrites:
//!
//! ```
//! use playlab_memory_store::{History, Snapshot};
//!
//! let (mut history, mut notes) = (History::temporary()?, Snapshot::default());
//! for text in ["The rock makes cubes.", "The grey rock makes new cubes."] {
//!     notes.insert("NOTES.md", text)?;
//!     history.save(&notes, "an edit")?;
//! }
//! let blame = &history.blame(2)?[0];
//! assert_eq!((blame.born, blame.changed), (1, 2));
//! assert_eq!(history.search("grey cube", 10)?[0].id, blame.entry.id);
//! # Ok::<(), playlab_memory_store::Error>(())
//! ```
//!
//! A [`NoteSet`] holds the notes that an [`Assistant`] loads, ready for an experiment:
//!
//! ```
//! use playlab_memory_store::{Assistant, NoteSet, Snapshot};
//!
//! let mut files = Snapshot::default();
//! files.insert("CLAUDE.md", "- Run `make check`.\n- Use tabs.\n")?;
//! files.insert("AGENTS.md", "Use spaces.\n")?;
//! let notes = NoteSet::for_assistant(files, Assistant::ClaudeCode);
//! assert_eq!(notes.entries().len(), 2);
//! assert!(notes.left_out()[0].starts_with("AGENTS.md never loads"));
//!
//! let trial = notes.without(&[notes.entries()[0].id].into());
//! assert_eq!(trial.text("CLAUDE.md").unwrap(), "- Use tabs.\n");
//! # Ok::<(), playlab_memory_store::Error>(())
//! ```

mod assistant;
mod change;
mod edit;
mod entry;
mod error;
mod folder;
mod history;
mod layout;
mod link;
mod loading;
mod marker;
mod note_set;
mod overlay;
mod patch;
mod prohibition;
mod reference;
mod repository;
mod resemblance;
mod snapshot;
mod text;
mod word_index;

pub use assistant::Assistant;
pub use change::Change;
pub use edit::Edited;
pub use entry::{Entry, EntryId, EntryKind, clipped, excerpt};
pub use error::Error;
pub use folder::{MAX_BYTES, MAX_FILES, RESULTS_MARKER, Reading, SkipReason, Skipped};
pub use history::{Blame, History, Revision, Version};
pub use loading::{Import, LoadedFile, Loading, When, estimate_tokens};
pub use marker::Marker;
pub use note_set::NoteSet;
pub use prohibition::forbids;
pub use reference::{Reference, ReferenceKind};
pub use repository::is_secret;
pub use resemblance::{near_duplicates, similarity};
pub use snapshot::Snapshot;
pub use text::decode;

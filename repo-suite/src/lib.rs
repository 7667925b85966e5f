//! A repository's own tasks as an evaluator of its notes.
//!
//! A [`Suite`] is a `playlab.toml`. Its [evaluator](Suite::evaluator) runs one task with some of
//! the notes, and is what an audit or a comparison of `playlab-notes-eval` takes:
//!
//! ```
//! use playlab_notes_eval::{Evaluator, Trial};
//! use playlab_repo_suite::{Options, Suite};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("AGENTS.md"), "- Use tabs.\n")?;
//! let text = r#"
//!     run = 'grep -c "$TASK" "$MEMORY_DIR/AGENTS.md"'
//!     notes = ["AGENTS.md"]
//!     task = [{ name = "tabs" }]
//! "#;
//! std::fs::write(folder.path().join(Suite::FILE), text)?;
//!
//! let suite = Suite::read(folder.path().join(Suite::FILE))?;
//! let notes = suite.notes(suite.folder())?;
//! let out = folder.path().join("out");
//! let evaluator = suite.evaluator(&notes, &out, &Options::default(), |_| {})?;
//! let outcome = evaluator.evaluate(&Trial::new(1, notes.snapshot(), "tabs", 7))?;
//! assert_eq!(outcome.score, Ok(1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With an `agent` in place of `run`, each trial is a coding assistant in a sandboxed [`Checkout`].
//! [`init`] writes a suite file, [`Suite::mine`] adds tasks from git history, and [`Suite::check`]
//! finds those that cannot tell good work from none.

mod check;
mod checkout;
mod cost;
mod edit;
mod error;
mod evaluator;
mod event;
mod git;
mod history;
mod init;
mod layout;
mod mine;
mod notes;
mod options;
mod overlay;
mod setup;
mod suite;
mod toolchain;
mod transcript;
mod tree;
mod trial;

pub use check::{CheckedTask, TaskStatus};
pub use checkout::{Checkout, Checkouts};
pub use error::SuiteError;
pub use evaluator::SuiteEvaluator;
pub use event::Event;
pub use init::{Draft, init};
pub use mine::{Mined, PassedOver};
pub use options::Options;
pub use suite::Suite;

//! `playlab memory`.

mod audit;
mod blame;
mod diff;
mod entries;
mod erase;
mod loaded;
mod log;
mod restore;
mod search;
mod snapshot;
mod source;

use crate::exit::bad_input;

/// How much of a note a table shows.
const NOTE_WIDTH: usize = 100;

/// Reads, edits and audits notes: any folder or file, or an agent of a study.
#[derive(clap::Subcommand)]
pub enum Command {
    Entries(entries::Args),
    Loaded(loaded::Args),
    Erase(erase::Args),
    Audit(Box<audit::Args>),
    Snapshot(snapshot::Args),
    Log(log::Args),
    Diff(diff::Args),
    Blame(blame::Args),
    Restore(restore::Args),
    Search(search::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let outcome = match self {
            Self::Entries(args) => args.run(),
            Self::Loaded(args) => args.run(),
            Self::Erase(args) => args.run(),
            Self::Audit(args) => args.run(),
            Self::Snapshot(args) => args.run(),
            Self::Log(args) => args.run(),
            Self::Diff(args) => args.run(),
            Self::Blame(args) => args.run(),
            Self::Restore(args) => args.run(),
            Self::Search(args) => args.run(),
        };
        outcome.map_err(|error| if is_bad_input(&error) { bad_input(error) } else { error })
    }
}

fn is_bad_input(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(playlab_memory_store::Error::is_bad_input)
        || error.downcast_ref().is_some_and(playlab_eval_suite::StudyError::is_bad_input)
        || error.downcast_ref().is_some_and(playlab_eval_suite::audit::AuditError::is_bad_input)
}

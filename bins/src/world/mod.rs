//! `playlab world`.

mod activity;
mod check;
mod fork;
mod new;
mod replay;
mod score;
mod serve;

use std::path::Path;

use anyhow::anyhow;
use playlab_world_core::Recording;
use playlab_world_lua::{Folder, ReplayError};

use crate::exit::bad_input;

/// Serves worlds, makes new ones, and reads their recordings.
#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Args),
    Replay(replay::Args),
    Score(score::Args),
    Activity(activity::Args),
    Fork(fork::Args),
    New(new::Args),
    Check(check::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Serve(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Score(args) => args.run(),
            Self::Activity(args) => args.run(),
            Self::Fork(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Check(args) => args.run(),
        }
    }
}

fn find(world: &Path) -> anyhow::Result<Folder> {
    playlab_island::find_world(world, Path::new("")).map_err(bad_input)
}

fn open(recording: &Path) -> anyhow::Result<Recording> {
    Recording::open(recording).map_err(bad_input)
}

fn not_replayed(recording: &Path, error: ReplayError) -> anyhow::Error {
    let is_bad_call = matches!(error, ReplayError::PastTheEnd { .. });
    let error = anyhow!("{}: {error}", recording.display());
    if is_bad_call { bad_input(error) } else { error }
}

/// A recording is evidence, so none is ever written over.
fn check_unused(path: &Path) -> anyhow::Result<()> {
    if path.metadata().is_ok_and(|found| found.len() > 0 || !found.is_file()) {
        return Err(bad_input(anyhow!("{} exists already; name a new file", path.display())));
    }
    Ok(())
}

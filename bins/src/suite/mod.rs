//! `playlab suite`.

mod check;
mod init;
mod mine;
mod plan;

use std::path::Path;

use anyhow::anyhow;
use playlab_repo_suite::Suite;

use crate::exit::bad_input;

/// Builds the tasks on which a repository's notes are tested.
#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Args),
    Mine(mine::Args),
    Check(check::Args),
    Plan(plan::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Init(args) => args.run(),
            Self::Mine(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Plan(args) => args.run(),
        }
    }
}

/// Reads a suite file, and says how to get one if there is none.
pub fn read(file: &Path) -> anyhow::Result<Suite> {
    if file.try_exists().is_ok_and(|exists| !exists) {
        let fix = "write one with `playlab suite init`, or name it with --suite";
        return Err(bad_input(anyhow!("there is no suite file {}; {fix}", file.display())));
    }
    Ok(Suite::read(file)?)
}

//! `playlab suite mine`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playlab_repo_suite::Suite;

use crate::output;

/// Adds a task for each recent commit that changes both code and tests.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab suite mine --last 500")]
pub struct Args {
    /// The suite file
    #[arg(long, value_name = "FILE", default_value = Suite::FILE)]
    suite: PathBuf,
    /// How many of the latest commits to look at
    #[arg(long, value_name = "N", default_value = "100")]
    last: NonZeroUsize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mined = super::read(&self.suite)?.mine(self.last.get())?;
        if mined.is_shallow && mined.commits < self.last.get() {
            output::remark("warning: this clone is shallow; `git fetch --unshallow` brings more");
        }
        if self.json {
            return Ok(output::json(&mined)?);
        }
        mined.added.iter().try_for_each(output::line)?;
        for (reason, count) in &mined.passed_over {
            output::remark(format!("passed over {count} of {} commits: {reason}", mined.commits));
        }
        let file = self.suite.display();
        Ok(output::line(match mined.added.len() {
            0 => format!("added no task; raise --last, or write a [[task]] into {file}"),
            1 => format!("added 1 task to {file}; next: playlab suite check"),
            count => format!("added {count} tasks to {file}; next: playlab suite check"),
        })?)
    }
}

//! What `memory audit`, `memory compare` and `memory prune` share: their tasks, bounds and folder.

mod out;
mod tasks;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playlab_notes_eval::{MAX_PARALLEL, RunOptions};

pub use out::{ending, folder};
pub use tasks::Tasks;

use crate::remote::RemoteFlags;
use crate::{interrupt, output};

#[derive(clap::Args)]
pub struct Flags {
    /// The suite whose tasks are run [default: playlab.toml, unless --run or --agent is given]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["run", "agent"])]
    pub suite: Option<PathBuf>,
    /// Runs in sh once a trial, with MEMORY_DIR (a throw-away copy) and TRIAL_SEED set. Its last
    /// line of output is the score
    #[arg(long, value_name = "CMD")]
    pub run: Option<String>,
    /// The study's goal to try the agent on, in place of a command
    #[arg(long, value_name = "NAME", requires = "agent", conflicts_with = "run")]
    pub goal: Option<String>,
    /// The most trials to run, stored ones included
    #[arg(long, value_name = "N")]
    pub trials: Option<usize>,
    /// The most dollars to spend, stored trials included [default: the suite's budget]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    pub usd: Option<f64>,
    /// Decides the notes, the task and the TRIAL_SEED of each trial
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Keeps the trials, the page and any patch. The same command goes on from there, as far as
    /// its bounds allow
    #[arg(long, value_name = "DIR2")]
    pub out: Option<PathBuf>,
    /// How many trials run at once [default: one for each core; more with --temporal]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// How long the command may take before its trial has failed
    #[arg(long, value_name = "TIME", default_value = "30m", requires = "run")]
    pub timeout: String,
    /// The command's best score is its lowest
    #[arg(long, requires = "run")]
    pub lower_is_better: bool,
    /// Run again the stored trials that gave no score
    #[arg(long)]
    pub retry_failed: bool,
}

impl Flags {
    /// The bounds, checked, and no folder yet.
    pub fn options(&self, tasks: &Tasks, remote: &RemoteFlags) -> anyhow::Result<RunOptions> {
        let mut options = RunOptions::default();
        (options.trials, options.usd) = (self.trials, self.usd.or(tasks.budget_usd()));
        options.check()?;
        if self.jobs.is_some_and(|jobs| jobs.get() > MAX_PARALLEL) {
            output::remark(format!("warning: at most {MAX_PARALLEL} trials run at once"));
        }
        options.jobs = jobs(self.jobs.or(remote.jobs()));
        options.retry_failed = self.retry_failed;
        options.stop = interrupt::flag()?;
        Ok(options)
    }
}

/// One for each core, unless the user says.
pub fn jobs(given: Option<NonZeroUsize>) -> NonZeroUsize {
    given.unwrap_or(playlab_runner::Pool::default().threads())
}

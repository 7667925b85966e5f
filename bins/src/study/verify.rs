//! `playlab study verify`.

use std::path::PathBuf;

use anyhow::ensure;
use playlab_eval_suite::{Progress, RunOptions, StudyFolder};

use crate::output;
use crate::progress::Meter;
use crate::stages::STAGES;

/// Replays every recording and game of a study, checks its memories and recomputes every score. It changes nothing.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study verify results")]
pub struct Args {
    /// The study's folder
    dir: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let folder = StudyFolder::open(&self.dir)?;
        let (jobs, mut meter) = (RunOptions::default().jobs, Meter::counting("jobs"));
        let checked = folder.verify(STAGES, jobs, move |Progress { done, total, .. }| {
            meter.advance(done, total, format_args!("checked {done} of {total} jobs"));
        })?;
        if self.json {
            output::json(&checked)?;
        } else if checked.problems.is_empty() {
            output::line(format!(
                "verified {} jobs, and the tables that follow from them",
                checked.jobs
            ))?;
        } else {
            checked.problems.iter().try_for_each(output::line)?;
        }
        if !self.json {
            checked
                .unchecked
                .iter()
                .try_for_each(|text| output::line(format!("not checked: {text}")))?;
        }
        ensure!(checked.problems.is_empty(), "{} does not verify", self.dir.display());
        Ok(())
    }
}

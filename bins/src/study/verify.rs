//! `playlab study verify`.

use std::path::PathBuf;

use anyhow::ensure;
use playlab_eval_suite::{RunOptions, StudyFolder};

use super::failure;
use super::progress::Meter;
use crate::output;
use crate::stages::STAGES;

/// Replays every recording of a study and recomputes every score. It changes nothing.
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
        let folder = StudyFolder::open(&self.dir).map_err(failure)?;
        let (jobs, mut meter) = (RunOptions::default().jobs, Meter::new());
        let checked =
            folder.verify(STAGES, jobs, move |it| meter.show_checked(it)).map_err(failure)?;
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
        ensure!(checked.problems.is_empty(), "{} does not verify", self.dir.display());
        Ok(())
    }
}

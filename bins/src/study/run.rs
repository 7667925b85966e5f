//! `playlab study run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use playlab_eval_suite::{RunOptions, Study};

use super::report;
use crate::progress::Meter;
use crate::remote::RemoteFlags;
use crate::stages::STAGES;
use crate::{interrupt, output};

/// Runs a study. The same command again resumes it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study run island.toml --out results --jobs 13")]
pub struct Args {
    /// The study file
    file: PathBuf,
    /// The study's folder: new, empty, or holding this study
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
}

/// The flags of every command that runs a study.
#[derive(clap::Args)]
pub struct RunFlags {
    /// How many jobs run at once [default: one for each core; 32 with --temporal]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run again the jobs that failed before
    #[arg(long)]
    retry_failed: bool,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    remote: RemoteFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        run_study(&Study::read(&self.file, STAGES)?, &self.out, &self.flags)
    }
}

/// Runs or resumes `study` in `out`, and prints what it found.
pub fn run_study(study: &Study, out: &Path, flags: &RunFlags) -> anyhow::Result<()> {
    let mut options = RunOptions::default();
    options.executor = flags.remote.executor()?;
    options.jobs = flags.jobs.or(flags.remote.jobs()).unwrap_or(options.jobs);
    options.retry_failed = flags.retry_failed;
    options.stop = interrupt::flag()?;
    let run = study.start(out, options)?;
    output::warn([run.warnings(), study.power_warnings()].concat());

    let mut meter = Meter::counting("jobs");
    let completed = run.complete(|progress| meter.show_job(progress));
    drop(meter);
    // A run that stopped still leaves a report of what is done.
    let findings = run.report();
    completed?;
    report::print(&findings?, study.design(), flags.json)
}

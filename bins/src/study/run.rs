//! `playlab study run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use playlab_eval_suite::{RunOptions, Study};

use super::progress::Meter;
use super::{failure, report};
use crate::elsewhere::Elsewhere;
use crate::exit::bad_input;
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
    elsewhere: Elsewhere,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        run_study(&Study::read(&self.file, STAGES).map_err(bad_input)?, &self.out, &self.flags)
    }
}

/// Runs or resumes `study` in `out`, and prints what it found.
pub fn run_study(study: &Study, out: &Path, flags: &RunFlags) -> anyhow::Result<()> {
    let mut options = RunOptions::default();
    options.executor = flags.elsewhere.executor()?;
    options.jobs = flags.jobs.or(flags.elsewhere.jobs()).unwrap_or(options.jobs);
    options.retry_failed = flags.retry_failed;
    options.stop = interrupt::flag()?;
    let run = study.start(out, options).map_err(failure)?;
    for warning in [run.warnings(), study.power_warnings()].concat() {
        output::remark(format!("warning: {warning}"));
    }

    let mut meter = Meter::new();
    let completed = run.complete(|progress| meter.show(progress));
    drop(meter);
    // A run that stopped still leaves a report of what is done.
    let findings = run.report();
    completed.map_err(failure)?;
    report::print(&findings.map_err(failure)?, study.design(), flags.json)
}

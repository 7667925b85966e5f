//! `playlab suite plan`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playlab_notes_eval::RunOptions;
use playlab_notes_eval::compare::DEFAULT_MARGIN;
use playlab_notes_eval::forecast::{Forecaster, Pilot};
use playlab_repo_suite::Suite;

use crate::memory::choice::Choice;
use crate::memory::source::Source;
use crate::memory::trials::{Tasks, jobs};
use crate::output;

const EXAMPLES: &str = "Examples:
  playlab suite plan --detect 15
  playlab suite plan --pilot audit --usd 100";

/// Forecasts the trials, hours and dollars of an audit, a comparison and a pruning. It calls no model.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder of the notes
    #[arg(value_name = "DIR", default_value = ".")]
    notes: PathBuf,
    /// The suite file
    #[arg(long, value_name = "FILE", default_value = Suite::FILE)]
    suite: PathBuf,
    /// The folder of an earlier audit or comparison, for its pass rates, costs and times
    #[arg(long, value_name = "DIR2")]
    pilot: Option<PathBuf>,
    /// The effect to look for, in points of the pass rate
    #[arg(long, value_name = "POINTS", default_value_t = 20.0, allow_negative_numbers = true)]
    detect: f64,
    /// The loss that still counts as no worse
    #[arg(long, value_name = "POINTS", default_value_t = DEFAULT_MARGIN, allow_negative_numbers = true)]
    margin: f64,
    /// Say what so many dollars could detect [default: the suite's budget]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    usd: Option<f64>,
    /// Say what so many trials could detect
    #[arg(long, value_name = "N")]
    trials: Option<usize>,
    /// How many trials will run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (tasks, mut options) = (Tasks::of_suite(&self.suite)?, RunOptions::default());
        (options.trials, options.usd) = (self.trials, self.usd.or(tasks.budget_usd()));
        options.jobs = jobs(self.jobs);
        options.check()?;
        let notes = tasks.notes(&Source::folder(self.notes), None)?;
        let audit = Choice::default().audit(notes, &tasks, 0)?;
        let mut assumptions = tasks.assumptions(&options);
        (assumptions.detect, assumptions.margin) = (self.detect, self.margin);
        assumptions.pilot = self.pilot.map(Pilot::read).transpose()?;
        let forecast = Forecaster::new(&audit, &assumptions)?.forecast();
        output::warn(forecast.warnings());
        if self.json {
            return Ok(output::json(&forecast)?);
        }
        output::section(&forecast.table())?;
        Ok(output::line(forecast.summary())?)
    }
}

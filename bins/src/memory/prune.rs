//! `playlab memory prune`.

use std::io;
use std::path::PathBuf;

use playlab_notes_eval::compare::DEFAULT_MARGIN;
use playlab_notes_eval::forecast::Forecaster;
use playlab_notes_eval::prune::{Pruning, Report};
use playlab_notes_eval::{Error, Folder};

use super::choice::Choice;
use super::source::Source;
use super::trials::{self, Flags, Tasks};
use crate::output;
use crate::progress::Meter;
use crate::remote::RemoteFlags;

const EXAMPLES: &str = "Examples:
  playlab memory prune --usd 100 --out pruned
  playlab memory prune --audit audit --margin 5 --out pruned";

/// Proposes shorter notes, and writes a patch if fresh trials show them to be no worse.
///
/// It audits the notes first, unless --out or --audit holds an audit of them. With no bound, it
/// stops after 1,000 trials in all. The notes themselves are never changed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("path", |dir| dir.required(false).default_value(".")))]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The loss that still counts as no worse, in hundredths of the score
    #[arg(long, value_name = "POINTS", default_value_t = DEFAULT_MARGIN, allow_negative_numbers = true)]
    margin: f64,
    /// The folder of an audit of these notes, to use as it is
    #[arg(long, value_name = "DIR3")]
    audit: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    choice: Choice,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    remote: RemoteFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tasks = Tasks::new(&self.flags, self.source.of_agent())?;
        let mut options = self.flags.options(&tasks, &self.remote)?;
        let audit = self.choice.audit(tasks.notes(&self.source, None)?, &tasks, self.flags.seed)?;
        let mut pruning = Pruning::new(audit.clone(), self.margin)?;
        if tasks.suite().is_some() {
            let mut assumptions = tasks.assumptions(&options);
            assumptions.margin = self.margin;
            let warning = Forecaster::new(&audit, &assumptions)?.pruning_warning();
            output::warn(warning);
        }
        let out = self.flags.out.as_ref().and_then(|out| out.canonicalize().ok());
        match self.audit.as_ref().filter(|path| out.is_none() || path.canonicalize().ok() != out) {
            Some(path) if Folder::is_at(path) => pruning = pruning.reusing(Folder::open(path)?),
            Some(path) => return Err(Error::NoAudit(path.clone()).into()),
            None => {}
        }
        let folder = trials::folder(self.flags.out.as_deref(), "pruning")?;
        options.folder = Some(folder.clone());
        let report = tasks.run(audit.notes(), &options, &folder, &self.remote, |evaluator| {
            let mut meter = Meter::bounded();
            pruning.run(evaluator, &options, |progress| meter.show_trial(progress, options.usd))
        })?;
        if self.json {
            output::json(&report)?
        } else {
            show(&report, &folder)?
        }
        Ok(trials::ending(&report.run, &folder, !self.json)?)
    }
}

fn show(report: &Report, folder: &Folder) -> io::Result<()> {
    output::section(&report.kept_table())?;
    let test = report.comparison.as_ref().filter(|test| !test.identical);
    test.iter().try_for_each(|test| output::section(&test.table()))?;
    output::line(format!("{}: {}", report.verdict.name(), report.headline()))?;
    test.iter().try_for_each(|test| output::line(test.summary()))?;
    report.cautions().iter().try_for_each(output::line)?;
    if !report.patch.is_empty() {
        let patch = folder.path().join(Pruning::PATCH);
        output::line(format!(
            "To shorten the notes, run `patch -p1` in their folder on {}",
            patch.display()
        ))?;
    }
    Ok(())
}

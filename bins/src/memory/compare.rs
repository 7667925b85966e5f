//! `playlab memory compare`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use playlab_memory_store::{NoteSet, Snapshot};
use playlab_notes_eval::compare::{Comparison, DEFAULT_MARGIN, Report, Settings, Verdict};
use playlab_notes_eval::forecast::Forecaster;

use super::source::Source;
use super::trials::{self, Flags, Tasks};
use crate::exit::{bad_answer, bad_input};
use crate::output;
use crate::progress::Meter;
use crate::remote::RemoteFlags;

const EXAMPLES: &str = "Examples:
  playlab memory compare main . --usd 20
  playlab memory compare none . --suite playlab.toml
  playlab memory compare 5 30 --study results --agent played-03 --goal many-5-towers";

/// Tests whether NEW notes are better than OLD ones, worse, or no worse. It exits with 3 for worse.
///
/// It stops as soon as the verdict is sure or at a bound; with no bound, after 600 trials.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder, a git revision, an agent's version, or `none` for no notes
    old: String,
    /// The same for the new notes
    new: String,
    /// The loss that still counts as no worse, in hundredths of the score
    #[arg(long, value_name = "POINTS", default_value_t = DEFAULT_MARGIN, allow_negative_numbers = true)]
    margin: f64,
    #[command(flatten)]
    flags: Flags,
    /// The folder of the study whose agent runs the trials
    #[arg(long, value_name = "DIR", requires = "agent")]
    study: Option<PathBuf>,
    /// The agent of the study, such as played-03; its version N is its memory after session N
    #[arg(long, value_name = "NAME", requires = "study")]
    agent: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print a comment for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    remote: RemoteFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tasks = Tasks::new(&self.flags, self.study.as_deref().zip(self.agent.as_deref()))?;
        let mut options = self.flags.options(&tasks, &self.remote)?;
        let (old, new) = (self.notes(&self.old, &tasks)?, self.notes(&self.new, &tasks)?);
        let mut settings = Settings::default();
        (settings.seed, settings.margin) = (self.flags.seed, self.margin);
        settings.lower_is_better = tasks.lower_is_better();
        let comparison = Comparison::new(old, new, tasks.names(), &settings)?;
        if let Some(report) = comparison.without_trials() {
            let out = self.flags.out.as_ref().map(playlab_notes_eval::Folder::open).transpose()?;
            out.iter().try_for_each(|out| comparison.write_identical(out))?;
            return Ok(self.show(&report)?);
        }
        if tasks.suite().is_some() {
            let assumptions = tasks.assumptions(&options);
            let warning =
                Forecaster::for_comparison(&comparison, &assumptions)?.comparison_warning();
            output::warn(warning);
        }
        let folder = trials::folder(self.flags.out.as_deref(), "comparison")?;
        options.folder = Some(folder.clone());
        let report =
            tasks.run(comparison.fuller_notes(), &options, &folder, &self.remote, |evaluator| {
                let mut meter = Meter::bounded();
                comparison
                    .run(evaluator, &options, |progress| meter.show_trial(progress, options.usd))
            })?;
        self.show(&report)?;
        trials::ending(&report.run, &folder, !self.json && !self.markdown)?;
        if report.verdict == Verdict::Worse { Err(bad_answer()) } else { Ok(()) }
    }

    fn notes(&self, name: &str, tasks: &Tasks) -> anyhow::Result<NoteSet> {
        let version = self.study.clone().zip(name.parse().ok());
        match (tasks.suite(), version) {
            _ if name == "none" => Ok(NoteSet::new(Snapshot::default())),
            (_, Some((path, version))) => {
                tasks.notes(&Source { path, agent: self.agent.clone() }, Some(version))
            }
            _ if Path::new(name).exists() => tasks.notes(&Source::folder(name), None),
            (Some(suite), _) => suite.notes_at(name).map_err(|cause| match cause.is_bad_input() {
                true => bad_input(anyhow!("{name:?} is no folder, and as a git revision: {cause}")),
                false => cause.into(),
            }),
            (None, _) => Err(bad_input(anyhow!(
                "there is no folder {name:?}; a git revision needs a suite, whose `run` may be any command"
            ))),
        }
    }

    fn show(&self, report: &Report) -> io::Result<()> {
        match () {
            () if self.json => output::json(report),
            () if self.markdown => output::line(report.markdown()),
            () if report.identical => output::line(report.headline()),
            () => {
                output::section(&report.task_table())?;
                output::section(&report.table())?;
                output::line(format!("{}: {}", report.verdict.name(), report.headline()))?;
                output::line(report.summary())
            }
        }
    }
}

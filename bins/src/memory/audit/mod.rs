//! `playlab memory audit`.

mod show;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::anyhow;
use playlab_eval_suite::audit::{
    AgentTask, Audit, AuditError, AuditFolder, CommandTask, Outcome, Pool, Settings,
};
use playlab_eval_suite::{RunOptions, Study, StudyFolder};
use playlab_memory_store::{EntryId, Snapshot};
use regex::Regex;

use super::source::Source;
use crate::elsewhere::Elsewhere;
use crate::exit::bad_input;
use crate::output;
use crate::stages::STAGES;
use crate::study::interrupt;

const EXAMPLES: &str = r#"Examples:
  playlab memory audit notes --run './score.sh "$MEMORY_DIR"' --trials 120 --out audit
  playlab memory audit results --agent played-03 --goal many-5-towers"#;

/// Finds the notes that help and those that hurt. The notes themselves are never changed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Runs in sh once a trial, with MEMORY_DIR (a throw-away copy) and TRIAL_SEED set. Its last
    /// line of output is the score
    #[arg(long, value_name = "CMD", required_unless_present = "agent")]
    run: Option<String>,
    /// The study's goal to try the agent on, in place of a command
    #[arg(long, value_name = "NAME", requires = "agent", conflicts_with = "run")]
    goal: Option<String>,
    /// Give the agent these notes in place of its own
    #[arg(long, value_name = "DIR", requires = "agent", conflicts_with_all = ["run", "at"])]
    notes: Option<PathBuf>,
    /// How many trials to run [default: 48, rising to 120 at 200 notes and 200 at 2,000]
    #[arg(long, value_name = "N")]
    trials: Option<usize>,
    /// Decides the notes and the TRIAL_SEED of each trial
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keeps the trials, a plot and a patch. The same command again resumes [default for an
    /// agent's own notes: a folder in the study's audits/, which `playlab view` shows]
    #[arg(long, value_name = "DIR2")]
    out: Option<PathBuf>,
    /// How many trials run at once [default: one for each core; 32 with --temporal]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How long the command may take before its trial has failed
    #[arg(long, value_name = "TIME", default_value = "30m", requires = "run")]
    timeout: String,
    /// The command's best score is its lowest
    #[arg(long, requires = "run")]
    lower_is_better: bool,
    /// Test the entries whose text matches as one
    #[arg(long, value_name = "REGEX")]
    together: Vec<Regex>,
    /// Give every trial the entries whose file or text matches, and do not test them
    #[arg(long, value_name = "REGEX")]
    keep: Vec<Regex>,
    /// A saved version [default: the notes as they are now]
    #[arg(long, value_name = "VERSION")]
    at: Option<u32>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    elsewhere: Elsewhere,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let given = self.notes.clone().map(|path| Source { path, agent: None });
        let source = given.as_ref().unwrap_or(&self.source);
        self.out.iter().try_for_each(|out| source.check_apart_from(out))?;
        let memory = source.snapshot(self.at)?;
        let mut settings = self.settings(&memory)?;
        if let Some(command) = &self.run {
            let mut task = CommandTask::new(command, &self.timeout, interrupt::flag()?)?;
            let audit = Audit::new(memory, &settings)?;
            if let Some(executor) = self.elsewhere.executor()? {
                task = task.on(executor.as_ref())?;
            }
            let out = self.out.as_ref().map(|out| AuditFolder::open(out, &audit, command));
            return self
                .carry_out(&audit, out.transpose()?, |memory, seed| task.trial(memory, seed));
        }
        let folder = StudyFolder::open(&self.source.path)?;
        let agent = self.source.agent.as_deref().unwrap_or_default();
        let task = AgentTask::new(&folder, agent, self.goal.as_deref())?;
        task.adjust(&mut settings, &memory);
        let audit = Audit::new(memory, &settings)?;
        let (study, mut options) = (Study::reopen(&folder, STAGES)?, RunOptions::default());
        options.executor = self.elsewhere.executor()?;
        options.stop = interrupt::flag()?;
        let run = study.start(folder.path(), options)?;
        run.warnings().iter().for_each(|warning| output::remark(format!("warning: {warning}")));
        let out = match &self.out {
            Some(out) => Some(AuditFolder::open(out, &audit, &task.to_string())?),
            None if given.is_some() => None,
            None => Some(AuditFolder::open_in_study(&folder, &audit, &task)?),
        };
        self.carry_out(&audit, out, |memory, seed| task.trial(&run, memory, seed))
    }

    fn settings(&self, memory: &Snapshot) -> anyhow::Result<Settings> {
        let entries = memory.entries();
        let matching = |pattern: &Regex, or_file: bool| {
            let chosen = entries
                .iter()
                .filter(|it| pattern.is_match(&it.text) || (or_file && pattern.is_match(&it.file)));
            let ids: Vec<EntryId> = chosen.map(|entry| entry.id).collect();
            match ids.is_empty() {
                true => Err(bad_input(anyhow!("no entry matches {pattern}; (?i) ignores case"))),
                false => Ok(ids),
            }
        };
        let sets = |patterns: &[Regex], or_file: bool| -> anyhow::Result<Vec<Vec<EntryId>>> {
            patterns.iter().map(|pattern| matching(pattern, or_file)).collect()
        };
        let mut settings = Settings::default();
        (settings.trials, settings.seed) = (self.trials, self.seed);
        settings.lower_is_better = self.lower_is_better;
        settings.together = sets(&self.together, false)?;
        settings.keep = sets(&self.keep, true)?.concat();
        Ok(settings)
    }

    fn carry_out(
        &self,
        audit: &Audit,
        out: Option<AuditFolder>,
        task: impl Fn(&Snapshot, u32) -> Result<Outcome, AuditError> + Sync,
    ) -> anyhow::Result<()> {
        let mut pool = Pool::default();
        pool.jobs = self.jobs.or(self.elsewhere.jobs()).unwrap_or(pool.jobs);
        pool.folder = out;
        let mut meter = show::Meter::new(audit);
        let report = pool.run(audit, task, |progress| meter.show(progress))?;
        drop(meter);
        report.warnings.iter().for_each(|warning| output::remark(format!("warning: {warning}")));
        if self.json {
            return Ok(output::json(&report)?);
        }
        Ok(show::report(audit, &report, pool.folder.as_ref())?)
    }
}

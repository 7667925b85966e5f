//! The audit of a command or an agent in a fixed number of trials.

use playlab_eval_suite::audit::{
    AgentTask, Audit, AuditError, AuditFolder, CommandTask, Outcome, Pool, Settings,
};
use playlab_eval_suite::{RunOptions, Study, StudyFolder};
use playlab_memory_store::Snapshot;

use super::{Args, show};
use crate::memory::source::Source;
use crate::memory::trials::warn_of_study;
use crate::stages::STAGES;
use crate::{interrupt, output};

impl Args {
    pub(super) fn run_two_stage(&self, source: &Source) -> anyhow::Result<()> {
        self.flags.out.iter().try_for_each(|out| source.check_apart_from(out))?;
        let memory = source.snapshot(self.at)?;
        let mut settings = self.settings(&memory)?;
        if let Some(command) = &self.flags.run {
            let mut task = CommandTask::new(command, &self.flags.timeout, interrupt::flag()?)?;
            let audit = Audit::new(memory, &settings)?;
            if let Some(executor) = self.elsewhere.executor()? {
                task = task.on(executor.as_ref())?;
            }
            let out = self.flags.out.as_ref().map(|out| AuditFolder::open(out, &audit, command));
            return self
                .carry_out(&audit, out.transpose()?, |memory, seed| task.trial(memory, seed));
        }
        let folder = StudyFolder::open(&self.source.path)?;
        let agent = self.source.agent.as_deref().unwrap_or_default();
        let task = AgentTask::new(&folder, agent, self.flags.goal.as_deref())?;
        task.adjust(&mut settings, &memory);
        let audit = Audit::new(memory.clone(), &settings)?;
        let (study, mut options) = (Study::reopen(&folder, STAGES)?, RunOptions::default());
        options.executor = self.elsewhere.executor()?;
        options.stop = interrupt::flag()?;
        let run = study.start(folder.path(), options)?;
        warn_of_study(&study, &run.warnings(), &task, &memory);
        let out = match &self.flags.out {
            Some(out) => Some(AuditFolder::open(out, &audit, &task.to_string())?),
            None if self.notes.is_some() => None,
            None => Some(AuditFolder::open_in_study(&folder, &audit, &task)?),
        };
        self.carry_out(&audit, out, |memory, seed| task.trial(&run, memory, seed))
    }

    fn settings(&self, memory: &Snapshot) -> anyhow::Result<Settings> {
        let entries = memory.entries();
        let mut settings = Settings::default();
        (settings.trials, settings.seed) = (self.flags.trials, self.flags.seed);
        settings.lower_is_better = self.flags.lower_is_better;
        settings.together = self.choice.together(&entries)?;
        settings.keep = self.choice.keep(&entries)?;
        Ok(settings)
    }

    fn carry_out(
        &self,
        audit: &Audit,
        out: Option<AuditFolder>,
        task: impl Fn(&Snapshot, u32) -> Result<Outcome, AuditError> + Sync,
    ) -> anyhow::Result<()> {
        let mut pool = Pool::default();
        pool.jobs = self.flags.jobs.or(self.elsewhere.jobs()).unwrap_or(pool.jobs);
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

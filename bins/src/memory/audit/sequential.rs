//! The audit that is valid at every look.

use std::io;

use playlab_notes_eval::Folder;
use playlab_notes_eval::audit::{Audit, Report};
use playlab_notes_eval::display::count;
use playlab_notes_eval::forecast::Forecaster;

use super::Args;
use crate::memory::source::Source;
use crate::memory::trials::{self, Tasks};
use crate::output;
use crate::progress::Meter;

/// The page has the rest.
const MOST_USAGES: usize = 20;

impl Args {
    pub(super) fn run_sequential(&self, source: &Source) -> anyhow::Result<()> {
        let tasks = Tasks::new(&self.flags, self.source.of_agent())?;
        let mut options = self.flags.options(&tasks, &self.remote)?;
        let audit = self.choice.audit(tasks.notes(source, self.at)?, &tasks, self.flags.seed)?;
        let [notes, names] = [(audit.entries().len(), "note"), (tasks.names().len(), "task")]
            .map(|(number, noun)| count(number as u64, noun));
        output::remark(format!("auditing {notes} on {names}"));
        if tasks.suite().is_some() {
            let warning = Forecaster::new(&audit, &tasks.assumptions(&options))?.audit_warning();
            output::warn(warning);
        }
        let folder = trials::folder(self.flags.out.as_deref(), "audit")?;
        options.folder = Some(folder.clone());
        let report = tasks.run(audit.notes(), &options, &folder, &self.remote, |evaluator| {
            let mut meter = Meter::bounded();
            audit.run(evaluator, &options, |progress| meter.show_trial(progress, options.usd))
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
    if !report.findings.is_empty() {
        output::section(&report.table())?;
        for finding in &report.findings {
            output::line(format!("{}: {}", finding.entries[0].place(), finding.evidence()))?;
        }
        output::line("")?;
    }
    let mut usage = report.usage_table();
    if !usage.rows.is_empty() {
        let hidden = usage.rows.split_off(usage.rows.len().min(MOST_USAGES)).len();
        usage.rows.extend((hidden > 0).then(|| vec![format!("{hidden} more")]));
        output::section(&usage)?;
    }
    output::line(report.summary())?;
    if report.findings.iter().any(|finding| finding.remove) {
        let patch = folder.path().join(Audit::PATCH);
        let advice = "To remove the notes that hurt, run `patch -p1` in their folder on";
        output::line(format!("{advice} {}", patch.display()))?;
    }
    Ok(())
}

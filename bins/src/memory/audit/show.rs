//! An audit's progress and result, for people.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use playlab_eval_suite::audit::{Audit, AuditFolder, Failure, Progress, Report};

use crate::output;

/// In a pipe, quick trials share a line.
const BETWEEN_LINES: Duration = Duration::from_secs(2);

/// A bar on a terminal and plain lines in a pipe, until it is dropped.
pub struct Meter {
    bar: ProgressBar,
    total: usize,
    last_line: Instant,
    shown: HashSet<String>,
}

impl Meter {
    pub fn new(audit: &Audit) -> Self {
        let (entries, total) = (audit.entries().len(), audit.trials());
        output::remark(format!("auditing {entries} entries in {total} trials"));
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} trials, {elapsed} so far");
        let bar = ProgressBar::new(total as u64).with_style(style.expect("the template is valid"));
        bar.enable_steady_tick(Duration::from_secs(1));
        let bar = bar.with_finish(ProgressFinish::AndClear);
        Self { bar, total, last_line: Instant::now(), shown: HashSet::new() }
    }

    pub fn show(&mut self, Progress { done, trial, outcome, .. }: Progress<'_>) {
        self.bar.set_position(done as u64);
        let news = match outcome.failure() {
            Some(Failure { reason, stderr, .. }) if self.shown.contains(stderr) => {
                format!("failed: {reason} (stderr as before)")
            }
            Some(failure) => {
                self.shown.extend(Some(failure.stderr.clone()).filter(|text| !text.is_empty()));
                format!("failed: {failure}")
            }
            None if self.bar.is_hidden() && self.last_line.elapsed() > BETWEEN_LINES => "ok".into(),
            None => return,
        };
        self.last_line = Instant::now();
        let (total, number, seed) = (self.total, trial.number, trial.seed);
        self.bar.suspend(|| {
            output::remark(format!("[{done}/{total}] trial {number}, seed {seed}: {news}"));
        });
    }
}

pub fn report(audit: &Audit, report: &Report, folder: Option<&AuditFolder>) -> io::Result<()> {
    if !report.findings.is_empty() {
        let table = report.table();
        output::table(&table.header, &table.rows)?;
        output::line("")?;
    }
    output::line(report.summary())?;
    if let Some(folder) = folder {
        output::line(format!("The plot is {}", folder.plot_path().display()))?;
    }
    let patch = audit.patch(report);
    let advice = "To remove the notes that hurt, run `patch -p1` in their folder on";
    match folder {
        _ if patch.is_empty() => Ok(()),
        Some(folder) => output::line(format!("{advice} {}", folder.patch_path().display())),
        None => {
            output::line(format!("{advice} this:\n"))?;
            io::stdout().write_all(&patch)
        }
    }
}

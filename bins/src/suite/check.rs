//! `playlab suite check`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playlab_repo_suite::{CheckedTask, Event, Options, Suite, TaskStatus};
use serde_json::json;

use crate::{interrupt, output};

/// Keeps the tasks whose check fails before and passes with the solution. It calls no model.
///
/// Each other task gets a line with `skip` in the suite file, so that no audit runs it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab suite check --jobs 4")]
pub struct Args {
    /// The suite file
    #[arg(long, value_name = "FILE", default_value = Suite::FILE)]
    suite: PathBuf,
    /// How often to run each check before and after, to find flaky ones
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroUsize,
    /// How many tasks to check at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Leave the suite file as it is
    #[arg(long)]
    dry_run: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let suite = super::read(&self.suite)?;
        let mut options = Options::default();
        options.stop = interrupt::flag()?;
        let mut done = Vec::new();
        let checked = suite.check(self.repeats, self.jobs, &options, |event| {
            output::remark(&event);
            if let Event::Checked { task, .. } = event {
                done.push(task);
            }
        });
        // Also after Ctrl-C, so that what was found is not lost.
        let saved = if self.dry_run { Ok(()) } else { suite.skip_rejected(&done) };
        let checked = checked?;
        for (name, reason) in suite.skipped() {
            if checked.iter().all(|task| task.name != name) {
                output::remark(format!("{name} is not checked: it is skipped as {reason:?}"));
            }
        }
        if self.json {
            output::json(&json!({ "tasks": checked }))?;
        } else {
            self.show(&checked)?;
        }
        Ok(saved?)
    }

    fn show(&self, checked: &[CheckedTask]) -> anyhow::Result<()> {
        // One example of each fault is enough to see a wrong set-up or check.
        for status in [TaskStatus::SetupFails, TaskStatus::SolutionFails, TaskStatus::Flaky] {
            if let Some(task) = checked.iter().find(|task| task.status == status) {
                output::remark(format!("\n{}: {}\n", task.name, task.detail));
            }
        }
        let row = |task: &CheckedTask| {
            let first_line = task.detail.lines().next().unwrap_or_default();
            vec![task.name.clone(), task.status.to_string(), first_line.into()]
        };
        output::table(&["task", "status", "seen"], &checked.iter().map(row).collect::<Vec<_>>())?;
        let kept = checked.iter().filter(|task| task.status == TaskStatus::Ok).count();
        let mut summary = format!("{kept} of {} tasks are ok", checked.len());
        if kept < checked.len() && !self.dry_run {
            summary += &format!(", and the rest are skipped in {}", self.suite.display());
        }
        summary += match kept {
            0 => "; fix setup or check, or add other tasks",
            _ => "; next: playlab memory audit",
        };
        Ok(output::line(summary)?)
    }
}

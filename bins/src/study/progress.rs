//! A bar on a terminal, and plain lines in a pipe.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use playlab_eval_suite::Progress;

use crate::output;

/// In a pipe, quick jobs share a line.
const BETWEEN_LINES: Duration = Duration::from_secs(2);

/// Shows a run's progress on stderr until it is dropped.
pub struct Meter {
    bar: ProgressBar,
    last_line: Instant,
}

impl Meter {
    pub fn new() -> Self {
        let template = "{bar:30} {pos}/{len} jobs, {elapsed} so far, about {eta} left  {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, last_line: Instant::now() }
    }

    pub fn show(&mut self, progress: Progress<'_>) {
        let Progress { done, total, ended, .. } = progress;
        self.bar.set_length(total);
        self.bar.set_position(done);
        let Some(result) = ended else {
            self.bar.reset_eta();
            self.bar.enable_steady_tick(Duration::from_secs(1));
            return self.line(format!("{done} of {total} jobs are done"));
        };
        let line = format!("[{done}/{total}] {}: {}", result.job, result.status());
        self.bar.set_message(result.job.to_string());
        if let Some(trouble) = result.trouble() {
            self.line(format!("{line}: {trouble}"));
        } else if self.is_line_due(progress) {
            self.line(line);
        }
    }

    /// Shows how many jobs have been checked, and not how they once ended.
    pub fn show_checked(&mut self, progress: Progress<'_>) {
        self.bar.set_length(progress.total);
        self.bar.set_position(progress.done);
        if self.is_line_due(progress) {
            self.line(format!("checked {} of {} jobs", progress.done, progress.total));
        }
    }

    fn is_line_due(&self, Progress { done, total, .. }: Progress<'_>) -> bool {
        self.bar.is_hidden() && (done == total || self.last_line.elapsed() > BETWEEN_LINES)
    }

    fn line(&mut self, text: String) {
        self.last_line = Instant::now();
        self.bar.suspend(|| output::remark(text));
    }
}

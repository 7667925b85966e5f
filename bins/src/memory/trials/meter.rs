//! The progress and the spend of a run.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use playlab_memory_store::excerpt;
use playlab_notes_eval::Progress;
use playlab_notes_eval::display::dollars;

use crate::output;

/// In a pipe, quick trials share a line.
const BETWEEN_LINES: Duration = Duration::from_secs(2);
const STEPS: f64 = 1000.0;

/// A bar on a terminal and plain lines in a pipe, until it is dropped.
pub struct Meter {
    bar: ProgressBar,
    budget: Option<f64>,
    next_line: Instant,
    shown: HashSet<String>,
}

impl Meter {
    pub fn new(budget: Option<f64>) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {msg}, {elapsed} so far");
        let bar = ProgressBar::new(STEPS as u64).with_style(style.expect("the template is valid"));
        let bar =
            bar.with_message("the first trial runs alone").with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_secs(1));
        Self { bar, budget, next_line: Instant::now(), shown: HashSet::new() }
    }

    pub fn show(&mut self, progress: Progress<'_>) {
        let Progress { experiment, done, bound, usd, trial, task, outcome, .. } = progress;
        let of =
            |bound: Option<String>| bound.map(|it| format!(" of at most {it}")).unwrap_or_default();
        let mut state = format!("{experiment}: trial {done}{}", of(bound.map(|it| it.to_string())));
        state.extend(usd.map(|usd| format!(", {}{}", dollars(usd), of(self.budget.map(dollars)))));
        let of_trials = bound.map_or(0.0, |bound| done as f64 / bound as f64);
        let of_budget = usd.zip(self.budget).map_or(0.0, |(usd, budget)| usd / budget);
        self.bar.set_position((STEPS * of_trials.max(of_budget)) as u64);
        self.bar.set_message(state.clone());
        if let Err(failure) = &outcome.score {
            let is_known = !failure.stderr.is_empty() && !self.shown.insert(failure.stderr.clone());
            let news = if is_known {
                format!("{} (stderr as before)", failure.reason)
            } else {
                failure.to_string()
            };
            let task = excerpt(task, 60);
            self.bar.suspend(|| {
                output::remark(format!("trial {trial}, of {task}, gave no score: {news}"))
            });
        } else if self.bar.is_hidden() && Instant::now() >= self.next_line {
            self.next_line = Instant::now() + BETWEEN_LINES;
            output::remark(state);
        }
    }
}

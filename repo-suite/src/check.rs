//! Finds, with no model, the tasks that cannot tell good work from none.

use std::num::NonZeroUsize;

use playlab_memory_store::Snapshot;
use playlab_runner::parallel::work_through;

use crate::checkout::{CommandResult, PreparedTask};
use crate::overlay::Overlay;
use crate::suite::Task;
use crate::{CheckedTask, Checkouts, Event, Options, Suite, SuiteError, TaskStatus};

impl Suite {
    /// Runs each task's check `repeats` times at its commit and as often with its solution, for
    /// `jobs` tasks at once. A task that its user has skipped for a reason of their own is left out.
    ///
    /// # Errors
    ///
    /// As [`checkouts`](Self::checkouts), but a failed `setup` is one only if it fails for all.
    pub fn check(
        &self,
        repeats: NonZeroUsize,
        jobs: NonZeroUsize,
        options: &Options,
        mut on_event: impl FnMut(Event),
    ) -> Result<Vec<CheckedTask>, SuiteError> {
        self.require_agent("check the tasks")?;
        let is_ours = |reason: &str| TaskStatus::REJECTIONS.iter().any(|it| it.as_str() == reason);
        let tasks = self.tasks.iter().filter(|task| task.skip.as_deref().is_none_or(is_ours));
        let notes = self.notes(self.folder())?;
        let checkouts =
            Checkouts::new(self, &tasks.collect::<Vec<&Task>>(), &notes, options, &mut on_event)?;
        let tasks = &checkouts.tasks;
        if tasks.iter().all(|task| checkouts.installed(task).is_err()) {
            checkouts.installed(&tasks[0])?;
        }
        checkouts.find_check_programs()?;
        let mut checked = vec![None; tasks.len()];
        let check =
            |task: &PreparedTask| checkouts.check_task(task, notes.snapshot(), repeats.get());
        work_through(tasks, jobs, check, |at, task: CheckedTask| {
            checked[at] = Some(task.clone());
            let done = checked.iter().flatten().count();
            on_event(Event::Checked { task, done, total: tasks.len() });
        })?;
        Ok(checked.into_iter().flatten().collect())
    }

    /// Writes `skip = "STATUS"` into each task that is not fit for use, and takes it from the others.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or has changed since it was read.
    pub fn skip_rejected(&self, checked: &[CheckedTask]) -> Result<(), SuiteError> {
        let reason = |status: TaskStatus| (status != TaskStatus::Ok).then(|| status.as_str());
        let skips = checked.iter().map(|task| (task.name.as_str(), reason(task.status)));
        self.set_skips(&skips.collect::<Vec<_>>())
    }
}

impl Checkouts {
    fn check_task(
        &self,
        task: &PreparedTask,
        notes: &Snapshot,
        repeats: usize,
    ) -> Result<CheckedTask, SuiteError> {
        let found = |status, detail| Ok(CheckedTask { name: task.name().into(), status, detail });
        if let Err(error) = self.installed(task) {
            return found(TaskStatus::SetupFails, error.to_string());
        }
        let solution = task.solved(&self.repository)?;
        let stages = [(Some(&Overlay::default()), false), (solution.as_ref(), true)];
        for (work, is_solved) in
            stages.into_iter().filter_map(|(work, is_solved)| Some((work?, is_solved)))
        {
            let mut endings = Vec::new();
            for seed in 1..=repeats as u32 {
                let checkout = self.open(task.name(), notes)?;
                checkout.apply_overlay(work, &checkout.folder())?;
                endings.push(checkout.check("", seed)?);
            }
            let when = if is_solved { "with the solution" } else { "with no work done" };
            let passes = endings.iter().filter(|ending| ending.passed()).count();
            match endings.iter().find(|ending| !CommandResult::passed(ending)) {
                Some(failure) if passes > 0 => {
                    let detail = format!("{when}, the check passed {passes} of {repeats} times");
                    return found(TaskStatus::Flaky, detail + &failure.quoted());
                }
                Some(failure) if is_solved => {
                    let detail = format!("{when}, the check {}{}", failure.how, failure.quoted());
                    return found(TaskStatus::SolutionFails, detail);
                }
                None if !is_solved => {
                    return found(TaskStatus::PassesAlready, format!("{when}, the check passes"));
                }
                _ => {}
            }
        }
        let detail = match solution {
            Some(_) => "the check fails with no work done, and passes with the solution",
            None => "the check fails with no work done; no solution shows that it can pass",
        };
        found(TaskStatus::Ok, detail.into())
    }
}

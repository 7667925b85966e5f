//! The pool: plans, hands jobs to threads, and plans again.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use playlab_agent_harness::Status;

use super::stop::describe;
use super::{Progress, Run, Stop};
use crate::folder::Results;
use crate::plan::Planner;
use crate::{AgentId, Job, JobResult, StudyError};

/// So many failures without one success stop a study.
const HOPELESS: usize = 5;
/// Planning takes longer than a quick job, so a queue may grow this old while it has work.
const STALE: Duration = Duration::from_secs(2);

pub(super) fn drain(
    run: &Run<'_>,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<(), StudyError> {
    let mut pool = Pool::new(run)?;
    pool.plan()?;
    progress(pool.progress(None));
    let (sender, ended) = mpsc::channel();
    thread::scope(|scope| {
        loop {
            while let Some(job) = pool.next_job() {
                let (sender, id) = (sender.clone(), job.id.clone());
                let work = move || drop(sender.send((job.id.clone(), run.perform(&job))));
                if let Err(cause) = thread::Builder::new().spawn_scoped(scope, work) {
                    pool.running.remove(&id);
                    pool.halt(StudyError::io("start a thread for", run.folder.path())(cause));
                }
            }
            let Some(Ok((id, attempt))) = (!pool.running.is_empty()).then(|| ended.recv()) else {
                break;
            };
            pool.running.remove(&id);
            match attempt {
                Ok(result) => {
                    pool.record(&result);
                    progress(pool.progress(Some(&result)));
                }
                Err(error) => pool.halt(error),
            }
        }
    });
    pool.finish()
}

struct Pool<'a> {
    run: &'a Run<'a>,
    planner: Planner<'a>,
    results: Results,
    queue: VecDeque<Job>,
    running: BTreeSet<String>,
    /// When the queue was made, and whether a result has come since.
    planned: (Instant, bool),
    done: u64,
    total: u64,
    /// The failures in each [`batch`] that has had no success; `None` for the others.
    failures: BTreeMap<Option<String>, Option<Vec<JobResult>>>,
    /// The agents that have reached their caps. The others go on.
    capped: BTreeMap<AgentId, Stop>,
    /// Why no further job starts.
    halted: Option<StudyError>,
}

/// Jobs that tend to fail together: an arm's sessions, or all trials. That the trials of one arm
/// fail may be the very thing that a study finds.
fn batch(job: &Job) -> Option<String> {
    job.task.goal().is_none().then(|| job.agent.arm.clone())
}

impl<'a> Pool<'a> {
    fn new(run: &'a Run<'a>) -> Result<Self, StudyError> {
        let (mut results, mut failures) = (run.folder.results()?, BTreeMap::new());
        for success in results.values().filter(|result| result.trouble().is_none()) {
            failures.insert(batch(&success.job), None);
        }
        // Where nothing has ever worked, the user has presumably mended something since.
        let retry = |_: &String, result: &mut JobResult| {
            let hopeless = !failures.contains_key(&batch(&result.job));
            result.trouble().is_some() && (run.options.retry_failed || hopeless)
        };
        for (_, failed) in results.extract_if(.., retry) {
            run.folder.retract(&failed.job)?;
        }
        Ok(Self {
            run,
            planner: Planner::new(&run.folder),
            results,
            queue: VecDeque::new(),
            running: BTreeSet::new(),
            planned: (Instant::now(), false),
            done: 0,
            total: 0,
            failures,
            capped: BTreeMap::new(),
            halted: None,
        })
    }

    fn plan(&mut self) -> Result<(), StudyError> {
        let plan = self.planner.plan(&self.results)?;
        for memory in self.planner.take_new_memories() {
            self.run.folder.keep_memory(&memory, true)?;
        }
        let (done, open): (Vec<_>, Vec<_>) =
            plan.jobs().into_iter().partition(|job| self.results.contains_key(&job.id));
        self.done = done.len() as u64;
        self.total = self.done + open.len() as u64 + plan.unknown;
        let is_free =
            |job: &&Job| !self.running.contains(&job.id) && !self.capped.contains_key(&job.agent);
        self.queue = open.into_iter().filter(is_free).cloned().collect();
        self.planned = (Instant::now(), false);
        Ok(())
    }

    fn next_job(&mut self) -> Option<Job> {
        let (at, has_news) = self.planned;
        if has_news
            && (self.queue.is_empty() || at.elapsed() > STALE)
            && let Err(error) = self.plan()
        {
            self.halt(error);
        }
        let stopped = self.halted.is_some() || self.run.options.stop.load(Ordering::Relaxed);
        // Failures often come sooner than successes, so a job under way may yet lift this.
        let is_hopeless = self.hopeless(HOPELESS).is_some();
        if stopped || is_hopeless || self.running.len() >= self.run.options.jobs.get() {
            return None;
        }
        let job = self.queue.pop_front()?;
        self.running.insert(job.id.clone());
        Some(job)
    }

    fn record(&mut self, result: &JobResult) {
        let Some(stop) = Stop::after(result) else {
            self.results.insert(result.job.id.clone(), result.clone());
            self.done += 1;
            self.planned.1 = true;
            return self.count_failure(result);
        };
        match result.outcome.status {
            Status::AgentCap => {
                self.queue.retain(|job| job.agent != result.job.agent);
                self.capped.insert(result.job.agent.clone(), stop);
            }
            status => {
                // A wrong key is wrong for the jobs under way too. After other trouble they may finish.
                self.run.options.stop.fetch_or(status == Status::Refused, Ordering::Relaxed);
                self.halt(StudyError::Stopped(stop));
            }
        }
    }

    fn count_failure(&mut self, result: &JobResult) {
        let streak = self.failures.entry(batch(&result.job)).or_insert(Some(Vec::new()));
        match streak {
            _ if result.trouble().is_none() => *streak = None,
            Some(failed) => failed.push(result.clone()),
            None => {}
        }
    }

    fn hopeless(&self, least: usize) -> Option<Stop> {
        let failed = self.failures.values().flatten().find(|failed| failed.len() >= least)?;
        Some(Stop::NothingWorks { failures: failed.len(), detail: describe(failed.last()?) })
    }

    /// The first cause is the one to report.
    fn halt(&mut self, cause: StudyError) {
        self.halted.get_or_insert(cause);
    }

    fn progress<'r>(&self, ended: Option<&'r JobResult>) -> Progress<'r> {
        Progress { done: self.done, total: self.total, ended }
    }

    fn finish(mut self) -> Result<(), StudyError> {
        if let Some(error) = self.halted {
            return Err(error);
        }
        let capped = self.capped.pop_first().map(|(_, stop)| stop);
        let interrupted = (!self.queue.is_empty()).then(Stop::interrupted);
        let stop = self.hopeless(HOPELESS).or(interrupted).or(capped).or(self.hopeless(1));
        stop.map_or(Ok(()), |stop| Err(StudyError::Stopped(stop)))
    }
}

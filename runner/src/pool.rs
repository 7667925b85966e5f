//! Runs a plan's jobs on threads.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::thread;

/// Work whose next jobs may depend on the results of earlier ones.
pub trait Plan {
    /// What one thread is given to do.
    type Job: Send;
    /// What comes of a job.
    type Output: Send;

    /// A job that can start now. With `None`, the plan is asked again after the next result, and
    /// has ended if no job is running.
    fn next_job(&mut self) -> Option<Self::Job>;

    /// Takes a job's result. Results come in the order in which their jobs end.
    fn record(&mut self, job: Self::Job, output: Self::Output);
}

/// Runs the jobs of a [`Plan`] side by side.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    threads: NonZeroUsize,
}

impl Default for Pool {
    /// One thread for each core.
    fn default() -> Self {
        Self::new(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

impl Pool {
    /// A pool that runs this many jobs at once.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads }
    }

    /// How many jobs it runs at once.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// Runs `plan` to its end, with `work` for each job.
    ///
    /// # Errors
    ///
    /// With the first error of `work`. No job starts after it, and those under way are still recorded.
    pub fn run<P: Plan, E: Send>(
        &self,
        plan: &mut P,
        work: impl Fn(&P::Job) -> Result<P::Output, E> + Sync,
    ) -> Result<(), E> {
        let ((jobs, queue), (sender, results)) = (mpsc::channel(), mpsc::channel());
        let queue = Mutex::new(queue);
        let take_job = || queue.lock().ok()?.recv().ok();
        let serve = || {
            while let Some(job) = take_job() {
                // A job that panicked unseen would be awaited for ever.
                let result = panic::catch_unwind(AssertUnwindSafe(|| work(&job)));
                let _ = sender.send((job, result));
            }
        };
        let (mut running, mut threads, mut first_error) = (0, 0, None);
        thread::scope(|scope| {
            // Dropped with this closure, which ends the threads.
            let jobs = jobs;
            loop {
                while first_error.is_none()
                    && running < self.threads.get()
                    && let Some(job) = plan.next_job()
                {
                    running += 1;
                    let _ = jobs.send(job);
                    if threads < running {
                        match thread::Builder::new().spawn_scoped(scope, serve) {
                            Ok(_) => threads += 1,
                            // The job waits for one of the threads that there are.
                            Err(cause) => assert!(threads > 0, "cannot start a thread: {cause}"),
                        }
                    }
                }
                if running == 0 {
                    break;
                }
                let (job, result) = results.recv().expect("this thread holds a sender");
                running -= 1;
                match result.unwrap_or_else(|cause| panic::resume_unwind(cause)) {
                    Ok(output) => plan.record(job, output),
                    Err(error) => _ = first_error.get_or_insert(error),
                }
            }
        });
        first_error.map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Starts its jobs in order, but the last only once all others have a result.
    struct Bracket {
        jobs: std::ops::Range<usize>,
        results: Vec<usize>,
    }

    impl Plan for Bracket {
        type Job = usize;
        type Output = usize;

        fn next_job(&mut self) -> Option<usize> {
            let waits = self.jobs.len() == 1 && self.results.len() < self.jobs.start;
            if waits { None } else { self.jobs.next() }
        }

        fn record(&mut self, _: usize, output: usize) {
            self.results.push(output);
        }
    }

    fn pool(threads: usize) -> Pool {
        Pool::new(NonZeroUsize::new(threads).unwrap())
    }

    #[test]
    fn jobs_run_side_by_side_and_a_plan_can_wait_for_their_results() {
        let (mut plan, both) = (Bracket { jobs: 0..3, results: Vec::new() }, Barrier::new(2));
        let work = |&job: &usize| {
            if job < 2 {
                both.wait();
            }
            Ok::<_, ()>(job)
        };
        pool(3).run(&mut plan, work).unwrap();
        assert_eq!((plan.results.len(), plan.results[2]), (3, 2));
    }

    #[test]
    fn after_an_error_nothing_starts_and_jobs_under_way_are_recorded() {
        let mut plan = Bracket { jobs: 0..3, results: Vec::new() };
        let ended = pool(2).run(&mut plan, |&job| if job == 0 { Err("no") } else { Ok(job) });
        assert_eq!((ended, plan.results), (Err("no"), vec![1]));
    }

    #[test]
    #[should_panic(expected = "broken job")]
    fn a_panic_in_a_job_reaches_the_caller() {
        let mut plan = Bracket { jobs: 0..3, results: Vec::new() };
        let _ = pool(2).run(&mut plan, |_| -> Result<usize, ()> { panic!("broken job") });
    }
}

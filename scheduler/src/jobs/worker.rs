//! The worker's side of a queue.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use playlab_eval_suite::remote::{Delivery, Sender, Worker};
use temporalio_client::WorkflowStartOptions;
use temporalio_macros::activities;
use temporalio_sdk::activities::{ActivityContext, ActivityError};

use super::Jobs;
use super::workflows::{AttemptResult, JobRequest, LedgerUpdate, result_of};
use crate::polling::{unless_stopped, with_heartbeat};

/// A sender that stays away for longer has given up, so its job must not hold a slot.
const SENDER_TIMEOUT: Duration = Duration::from_hours(1);
/// How long a job that was stopped may take to settle its calls.
const GRACE_PERIOD: Duration = Duration::from_secs(2);

pub struct JobActivities {
    pub jobs: Jobs,
    pub job_worker: Arc<Worker>,
}

#[activities]
impl JobActivities {
    #[activity(name = "playlab-fulfil")]
    pub async fn fulfil(
        self: Arc<Self>,
        context: ActivityContext,
        request: JobRequest,
    ) -> Result<AttemptResult, ActivityError> {
        let work = move |stop| {
            let client = Arc::new(SenderClient { jobs: self.jobs.clone(), request, stop });
            client.run_job(&self.job_worker).unwrap_or(AttemptResult::Lost)
        };
        with_heartbeat(&context, &AtomicBool::new(false), work).await
    }
}

struct SenderClient {
    jobs: Jobs,
    request: JobRequest,
    stop: Arc<AtomicBool>,
}

impl SenderClient {
    /// `None` if it was stopped.
    fn run_job(self: &Arc<Self>, job_worker: &Worker) -> Option<AttemptResult> {
        let (Jobs { store, temporal, .. }, order) = (&self.jobs, self.request.key("orders"));
        let delivery = match self.wait(store.get(&order))? {
            Some(order) => job_worker.fulfil(&order, self.clone(), &self.stop),
            None => Delivery::Declined(not_in_store("the order")),
        };
        match delivery {
            Delivery::Replied(reply) => {
                if self.wait(store.has(&order))? {
                    self.wait(store.put(&self.request.key("replies"), reply))?;
                }
                Some(AttemptResult::Replied)
            }
            Delivery::Declined(reason) => {
                temporal.0.notifier.notify_once(&format!("declined a job: {reason}"));
                let reason = &reason[..reason.floor_char_boundary(2000)];
                Some(AttemptResult::Declined(format!(
                    "{} declined a job: {reason}",
                    temporal.identity()
                )))
            }
            _ => None,
        }
    }

    fn wait<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.jobs.temporal.0.runtime.block_on(unless_stopped(&self.stop, work))
    }
}

impl Sender for SenderClient {
    fn bundle_name(&self) -> &str {
        &self.request.bundle
    }

    fn bundle(&self) -> Result<Vec<u8>, String> {
        let bundle = self.wait(self.jobs.store.get(&self.request.bundle));
        bundle.flatten().ok_or_else(|| not_in_store("the study's files"))
    }

    fn ask_cashier(&self, message: &str) -> Option<String> {
        let (temporal, batch) = (&self.jobs.temporal, &self.request.batch);
        let id = format!("{batch}-booking-{:016x}", RandomState::new().hash_one(()));
        let options =
            WorkflowStartOptions::new(batch, id).execution_timeout(SENDER_TIMEOUT).build();
        let answer = temporal.0.runtime.block_on(async {
            let mut answer =
                std::pin::pin!(result_of(temporal, || LedgerUpdate::run, message.into(), options));
            match unless_stopped(&self.stop, &mut answer).await {
                Some(answer) => answer,
                None => tokio::time::timeout(GRACE_PERIOD, answer).await.ok()?,
            }
        });
        self.stop.fetch_or(answer.is_none(), Ordering::Relaxed);
        answer
    }
}

fn not_in_store(what: &str) -> String {
    format!("it cannot find {what} in its store; give it the same store as the study")
}

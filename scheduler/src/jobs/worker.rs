//! The worker's side of a queue.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use playlab_eval_suite::remote::{Delivery, Sender, Workshop};
use temporalio_client::WorkflowStartOptions;
use temporalio_macros::activities;
use temporalio_sdk::activities::{ActivityContext, ActivityError};

use super::Jobs;
use super::workflows::{Booking, Ticket, Verdict, result_of};
use crate::polling::{unless, with_heartbeat};

/// A sender that stays away for longer has given up, so its job must not hold a slot.
const PATIENCE: Duration = Duration::from_hours(1);
/// How long a job that was stopped may take to settle its calls.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub struct Hands {
    pub jobs: Jobs,
    pub workshop: Arc<Workshop>,
}

#[activities]
impl Hands {
    #[activity(name = "playlab-fulfil")]
    pub async fn fulfil(
        self: Arc<Self>,
        context: ActivityContext,
        ticket: Ticket,
    ) -> Result<Verdict, ActivityError> {
        let work = move |stop| {
            let line = Arc::new(Line { jobs: self.jobs.clone(), ticket, stop });
            line.work_in(&self.workshop).unwrap_or(Verdict::Lost)
        };
        with_heartbeat(&context, &AtomicBool::new(false), work).await
    }
}

struct Line {
    jobs: Jobs,
    ticket: Ticket,
    stop: Arc<AtomicBool>,
}

impl Line {
    /// `None` if it was stopped.
    fn work_in(self: &Arc<Self>, workshop: &Workshop) -> Option<Verdict> {
        let (Jobs { store, temporal, .. }, order) = (&self.jobs, self.ticket.key("orders"));
        let delivery = match self.wait(store.get(&order))? {
            Some(order) => workshop.fulfil(&order, self.clone(), &self.stop),
            None => Delivery::Declined(elsewhere("the order")),
        };
        match delivery {
            Delivery::Replied(reply) => {
                if self.wait(store.has(&order))? {
                    self.wait(store.put(&self.ticket.key("replies"), reply))?;
                }
                Some(Verdict::Replied)
            }
            Delivery::Declined(reason) => {
                temporal.0.news.tell_once(&format!("declined a job: {reason}"));
                let reason = &reason[..reason.floor_char_boundary(2000)];
                Some(Verdict::Declined(format!("{} declined a job: {reason}", temporal.identity())))
            }
            _ => None,
        }
    }

    fn wait<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.jobs.temporal.0.runtime.block_on(unless(&self.stop, work))
    }
}

impl Sender for Line {
    fn bundle_name(&self) -> &str {
        &self.ticket.bundle
    }

    fn bundle(&self) -> Result<Vec<u8>, String> {
        let bundle = self.wait(self.jobs.store.get(&self.ticket.bundle));
        bundle.flatten().ok_or_else(|| elsewhere("the study's files"))
    }

    fn ask_cashier(&self, message: &str) -> Option<String> {
        let (temporal, batch) = (&self.jobs.temporal, &self.ticket.batch);
        let id = format!("{batch}-booking-{:016x}", RandomState::new().hash_one(()));
        let options = WorkflowStartOptions::new(batch, id).execution_timeout(PATIENCE).build();
        let answer = temporal.0.runtime.block_on(async {
            let mut answer =
                std::pin::pin!(result_of(temporal, || Booking::run, message.into(), options));
            match unless(&self.stop, &mut answer).await {
                Some(answer) => answer,
                None => tokio::time::timeout(LAST_WORDS, answer).await.ok()?,
            }
        });
        self.stop.fetch_or(answer.is_none(), Ordering::Relaxed);
        answer
    }
}

fn elsewhere(what: &str) -> String {
    format!("it cannot find {what} in its store; give it the same store as the study")
}

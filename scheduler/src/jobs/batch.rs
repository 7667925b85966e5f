//! The sender's side of a queue.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use playlab_eval_suite::remote::{Batch, Cashier, Delivery};
use temporalio_client::tonic::IntoRequest;
use temporalio_client::{UntypedWorkflow, WorkflowStartOptions};
use temporalio_common::protos::temporal::api::enums::v1::TaskQueueType;
use temporalio_common::protos::temporal::api::taskqueue::v1::TaskQueue;
use temporalio_common::protos::temporal::api::workflowservice::v1::DescribeTaskQueueRequest;
use tokio::sync::OnceCell;
use tokio::time::timeout;

use super::Jobs;
use super::workflows::{Attempt, Booking, Ticket, Till, Verdict, result_of};
use crate::Error;
use crate::polling::{self, unless};

/// How long clearing up may take. What is left behind does no harm.
const BRIEFLY: Duration = Duration::from_secs(3);

pub(super) struct OpenBatch {
    jobs: Jobs,
    /// That of every order, but for the order's id.
    ticket: Ticket,
    bundle: Vec<u8>,
    is_bundle_sent: OnceCell<()>,
    close: Arc<AtomicBool>,
    closed: Mutex<mpsc::Receiver<()>>,
}

impl OpenBatch {
    pub fn new(jobs: &Jobs, name: &str, bundle: Vec<u8>, cashier: Cashier) -> Result<Self, Error> {
        let batch = format!("playlab-{name}");
        let ticket = Ticket {
            bundle: format!("bundles/{batch}-{}", &blake3::hash(&bundle).to_hex()[..32]),
            batch,
            order: String::new(),
            queue: jobs.queue.clone(),
            lost_after: jobs.lost_after,
        };
        let (close, (is_open, closed)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let (temporal, queue, stop) = (jobs.temporal.clone(), ticket.batch.clone(), close.clone());
        thread::Builder::new().spawn(move || {
            let served = polling::serve(&temporal, &stop, || {
                let mut options = polling::options(&queue, 1);
                options.register_workflow::<Attempt>()?.register_workflow::<Booking>()?;
                options.register_activities(Till(Arc::clone(&cashier)));
                Ok(options)
            });
            served.unwrap_or_else(|error| temporal.0.news.tell(&error.to_string()));
            drop(is_open);
        })?;
        Ok(Self {
            jobs: jobs.clone(),
            ticket,
            bundle,
            is_bundle_sent: OnceCell::new(),
            close,
            closed: closed.into(),
        })
    }

    async fn deliver(&self, ticket: &Ticket, order: &[u8]) -> Delivery {
        let Jobs { store, temporal, .. } = &self.jobs;
        if let Some(reply) = store.get(&ticket.key("replies")).await {
            return Delivery::Replied(reply);
        }
        let first = async || {
            store.put(&ticket.bundle, self.bundle.clone()).await;
            let _ = timeout(BRIEFLY, self.look_for_workers()).await;
        };
        self.is_bundle_sent.get_or_init(first).await;
        store.put(&ticket.key("orders"), order.into()).await;
        let options = WorkflowStartOptions::new(&ticket.batch, ticket.name()).build();
        match result_of(temporal, || Attempt::run, ticket.clone(), options).await {
            Some(Verdict::Declined(reason)) => {
                temporal.0.news.tell_once(&format!("waiting for another worker, since {reason}"));
                // The store may have been emptied.
                if !store.has(&ticket.bundle).await {
                    store.put(&ticket.bundle, self.bundle.clone()).await;
                }
                Delivery::Declined(reason)
            }
            // A worker that was given up may have finished all the same.
            _ => store.get(&ticket.key("replies")).await.map(Delivery::Replied).unwrap_or_else(
                || {
                    temporal.0.news.tell("a worker went silent, so its job runs again");
                    Delivery::Lost
                },
            ),
        }
    }

    async fn look_for_workers(&self) {
        let (shared, name) = (&self.jobs.temporal.0, &self.jobs.queue);
        let request = DescribeTaskQueueRequest {
            namespace: shared.client.options().namespace.clone(),
            task_queue: Some(TaskQueue { name: name.clone(), ..Default::default() }),
            task_queue_type: TaskQueueType::Activity.into(),
            ..Default::default()
        };
        let mut service = shared.client.connection().workflow_service();
        let queue = service.describe_task_queue(request.into_request()).await;
        if queue.is_ok_and(|queue| queue.get_ref().pollers.is_empty()) {
            let mend = "`playlab-worker jobs` starts one";
            shared.news.tell(&format!("waiting for a worker on the queue {name:?}; {mend}"));
        }
    }

    fn ticket(&self, id: &str) -> Ticket {
        Ticket { order: id.into(), ..self.ticket.clone() }
    }

    fn briefly(&self, work: impl Future) {
        self.jobs.temporal.0.runtime.block_on(async { drop(timeout(BRIEFLY, work).await) });
    }
}

impl Batch for OpenBatch {
    fn attempt(&self, id: &str, order: &[u8], stop: &AtomicBool) -> Delivery {
        let (ticket, shared) = (self.ticket(id), &self.jobs.temporal.0);
        let delivery = shared.runtime.block_on(unless(stop, self.deliver(&ticket, order)));
        delivery.unwrap_or_else(|| {
            let workflow = shared.client.get_workflow_handle::<UntypedWorkflow>(ticket.name());
            self.briefly(workflow.terminate(Default::default()));
            Delivery::Stopped
        })
    }

    fn forget(&self, id: &str) {
        let (ticket, store) = (self.ticket(id), &self.jobs.store);
        // The order first, since a late worker leaves a reply only while its order is there.
        self.briefly(async {
            store.delete(&ticket.key("orders")).await;
            store.delete(&ticket.key("replies")).await;
        });
    }
}

impl Drop for OpenBatch {
    fn drop(&mut self) {
        self.close.store(true, Ordering::Relaxed);
        self.briefly(self.jobs.store.delete(&self.ticket.bundle));
        let _ = self.closed.get_mut().unwrap_or_else(PoisonError::into_inner).recv_timeout(BRIEFLY);
    }
}

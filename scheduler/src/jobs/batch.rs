//! The sender's side of a queue.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use playlab_eval_suite::remote::{Batch, Delivery, LedgerHandler};
use temporalio_client::tonic::IntoRequest;
use temporalio_client::{UntypedWorkflow, WorkflowStartOptions};
use temporalio_common::protos::temporal::api::enums::v1::TaskQueueType;
use temporalio_common::protos::temporal::api::taskqueue::v1::TaskQueue;
use temporalio_common::protos::temporal::api::workflowservice::v1::DescribeTaskQueueRequest;
use tokio::sync::OnceCell;
use tokio::time::timeout;

use super::Jobs;
use super::attempt::Attempt;
use super::workflows::{AttemptResult, JobRequest, LedgerActivities, LedgerUpdate, result_of};
use crate::Error;
use crate::polling::{self, unless_stopped};

/// How long a call may take whose failure does no harm, such as one that cleans up.
const SHORT_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct OpenBatch {
    jobs: Jobs,
    /// That of every order, but for the order's id.
    request: JobRequest,
    bundle: Vec<u8>,
    is_bundle_sent: OnceCell<()>,
    close: Arc<AtomicBool>,
    closed: Mutex<mpsc::Receiver<()>>,
}

impl OpenBatch {
    pub fn new(
        jobs: &Jobs,
        name: &str,
        bundle: Vec<u8>,
        ledger_handler: LedgerHandler,
    ) -> Result<Self, Error> {
        let batch = format!("playlab-{name}");
        let request = JobRequest {
            bundle: format!("bundles/{batch}-{}", &blake3::hash(&bundle).to_hex()[..32]),
            batch,
            order: String::new(),
            queue: jobs.queue.clone(),
            lost_after: jobs.lost_after,
        };
        let (close, (is_open, closed)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let (temporal, queue, stop) = (jobs.temporal.clone(), request.batch.clone(), close.clone());
        thread::Builder::new().spawn(move || {
            let served = polling::serve(&temporal, &stop, || {
                let mut options = polling::options(&queue, 1);
                options.register_workflow::<Attempt>()?.register_workflow::<LedgerUpdate>()?;
                options.register_activities(LedgerActivities(Arc::clone(&ledger_handler)));
                Ok(options)
            });
            served.unwrap_or_else(|error| temporal.0.notifier.notify(&error.to_string()));
            drop(is_open);
        })?;
        Ok(Self {
            jobs: jobs.clone(),
            request,
            bundle,
            is_bundle_sent: OnceCell::new(),
            close,
            closed: closed.into(),
        })
    }

    async fn deliver(&self, request: &JobRequest, order: &[u8]) -> Delivery {
        let Jobs { store, temporal, .. } = &self.jobs;
        if let Some(reply) = store.get(&request.key("replies")).await {
            return Delivery::Replied(reply);
        }
        let first = async || {
            store.put(&request.bundle, self.bundle.clone()).await;
            let _ = timeout(SHORT_TIMEOUT, self.warn_without_workers()).await;
        };
        self.is_bundle_sent.get_or_init(first).await;
        store.put(&request.key("orders"), order.into()).await;
        tracing::debug!(order = request.order, queue = request.queue, "sending an order");
        let options = WorkflowStartOptions::new(&request.batch, request.name()).build();
        match result_of(temporal, || Attempt::run, request.clone(), options).await {
            Some(AttemptResult::Declined(reason)) => {
                tracing::debug!(order = request.order, "a worker declined the order");
                temporal
                    .0
                    .notifier
                    .notify_once(&format!("waiting for another worker, since {reason}"));
                // The store may have been emptied.
                if !store.has(&request.bundle).await {
                    store.put(&request.bundle, self.bundle.clone()).await;
                }
                Delivery::Declined(reason)
            }
            // A worker that was given up may have finished all the same.
            _ => store.get(&request.key("replies")).await.map(Delivery::Replied).unwrap_or_else(
                || {
                    tracing::debug!(order = request.order, "the order was lost");
                    temporal.0.notifier.notify("a worker went silent, so its job runs again");
                    Delivery::Lost
                },
            ),
        }
    }

    async fn warn_without_workers(&self) {
        let (shared, name) = (&self.jobs.temporal.0, &self.jobs.queue);
        let query = DescribeTaskQueueRequest {
            namespace: shared.client.options().namespace.clone(),
            task_queue: Some(TaskQueue { name: name.clone(), ..Default::default() }),
            task_queue_type: TaskQueueType::Activity.into(),
            ..Default::default()
        };
        let mut service = shared.client.connection().workflow_service();
        let queue = service.describe_task_queue(query.into_request()).await;
        if queue.is_ok_and(|queue| queue.get_ref().pollers.is_empty()) {
            let fix = "`playlab-worker jobs` starts one";
            shared.notifier.notify(&format!("waiting for a worker on the queue {name:?}; {fix}"));
        }
    }

    fn request(&self, id: &str) -> JobRequest {
        JobRequest { order: id.into(), ..self.request.clone() }
    }

    fn best_effort(&self, work: impl Future) {
        self.jobs.temporal.0.runtime.block_on(async { drop(timeout(SHORT_TIMEOUT, work).await) });
    }
}

impl Batch for OpenBatch {
    fn attempt(&self, id: &str, order: &[u8], stop: &AtomicBool) -> Delivery {
        let (request, shared) = (self.request(id), &self.jobs.temporal.0);
        let delivery = shared.runtime.block_on(unless_stopped(stop, self.deliver(&request, order)));
        delivery.unwrap_or_else(|| {
            let workflow = shared.client.get_workflow_handle::<UntypedWorkflow>(request.name());
            self.best_effort(workflow.terminate(Default::default()));
            Delivery::Stopped
        })
    }

    fn forget(&self, id: &str) {
        let (request, store) = (self.request(id), &self.jobs.store);
        // The order first, since a late worker leaves a reply only while its order is there.
        self.best_effort(async {
            store.delete(&request.key("orders")).await;
            store.delete(&request.key("replies")).await;
        });
    }
}

impl Drop for OpenBatch {
    fn drop(&mut self) {
        self.close.store(true, Ordering::Relaxed);
        self.best_effort(self.jobs.store.delete(&self.request.bundle));
        let _ = self
            .closed
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .recv_timeout(SHORT_TIMEOUT);
    }
}

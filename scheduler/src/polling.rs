//! What every Temporal worker here does: poll until told to stop, and show that it is alive.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use temporalio_sdk::activities::{ActivityContext, ActivityError};
use temporalio_sdk::runtime::worker_tuner::{FixedSizeSlotSupplier, TunerHolder};
use temporalio_sdk::{Runtime, Worker, WorkerOptions, WorkflowRegistrationError};
use tokio::time::sleep;

use crate::error::root_cause;
use crate::{Error, Temporal};

/// How long a worker may be silent before its work goes to another, unless the user says.
pub(crate) const LOST_AFTER: Duration = Duration::from_mins(1);
/// Temporal wants a limit for every activity. Ours end by their own clocks, within a year.
pub(crate) const NO_LIMIT: Duration = Duration::from_hours(24 * 400);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const RESTART_DELAY: Duration = Duration::from_secs(2);
const HEARTBEATS_PER_TIMEOUT: u32 = 6;

pub(crate) fn options(queue: &str, slots: usize) -> WorkerOptions {
    let others = || FixedSizeSlotSupplier::new(100);
    let tuner = TunerHolder::builder()
        .activity_task_slot_supplier(FixedSizeSlotSupplier::new(slots))
        .workflow_task_slot_supplier(others())
        .local_activity_task_slot_supplier(others())
        .nexus_task_slot_supplier(others());
    WorkerOptions::new(queue)
        .tuner(tuner.build())
        // A cached workflow waits for its old worker after a kill, and ours are quick to replay.
        .max_cached_workflows(0)
        .max_heartbeat_throttle_interval(Duration::from_millis(100))
        .build()
}

/// Polls until `stop` is set and the activities under way have ended.
pub(crate) fn serve(
    temporal: &Temporal,
    stop: &AtomicBool,
    options: impl Fn() -> Result<WorkerOptions, WorkflowRegistrationError>,
) -> Result<(), Error> {
    temporal.0.runtime.block_on(async {
        let runtime = Runtime::from_current_tokio(Default::default());
        let runtime = runtime.map_err(|cause| temporal.failed(cause))?;
        while !stop.load(Ordering::Relaxed) {
            let options = options().map_err(|cause| temporal.failed(cause))?;
            let worker = Worker::new(&runtime, temporal.0.client.clone(), options);
            let mut worker = worker.map_err(|cause| temporal.failed(root_cause(&cause)))?;
            let shut_down = worker.shutdown_handle();
            let mut run = pin!(worker.run());
            let ended = match unless_stopped(stop, &mut run).await {
                Some(ended) => ended,
                None => {
                    shut_down();
                    run.await
                }
            };
            if let Err(cause) = ended {
                temporal
                    .0
                    .notifier
                    .notify_once(&format!("polling starts again: {}", root_cause(&cause)));
                unless_stopped(stop, sleep(RESTART_DELAY)).await;
            }
        }
        Ok(())
    })
}

/// What `work` gives, or `None` once `stop` is set.
pub(crate) async fn unless_stopped<T>(
    stop: &AtomicBool,
    work: impl Future<Output = T>,
) -> Option<T> {
    let stopped = async {
        while !stop.load(Ordering::Relaxed) {
            sleep(POLL_INTERVAL).await;
        }
    };
    tokio::select! {
        value = work => Some(value),
        () = stopped => None,
    }
}

/// Runs `work` on a thread, with heartbeats. Its flag is set once the server has given the activity
/// up, or once `stop` is.
pub(crate) async fn with_heartbeat<T: Send + 'static>(
    context: &ActivityContext,
    stop: &AtomicBool,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
) -> Result<T, ActivityError> {
    let flag = Arc::<AtomicBool>::default();
    let mut thread = tokio::task::spawn_blocking({
        let flag = Arc::clone(&flag);
        move || work(flag)
    });
    let pause = context.info().heartbeat_timeout.unwrap_or(LOST_AFTER) / HEARTBEATS_PER_TIMEOUT;
    let beat = async {
        loop {
            sleep(pause).await;
            let _ = context.record_heartbeat(()).await;
        }
    };
    let relay = async {
        unless_stopped(stop, context.cancelled()).await;
        flag.store(true, Ordering::Relaxed);
        std::future::pending().await
    };
    tokio::select! {
        done = &mut thread => Ok(done?),
        never = beat => never,
        never = relay => never,
    }
}

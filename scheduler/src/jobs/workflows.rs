//! A job's payloads and ledger updates. Workers of other versions read these names too.

use std::time::Duration;

use playlab_eval_suite::remote::LedgerHandler;
use serde::{Deserialize, Serialize};
use temporalio_client::errors::{WorkflowGetResultError, WorkflowStartError};
use temporalio_client::tonic::{Code, Status};
use temporalio_client::{WorkflowIdConflictPolicy, WorkflowStartOptions};
use temporalio_common::HasWorkflowDefinition;
use temporalio_macros::{activities, workflow, workflow_methods};
use temporalio_sdk::activities::{ActivityContext, ActivityError};
use temporalio_sdk::{LocalActivityOptions, WorkflowContext, WorkflowResult};

use crate::Temporal;
use crate::server::explain;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Where an order is stored, and which queues it uses.
#[derive(Clone, Serialize, Deserialize)]
pub struct JobRequest {
    /// Also the name of the sender's queue.
    pub batch: String,
    pub order: String,
    pub bundle: String,
    pub queue: String,
    pub lost_after: Duration,
}

impl JobRequest {
    pub fn name(&self) -> String {
        format!("{}-{}", self.batch, self.order)
    }

    pub fn key(&self, kind: &str) -> String {
        format!("{kind}/{}", self.name())
    }
}

#[derive(Serialize, Deserialize)]
pub enum AttemptResult {
    Replied,
    /// Who did, and why.
    Declined(String),
    Lost,
}

#[workflow]
#[derive(Default)]
pub struct LedgerUpdate;

#[workflow_methods]
impl LedgerUpdate {
    #[run(name = "playlab-booking")]
    pub async fn run(
        context: &mut WorkflowContext<Self>,
        message: String,
    ) -> WorkflowResult<String> {
        let options =
            LocalActivityOptions::builder().start_to_close_timeout(Duration::from_mins(1));
        Ok(context
            .execute_local_activity(LedgerActivities::answer, message, options.build())
            .await?)
    }
}

pub struct LedgerActivities(pub LedgerHandler);

#[activities]
impl LedgerActivities {
    #[activity(name = "playlab-answer")]
    pub async fn answer(
        self: std::sync::Arc<Self>,
        _context: ActivityContext,
        message: String,
    ) -> Result<String, ActivityError> {
        Ok(tokio::task::spawn_blocking(move || (self.0)(&message)).await?)
    }
}

/// Starts a workflow or joins the one with its id, and gives its result through any outage.
/// `None` if it ended without one.
pub(super) async fn result_of<W>(
    temporal: &Temporal,
    workflow: impl Fn() -> W,
    input: W::Input,
    mut options: WorkflowStartOptions,
) -> Option<W::Output>
where
    W: HasWorkflowDefinition,
    W::Input: Clone + Send,
{
    options.id_conflict_policy = WorkflowIdConflictPolicy::UseExisting;
    let back_off = async |status: Status| {
        // The connection's own health check reports an outage.
        if matches!(
            status.code(),
            Code::PermissionDenied | Code::InvalidArgument | Code::ResourceExhausted
        ) {
            temporal
                .0
                .notifier
                .notify_once(&format!("waiting: {}", temporal.failed(explain(&status))));
        }
        tokio::time::sleep(RETRY_INTERVAL).await;
    };
    let handle = loop {
        match temporal.0.client.start_workflow(workflow(), input.clone(), options.clone()).await {
            Ok(handle) => break handle,
            Err(WorkflowStartError::Rpc(status)) => back_off(status).await,
            Err(_) => return None,
        }
    };
    loop {
        match handle.get_result(Default::default()).await {
            Err(WorkflowGetResultError::Rpc(status)) => back_off(status).await,
            ended => return ended.ok(),
        }
    }
}

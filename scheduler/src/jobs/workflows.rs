//! All that passes through Temporal for a job. Workers of other versions read these names too.

use std::time::Duration;

use playlab_eval_suite::remote::Cashier;
use serde::{Deserialize, Serialize};
use temporalio_client::errors::{WorkflowGetResultError, WorkflowStartError};
use temporalio_client::tonic::{Code, Status};
use temporalio_client::{RetryPolicy, WorkflowIdConflictPolicy, WorkflowStartOptions};
use temporalio_common::HasWorkflowDefinition;
use temporalio_macros::{activities, workflow, workflow_methods};
use temporalio_sdk::activities::{ActivityContext, ActivityError};
use temporalio_sdk::{ActivityOptions, LocalActivityOptions, WorkflowContext, WorkflowResult};

use super::worker::Hands;
use crate::Temporal;
use crate::polling::NO_LIMIT;
use crate::server::explain;

const BETWEEN_TRIES: Duration = Duration::from_secs(1);

/// Where an order is, and whom to turn to about it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ticket {
    /// Also the name of the sender's queue.
    pub batch: String,
    pub order: String,
    pub bundle: String,
    pub queue: String,
    pub lost_after: Duration,
}

impl Ticket {
    pub fn name(&self) -> String {
        format!("{}-{}", self.batch, self.order)
    }

    pub fn key(&self, kind: &str) -> String {
        format!("{kind}/{}", self.name())
    }
}

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Replied,
    /// Who did, and why.
    Declined(String),
    Lost,
}

#[workflow]
#[derive(Default)]
pub struct Attempt;

#[workflow_methods]
impl Attempt {
    #[run(name = "playlab-job")]
    pub async fn run(
        context: &mut WorkflowContext<Self>,
        ticket: Ticket,
    ) -> WorkflowResult<Verdict> {
        let options = ActivityOptions::with_start_to_close_timeout(NO_LIMIT)
            .task_queue(ticket.queue.clone())
            .heartbeat_timeout(ticket.lost_after)
            // The sender tries again itself, once it has written off the lost worker's calls.
            .retry_policy(RetryPolicy::builder().maximum_attempts(1).build());
        let verdict = context.execute_activity(Hands::fulfil, ticket, options.build()).await;
        Ok(verdict.unwrap_or(Verdict::Lost))
    }
}

#[workflow]
#[derive(Default)]
pub struct Booking;

#[workflow_methods]
impl Booking {
    #[run(name = "playlab-booking")]
    pub async fn run(
        context: &mut WorkflowContext<Self>,
        message: String,
    ) -> WorkflowResult<String> {
        let options =
            LocalActivityOptions::builder().start_to_close_timeout(Duration::from_mins(1));
        Ok(context.execute_local_activity(Till::answer, message, options.build()).await?)
    }
}

pub struct Till(pub Cashier);

#[activities]
impl Till {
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
    let rest = async |status: Status| {
        // The connection's own watch tells of an outage.
        if matches!(
            status.code(),
            Code::PermissionDenied | Code::InvalidArgument | Code::ResourceExhausted
        ) {
            temporal.0.news.tell_once(&format!("waiting: {}", temporal.failed(explain(&status))));
        }
        tokio::time::sleep(BETWEEN_TRIES).await;
    };
    let handle = loop {
        match temporal.0.client.start_workflow(workflow(), input.clone(), options.clone()).await {
            Ok(handle) => break handle,
            Err(WorkflowStartError::Rpc(status)) => rest(status).await,
            Err(_) => return None,
        }
    };
    loop {
        match handle.get_result(Default::default()).await {
            Err(WorkflowGetResultError::Rpc(status)) => rest(status).await,
            ended => return ended.ok(),
        }
    }
}

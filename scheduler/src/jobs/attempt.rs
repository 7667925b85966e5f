//! The workflow of one attempt at a job.

use temporalio_client::RetryPolicy;
use temporalio_macros::{workflow, workflow_methods};
use temporalio_sdk::{ActivityOptions, WorkflowContext, WorkflowResult};

use super::worker::JobActivities;
use super::workflows::{AttemptResult, JobRequest};
use crate::polling::NO_LIMIT;

#[workflow]
#[derive(Default)]
pub struct Attempt;

#[workflow_methods]
impl Attempt {
    #[run(name = "playlab-job")]
    pub async fn run(
        context: &mut WorkflowContext<Self>,
        request: JobRequest,
    ) -> WorkflowResult<AttemptResult> {
        let options = ActivityOptions::with_start_to_close_timeout(NO_LIMIT)
            .task_queue(request.queue.clone())
            .heartbeat_timeout(request.lost_after)
            // The sender tries again itself, once it has billed the lost worker's calls.
            .retry_policy(RetryPolicy::builder().maximum_attempts(1).build());
        let result =
            context.execute_activity(JobActivities::fulfil, request, options.build()).await;
        Ok(result.unwrap_or(AttemptResult::Lost))
    }
}

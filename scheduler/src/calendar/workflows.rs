//! A day's start, and the workflow of each game in it. Running ones are replayed by later versions,
//! so a change to their steps needs `patched`.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use temporalio_client::RetryPolicy;
use temporalio_common::search_attributes::SearchAttributeKey;
use temporalio_macros::{activities, workflow, workflow_methods};
use temporalio_sdk::activities::{ActivityContext, ActivityError};
use temporalio_sdk::{ActivityOptions, ChildWorkflowOptions, WorkflowContext, WorkflowResult};

use super::{Calendar, ScheduledWork};
use crate::polling::{NO_LIMIT, with_heartbeat};

/// Today's games and those of one day that was missed: a backlog shrinks, but never all at once.
const MAX_DAYS: usize = 2;
const MAX_RETRY_INTERVAL: Duration = Duration::from_mins(5);

/// What the schedule is set to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Daily {
    pub time: Time,
    pub zone: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Upcoming {
    name: String,
    start: Timestamp,
    lost_after: Duration,
    /// Whether the day's start came at some other time than the calendar's.
    is_by_hand: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    daily: Daily,
    /// In seconds since 1970.
    scheduled: Option<i64>,
}

fn retry_forever(limit: Duration, heartbeat: Option<Duration>) -> ActivityOptions {
    ActivityOptions::with_start_to_close_timeout(limit)
        .maybe_heartbeat_timeout(heartbeat)
        .retry_policy(RetryPolicy::builder().maximum_interval(MAX_RETRY_INTERVAL).build())
        .build()
}

#[workflow]
#[derive(Default)]
pub struct Day;

#[workflow_methods]
impl Day {
    #[run(name = "playlab-day")]
    pub async fn run(
        context: &mut WorkflowContext<Self>,
        daily: Daily,
    ) -> WorkflowResult<Vec<String>> {
        let key = SearchAttributeKey::datetime("TemporalScheduledStartTime");
        let scheduled = context.search_attributes().get(&key).map(|time| time.seconds());
        let (mut days, mut played) = (BTreeSet::new(), Vec::new());
        loop {
            let options = retry_forever(Duration::from_secs(20), None);
            let next = context
                .execute_activity(
                    CalendarActivities::next,
                    Start { daily: daily.clone(), scheduled },
                    options,
                )
                .await?;
            let now = context.workflow_time().and_then(|now| Timestamp::try_from(now).ok());
            let is_due = now.is_some_and(|now| next.start <= now);
            days.insert(next.start);
            if !(is_due || next.is_by_hand && played.is_empty()) || days.len() > MAX_DAYS {
                return Ok(played);
            }
            played.push(next.name.clone());
            let options = ChildWorkflowOptions::workflow_id(format!(
                "{}-game-{}",
                context.task_queue(),
                next.name
            ));
            context.start_child_workflow(Game::run, next, options).await?.result().await?;
        }
    }
}

#[workflow]
#[derive(Default)]
pub struct Game;

#[workflow_methods]
impl Game {
    #[run(name = "playlab-game")]
    pub async fn run(context: &mut WorkflowContext<Self>, game: Upcoming) -> WorkflowResult<()> {
        let options = retry_forever(NO_LIMIT, Some(game.lost_after));
        Ok(context.execute_activity(CalendarActivities::perform, game.name, options).await?)
    }
}

pub struct CalendarActivities {
    pub calendar: Calendar,
    pub work: Arc<dyn ScheduledWork>,
    pub stop: Arc<AtomicBool>,
}

#[activities]
impl CalendarActivities {
    #[activity(name = "playlab-next")]
    pub async fn next(
        self: Arc<Self>,
        _context: ActivityContext,
        start: Start,
    ) -> Result<Upcoming, ActivityError> {
        let work = Arc::clone(&self.work);
        let entry = tokio::task::spawn_blocking(move || work.next()).await?;
        let entry = entry.map_err(|cause| self.retry_later("finding the next game", &*cause))?;
        let scheduled = start.scheduled.map(Timestamp::from_second).transpose()?;
        let zone = TimeZone::get(&start.daily.zone)?;
        Ok(Upcoming {
            name: entry.name,
            start: entry.start,
            lost_after: self.calendar.lost_after,
            is_by_hand: scheduled.is_none_or(|at| zone.to_datetime(at).time() != start.daily.time),
        })
    }

    #[activity(name = "playlab-perform")]
    pub async fn perform(
        self: Arc<Self>,
        context: ActivityContext,
        name: String,
    ) -> Result<(), ActivityError> {
        let (work, game) = (Arc::clone(&self.work), format!("game {name}"));
        let done = with_heartbeat(&context, &self.stop, move |stop| work.perform(&name, stop));
        done.await?.map_err(|cause| self.retry_later(&game, &*cause))
    }
}

impl CalendarActivities {
    /// The cause may quote a model server, so it stays on this machine.
    fn retry_later(&self, what: &str, cause: &dyn std::error::Error) -> ActivityError {
        if !self.stop.load(Ordering::Relaxed) {
            self.calendar
                .temporal
                .0
                .notifier
                .notify(&format!("{what} will be tried again: {cause}"));
        }
        std::io::Error::other("it paused; the worker's output says why").into()
    }
}

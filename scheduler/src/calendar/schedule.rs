//! The Temporal schedule behind a calendar.

use std::time::Duration;

use futures::TryStreamExt;
use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use serde::Serialize;
use temporalio_client::Client;
use temporalio_client::schedules::{
    CreateScheduleOptions, ScheduleAction, ScheduleCalendarSpec, ScheduleDescription,
    ScheduleError, ScheduleHandle, ScheduleOverlapPolicy, ScheduleSpec,
};
use temporalio_client::tonic::Code;
use temporalio_common::protos::temporal::api::enums::v1::ScheduleOverlapPolicy as RawOverlap;
use temporalio_common::protos::temporal::api::schedule::v1::Range;

use super::Calendar;
use super::workflows::{Daily, Day};
use crate::server::explain;
use crate::{Error, Temporal};

pub(super) const PREFIX: &str = "playlab-lab-";
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

/// A calendar's schedule, as the server has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Schedule {
    /// The calendar's name.
    pub name: String,
    /// The time of each day's start.
    pub time: Option<Time>,
    /// The time zone's IANA name.
    pub zone: String,
    /// Whether it starts nothing for now.
    pub paused: bool,
    /// Whether a day's games are being played, or wait for a worker.
    pub running: bool,
    /// The next start.
    pub next: Option<Timestamp>,
    /// How many starts there have been.
    pub started: i64,
    /// How many were left out, since a game was running or the server was away.
    pub skipped: i64,
}

impl Calendar {
    /// Creates the schedule or brings it up to date, and tells whether anything changed.
    /// `zone` is an IANA name. A paused schedule stays paused.
    ///
    /// # Errors
    ///
    /// If the time zone is unknown, or the server refuses or does not answer.
    pub fn set(&self, time: Time, zone: &str) -> Result<bool, Error> {
        TimeZone::get(zone).map_err(|cause| Error::Setting(cause.to_string()))?;
        let time = time.with().subsec_nanosecond(0).build().unwrap_or(time);
        let daily = ScheduleCalendarSpec::builder()
            .hour(time.hour().to_string())
            .minute(time.minute().to_string())
            .second(time.second().to_string());
        let spec =
            ScheduleSpec::builder().calendars(vec![daily.build()]).timezone_name(zone).build();
        let (client, id) = (&self.temporal.0.client, self.id());
        let action =
            ScheduleAction::start_workflow(Day::run, Daily { time, zone: zone.into() }, &id, &id);
        let options = CreateScheduleOptions::builder()
            .action(action.clone())
            .spec(spec.clone())
            .overlap_policy(ScheduleOverlapPolicy::Skip);
        self.call(async |handle| {
            match client.create_schedule(&id, options.build()).await {
                Err(ScheduleError::Rpc(status)) if status.code() == Code::AlreadyExists => {}
                created => drop(created?),
            }
            let found = handle.describe(Default::default()).await?;
            let now = self.read(&found);
            if (now.time, now.zone.as_str()) == (Some(time), zone) && has_our_policies(&found) {
                return Ok(false);
            }
            // The SDK sets the catch-up window only in an update.
            let mut update = found.into_update();
            update.set_spec(spec).set_overlap_policy(ScheduleOverlapPolicy::Skip);
            update.set_action(action).set_catchup_window(Self::CATCH_UP);
            handle.send_update(update, Default::default()).await.map(|()| true)
        })
    }

    /// The schedule as it stands.
    ///
    /// # Errors
    ///
    /// If there is no such schedule, or the server refuses or does not answer.
    pub fn schedule(&self) -> Result<Schedule, Error> {
        self.call(async |handle| Ok(self.read(&handle.describe(Default::default()).await?)))
    }

    /// Starts nothing until [`resume`](Self::resume). A game under way is finished.
    ///
    /// # Errors
    ///
    /// If there is no such schedule, or the server refuses or does not answer.
    pub fn pause(&self) -> Result<(), Error> {
        self.call(async |handle| handle.pause(None::<String>, Default::default()).await)
    }

    /// Ends a pause.
    ///
    /// # Errors
    ///
    /// If there is no such schedule, or the server refuses or does not answer.
    pub fn resume(&self) -> Result<(), Error> {
        self.call(async |handle| handle.unpause(None::<String>, Default::default()).await)
    }

    /// Starts what is due, or else the next entry ahead of its time. Nothing, while one is running.
    ///
    /// # Errors
    ///
    /// If there is no such schedule, or the server refuses or does not answer.
    pub fn trigger(&self) -> Result<(), Error> {
        self.call(async |handle| {
            handle.trigger(ScheduleOverlapPolicy::Skip, Default::default()).await
        })
    }

    /// Removes the schedule. Its entries are untouched.
    ///
    /// # Errors
    ///
    /// If there is no such schedule, or the server refuses or does not answer.
    pub fn delete(&self) -> Result<(), Error> {
        self.call(async |handle| handle.delete(Default::default()).await)
    }

    /// The schedules of all calendars, by name. A new one may take some seconds to show.
    ///
    /// # Errors
    ///
    /// If the server refuses or does not answer.
    pub fn all(temporal: &Temporal) -> Result<Vec<Schedule>, Error> {
        let listing = temporal.0.client.list_schedules(Default::default());
        let listed: Vec<_> = Self::new(temporal, "").call(async |_| listing.try_collect().await)?;
        let names = listed.iter().filter_map(|it| it.schedule_id().strip_prefix(PREFIX));
        let found = names.map(|name| Self::new(temporal, name).schedule());
        let mut all: Vec<_> = found
            .filter(|it| !matches!(it, Err(Error::NoSchedule(_))))
            .collect::<Result<_, _>>()?;
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }

    fn call<T>(
        &self,
        call: impl AsyncFnOnce(ScheduleHandle<Client>) -> Result<T, ScheduleError>,
    ) -> Result<T, Error> {
        let shared = &self.temporal.0;
        let call = call(shared.client.get_schedule_handle(self.id()));
        let answer =
            shared.runtime.block_on(async { tokio::time::timeout(CALL_TIMEOUT, call).await });
        answer.map_err(|_| self.temporal.failed("no answer"))?.map_err(|error| match error {
            ScheduleError::Rpc(status) if status.code() == Code::NotFound => {
                Error::NoSchedule(self.name.clone())
            }
            ScheduleError::Rpc(status) => self.temporal.failed(explain(&status)),
            other => self.temporal.failed(other),
        })
    }

    fn read(&self, found: &ScheduleDescription) -> Schedule {
        let spec = found.raw().schedule.as_ref().and_then(|schedule| schedule.spec.as_ref());
        let first = |ranges: &[Range]| i8::try_from(ranges.first()?.start).ok();
        let time = spec.and_then(|spec| spec.structured_calendar.first()).and_then(|daily| {
            Time::new(first(&daily.hour)?, first(&daily.minute)?, first(&daily.second)?, 0).ok()
        });
        let next = found.future_action_times().first().and_then(|&at| Timestamp::try_from(at).ok());
        Schedule {
            name: self.name.clone(),
            time,
            zone: spec.map(|spec| spec.timezone_name.clone()).unwrap_or_default(),
            paused: found.paused(),
            running: !found.running_actions().is_empty(),
            next: next.filter(|_| !found.paused()),
            started: found.action_count(),
            skipped: found.overlap_skipped() + found.missed_catchup_window(),
        }
    }
}

fn has_our_policies(found: &ScheduleDescription) -> bool {
    let policies = found.raw().schedule.as_ref().and_then(|schedule| schedule.policies.as_ref());
    policies.is_some_and(|policies| {
        policies.overlap_policy == RawOverlap::Skip as i32
            && policies.catchup_window.and_then(|window| window.try_into().ok())
                == Some(Calendar::CATCH_UP)
    })
}

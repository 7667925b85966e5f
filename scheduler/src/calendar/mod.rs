//! Things that must start on time, one after another: a chess lab's games.

mod schedule;
mod workflows;

use std::error::Error as StdError;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use jiff::Timestamp;

pub use schedule::Schedule;

use crate::{Error, Temporal, polling};

/// A list of entries to run in order, which knows even after a crash which comes next.
pub trait ScheduledWork: Send + Sync + 'static {
    /// The first entry that is not finished.
    ///
    /// # Errors
    ///
    /// If the list cannot be read. The call is then repeated.
    fn next(&self) -> Result<Entry, Box<dyn StdError + Send + Sync>>;

    /// Finishes the entry with this name from wherever it stands, which may be at its end.
    ///
    /// # Errors
    ///
    /// If the entry is not finished, as should soon happen once `stop` is set. The call is then
    /// repeated.
    fn perform(
        &self,
        name: &str,
        stop: Arc<AtomicBool>,
    ) -> Result<(), Box<dyn StdError + Send + Sync>>;
}

/// One entry of some [`ScheduledWork`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// A short name that no other entry has.
    pub name: String,
    /// When it is due.
    pub start: Timestamp,
}

impl Entry {
    /// An entry that is due at `start`.
    pub fn new(name: String, start: Timestamp) -> Self {
        Self { name, start }
    }
}

/// A daily Temporal schedule, and the queue on which its [`ScheduledWork`] is run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calendar {
    /// How long a worker may be silent before its entry is taken up again.
    pub lost_after: Duration,
    name: String,
    temporal: Temporal,
}

impl Calendar {
    /// A start that the server missed by more than this is left out.
    pub const CATCH_UP: Duration = Duration::from_hours(1);

    /// The calendar with this name, which need not be [set](Self::set) yet.
    pub fn new(temporal: &Temporal, name: &str) -> Self {
        Self { lost_after: polling::LOST_AFTER, name: name.into(), temporal: temporal.clone() }
    }

    /// A name for the calendar of the work in `folder`, which that of no other folder has.
    pub fn name_for(folder: &Path) -> String {
        let path = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let own = path.file_name().unwrap_or_default().to_string_lossy();
        let plain: String = own.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        format!("{plain}-{}", &blake3::hash(path.as_os_str().as_encoded_bytes()).to_hex()[..6])
    }

    /// Performs the entries of `work` as the schedule starts them, until `stop` is set.
    ///
    /// # Errors
    ///
    /// If Temporal's worker cannot be set up. An outage is waited out, and is no error.
    pub fn serve(&self, work: impl ScheduledWork, stop: &Arc<AtomicBool>) -> Result<(), Error> {
        let work: Arc<dyn ScheduledWork> = Arc::new(work);
        polling::serve(&self.temporal, stop, || {
            let mut options = polling::options(&self.id(), 2);
            options
                .register_workflow::<workflows::Day>()?
                .register_workflow::<workflows::Game>()?;
            options.register_activities(workflows::CalendarActivities {
                calendar: self.clone(),
                work: Arc::clone(&work),
                stop: Arc::clone(stop),
            });
            Ok(options)
        })
    }

    /// That of the schedule and of the queue.
    fn id(&self) -> String {
        format!("{}{}", schedule::PREFIX, self.name)
    }
}

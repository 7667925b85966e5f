//! What a session needs from its environment.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// The environment in which a session runs, such as a world. It owns the session's clock.
///
/// A session calls [`start`](Self::start) once, and [`finish`](Self::finish) once however it ends.
pub trait SessionEnv {
    /// Starts the clock and says how the agent gets in, if there is anything to get into.
    ///
    /// # Errors
    ///
    /// If the environment cannot be started. The agent then does not run.
    fn start(&mut self, schedule: Schedule) -> Result<Option<Access>, Fault>;

    /// How time passes here.
    fn clock(&self) -> Clock;

    /// The session's time.
    ///
    /// # Errors
    ///
    /// If the environment has failed, which ends the session without a score.
    fn now(&mut self) -> Result<Moment, Fault>;

    /// Stops the clock, as during an outage. Calls alternate with [`resume`](Self::resume).
    fn pause(&mut self);

    /// Starts the clock again.
    fn resume(&mut self);

    /// Lets `span` pass at once, rounded up to whole ticks. Called only on a stepped clock.
    ///
    /// # Errors
    ///
    /// If the environment fails while the time passes.
    fn skip(&mut self, span: Duration) -> Result<(), Fault>;

    /// Closes the environment, which may be paused, and stores whatever it recorded.
    ///
    /// # Errors
    ///
    /// If the environment has failed, or its recording cannot be stored.
    fn finish(&mut self) -> Result<(), Fault>;
}

/// How time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// By itself.
    Realtime,
    /// Only when the agent acts or waits.
    Stepped,
}

/// The length of a session and of its closing stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schedule {
    /// The whole session.
    pub length: Duration,
    /// How long before the end the warning comes; zero for no warning.
    pub warning: Duration,
}

impl Schedule {
    /// A session of `length`, with the warning that long before its end.
    pub fn new(length: Duration, warning: Duration) -> Self {
        Self { length, warning }
    }

    /// The time into the session at which the warning comes, if one does.
    pub fn warning_at(&self) -> Option<Duration> {
        (!self.warning.is_zero()).then(|| self.length.saturating_sub(self.warning))
    }
}

/// How an agent reaches its world.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// An HTTP server on loopback.
    pub address: SocketAddr,
    /// The value of the `X-Session` header.
    pub token: String,
}

impl Access {
    /// A server and the token of the agent's seat in it.
    pub fn new(address: SocketAddr, token: impl Into<String>) -> Self {
        Self { address, token: token.into() }
    }
}

/// A point in a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The time since the start, without pauses.
    pub elapsed: Duration,
    /// The world's tick, where there is a world.
    pub tick: Option<u64>,
}

impl Moment {
    /// The moment `elapsed` into a session.
    pub fn new(elapsed: Duration, tick: Option<u64>) -> Self {
        Self { elapsed, tick }
    }
}

/// The session's environment failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    /// A fault with this message.
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// An environment with no world: only the workspace and a real-time clock.
#[derive(Debug, Default)]
pub struct WallClock {
    before: Duration,
    running_since: Option<Instant>,
}

impl WallClock {
    fn elapsed(&self) -> Duration {
        self.before + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

impl SessionEnv for WallClock {
    fn start(&mut self, _: Schedule) -> Result<Option<Access>, Fault> {
        *self = Self { before: Duration::ZERO, running_since: Some(Instant::now()) };
        Ok(None)
    }

    fn clock(&self) -> Clock {
        Clock::Realtime
    }

    fn now(&mut self) -> Result<Moment, Fault> {
        Ok(Moment::new(self.elapsed(), None))
    }

    fn pause(&mut self) {
        *self = Self { before: self.elapsed(), running_since: None };
    }

    fn resume(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    fn skip(&mut self, span: Duration) -> Result<(), Fault> {
        self.before += span;
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.pause();
        Ok(())
    }
}

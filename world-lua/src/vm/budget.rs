//! The memory that scripts may use, and the time that they may take in one tick.
//!
//! Counting instructions would be neither stable nor safe: the collector paces itself by the clock,
//! and one library call can take milliseconds. Time can be used because running out is only ever
//! fatal, so no result depends on it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use mlua::VmState;
use parking_lot::Mutex;

use crate::Fault;

pub(super) const MAX_MEMORY: usize = 64 << 20;
const MAX_TIME: Duration = Duration::from_secs(1);
/// Only after so long is the thread's own clock read, which costs a system call.
const GRACE: Duration = Duration::from_millis(20);
const CHECK_EVERY: u32 = 16;

#[derive(Default)]
pub(super) struct Budget {
    interrupts: AtomicU32,
    /// When the scripts were first seen running, and the thread's time once the grace was over.
    started: Mutex<Option<(Instant, Option<Duration>)>>,
    fault: OnceLock<Fault>,
}

impl Budget {
    pub fn renew(&self) {
        self.interrupts.store(0, Relaxed);
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault.get().cloned()
    }

    /// From now on every loop and call fails, so that no `pcall` can carry on.
    pub fn end(&self, fault: Fault) -> mlua::Error {
        mlua::Error::runtime(&self.fault.get_or_init(|| fault).message)
    }

    pub fn check(&self, make_fault: impl FnOnce(&str) -> Fault) -> mlua::Result<VmState> {
        if let Some(fault) = self.fault.get() {
            return Err(mlua::Error::runtime(&fault.message));
        }
        let count = self.interrupts.load(Relaxed).wrapping_add(1);
        self.interrupts.store(count, Relaxed);
        if count.is_multiple_of(CHECK_EVERY) && self.is_spent(count == CHECK_EVERY) {
            return Err(self.end(make_fault("scripts ran for over a second in one tick")));
        }
        Ok(VmState::Continue)
    }

    fn is_spent(&self, is_first_check: bool) -> bool {
        let mut started = self.started.lock();
        let Some((wall, own)) = started.as_mut().filter(|_| !is_first_check) else {
            *started = Some((Instant::now(), None));
            return false;
        };
        // A busy machine or a suspended laptop must not end a world.
        let elapsed = wall.elapsed();
        let thread_time = || ThreadTime::try_now().map_or(elapsed, |now| now.as_duration());
        elapsed > GRACE
            && thread_time().saturating_sub(*own.get_or_insert_with(thread_time)) > MAX_TIME
    }
}

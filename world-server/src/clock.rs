//! The two ways in which time passes.

use std::sync::Arc;
use std::time::Duration;

use playlab_world_core::Tick;
use tokio::time::{Instant, sleep_until};

use crate::host::Shared;
use crate::{Clock, ServerError};

/// A world that falls further behind than this, as after a suspension, does not catch up.
const MAX_CATCH_UP: Duration = Duration::from_secs(2);

/// Ticks in real time until the world ends or faults.
pub(crate) async fn run(shared: Arc<Shared>) {
    let (mut changes, mut since, mut ticks) = (shared.changes(), Instant::now(), Tick(0));
    loop {
        ticks = ticks + Tick(1);
        let due = since + ticks.duration();
        sleep_until(due).await;
        let was_paused = shared.lock().paused;
        while shared.lock().paused {
            let _ = changes.changed().await;
        }
        if was_paused || due.elapsed() > MAX_CATCH_UP {
            (since, ticks) = (Instant::now(), Tick(0));
        }
        let is_over = {
            let mut host = shared.lock();
            let next = host.world.now() + Tick(1);
            host.run_towards(next).is_err() || host.has_reached(Tick(u64::MAX))
        };
        shared.notify();
        if is_over {
            return;
        }
        // Those who waited for this tick see it, also while the clock catches up.
        tokio::task::yield_now().await;
    }
}

/// Returns once the world is at `target` or at its end. A stepped world is moved there.
pub(crate) async fn reach(shared: &Shared, target: Tick) -> Result<(), ServerError> {
    let mut changes = shared.changes();
    loop {
        let drives = {
            let mut host = shared.lock();
            host.check_running()?;
            let drives = shared.options.clock == Clock::Stepped && !host.paused;
            if host.has_reached(target) || (drives && host.run_towards(target)?) {
                return Ok(());
            }
            drives
        };
        if drives {
            tokio::task::yield_now().await;
        } else {
            let _ = changes.changed().await;
        }
    }
}

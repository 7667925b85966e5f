//! The flag by which a user stops the play.

use std::sync::atomic::{AtomicBool, Ordering};

use playlab_agent_harness::{Halt, Status};

pub(crate) fn check(stop: &AtomicBool) -> Result<(), Halt> {
    if stop.load(Ordering::Relaxed) {
        Err(Halt::new(Status::Interrupted, "play was interrupted"))
    } else {
        Ok(())
    }
}

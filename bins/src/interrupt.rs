//! Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, process, thread};

use tokio::signal::unix::{SignalKind, signal};

use crate::output;

/// A flag that the first signal sets. The second ends the process, which a study survives too.
pub fn flag() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let (mut interrupt, mut terminate) = {
        let _inside = runtime.enter();
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    let stop = Arc::<AtomicBool>::default();
    let flag = Arc::clone(&stop);
    thread::spawn(move || {
        let mut next_signal = || {
            runtime.block_on(async {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
            });
        };
        next_signal();
        stop.store(true, Ordering::Relaxed);
        output::remark("stopping; press Ctrl-C again to end at once");
        next_signal();
        process::exit(1)
    });
    Ok(flag)
}

//! Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::output;

/// A flag that the first signal sets. The second ends the process, which a study survives too.
pub fn flag() -> io::Result<Arc<AtomicBool>> {
    let (mut signals, stop) = (Signals::new([SIGINT, SIGTERM])?, Arc::<AtomicBool>::default());
    let flag = Arc::clone(&stop);
    thread::spawn(move || {
        let mut signals = signals.forever();
        signals.next();
        stop.store(true, Ordering::Relaxed);
        output::remark("stopping; press Ctrl-C again to end at once");
        signals.next();
        process::exit(1)
    });
    Ok(flag)
}

//! A map on several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

/// Maps `items` and keeps their order. Threads take one at a time, since costly items come in runs.
pub(crate) fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    threads: NonZeroUsize,
    map: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let taken = AtomicUsize::new(0);
    let next = || {
        let at = taken.fetch_add(1, Ordering::Relaxed);
        Some((at, map(items.get(at)?)))
    };
    let mut mapped: Vec<(usize, U)> = thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| iter::from_fn(&next).collect::<Vec<_>>());
        let threads: Vec<_> = (0..threads.get().min(items.len())).map(spawn).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined.flat_map(|part| part.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
    });
    mapped.sort_unstable_by_key(|&(at, _)| at);
    mapped.into_iter().map(|(_, value)| value).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::{Mutex, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_slow_item_does_not_hold_up_the_next_and_keeps_its_place() {
        let (done, heard) = mpsc::channel();
        let heard = Mutex::new(heard);
        let mapped = in_parallel(&[0, 1, 2, 3], NonZeroUsize::new(2).unwrap(), |&item| {
            match item {
                0 => heard.lock().unwrap().recv_timeout(Duration::from_mins(1)).unwrap(),
                1 => done.send(()).unwrap(),
                _ => {}
            }
            item * 10
        });
        assert_eq!(mapped, [0, 10, 20, 30]);
    }
}

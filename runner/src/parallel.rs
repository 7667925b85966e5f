//! A fixed list of items as a [`Plan`].

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::Range;

use crate::{Plan, Pool};

struct Indexes<'a, U> {
    left: Range<usize>,
    finished: &'a mut dyn FnMut(usize, U),
}

impl<U: Send> Plan for Indexes<'_, U> {
    type Job = usize;
    type Output = U;

    fn next_job(&mut self) -> Option<usize> {
        self.left.next()
    }

    fn record(&mut self, index: usize, output: U) {
        (self.finished)(index, output);
    }
}

/// Works through `items`, and gives `finished` each result with its item's index as it comes.
///
/// # Errors
///
/// With the first error of `work`. No item is begun after it.
pub fn work_through<T: Sync, U: Send, E: Send>(
    items: &[T],
    threads: NonZeroUsize,
    work: impl Fn(&T) -> Result<U, E> + Sync,
    mut finished: impl FnMut(usize, U),
) -> Result<(), E> {
    let mut plan = Indexes { left: 0..items.len(), finished: &mut finished };
    Pool::new(threads).run(&mut plan, |&index| work(&items[index]))
}

/// Maps `items` and keeps their order.
pub fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    threads: NonZeroUsize,
    map: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let mut mapped: Vec<Option<U>> = items.iter().map(|_| None).collect();
    let work = |item: &T| Ok::<_, Infallible>(map(item));
    let Ok(()) = work_through(items, threads, work, |at, value| mapped[at] = Some(value));
    mapped.into_iter().flatten().collect()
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

    #[test]
    fn no_item_is_begun_after_an_error() {
        let (begun, mut finished) = (Mutex::new(Vec::new()), Vec::new());
        let work = |&item: &char| {
            begun.lock().unwrap().push(item);
            if item == 'b' { Err("no b") } else { Ok(item) }
        };
        let ended = work_through(&['a', 'b', 'c'], NonZeroUsize::MIN, work, |at, item| {
            finished.push((at, item));
        });
        assert_eq!(ended, Err("no b"));
        assert_eq!(*begun.lock().unwrap(), ['a', 'b']);
        assert_eq!(finished, [(0, 'a')]);
    }
}

//! What was read from disk, shared by all spectators.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::reply::Miss;

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// Files that never stop changing are read for at most a fifth of the time.
const PAUSE_PER_READING: u32 = 4;

/// One value, read again when its files have changed.
pub struct Cached<T>(Mutex<Option<Reading<T>>>);

struct Reading<T> {
    value: Result<Arc<T>, Miss>,
    stamp: u64,
    trusted_until: Instant,
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Cached<T> {
    /// Callers who come during a reading wait for it, so a crowd costs no more than one.
    pub fn get(
        &self,
        stamp: impl FnOnce() -> u64,
        read: impl FnOnce(u64) -> Result<T, Miss>,
    ) -> Result<Arc<T>, Miss> {
        let mut slot = self.0.lock();
        let began = Instant::now();
        if let Some(last) = slot.as_ref().filter(|last| began < last.trusted_until) {
            return last.value.clone();
        }
        let stamp = stamp();
        let unchanged = slot.take().filter(|last| last.stamp == stamp && last.value.is_ok());
        let value = unchanged.map_or_else(|| read(stamp).map(Arc::new), |last| last.value);
        let pause = SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_READING);
        *slot =
            Some(Reading { value: value.clone(), stamp, trusted_until: Instant::now() + pause });
        value
    }
}

/// The values that were asked for last.
pub struct Shelf<T>(Mutex<Vec<(String, Arc<Cached<T>>)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    const ROOM: usize = 32;

    pub fn slot(&self, key: &str) -> Arc<Cached<T>> {
        let mut slots = self.0.lock();
        let known = slots.iter().position(|(known, _)| known == key);
        let (key, slot) = known.map_or_else(|| (key.into(), Arc::default()), |at| slots.remove(at));
        slots.insert(0, (key, Arc::clone(&slot)));
        slots.truncate(Self::ROOM);
        slot
    }
}

#[test]
fn a_shelf_keeps_the_32_values_that_were_asked_for_last() {
    let shelf = Shelf::default();
    let get = |key: u32, fresh| *shelf.slot(&key.to_string()).get(|| 0, |_| Ok(fresh)).unwrap();
    (0..33).for_each(|key| _ = get(key, "first"));
    assert_eq!([get(1, "second"), get(0, "second")], ["first", "second"]);
}

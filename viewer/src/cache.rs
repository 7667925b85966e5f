//! What was read from disk, shared by all clients.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;

use crate::reply::PageError;

const CAPACITY: NonZeroUsize = NonZeroUsize::new(32).unwrap();
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// Files that never stop changing are read for at most a fifth of the time.
const PAUSE_PER_READ: u32 = 4;

/// One value, read again when its files have changed.
pub struct Cached<T>(Mutex<Option<Entry<T>>>);

struct Entry<T> {
    value: Result<Arc<T>, PageError>,
    fingerprint: u64,
    fresh_until: Instant,
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Cached<T> {
    /// Callers who come during a read wait for it, so many cost no more than one.
    pub fn get(
        &self,
        fingerprint: impl FnOnce() -> u64,
        read: impl FnOnce(u64) -> Result<T, PageError>,
    ) -> Result<Arc<T>, PageError> {
        let mut slot = self.0.lock();
        let began = Instant::now();
        if let Some(last) = slot.as_ref().filter(|last| began < last.fresh_until) {
            return last.value.clone();
        }
        let fingerprint = fingerprint();
        let unchanged =
            slot.take().filter(|last| last.fingerprint == fingerprint && last.value.is_ok());
        let value = unchanged.map_or_else(|| read(fingerprint).map(Arc::new), |last| last.value);
        let pause = SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_READ);
        *slot =
            Some(Entry { value: value.clone(), fingerprint, fresh_until: Instant::now() + pause });
        value
    }
}

/// The values that were asked for last.
pub struct CacheMap<T>(Mutex<LruCache<String, Arc<Cached<T>>>>);

impl<T> Default for CacheMap<T> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(CAPACITY)))
    }
}

impl<T> CacheMap<T> {
    pub fn slot(&self, key: &str) -> Arc<Cached<T>> {
        Arc::clone(self.0.lock().get_or_insert_ref(key, Arc::default))
    }
}

#[test]
fn a_cache_keeps_the_32_values_that_were_asked_for_last() {
    let cache = CacheMap::default();
    let get = |key: u32, fresh| *cache.slot(&key.to_string()).get(|| 0, |_| Ok(fresh)).unwrap();
    (0..33).for_each(|key| _ = get(key, "first"));
    assert_eq!([get(1, "second"), get(0, "second")], ["first", "second"]);
}

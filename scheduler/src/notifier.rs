//! Messages for the user while work goes on, without repeats.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub(crate) struct Notifier {
    listener: Arc<dyn Fn(&str) + Send + Sync>,
    sent: Arc<Mutex<BTreeSet<String>>>,
}

impl Notifier {
    pub fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), sent: Arc::default() }
    }

    pub fn notify(&self, text: &str) {
        (self.listener)(text);
    }

    pub fn notify_once(&self, text: &str) {
        if self.sent.lock().unwrap_or_else(PoisonError::into_inner).insert(text.into()) {
            self.notify(text);
        }
    }
}

/// Reports once when a service goes down and when it is back, however many calls notice.
pub(crate) struct Outage {
    service: String,
    is_on: AtomicBool,
    notifier: Notifier,
}

impl Outage {
    pub fn new(service: String, notifier: &Notifier) -> Self {
        Self { service, is_on: false.into(), notifier: notifier.clone() }
    }

    pub fn begin(&self, cause: impl Display) {
        if !self.is_on.swap(true, Ordering::Relaxed) {
            self.notifier.notify(&format!("waiting for {}: {cause}", self.service));
        }
    }

    pub fn end(&self) {
        if self.is_on.swap(false, Ordering::Relaxed) {
            self.notifier.notify(&format!("{} is back", self.service));
        }
    }
}

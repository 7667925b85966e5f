//! What a person should hear of while work goes on, each thing once.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub(crate) struct News {
    listener: Arc<dyn Fn(&str) + Send + Sync>,
    told: Arc<Mutex<BTreeSet<String>>>,
}

impl News {
    pub fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), told: Arc::default() }
    }

    pub fn tell(&self, text: &str) {
        (self.listener)(text);
    }

    pub fn tell_once(&self, text: &str) {
        if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(text.into()) {
            self.tell(text);
        }
    }
}

/// Tells when a service goes and when it is back, however many calls notice.
pub(crate) struct Outage {
    service: String,
    is_on: AtomicBool,
    news: News,
}

impl Outage {
    pub fn new(service: String, news: &News) -> Self {
        Self { service, is_on: false.into(), news: news.clone() }
    }

    pub fn begin(&self, cause: impl Display) {
        if !self.is_on.swap(true, Ordering::Relaxed) {
            self.news.tell(&format!("waiting for {}: {cause}", self.service));
        }
    }

    pub fn end(&self) {
        if self.is_on.swap(false, Ordering::Relaxed) {
            self.news.tell(&format!("{} is back", self.service));
        }
    }
}

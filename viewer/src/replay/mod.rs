//! The replay of one session, and the site of a recording that stands alone.

mod page;
mod reel;
mod take;
mod talk;
mod timeline;

use std::path::Path;
use std::sync::Arc;

use maud::html;
use playlab_world_core::{Recording, RecordingError, Tick};

pub use take::{Source, Take};

use crate::cache::Cached;
use crate::folder::Folder;
use crate::frame::{Frame, clock};
use crate::redact::Redactor;
use crate::reply::{Ask, Content, Miss, News};
use crate::site::Pages;

/// The fragment that names a moment.
fn moment(tick: Tick) -> String {
    format!("#t={:.2}", tick.seconds())
}

/// One recording. No other file of its folder is read.
pub struct LoneRecording {
    folder: Folder,
    source: Source,
    redactor: Arc<Redactor>,
    take: Cached<Take>,
}

impl LoneRecording {
    /// Whether the file begins as a recording does. Damage further on is for its page to tell.
    pub fn is_at(path: &Path) -> bool {
        path.is_file() && !matches!(Recording::open(path), Err(RecordingError::Foreign { .. }))
    }

    pub fn new(folder: Folder, path: &Path, redactor: Arc<Redactor>) -> Self {
        let recording = path.file_name().unwrap_or_default().into();
        let source = Source { recording, transcript: None, is_running: None };
        Self { folder, source, redactor, take: Cached::default() }
    }

    fn take(&self) -> Result<Arc<Take>, Miss> {
        self.source.load(&self.take, &self.folder, &self.redactor)
    }
}

impl Pages for LoneRecording {
    fn addresses(&self) -> Result<Vec<String>, Miss> {
        Ok(self.take()?.names())
    }

    fn get(&self, ask: Ask<'_>) -> Result<Content, Miss> {
        let (take, title) = (self.take()?, self.source.recording.display().to_string());
        let facts = html! {
            @if let Some(recording) = &take.recording { span { "seed " (recording.origin().seed) } }
            @if !take.is_live { span { (clock(take.ticks().seconds())) " long" } }
        };
        take.get(ask.address, &Frame { ask, trail: Vec::new(), title }, facts)
    }

    fn news(&self, address: &str, cursor: &str) -> Result<Option<News>, Miss> {
        if address == "events" { self.take()?.news(cursor) } else { Err(Miss::Absent) }
    }
}

//! One session's recording and transcript, as far as they have come.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use flate2::Compression;
use flate2::write::GzEncoder;
use playlab_agent_harness::read_transcript;
use playlab_world_core::{Recording, Tick};
use serde::Serialize;

use super::keyframes::{AppearanceChange, Keyframes};
use super::timeline;
use super::transcript::{self, Line};
use crate::cache::Cached;
use crate::folder::Folder;
use crate::redact::Redactor;
use crate::reply::{FeedEvent, PageError};

/// A live timeline is sent again after so many ticks.
const TIMELINE_EVERY: u64 = 5 * Tick::PER_SECOND;

/// Where a replay's files are, inside the site's folder.
pub struct Source {
    pub recording: PathBuf,
    pub transcript: Option<PathBuf>,
    /// Whether its job is under way. `None` leaves that to the recording.
    pub is_running: Option<bool>,
}

pub struct Replay {
    pub recording: Option<Recording>,
    pub lines: Vec<Line>,
    pub is_live: bool,
    redactor: Arc<Redactor>,
    keyframes: OnceLock<Keyframes>,
    timeline: OnceLock<String>,
    gzipped: OnceLock<Result<Vec<u8>, PageError>>,
}

/// What a client lacks. `assets/keyframes.js` reads it.
#[derive(Serialize)]
struct Chunk<'a> {
    /// The first tick and the first line that it does not hold.
    cursor: String,
    ticks: u64,
    live: bool,
    #[serde(rename = "cues")]
    changes: &'a [AppearanceChange],
    moves: Vec<i64>,
    lines: &'a [Line],
    timeline: Option<&'a str>,
}

impl Source {
    pub fn load(
        &self,
        cache: &Cached<Replay>,
        folder: &Folder,
        redactor: &Arc<Redactor>,
    ) -> Result<Arc<Replay>, PageError> {
        let files = std::iter::once(&self.recording).chain(&self.transcript);
        cache.get(|| folder.fingerprint(files, self.is_running), |_| self.read(folder, redactor))
    }

    fn read(&self, folder: &Folder, redactor: &Arc<Redactor>) -> Result<Replay, PageError> {
        let recording = folder.optional(&self.recording)?.map(Recording::open);
        let recording = recording.transpose().map_err(PageError::unreadable)?;
        let lines = match (&self.transcript, &recording) {
            (Some(transcript), _) => {
                let entries = folder.optional(transcript)?.map(|path| read_transcript(&path));
                let entries =
                    entries.transpose().map_err(PageError::unreadable)?.unwrap_or_default();
                transcript::of_transcript(&entries, redactor)
            }
            (None, Some(recording)) => transcript::of_recording(recording, redactor),
            (None, None) => return Err(PageError::unreadable("The recording is gone.")),
        };
        let is_open = recording.as_ref().is_some_and(|it| !it.is_closed());
        Ok(Replay {
            recording,
            lines,
            is_live: self.is_running.unwrap_or(is_open),
            redactor: Arc::clone(redactor),
            keyframes: OnceLock::new(),
            timeline: OnceLock::new(),
            gzipped: OnceLock::new(),
        })
    }
}

impl Replay {
    pub fn ticks(&self) -> Tick {
        self.recording.as_ref().map(Recording::ticks).unwrap_or_default()
    }

    /// The activities as redacted HTML.
    pub fn timeline(&self) -> &str {
        self.timeline.get_or_init(|| {
            let timeline = self.recording.as_ref().map(timeline::of).unwrap_or_default();
            self.redactor.redact(&timeline.0).into()
        })
    }

    /// All of it, as gzipped JSON.
    pub fn gzipped(&self) -> Result<Vec<u8>, PageError> {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
            encoder.write_all(&serde_json::to_vec(&self.chunk(0, 0))?)?;
            encoder.finish()
        };
        self.gzipped.get_or_init(|| compress().map_err(PageError::unreadable)).clone()
    }

    pub fn next_event(&self, cursor: &str) -> Result<Option<FeedEvent>, PageError> {
        let numbers = cursor.split_once('.');
        let numbers = numbers.and_then(|(tick, line)| tick.parse().ok().zip(line.parse().ok()));
        let (tick, line) = numbers.unwrap_or((0, 0));
        if self.is_live && self.recording.is_none() {
            // Its job has just ended, and its files are on their way to another folder.
            return Ok(None);
        }
        if tick > self.ticks().0.saturating_add(1) || line > self.lines.len() {
            // The job was started over.
            return Ok(Some(FeedEvent {
                cursor: "0.0".into(),
                data: "null".into(),
                is_last: true,
            }));
        }
        let chunk = self.chunk(tick, line);
        if self.is_live && chunk.cursor == cursor {
            return Ok(None);
        }
        let data = serde_json::to_string(&chunk).map_err(PageError::unreadable)?;
        Ok(Some(FeedEvent { cursor: chunk.cursor, data, is_last: !self.is_live }))
    }

    fn chunk(&self, tick: u64, line: usize) -> Chunk<'_> {
        let keyframes = self
            .keyframes
            .get_or_init(|| self.recording.as_ref().map(Keyframes::of).unwrap_or_default());
        let next = self.ticks().0.saturating_add(1);
        let is_due = tick == 0 || !self.is_live || tick / TIMELINE_EVERY != next / TIMELINE_EVERY;
        Chunk {
            cursor: format!("{next}.{}", self.lines.len()),
            ticks: self.ticks().0,
            live: self.is_live,
            changes: keyframes.changes_from(tick),
            moves: keyframes.moves_from(tick),
            lines: &self.lines[line..],
            timeline: is_due.then(|| self.timeline()),
        }
    }
}

//! The session logs that assistants write for themselves, read as transcripts.

mod claude;
mod codex;
mod events;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use encoding_rs::UTF_8;
use events::Log;
use jiff::Timestamp;
use serde_json::Value;

use crate::transcript::VERSION;
use crate::{Entry, Event, Status, TranscriptError};

/// A session log of Claude Code or Codex, from a run made elsewhere.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AssistantLog {
    /// The assistant that wrote it: `claude-code` or `codex`.
    pub kind: &'static str,
    /// The first model that it names.
    pub model: Option<String>,
    /// When its first message was written.
    pub started: Timestamp,
    /// The session as a transcript. Its clock stops while the assistant waits for its user.
    pub entries: Vec<Entry>,
    /// How many lines of each kind were skipped.
    pub passed_over: BTreeMap<String, u64>,
}

impl AssistantLog {
    /// Reads a log of either assistant.
    ///
    /// # Errors
    ///
    /// If `path` is not a readable plain file, or holds no message of an assistant.
    pub fn read(path: &Path) -> Result<Self, TranscriptError> {
        let fail = |cause: String| TranscriptError::new(path, cause);
        let read_error = |cause: io::Error| fail(cause.to_string());
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path).map_err(read_error)?.is_file() {
            return Err(fail("this is not a plain file".into()));
        }
        let mut file = BufReader::new(File::open(path).map_err(read_error)?);
        let (mut log, mut codex, mut bytes) = (Log::default(), codex::Codex::default(), Vec::new());
        while file.read_until(b'\n', &mut bytes).map_err(read_error)? > 0 {
            let (text, _) = UTF_8.decode_with_bom_removal(&bytes);
            let text = text.trim();
            match serde_json::from_str::<Value>(text) {
                Ok(line) if line["type"].is_string() => log.read_line(&line, &mut codex),
                Err(_) if text.is_empty() => {}
                Err(_) if !bytes.ends_with(b"\n") => log.skip("cut last line"),
                _ => log.skip("unreadable line"),
            }
            bytes.clear();
        }
        let hint = "a log of Claude Code or Codex is JSON Lines in UTF-8, as the program wrote it";
        log.finish().ok_or_else(|| fail(format!("it holds no message of an assistant; {hint}")))
    }

    /// Writes it in the format that [`read_transcript`](crate::read_transcript) reads.
    ///
    /// # Errors
    ///
    /// If writing to `to` fails.
    pub fn write_transcript(&self, mut to: impl Write) -> io::Result<()> {
        self.entries.iter().try_for_each(|entry| writeln!(to, "{}", serde_json::to_string(entry)?))
    }
}

impl Log {
    fn read_line(&mut self, line: &Value, codex: &mut codex::Codex) {
        self.now = line["timestamp"].as_str().and_then(|text| text.parse().ok()).or(self.now);
        let before = self.events.len();
        let kind = if line["payload"].is_object() {
            codex.read_line(line, self);
            "codex"
        } else {
            claude::read_line(line, self);
            "claude-code"
        };
        self.kind = self.kind.or((self.events.len() > before).then_some(kind));
    }

    fn finish(self) -> Option<AssistantLog> {
        let is_own = |event: &Event| matches!(event, Event::Say { .. } | Event::ToolCall { .. });
        let kind = self.kind.filter(|_| self.events.iter().any(|(_, event)| is_own(event)))?;
        let started = self.events.iter().find_map(|(at, _)| *at).unwrap_or_default();
        let start = Event::Start {
            version: VERSION,
            agent: String::new(),
            prompt: String::new(),
            stepped: false,
        };
        let end = Event::End { status: Status::Ok, detail: String::new() };
        let (mut entries, mut last, mut millis) = (Vec::new(), started, 0);
        for (at, event) in [(None, start)].into_iter().chain(self.events).chain([(None, end)]) {
            let at = at.unwrap_or(last).max(last);
            if !matches!(event, Event::Message { .. }) {
                millis += at.duration_since(last).as_millis();
            }
            last = at;
            entries.push(Entry { seconds: millis as f64 / 1e3, tick: None, event });
        }
        let Self { model, passed_over, .. } = self;
        Some(AssistantLog { kind, model, started, entries, passed_over })
    }
}

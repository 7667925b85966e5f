//! The session logs that assistants write for themselves, read as transcripts.

mod claude;
mod codex;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::transcript::VERSION;
use crate::{Cue, Entry, Event, Status, TranscriptError};

/// A session log of Claude Code or Codex, from a run made elsewhere.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForeignLog {
    /// The assistant that wrote it: `claude-code` or `codex`.
    pub kind: &'static str,
    /// The first model that it names.
    pub model: Option<String>,
    /// When its first message was written.
    pub started: Timestamp,
    /// The session as a transcript. Its clock stops while the assistant waits for its user.
    pub entries: Vec<Entry>,
    /// How many lines of each sort were passed over.
    pub passed_over: BTreeMap<String, u64>,
}

impl ForeignLog {
    /// Reads a log of either assistant.
    pub fn read(path: &Path) -> Result<Self, TranscriptError> {
        let fail = |cause: String| TranscriptError::new(path, cause);
        let unread = |cause: io::Error| fail(cause.to_string());
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path).map_err(unread)?.is_file() {
            return Err(fail("this is not a plain file".into()));
        }
        let mut file = BufReader::new(File::open(path).map_err(unread)?);
        let (mut log, mut codex, mut bytes) = (Log::default(), codex::Codex::default(), Vec::new());
        while file.read_until(b'\n', &mut bytes).map_err(unread)? > 0 {
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            match serde_json::from_str::<Value>(text) {
                Ok(line) if line["type"].is_string() => log.hear(&line, &mut codex),
                Err(_) if text.is_empty() => {}
                Err(_) if !bytes.ends_with(b"\n") => log.pass_over("cut last line"),
                _ => log.pass_over("unreadable line"),
            }
            bytes.clear();
        }
        let mend = "a log of Claude Code or Codex is JSON Lines in UTF-8, as the program wrote it";
        log.finish().ok_or_else(|| fail(format!("it holds no message of an assistant; {mend}")))
    }

    /// Writes it in the format that [`read_transcript`](crate::read_transcript) reads.
    pub fn write_transcript(&self, mut to: impl Write) -> io::Result<()> {
        self.entries.iter().try_for_each(|entry| writeln!(to, "{}", serde_json::to_string(entry)?))
    }
}

#[derive(Default)]
struct Log {
    kind: Option<&'static str>,
    model: Option<String>,
    /// The time of the latest line that had one.
    now: Option<Timestamp>,
    events: Vec<(Option<Timestamp>, Event)>,
    passed_over: BTreeMap<String, u64>,
}

impl Log {
    fn hear(&mut self, line: &Value, codex: &mut codex::Codex) {
        self.now = line["timestamp"].as_str().and_then(|text| text.parse().ok()).or(self.now);
        let before = self.events.len();
        let kind = if line["payload"].is_object() {
            codex.hear(line, self);
            "codex"
        } else {
            claude::hear(line, self);
            "claude-code"
        };
        self.kind = self.kind.or((self.events.len() > before).then_some(kind));
    }

    fn push(&mut self, event: Event) {
        let is_blank = |text: &String| text.trim().is_empty();
        if !matches!(&event, Event::Say { text } | Event::Think { text } if is_blank(text)) {
            self.events.push((self.now, event));
        }
    }

    fn told(&mut self, text: String) {
        let is_first = !self.events.iter().any(|(_, it)| matches!(it, Event::Message { .. }));
        self.push(Event::Message { cue: if is_first { Cue::Begin } else { Cue::Continue }, text });
    }

    fn shell(&mut self, id: String, command: &Value) {
        self.push(Event::ToolCall { id, tool: "shell".into(), input: json!({"command": command}) });
    }

    fn name_model(&mut self, model: &Value) {
        self.model = self.model.take().or_else(|| model.as_str().map(Into::into));
    }

    fn pass_over(&mut self, sort: &str) {
        *self.passed_over.entry(sort.chars().take(60).collect()).or_default() += 1;
    }

    fn finish(self) -> Option<ForeignLog> {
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
        Some(ForeignLog { kind, model, started, entries, passed_over })
    }
}

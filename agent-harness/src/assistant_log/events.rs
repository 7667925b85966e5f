//! The events found in a log so far.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{Cue, Event};

#[derive(Default)]
pub(super) struct Log {
    pub kind: Option<&'static str>,
    pub model: Option<String>,
    /// The time of the latest line that had one.
    pub now: Option<Timestamp>,
    pub events: Vec<(Option<Timestamp>, Event)>,
    pub passed_over: BTreeMap<String, u64>,
}

impl Log {
    pub fn push(&mut self, event: Event) {
        let is_blank = |text: &String| text.trim().is_empty();
        if !matches!(&event, Event::Say { text } | Event::Think { text } if is_blank(text)) {
            self.events.push((self.now, event));
        }
    }

    pub fn push_message(&mut self, text: String) {
        let is_first = !self.events.iter().any(|(_, event)| matches!(event, Event::Message { .. }));
        self.push(Event::Message { cue: if is_first { Cue::Begin } else { Cue::Continue }, text });
    }

    pub fn shell(&mut self, id: String, command: &Value) {
        self.push(Event::ToolCall { id, tool: "shell".into(), input: json!({"command": command}) });
    }

    pub fn set_model(&mut self, model: &Value) {
        self.model = self.model.take().or_else(|| model.as_str().map(Into::into));
    }

    pub fn skip(&mut self, kind: &str) {
        *self.passed_over.entry(kind.chars().take(60).collect()).or_default() += 1;
    }
}

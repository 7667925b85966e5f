//! What differs between kinds of agent.

use serde_json::{Value, json};

use super::Outfit;
use crate::gateway::Gateway;
use crate::sandbox::Cell;
use crate::{Access, Cue, Event, SessionPlan};

/// A time limit in milliseconds that no outage reaches, and that a JavaScript timer can hold.
pub(super) const NEVER_MS: u32 = 2_000_000_000;

/// The protocol of one kind of program. It does no I/O on the program itself.
pub(super) trait Dialect {
    /// Greets the program that has just started. Sooner or later this leads to [`Step::Ready`].
    fn open(&mut self, steps: &mut Steps);

    /// Hands over a message. The warning may come in the middle of a turn.
    fn tell(&mut self, cue: Cue, text: &str, steps: &mut Steps);

    /// Reads a line of the program's standard output.
    fn hear(&mut self, line: &str, steps: &mut Steps);

    /// Called often, for what goes on without a word from the program.
    fn tick(&mut self, _: &mut Steps) {}

    /// Gives up what it has heard and not yet logged.
    fn close(&mut self, _: &mut Steps) {}

    /// Whether the program is the user's own, which may leave early and deals with its own errors.
    fn is_independent(&self) -> bool {
        false
    }
}

/// What a dialect asks of the conversation.
pub(super) enum Step {
    /// A line for the program's input.
    Send(String),
    Log(Event),
    Ready,
    /// The program has begun a turn by itself.
    Woke,
    /// With the reason, if the turn failed.
    TurnEnded(Option<String>),
    /// The program is of no more use.
    Broken(String),
}

#[derive(Default)]
pub(super) struct Steps(pub Vec<Step>);

impl Steps {
    pub(super) fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub(super) fn send(&mut self, line: &Value) {
        self.push(Step::Send(line.to_string()));
    }

    pub(super) fn log(&mut self, event: Event) {
        self.push(Step::Log(event));
    }

    pub(super) fn say(&mut self, text: String) {
        self.0.extend((!text.trim().is_empty()).then_some(Step::Log(Event::Say { text })));
    }

    pub(super) fn think(&mut self, text: String) {
        self.0.extend((!text.trim().is_empty()).then_some(Step::Log(Event::Think { text })));
    }

    pub(super) fn shell(&mut self, id: String, command: &Value) {
        self.log(Event::ToolCall { id, tool: "shell".into(), input: json!({"command": command}) });
    }
}

/// What a dialect is told before its program starts.
pub(super) struct Setting<'a> {
    pub outfit: &'a Outfit,
    pub cell: &'a Cell,
    pub plan: &'a SessionPlan,
    pub access: Option<&'a Access>,
    pub prompt: String,
    /// The world's host and port, as the program knows them.
    pub world: Option<String>,
    pub gateway: Option<&'a Gateway>,
    /// The gateway as the program knows it, without `/v1`.
    pub gateway_url: String,
}

impl Setting<'_> {
    pub(super) fn model(&self) -> &str {
        self.outfit.spec.model.as_deref().unwrap_or_default()
    }

    pub(super) fn pass(&self) -> &str {
        self.gateway.map_or("", Gateway::pass)
    }

    pub(super) fn loads_notes(&self) -> bool {
        self.outfit.spec.load_notes
    }

    pub(super) fn has_web_tools(&self) -> bool {
        self.outfit.spec.web_tools == Some(true)
    }
}

/// The text of a string, or of a list of content blocks.
pub(crate) fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            let texts = parts.iter().map(text_of).filter(|text| !text.is_empty());
            texts.collect::<Vec<_>>().join("\n")
        }
        Value::Object(block) => {
            block.get("text").or(block.get("content")).map(text_of).unwrap_or_default()
        }
        _ => String::new(),
    }
}

/// A string as TOML writes it, which here is as JSON does.
pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

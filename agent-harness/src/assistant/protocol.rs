//! What differs between kinds of agent.

use serde_json::{Value, json};

use crate::gateway::{Gateway, Upstream};
use crate::program::Program;
use crate::sandbox::{Container, OptDir};
use crate::spec::Kind;
use crate::{Access, AgentSpec, Cue, Event, Sandbox, SessionPlan};

/// A time limit in milliseconds that no outage reaches, and that a JavaScript timer can hold.
pub(super) const NEVER_MS: u32 = 2_000_000_000;

/// The protocol of one kind of program. It does no I/O on the program itself.
pub(super) trait Protocol {
    /// Starts the handshake with a new program. Sooner or later this leads to [`Step::Ready`].
    fn open(&mut self, steps: &mut Steps);

    /// Hands over a message. The warning may come in the middle of a turn.
    fn send_message(&mut self, cue: Cue, text: &str, steps: &mut Steps);

    /// Reads a line of the program's standard output.
    fn read_line(&mut self, line: &str, steps: &mut Steps);

    /// Called often, for what goes on without a word from the program.
    fn tick(&mut self, _: &mut Steps) {}

    /// Logs what it has read and still buffers.
    fn close(&mut self, _: &mut Steps) {}

    /// Whether the program is the user's own, which may leave early and deals with its own errors.
    fn is_user_program(&self) -> bool {
        false
    }
}

/// What a protocol asks of the conversation.
pub(super) enum Step {
    /// A line for the program's input.
    Send(String),
    Log(Event),
    Ready,
    /// The program has begun a turn by itself.
    TurnStarted,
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

/// All that a launcher found for its agents.
#[derive(Debug)]
pub(crate) struct AgentSetup {
    pub spec: AgentSpec,
    pub kind: Kind,
    pub sandbox: Sandbox,
    pub opt_dir: OptDir,
    pub program: Program,
    pub upstream: Option<Upstream>,
}

/// What a protocol is told before its program starts.
pub(super) struct SessionInfo<'a> {
    pub setup: &'a AgentSetup,
    pub container: &'a Container,
    pub plan: &'a SessionPlan,
    pub access: Option<&'a Access>,
    pub prompt: String,
    /// The world's host and port, as the program knows them.
    pub world: Option<String>,
    pub gateway: Option<&'a Gateway>,
    /// The gateway as the program knows it, without `/v1`.
    pub gateway_url: String,
}

impl SessionInfo<'_> {
    pub(super) fn model(&self) -> &str {
        self.setup.spec.model.as_deref().unwrap_or_default()
    }

    pub(super) fn placeholder_key(&self) -> &str {
        self.gateway.map_or("", Gateway::placeholder_key)
    }

    pub(super) fn loads_notes(&self) -> bool {
        self.setup.spec.load_notes
    }

    pub(super) fn has_web_tools(&self) -> bool {
        self.setup.spec.web_tools == Some(true)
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

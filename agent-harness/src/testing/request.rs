//! A request to the scripted model, read alike in all formats.

use axum::http::{HeaderMap, Uri};
use serde_json::Value;

use crate::Api;
use crate::assistant::text_of;

/// What an agent asked of the model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The format, by its route.
    pub api: Api,
    /// The whole body.
    pub body: Value,
    headers: HeaderMap,
}

impl Request {
    pub(super) fn read(url: &Uri, headers: &HeaderMap, body: &[u8]) -> Option<Self> {
        let api = match url.path() {
            "/v1/messages" => Api::Anthropic,
            "/v1/chat/completions" => Api::Openai,
            "/v1/responses" => Api::OpenaiResponses,
            _ => return None,
        };
        Some(Self { api, body: serde_json::from_slice(body).ok()?, headers: headers.clone() })
    }

    /// The value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The key, from whichever header holds it.
    pub fn key(&self) -> &str {
        let bearer = || self.header("authorization")?.strip_prefix("Bearer ");
        self.header("x-api-key").or_else(bearer).unwrap_or_default()
    }

    /// The system prompt, with the assistant's own instructions.
    pub fn system_prompt(&self) -> String {
        let is_system =
            |message: &&Value| message["role"] == "system" || message["role"] == "developer";
        let given = [&self.body["system"], &self.body["instructions"]];
        join(given.into_iter().chain(self.messages().iter().filter(is_system)))
    }

    /// All that is new since the model last spoke: messages and the results of tools.
    pub fn latest(&self) -> String {
        let is_models = |message: &Value| {
            message["role"] == "assistant"
                || message["type"].as_str().is_some_and(|kind| kind.ends_with("_call"))
        };
        let start = self.messages().iter().rposition(is_models).map(|last| last + 1);
        // Before its first reply, the system prompt may stand among the messages.
        let is_new = |message: &&Value| {
            start.is_some() || !(message["role"] == "system" || message["role"] == "developer")
        };
        join(self.messages()[start.unwrap_or(0)..].iter().filter(is_new))
    }

    /// The text of the whole conversation.
    pub fn conversation(&self) -> String {
        join(self.messages().iter())
    }

    /// Whether the model has been offered a tool of this name.
    pub(super) fn has_tool(&self, name: &str) -> bool {
        fn offers(holder: &Value, name: &str) -> bool {
            let is_it = |tool: &Value| tool["name"] == name || tool["function"]["name"] == name;
            holder["tools"]
                .as_array()
                .into_iter()
                .flatten()
                .any(|tool| is_it(tool) || offers(tool, name))
        }
        offers(&self.body, name) || self.messages().iter().any(|message| offers(message, name))
    }

    fn messages(&self) -> &[Value] {
        let lists = [&self.body["messages"], &self.body["input"]];
        lists.into_iter().find_map(Value::as_array).map_or(&[], Vec::as_slice)
    }
}

fn join<'a>(messages: impl Iterator<Item = &'a Value>) -> String {
    text_of(&messages.map(|message| message.get("output").unwrap_or(message).clone()).collect())
}

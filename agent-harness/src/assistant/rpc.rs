//! JSON-RPC, one message a line, as Codex and Kimi Code speak it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::protocol::{Steps, text_of};

/// The requests that await an answer.
#[derive(Default)]
pub(super) struct Rpc {
    sent: u64,
    awaited: BTreeMap<u64, &'static str>,
}

pub(super) enum Message {
    /// The answer to our request of this method.
    Answer(&'static str, Result<Value, String>),
    /// A notification, or a request if it has an `id`.
    Call { method: String, params: Value, id: Option<Value> },
}

impl Rpc {
    pub(super) fn request(&mut self, method: &'static str, params: Value, steps: &mut Steps) {
        self.sent += 1;
        self.awaited.insert(self.sent, method);
        steps.send(&json!({"jsonrpc": "2.0", "id": self.sent, "method": method, "params": params}));
    }

    pub(super) fn read(&mut self, line: &str) -> Option<Message> {
        let message: Value = serde_json::from_str(line).ok()?;
        if let Some(method) = message["method"].as_str() {
            let (params, id) = (message["params"].clone(), message.get("id").cloned());
            return Some(Message::Call { method: method.into(), params, id });
        }
        let method = self.awaited.remove(&message["id"].as_u64()?)?;
        let error = message.get("error").map(|error| text_of(&error["message"]));
        Some(Message::Answer(method, error.map_or_else(|| Ok(message["result"].clone()), Err)))
    }
}

pub(super) fn notify(method: &str, params: Value, steps: &mut Steps) {
    steps.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}));
}

/// Answers a request that only a person could, so that the program does not wait for ever.
pub(super) fn decline(id: &Value, steps: &mut Steps) {
    let error = json!({"code": -32601, "message": "nobody is here to answer"});
    steps.send(&json!({"jsonrpc": "2.0", "id": id, "error": error}));
}

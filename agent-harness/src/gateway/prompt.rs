//! The words of a request, to show what reached the model.

use serde_json::Value;

/// The first prompt of a session.
#[derive(Default)]
pub(super) struct FirstPrompt {
    /// Until the session has taken it.
    pub text: Option<String>,
    has_begun: bool,
    is_settled: bool,
}

impl FirstPrompt {
    /// A call that offers no tools may be a side request, such as naming the session, so a later call
    /// with tools takes its place.
    pub fn offer(&mut self, body: &[u8]) {
        if self.is_settled {
            return;
        }
        let request: Value = serde_json::from_slice(body).unwrap_or_default();
        let tools = [&request["tools"], &request["input"][0]["tools"]];
        self.is_settled = tools.iter().any(|tools| !tools[0].is_null());
        if !std::mem::replace(&mut self.has_begun, true) || self.is_settled {
            let mut text = String::new();
            for part in ["system", "instructions", "messages", "input", "tools"] {
                add_strings(&request[part], &mut text);
            }
            self.text = Some(text);
        }
    }
}

fn add_strings(value: &Value, text: &mut String) {
    match value {
        Value::String(words) => text.extend([words, "\n"]),
        Value::Array(items) => items.iter().for_each(|item| add_strings(item, text)),
        Value::Object(fields) => fields.values().for_each(|field| add_strings(field, text)),
        _ => {}
    }
}

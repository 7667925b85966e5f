//! The conversation in the Messages and the Chat Completions format.

use serde_json::{Value, json};

use super::history::History;
use super::message::{Message, Reply, ToolCall, clip};
use super::shell::TIMEOUT_SECONDS;
use crate::Api;
use crate::assistant::protocol::text_of;
use crate::gateway::Upstream;

pub(super) const TOOL: &str = "shell";

pub(super) fn request(upstream: &Upstream, history: &History) -> Value {
    let description = format!(
        "Runs a bash command in your workspace and returns what it prints. It is stopped after \
         {TIMEOUT_SECONDS} seconds; start longer jobs in the background."
    );
    let schema = json!({"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]});
    let mut request = if upstream.api == Api::Anthropic {
        let tool = json!({"name": TOOL, "description": description, "input_schema": schema});
        json!({"system": history.system(), "messages": anthropic_messages(history), "tools": [tool]})
    } else {
        let function = json!({"name": TOOL, "description": description, "parameters": schema});
        json!({"messages": chat_messages(history), "tools": [{"type": "function", "function": function}]})
    };
    request["model"] = upstream.model.as_str().into();
    request[upstream.length_field()] = history.output_tokens.into();
    request
}

fn anthropic_messages(history: &History) -> Vec<Value> {
    let text = |text: &str| json!({"type": "text", "text": text});
    let mut turns: Vec<(&str, Vec<Value>)> = Vec::new();
    for message in &history.messages {
        let (role, blocks) = match message {
            Message::User(words) => ("user", vec![text(words)]),
            Message::Result { id, output, is_error } => (
                "user",
                vec![
                    json!({"type": "tool_result", "tool_use_id": id, "content": output, "is_error": is_error}),
                ],
            ),
            Message::Model(reply) => {
                let said = (!reply.text.trim().is_empty()).then(|| text(&reply.text));
                let calls = reply.calls.iter().map(|ToolCall { id, tool, input }| {
                    json!({"type": "tool_use", "id": id, "name": tool, "input": input})
                });
                ("assistant", reply.reasoning.iter().cloned().chain(said).chain(calls).collect())
            }
        };
        match turns.last_mut() {
            Some((last, earlier)) if *last == role => earlier.extend(blocks),
            _ => turns.push((role, blocks)),
        }
    }
    // The next call then reads all up to here from the cache.
    if let Some(block) = turns.last_mut().and_then(|(_, blocks)| blocks.last_mut()) {
        block["cache_control"] = json!({"type": "ephemeral"});
    }
    turns.into_iter().map(|(role, content)| json!({"role": role, "content": content})).collect()
}

fn chat_messages(history: &History) -> Vec<Value> {
    let mut messages = vec![json!({"role": "system", "content": history.system()})];
    for message in &history.messages {
        let next = match message {
            Message::User(text) => {
                // Some chat templates insist that roles alternate.
                let earlier = messages.pop_if(|last| last["role"] == "user");
                json!({"role": "user", "content": text_of(&json!([earlier, text]))})
            }
            Message::Result { id, output, .. } => {
                json!({"role": "tool", "tool_call_id": id, "content": output})
            }
            Message::Model(reply) => chat_reply(reply),
        };
        messages.push(next);
    }
    messages
}

fn chat_reply(reply: &Reply) -> Value {
    let mut message = json!({"role": "assistant", "content": reply.text});
    let calls = reply.calls.iter().map(|ToolCall { id, tool, input }| {
        json!({"id": id, "type": "function", "function": {"name": tool, "arguments": input.to_string()}})
    });
    if !reply.calls.is_empty() {
        message["tool_calls"] = calls.collect();
    }
    if let Some(reasoning) = reply.reasoning.first() {
        message["reasoning_content"] = reasoning.clone();
    }
    message
}

pub(super) fn reply(api: Api, body: &Value) -> Result<Reply, String> {
    let read = if api == Api::Anthropic { read_anthropic(body) } else { read_chat(body) };
    read.ok_or_else(|| {
        format!("the reply is not in the expected format: {}", clip(&body.to_string(), 300))
    })
}

fn read_anthropic(body: &Value) -> Option<Reply> {
    let mut reply = Reply::default();
    for block in body["content"].as_array()? {
        match block["type"].as_str()? {
            "text" => reply.text += &text_of(block),
            "thinking" | "redacted_thinking" => {
                reply.thought += &text_of(&block["thinking"]);
                reply.reasoning.push(block.clone());
            }
            "tool_use" => reply.calls.push(ToolCall {
                id: text_of(&block["id"]),
                tool: text_of(&block["name"]),
                input: block["input"].clone(),
            }),
            _ => {}
        }
    }
    let parts = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
    let counts = parts.iter().filter_map(|part| body["usage"][part].as_u64());
    Some(Reply { prompt_tokens: counts.fold(0, u64::saturating_add), ..reply })
}

fn read_chat(body: &Value) -> Option<Reply> {
    let message = body["choices"][0].get("message")?;
    let call = |call: &Value| {
        let arguments = &call["function"]["arguments"];
        // Arguments that are no JSON must not be sent back as they are: servers parse them.
        let parsed = arguments
            .as_str()
            .map(|text| serde_json::from_str(text).unwrap_or(json!({"invalid": text})));
        let input = parsed.unwrap_or_else(|| arguments.clone());
        ToolCall { id: text_of(&call["id"]), tool: text_of(&call["function"]["name"]), input }
    };
    Some(Reply {
        text: text_of(&message["content"]),
        thought: text_of(message.get("reasoning_content").unwrap_or(&message["reasoning"])),
        calls: message["tool_calls"].as_array().into_iter().flatten().map(call).collect(),
        prompt_tokens: body["usage"]["prompt_tokens"].as_u64().unwrap_or(0),
        reasoning: message
            .get("reasoning_content")
            .filter(|text| text.is_string())
            .cloned()
            .into_iter()
            .collect(),
    })
}

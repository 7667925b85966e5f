//! A line of a log in Codex's `sessions` folder.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::events::Log;
use crate::Event;
use crate::assistant::text_of;

/// How the messages start that Codex itself writes in the user's name.
const OWN_MESSAGES: [&str; 4] =
    ["<environment_context>", "<user_instructions>", "<turn_aborted>", "# AGENTS.md instructions"];

#[derive(Default)]
pub(super) struct Codex {
    calls: BTreeSet<String>,
    /// JavaScript that is running and has used no tool yet. Its uses of tools replace it.
    script: Option<(Option<Timestamp>, Event)>,
}

impl Codex {
    pub(super) fn read_line(&mut self, line: &Value, log: &mut Log) {
        let (kind, payload) = (line["type"].as_str().unwrap_or_default(), &line["payload"]);
        let id = text_of(&payload["call_id"]);
        match (kind, payload["type"].as_str().unwrap_or_default()) {
            ("turn_context", _) => log.set_model(&payload["model"]),
            ("compacted", _) => log.push(Event::Compaction),
            ("response_item", "message") => message(payload, log),
            ("response_item", "reasoning") => {
                let text = text_of(&json!([payload["summary"], payload["content"]]));
                log.push(Event::Think { text });
            }
            ("response_item", "custom_tool_call") if payload["name"] == "exec" => {
                let input = json!({"code": payload["input"]});
                self.script = Some((log.now, Event::ToolCall { id, tool: "exec".into(), input }));
            }
            ("response_item", "function_call" | "custom_tool_call") => {
                self.calls.insert(id.clone());
                call(id, payload, log);
            }
            ("response_item", "function_call_output" | "custom_tool_call_output") => {
                let script = self.script.take();
                if self.calls.contains(&id) || script.is_some() {
                    log.events.extend(script);
                    log.push(result(id, &text_of(&payload["output"])));
                }
            }
            ("event_msg", "item_completed") => self.completed(payload, log),
            (_, "") => log.skip(kind),
            (_, inner) => log.skip(&format!("{kind}/{inner}")),
        }
    }

    /// Only the tools that a script used are new here.
    fn completed(&mut self, payload: &Value, log: &mut Log) {
        let (item, id) = (&payload["item"], text_of(&payload["item"]["id"]));
        let (tool, input) = match item["type"].as_str().filter(|_| !self.calls.contains(&id)) {
            Some("CommandExecution") => ("shell", json!({"command": line_of(&item["command"])})),
            Some("FileChange") => ("fileChange", json!({"changes": item["changes"]})),
            _ => return log.skip("event_msg/item_completed"),
        };
        let began = payload["started_at_ms"].as_i64().map(Timestamp::from_millisecond);
        let began = self.script.take().map_or(began.and_then(Result::ok), |(at, _)| at);
        let call = Event::ToolCall { id: id.clone(), tool: tool.into(), input };
        log.events.push((began.min(log.now), call));
        let output = text_of(&item["aggregated_output"]);
        log.push(Event::ToolResult { id, output, is_error: item["status"] == "failed" });
    }
}

fn message(payload: &Value, log: &mut Log) {
    let text = text_of(&payload["content"]);
    match payload["role"].as_str() {
        Some("assistant") => log.push(Event::Say { text }),
        Some("user") if !OWN_MESSAGES.iter().any(|own| text.starts_with(own)) => {
            log.push_message(text)
        }
        _ => log.skip("program's message"),
    }
}

fn call(id: String, payload: &Value, log: &mut Log) {
    let arguments = payload["arguments"].as_str().and_then(|text| serde_json::from_str(text).ok());
    let input: Value = arguments.unwrap_or_else(|| json!({"input": payload["input"]}));
    match payload["name"].as_str().unwrap_or_default() {
        "exec_command" => log.shell(id, &input["cmd"]),
        "shell" | "shell_command" => log.shell(id, &line_of(&input["command"])),
        tool => log.push(Event::ToolCall { id, tool: tool.into(), input }),
    }
}

/// A command that may be given as a list of words, as one line.
fn line_of(command: &Value) -> Value {
    match command.as_array().map(Vec::as_slice) {
        Some([_shell, flag, line]) if flag == "-lc" || flag == "-c" => line.clone(),
        Some(words) => words.iter().map(text_of).collect::<Vec<_>>().join(" ").into(),
        None => command.clone(),
    }
}

/// A command's output comes below a few lines on how it ran.
fn result(id: String, text: &str) -> Event {
    let parts = text.split_once("Output:\n").filter(|(head, _)| head.contains("Wall time"));
    let (head, output) = parts.unwrap_or(("", text));
    let mut codes = head.lines().filter(|line| line.to_lowercase().contains("exit"));
    Event::ToolResult {
        id,
        output: output.into(),
        is_error: codes.any(|line| !line.ends_with(" 0")),
    }
}

//! A line of a log in Claude Code's `projects` folder.

use serde_json::Value;

use super::events::Log;
use crate::Event;
use crate::assistant::text_of;

pub(super) fn read_line(line: &Value, log: &mut Log) {
    let (kind, message) = (line["type"].as_str().unwrap_or_default(), &line["message"]);
    match kind {
        _ if line["isSidechain"] == true => log.skip("subagent"),
        "system" if line["subtype"] == "compact_boundary" => log.push(Event::Compaction),
        // The program's own messages are formatted as the user's or the model's.
        "user" if line["isMeta"] == true || line["isCompactSummary"] == true => {
            log.skip("program's message");
        }
        "assistant" if message["model"] == "<synthetic>" => log.skip("program's message"),
        "user" | "assistant" if message["content"].is_string() => {
            push_text(kind, text_of(&message["content"]), log);
        }
        "user" | "assistant" if message["content"].is_array() => {
            log.set_model(&message["model"]);
            for block in message["content"].as_array().into_iter().flatten() {
                read_block(kind, block, log);
            }
        }
        _ => log.skip(kind),
    }
}

fn push_text(role: &str, text: String, log: &mut Log) {
    if role == "user" { log.push_message(text) } else { log.push(Event::Say { text }) }
}

fn read_block(role: &str, block: &Value, log: &mut Log) {
    let (id, input) = (text_of(&block["id"]), &block["input"]);
    match block["type"].as_str().unwrap_or_default() {
        "text" => push_text(role, text_of(block), log),
        "thinking" => log.push(Event::Think { text: text_of(&block["thinking"]) }),
        "tool_use" if block["name"] == "Bash" => log.shell(id, &input["command"]),
        "tool_use" => {
            log.push(Event::ToolCall { id, tool: text_of(&block["name"]), input: input.clone() });
        }
        "tool_result" => log.push(Event::ToolResult {
            id: text_of(&block["tool_use_id"]),
            output: text_of(&block["content"]),
            is_error: block["is_error"] == true,
        }),
        other => log.skip(&format!("{role}/{other}")),
    }
}

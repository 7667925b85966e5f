//! A line of a log in Claude Code's `projects` folder.

use serde_json::Value;

use super::Log;
use crate::Event;
use crate::assistant::text_of;

pub(super) fn hear(line: &Value, log: &mut Log) {
    let (kind, message) = (line["type"].as_str().unwrap_or_default(), &line["message"]);
    match kind {
        _ if line["isSidechain"] == true => log.pass_over("subagent"),
        "system" if line["subtype"] == "compact_boundary" => log.push(Event::Compaction),
        // The program's own words come dressed as the user's or the model's.
        "user" if line["isMeta"] == true || line["isCompactSummary"] == true => {
            log.pass_over("program's message");
        }
        "assistant" if message["model"] == "<synthetic>" => log.pass_over("program's message"),
        "user" | "assistant" if message["content"].is_string() => {
            spoke(kind, text_of(&message["content"]), log);
        }
        "user" | "assistant" if message["content"].is_array() => {
            log.name_model(&message["model"]);
            for block in message["content"].as_array().into_iter().flatten() {
                hear_block(kind, block, log);
            }
        }
        _ => log.pass_over(kind),
    }
}

fn spoke(role: &str, text: String, log: &mut Log) {
    if role == "user" { log.told(text) } else { log.push(Event::Say { text }) }
}

fn hear_block(role: &str, block: &Value, log: &mut Log) {
    let (id, input) = (text_of(&block["id"]), &block["input"]);
    match block["type"].as_str().unwrap_or_default() {
        "text" => spoke(role, text_of(block), log),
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
        other => log.pass_over(&format!("{role}/{other}")),
    }
}

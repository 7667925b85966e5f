//! What an agent did in a trial, for a person to read and for an audit to count.

use playlab_agent_harness::{Cue, Entry, Event};
use playlab_memory_store::clipped;
use serde_json::Value;

/// How many bytes the plain text keeps of a message or a call, and of a tool's answer.
const MAX_MESSAGE_BYTES: usize = 4000;
const MAX_RESULT_BYTES: usize = 1000;
/// The keys under which the assistants' tools name a skill, a path or a search.
const SUBJECTS: [&str; 7] =
    ["skill", "file_path", "notebook_path", "path", "pattern", "name", "description"];

/// Each tool call: the command, or the tool with what it opened. None is cut, since the command
/// that a note names may follow a long script.
pub(crate) fn actions(entries: &[Entry]) -> Vec<String> {
    let action = |entry: &Entry| match &entry.event {
        Event::ToolCall { tool, input, .. } => Some(action(tool, input)),
        _ => None,
    };
    entries.iter().filter_map(action).collect()
}

fn action(tool: &str, input: &Value) -> String {
    if let Some(command) = input["command"].as_str().filter(|_| tool == "shell") {
        return command.into();
    }
    // Codex lists the files of a patch.
    let changed = input["changes"].as_array().into_iter().flatten().map(|change| &change["path"]);
    let subjects = SUBJECTS.iter().map(|key| &input[key]).chain(changed).filter_map(Value::as_str);
    let subjects = subjects.map(|subject| subject.strip_prefix("/workspace/").unwrap_or(subject));
    [tool].into_iter().chain(subjects).collect::<Vec<_>>().join(" ")
}

/// The last thing that the agent said.
pub(crate) fn answer(entries: &[Entry]) -> &str {
    let said = entries.iter().rev().find_map(|entry| match &entry.event {
        Event::Say { text } if !text.trim().is_empty() => Some(text.as_str()),
        _ => None,
    });
    said.unwrap_or_default()
}

/// The whole session as plain text.
pub(crate) fn plain(entries: &[Entry]) -> String {
    let paragraph = |entry: &Entry| match &entry.event {
        Event::Message { cue: Cue::Begin, text } => {
            Some(format!("Task: {}", clipped(text, MAX_MESSAGE_BYTES)))
        }
        Event::Say { text } => Some(format!("Agent: {}", clipped(text, MAX_MESSAGE_BYTES))),
        Event::ToolCall { tool, input, .. } => {
            Some(format!("$ {}", clipped(&action(tool, input), MAX_MESSAGE_BYTES)))
        }
        Event::ToolResult { output, .. } if !output.trim().is_empty() => {
            let output = clipped(output, MAX_RESULT_BYTES);
            Some(output.lines().map(|line| format!("  | {line}")).collect::<Vec<_>>().join("\n"))
        }
        Event::Incident { kind, detail, .. } => Some(format!("[{kind}: {detail}]")),
        _ => None,
    };
    entries.iter().filter_map(paragraph).flat_map(|text| [text, "\n".into()]).collect()
}

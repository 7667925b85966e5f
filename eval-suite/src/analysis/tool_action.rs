//! A use of a tool, in terms that are the same for every assistant.

use serde_json::Value;

/// What a tool call did.
#[derive(Debug, PartialEq)]
pub(crate) enum ToolAction {
    Run(String),
    Read(String),
    Write {
        path: String,
        text: String,
    },
    /// Any other tool, with its input.
    Use(String),
}

impl ToolAction {
    /// Tools are told apart by their inputs, since their names differ. A patch is an action a file.
    pub fn all_in(tool: &str, input: &Value) -> Vec<Self> {
        let path = first_text(input, &["file_path", "path"]);
        let written = first_text(input, &["content", "new_string"]);
        let patch = first_text(input, &["input"]).filter(|_| tool == "apply_patch");
        let action = match (first_text(input, &["command"]), path, written, patch) {
            (Some(command), ..) => Self::Run(unwrapped(command)),
            (_, Some(path), Some(text), _) => Self::Write { path: path.into(), text: text.into() },
            (_, Some(path), None, _) if tool == "Read" || tool == "imageView" => {
                Self::Read(path.into())
            }
            (.., Some(patch)) => return patched(patch),
            _ if tool == "fileChange" => return changed(&input["changes"]),
            _ => Self::Use(input.to_string()),
        };
        vec![action]
    }
}

fn first_text<'a>(input: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| input[key].as_str())
}

/// Codex reports a command together with the shell that ran it.
fn unwrapped(command: &str) -> String {
    let words = command.starts_with('/').then(|| shlex::split(command)).flatten();
    match words.as_deref() {
        Some([shell, flag, line]) if shell.ends_with("sh") && (flag == "-lc" || flag == "-c") => {
            line.clone()
        }
        _ => command.into(),
    }
}

fn added_lines(diff: &str) -> String {
    diff.lines().filter_map(|line| line.strip_prefix('+')).collect::<Vec<_>>().join("\n")
}

fn patched(patch: &str) -> Vec<ToolAction> {
    let file = |section: &str| {
        let (title, diff) = section.split_once('\n')?;
        Some(ToolAction::Write { path: title.split_once(": ")?.1.into(), text: added_lines(diff) })
    };
    patch.split("\n*** ").filter_map(file).collect()
}

/// Codex lists changes in a session, and keys them by path in a log.
fn changed(changes: &Value) -> Vec<ToolAction> {
    let listed = changes.as_array().into_iter().flatten();
    let listed = listed.map(|change| (change["path"].as_str().unwrap_or_default(), change));
    let keyed = changes.as_object().into_iter().flatten().map(|(path, it)| (path.as_str(), it));
    let write = |(path, change): (&str, &Value)| {
        let text = first_text(change, &["diff", "unified_diff", "content"]).unwrap_or_default();
        let text = if text.starts_with("@@") { added_lines(text) } else { text.into() };
        ToolAction::Write { path: path.into(), text }
    };
    listed.chain(keyed).map(write).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_way_to_write_a_file_is_one_deed() {
        let patch = "*** Begin Patch\n*** Add File: a.md\n+hello\n*** End Patch";
        for (tool, input) in [
            ("Write", json!({"file_path": "a.md", "content": "hello"})),
            ("Edit", json!({"path": "a.md", "old_string": "x", "new_string": "hello"})),
            ("apply_patch", json!({"input": patch})),
            (
                "fileChange",
                json!({"changes": [{"path": "a.md", "diff": "@@ -1 +1 @@\n-x\n+hello"}]}),
            ),
            ("fileChange", json!({"changes": {"a.md": {"type": "add", "content": "hello"}}})),
        ] {
            let written = ToolAction::Write { path: "a.md".into(), text: "hello".into() };
            assert_eq!(ToolAction::all_in(tool, &input), [written], "{input}");
        }
    }
}

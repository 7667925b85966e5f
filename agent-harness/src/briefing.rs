//! What an agent is told: the system prompt and the three messages.

use std::fs;
use std::io::Read;
use std::path::{Component, Path};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::SpecError;
use crate::template::{EPISODIC, PERSONA, SEMANTIC};

const PLACEHOLDERS: [&str; 8] =
    ["name", "workspace", "address", "token", "persona", "semantic", "episodes", "goal"];
/// How much of one file goes into the prompt.
const MOST_SHOWN: usize = 256 << 10;
/// How much of the episodes' file is searched for summaries.
const MOST_READ: usize = 64 << 20;

/// The system prompt and the orchestrator's three messages.
///
/// The prompt may use `{name}`, `{workspace}`, `{address}`, `{token}`, `{goal}`, `{persona}`,
/// `{semantic}`, `{episodes}` and `{file:PATH}` for any file of the workspace. A prompt without
/// `{goal}` has the goal added to its end. The messages may use `{goal}` and `{remaining}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Briefing {
    /// The system prompt.
    pub prompt: String,
    /// The first message.
    pub begin: String,
    /// The answer to every end of turn; `continue` in a file.
    #[serde(rename = "continue")]
    pub proceed: String,
    /// The message shortly before the end.
    pub warning: String,
}

impl Default for Briefing {
    fn default() -> Self {
        Self {
            prompt: include_str!("../template/prompt.md").into(),
            begin: "Begin".into(),
            proceed: "Please don't stop. Just continue doing whatever you want to do.".into(),
            warning: "You will be reset in {remaining}. Update your workspace memory files now."
                .into(),
        }
    }
}

/// What the prompt's placeholders stand for.
pub(crate) struct Facts<'a> {
    pub name: &'a str,
    /// Where the workspace's files are read from.
    pub files: &'a Path,
    /// Where the agent finds them.
    pub workspace: &'a str,
    pub address: &'a str,
    pub token: &'a str,
    pub goal: Option<&'a str>,
}

impl Briefing {
    /// Finds an empty message, and a placeholder that looks like a misspelt one.
    pub fn check(&self) -> Result<(), SpecError> {
        let messages =
            [("begin", &self.begin), ("continue", &self.proceed), ("warning", &self.warning)];
        if let Some((key, _)) = messages.iter().find(|(_, text)| text.trim().is_empty()) {
            return Err(SpecError::new(
                key,
                format!("the message \"{key}\" is empty; give it a text"),
            ));
        }
        let mut mistake = None;
        fill(&self.prompt, |word| {
            let near = PLACEHOLDERS.iter().find(|known| strsim::osa_distance(known, word) == 1);
            if let Some(known) = near {
                mistake =
                    Some(format!("unknown placeholder {{{word}}}; did you mean {{{known}}}?"));
            } else if word.strip_prefix("file:").is_some_and(|path| !stays_inside(path)) {
                mistake = Some(format!("{{{word}}} must name a file inside the workspace"));
            }
            None
        });
        mistake.map_or(Ok(()), |message| Err(SpecError::new("prompt", message)))
    }

    pub(crate) fn system_prompt(&self, facts: &Facts<'_>) -> String {
        let mut prompt = self.prompt.clone();
        if !prompt.contains("{goal}") && !self.begin.contains("{goal}") {
            prompt.push_str("\n\n{goal}");
        }
        // An empty paragraph would show that something was left out.
        if facts.goal.is_none() {
            prompt = prompt.replace("\n\n{goal}", "");
        }
        let file = |name: &str| shown(name, &read_note(facts.files, name, MOST_SHOWN + 1));
        let persona = file(PERSONA);
        if persona.is_empty() {
            prompt = prompt.replace("\n\n{persona}", "");
        }
        let filled = fill(&prompt, |word| match word {
            "name" => Some(facts.name.into()),
            "workspace" => Some(facts.workspace.into()),
            "address" => Some(facts.address.into()),
            "token" => Some(facts.token.into()),
            "goal" => Some(facts.goal.unwrap_or_default().into()),
            "persona" => Some(persona.clone()),
            "semantic" => Some(file(SEMANTIC)),
            "episodes" => Some(episodes(&read_note(facts.files, EPISODIC, MOST_READ))),
            _ => word.strip_prefix("file:").map(file),
        });
        filled.trim().into()
    }
}

pub(crate) fn message(text: &str, goal: Option<&str>, remaining: Duration) -> String {
    fill(text, |word| match word {
        "goal" => Some(goal.unwrap_or_default().into()),
        "remaining" => Some(in_words(remaining)),
        _ => None,
    })
}

/// Replaces each `{word}` that `value` knows, in one pass, so that no value is expanded in turn.
fn fill(text: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(word, rest)| Some((value(word)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_str(), rest]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}

fn in_words(span: Duration) -> String {
    let (count, unit) = match span.as_secs_f64().ceil() as u64 {
        seconds if seconds >= 60 && seconds % 60 == 0 => (seconds / 60, "minute"),
        seconds => (seconds, "second"),
    };
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

fn stays_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The start of a regular file in the workspace. A link, a pipe or a missing file is empty.
fn read_note(workspace: &Path, name: &str, most: usize) -> String {
    let kind =
        |part: &Path| fs::symlink_metadata(workspace.join(part)).map(|found| found.file_type());
    let name_path = Path::new(name);
    let mut folders = name_path.ancestors().skip(1).filter(|part| !part.as_os_str().is_empty());
    let is_plain = stays_inside(name)
        && folders.all(|folder| kind(folder).is_ok_and(|kind| kind.is_dir()))
        && kind(name_path).is_ok_and(|kind| kind.is_file());
    let mut bytes = Vec::new();
    if is_plain && let Ok(file) = fs::File::open(workspace.join(name)) {
        // What was read before an error is still the start of the note.
        let _ = file.take(most as u64).read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace('\0', "")
}

fn shown(name: &str, text: &str) -> String {
    if text.len() <= MOST_SHOWN {
        return text.trim().into();
    }
    format!("{}\n[The rest is in {name}.]", &text[..text.floor_char_boundary(MOST_SHOWN)])
}

/// A line for each of the latest episodes that fit.
fn episodes(file: &str) -> String {
    let headline = |line: &str| {
        let episode: Value = serde_json::from_str(line).ok()?;
        let summary = episode["summary"].as_str()?.replace('\0', "");
        Some(match &episode["timestamp"] {
            Value::Null => format!("- {summary}"),
            Value::String(time) => format!("- {time}: {summary}"),
            time => format!("- {time}: {summary}"),
        })
    };
    let (mut lines, mut size) = (Vec::new(), 0);
    for line in file.lines().rev().filter_map(headline) {
        size += line.len() + 1;
        if size > MOST_SHOWN {
            lines.push(format!("[Earlier episodes are in {EPISODIC}.]"));
            break;
        }
        lines.push(line);
    }
    lines.reverse();
    lines.join("\n")
}

//! A first suite file for a repository.

mod project;

use std::fmt::Write;
use std::path::Path;

use playlab_memory_store::{Assistant, NoteSet, Snapshot};
use toml_edit::{Array, Value};

use crate::SuiteError;
use crate::git::Repository;
use crate::toolchain::{Toolchain, is_system, on_path};
use project::Project;

/// A suite file that has not been saved yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// Its text, with comments.
    pub text: String,
    /// What was found and guessed, a line each.
    pub remarks: Vec<String>,
}

/// Drafts a suite for the repository in `folder`. Without an `assistant`, it takes one that loads
/// the notes there and is installed.
///
/// # Errors
///
/// If `folder` is in no git repository, or its notes cannot be read.
pub fn init(folder: &Path, assistant: Option<Assistant>) -> Result<Draft, SuiteError> {
    Repository::open(folder)?;
    let notes = Snapshot::read_assistant_notes(folder)?.snapshot;
    let loaded_by = |assistant: Assistant| {
        let notes = NoteSet::for_assistant(notes.clone(), assistant);
        let mut files: Vec<String> = notes.entries().iter().map(|it| it.file.clone()).collect();
        files.dedup();
        files
    };
    let assistant = assistant.unwrap_or_else(|| {
        let rank = |&assistant: &Assistant| {
            (!loaded_by(assistant).is_empty(), on_path(defaults(assistant).0).is_some())
        };
        Assistant::ALL.iter().copied().rev().max_by_key(rank).unwrap_or(Assistant::ClaudeCode)
    });
    let (files, model, project) =
        (loaded_by(assistant), defaults(assistant).1, Project::guess(folder));

    let commands = project.iter().flat_map(|project| project.setup.iter().chain([&project.check]));
    let commands: Vec<&str> = commands.map(String::as_str).collect();
    let mut toolchains = Toolchain::used_by(commands.iter().copied());
    toolchains.retain(|toolchain| toolchain.find(folder).is_some());
    let mounts = mounts(&commands, &toolchains);
    let toolchains: Vec<&str> = toolchains.iter().map(|toolchain| toolchain.name()).collect();

    let mut text = String::from(
        "# The tasks on which playlab tests this repository's notes. Paths start at this folder.\n\
         #   playlab suite mine      adds tasks from git history\n\
         #   playlab suite check     skips those that cannot tell good work from none\n\
         #   playlab memory audit    finds the notes that help or hurt\n",
    );
    let mut add = |comment: &str, key: &str, value: Value, is_on: bool| {
        let _ = write!(text, "\n# {comment}\n{}{key} = {value}\n", if is_on { "" } else { "# " });
    };
    let agent = [("kind", assistant.as_str()), ("model", model)].into_iter().collect();
    add("The kind is claude-code, codex or kimi-code.", "agent", Value::InlineTable(agent), true);
    let comment = "All that this agent loads is tested, unless you name fewer files.";
    add(comment, "notes", Array::from_iter(&files).into(), false);
    let setup = project.as_ref().and_then(|project| project.setup.as_deref());
    let comment = "Runs with the network, once for each state of the lock files, and is cached.";
    add(comment, "setup", setup.unwrap_or("make deps").into(), setup.is_some());
    let check = project.as_ref().map(|project| project.check.as_str());
    let comment = "Runs after the agent, and exit code 0 passes. $TESTS names the task's tests.";
    add(comment, "check", check.unwrap_or("make test").into(), check.is_some());
    let comment = "Shown read-only in the sandbox, without credentials: rustup, nvm, uv or pyenv.";
    add(comment, "toolchains", Array::from_iter(toolchains.clone()).into(), true);
    if !mounts.is_empty() {
        add("Other installations to show there.", "mounts", Array::from_iter(&mounts).into(), true);
    }
    if let Some(path) = project.as_ref().and_then(|project| project.path) {
        add("Folders that come first on PATH.", "path", Array::from_iter([path]).into(), true);
    }
    add("How long the agent may work on a task.", "timeout", "15m".into(), true);
    text += "\n[budget]\nusd = 50.0\n";

    let listed =
        |names: &[&str]| if names.is_empty() { "none found".into() } else { names.join(", ") };
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    let remarks = [
        format!("agent: {assistant} with {model}"),
        format!("notes: {}", listed(&files)),
        format!("setup: {}", setup.unwrap_or("none")),
        format!("check: {}", check.unwrap_or("none found; write one into the file")),
        format!("toolchains: {}", listed(&toolchains)),
    ];
    Ok(Draft { text, remarks: remarks.map(|line| line.replace(char::is_control, "?")).into() })
}

/// An assistant's command, and a model of middling price that it runs.
fn defaults(assistant: Assistant) -> (&'static str, &'static str) {
    match assistant {
        Assistant::Codex => ("codex", "gpt-6.1-terra"),
        Assistant::KimiCode => ("kimi", "kimi-k2.7-code"),
        _ => ("claude", "claude-sonnet-5-5"),
    }
}

/// The installations of Node.js or Go that neither the system nor a toolchain supplies.
fn mounts(commands: &[&str], toolchains: &[Toolchain]) -> Vec<String> {
    let needs_node = Toolchain::used_by(commands.iter().copied()).contains(&Toolchain::Nvm);
    let node = (needs_node && !toolchains.contains(&Toolchain::Nvm)).then_some("node");
    let go = commands.iter().any(|command| command.starts_with("go ")).then_some("go");
    let home = std::env::home_dir().unwrap_or_default();
    let prefix = |name: &str| {
        let program = on_path(name).filter(|program| !is_system(program))?.canonicalize().ok()?;
        let prefix = program.parent()?.parent()?;
        let is_shared = prefix == home.join(".local") || home.starts_with(prefix);
        let written = match prefix.strip_prefix(&home) {
            Ok(inside) => Path::new("~").join(inside),
            Err(_) => prefix.into(),
        };
        (!is_shared).then(|| written.to_string_lossy().into_owned())
    };
    node.into_iter().chain(go).filter_map(prefix).collect()
}

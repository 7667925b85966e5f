//! The rules about what loads: `broken-import`, `over-limit` and `never-loaded`.

use std::collections::BTreeMap;

use playlab_memory_store::{Assistant, Import, LoadedFile, SkipReason, When};

use super::notes::Notes;
use super::paths::hint;
use super::problem::{Problem, Rule};
use super::tree::{Tree, joined, name_of};
use super::wording::is_placeholder;

pub(super) fn problems(notes: &Notes, tree: &Tree) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut views: BTreeMap<&str, Vec<&LoadedFile>> = BTreeMap::new();
    for loading in &notes.loadings {
        for file in &loading.files {
            views.entry(&file.file).or_default().push(file);
            if let Some(line) = file.cut_at_line.filter(|_| !has_own_limit(loading.assistant, tree))
            {
                let title = loading.assistant.title();
                let message =
                    format!("this is past {title}'s limit, so nothing loads from here on");
                problems.push(Problem::new(Rule::OverLimit, &file.file, line, message));
            }
            for import in file.imports.iter().filter(|import| import.target.is_none()) {
                let fault = import_problem(import, &loading.files, notes, tree);
                problems.extend(fault.map(|message| {
                    Problem::new(Rule::BrokenImport, &file.file, import.line, message)
                }));
            }
        }
    }
    problems.extend(views.values().filter_map(|views| never_loaded(views, notes)));
    let links = notes.skipped.iter().filter(|item| item.reason == SkipReason::Link);
    for link in links.filter(|link| !notes.root.join(&link.path).exists()) {
        let message = "this link leads nowhere, so nothing loads".into();
        problems.push(Problem::new(Rule::NeverLoaded, &link.path, 1, message));
    }
    problems
}

fn has_own_limit(assistant: Assistant, tree: &Tree) -> bool {
    let sets_limit = |line: &str| line.trim_start().starts_with("project_doc_max_bytes");
    let settings = || tree.text(".codex/config.toml").unwrap_or_default();
    assistant == Assistant::Codex && settings().lines().any(sets_limit)
}

fn import_problem(
    import: &Import,
    files: &[LoadedFile],
    notes: &Notes,
    tree: &Tree,
) -> Option<String> {
    let (written, path) = (&import.written, import.path.as_ref()?);
    if let Some(refused) = files.iter().find(|file| file.file == notes.all.resolve(path)) {
        return Some(format!("@{written} is not imported: {}", refused.reason));
    }
    // As often it is a person, a package or a decorator.
    let is_file = [".md", ".mdc", ".mdx", ".txt"].iter().any(|end| written.ends_with(end))
        || written.starts_with("./");
    let place = joined(&tree.start, path)?;
    if !is_file || is_placeholder(written) || tree.exists(&place) || tree.may_appear(&place) {
        return None;
    }
    let hint = match tree.exists(written) {
        true => "; an import starts at the folder of the file that holds it".into(),
        false => hint(path, tree),
    };
    Some(format!("@{written} imports nothing, since {path} does not exist{hint}"))
}

/// `views` are what each assistant makes of one file.
fn never_loaded(views: &[&LoadedFile], notes: &Notes) -> Option<Problem> {
    let path = &views.first()?.file;
    // It may load for someone who starts the assistant in its folder.
    let is_nested = path.contains('/') && !path.starts_with('.');
    if is_nested || views.iter().any(|view| view.when != When::Never || view.is_exempt) {
        return None;
    }
    let name = name_of(path);
    let is_note = [".md", ".mdc", ".txt"].iter().any(|end| name.ends_with(end))
        && !matches!(&*name.to_uppercase(), "README.MD" | "MEMORY.MD" | "AGENT.MD");
    // The agent is told to open it.
    let short = if name == "SKILL.md" { path.as_str() } else { name };
    let is_named = |other: &str| notes.prose.text(other).is_some_and(|text| text.contains(short));
    if !is_note || notes.prose.paths().filter(|other| other != path).any(is_named) {
        return None;
    }
    let mut reasons = views.iter().map(|view| view.reason.as_str());
    let reason = match reasons.find(|reason| !reason.ends_with("does not look for this path")) {
        None if views.len() > 1 => "no assistant looks for this path",
        reason => reason.unwrap_or(&views[0].reason),
    };
    Some(Problem::new(Rule::NeverLoaded, path, 1, format!("this file never loads: {reason}")))
}

//! Finds what is stale, repeated or never loaded in notes, with no model.
//!
//! A false alarm costs more than a miss, so every rule reports only what is certain.

mod commands;
mod duplicates;
mod loading;
mod mention;
mod notes;
mod paths;
mod problem;
mod targets;
#[cfg(test)]
mod tests;
mod tree;
mod wording;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use playlab_memory_store::{Assistant, Entry, Error, Marker, NoteSet, ReferenceKind, Snapshot};
use serde::Serialize;

use mention::Mention;
use notes::Notes;
pub use problem::{Problem, Rule, UnknownRule};
use targets::Targets;
use tree::Tree;

/// What [`check`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The folder at which the paths of its files start.
    #[serde(skip)]
    pub folder: PathBuf,
    /// By file and line.
    pub problems: Vec<Problem>,
    /// The files that cost tokens on every call, the most expensive first.
    pub files: Vec<FileCost>,
    /// How many files of notes were checked.
    pub checked: usize,
    /// What could not be checked and why, a sentence each.
    #[serde(skip)]
    pub skipped: Vec<String>,
}

/// What a file adds to every prompt.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileCost {
    /// Its path from the report's folder.
    pub file: String,
    /// An estimate for each assistant that sends any of it.
    pub tokens: BTreeMap<Assistant, usize>,
}

/// Checks the notes that `assistants` find in the folder `path`, against the files around them.
///
/// If `path` is a file, only that is reported. If it is a plain folder with no assistant's notes,
/// all its prose is checked for repeated notes and broken links.
///
/// # Errors
/// If `path` cannot be read, or its notes are too large.
pub fn check(path: impl AsRef<Path>, assistants: &[Assistant]) -> Result<Report, Error> {
    let notes = Notes::read(path.as_ref(), assistants)?;
    let tree = Tree::around(&notes.root, notes.is_for_assistants);
    let targets = Targets::of(&tree);
    let set = NoteSet::with_headings(notes.prose.clone());

    let mut problems = loading::problems(&notes, &tree);
    problems.extend(duplicates::problems(set.entries(), &notes));
    for entries in set.entries().chunk_by(|a, b| a.file == b.file) {
        for mention in Mention::all(entries, &notes, &tree) {
            problems.extend(match mention.reference.kind {
                ReferenceKind::Link => paths::broken_link(&mention, &tree),
                _ if !notes.is_for_assistants => None,
                ReferenceKind::Command => commands::missing(&mention, &tree, &targets),
                _ => paths::missing(&mention, &tree),
            });
        }
    }
    problems.retain(|problem| notes.is_wanted(&problem.file));
    problems.sort_by(|a, b| {
        (&a.file, a.line, a.rule, &a.message).cmp(&(&b.file, b.line, b.rule, &b.message))
    });
    problems.dedup();
    let problems = problems
        .chunk_by(|a, b| a.file == b.file)
        .flat_map(|own| unsilenced(own, &notes.all, set.entries()));
    let unreadable = targets.unreadable.iter().filter(|_| notes.is_for_assistants);
    let unreadable =
        unreadable.map(|path| format!("scripts are not checked: {path} is not valid JSON"));
    Ok(Report {
        problems: problems.collect(),
        files: costs(&notes),
        checked: notes.prose.paths().filter(|path| notes.is_wanted(path)).count(),
        skipped: notes.skipped.iter().map(ToString::to_string).chain(unreadable).collect(),
        folder: notes.root,
    })
}

/// Those of one file's `problems` that no marker covers.
fn unsilenced(problems: &[Problem], notes: &Snapshot, entries: &[Entry]) -> Vec<Problem> {
    let file = &problems[0].file;
    let own = &entries[entries.partition_point(|entry| entry.file < *file)
        ..entries.partition_point(|entry| entry.file <= *file)];
    let silenced = Marker::Ignore.lines(notes, file, own);
    // A whole file's problem is on line 1, where a comment would break its front matter.
    let is_silenced = |problem: &Problem| {
        silenced
            .iter()
            .any(|lines| problem.rule == Rule::NeverLoaded || lines.contains(&problem.line))
    };
    problems.iter().filter(|problem| !is_silenced(problem)).cloned().collect()
}

fn costs(notes: &Notes) -> Vec<FileCost> {
    let mut costs: BTreeMap<&str, BTreeMap<Assistant, usize>> = BTreeMap::new();
    for loading in &notes.loadings {
        for file in loading
            .files
            .iter()
            .filter(|file| file.always_tokens > 0 && notes.is_wanted(&file.file))
        {
            costs.entry(&file.file).or_default().insert(loading.assistant, file.always_tokens);
        }
    }
    let mut costs: Vec<_> =
        costs.into_iter().map(|(file, tokens)| FileCost { file: file.into(), tokens }).collect();
    costs.sort_by_key(|cost| std::cmp::Reverse(cost.tokens.values().max().copied()));
    costs
}

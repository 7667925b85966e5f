//! A task with its commits found, and the files that are kept from its agent.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use playlab_memory_store::{EntryKind, NoteSet, Snapshot};

use crate::error::cannot;
use crate::git::{Files, Repository, short};
use crate::overlay::Overlay;
use crate::suite::Task;
use crate::{Suite, SuiteError, layout};

pub(crate) struct PreparedTask {
    pub task: Task,
    /// Full hashes.
    pub commit: String,
    pub solution: Option<String>,
    /// What the check gets after the agent has ended.
    pub hidden: Overlay,
    /// Files of the working folder that `setup` names and the commit lacks.
    pub setup_scripts: Overlay,
    /// The paths of the working folder that went into those two.
    pub borrowed: Vec<PathBuf>,
    /// The commit's own versions of files that are notes only because a note imports them, such
    /// as a README. A trial whose notes do not include one has this.
    pub documents: Overlay,
    pub warning: Option<String>,
}

/// Whether a checkout's commits lack `path`.
pub(super) fn is_withheld(suite: &Suite, notes: &Snapshot, path: &str) -> bool {
    layout::is_note(path)
        || is_among(notes, path)
        || layout::is_assistant_setting(path)
        || suite.hidden.iter().any(|hidden| layout::is_within(path, hidden))
        || suite.file.file_name().is_some_and(|name| name == path)
        || path == Suite::FILE
        || layout::is_within(path, ".playlab")
}

fn is_among(notes: &Snapshot, path: &str) -> bool {
    notes.bytes(path).is_some() || notes.links().any(|(link, _)| link == path)
}

impl PreparedTask {
    pub(super) fn new(
        suite: &Suite,
        task: &Task,
        repository: &Repository,
        notes: &NoteSet,
    ) -> Result<Self, SuiteError> {
        let find = |key: &str, revision: &str| {
            repository.commit(revision)?.map_err(|problem| suite.error(Some(task), key, problem))
        };
        let commit = find("commit", &task.commit)?;
        let solution = task.solution.as_ref().map(|it| find("solution", it)).transpose()?;
        let files = repository.files(&commit)?;
        if files.is_empty() {
            let message = format!("commit {} has no file in the suite's folder", short(&commit));
            return Err(suite.error(Some(task), "commit", message));
        }
        let mut prepared = Self {
            task: task.clone(),
            commit,
            solution,
            hidden: Overlay::default(),
            setup_scripts: Overlay::default(),
            borrowed: Vec::new(),
            documents: Overlay::default(),
            warning: submodule_warning(suite, &files),
        };
        prepared.add_scripts(suite, repository, &files)?;
        prepared.take_tests(suite, repository)?;

        let removable = notes.entries().iter();
        let removable =
            removable.filter(|entry| matches!(entry.kind, EntryKind::File | EntryKind::Skill));
        let removable: Vec<&str> = removable.map(|entry| entry.file.as_str()).collect();
        let is_document = |path: &str| {
            notes.assistant().is_some()
                && notes.snapshot().bytes(path).is_some()
                && !layout::is_note(path)
                && !removable.contains(&path)
        };
        let documents = files.iter().filter(|(path, _)| path.to_str().is_some_and(is_document));
        prepared.documents.add_blobs(repository, documents)?;
        Ok(prepared)
    }

    pub(crate) fn name(&self) -> &str {
        &self.task.name
    }

    /// A script that was written for the suite is in no older commit.
    fn add_scripts(
        &mut self,
        suite: &Suite,
        repository: &Repository,
        files: &Files,
    ) -> Result<(), SuiteError> {
        // A file that the solution adds is for the agent to write.
        let solved = self.solution.as_ref().map(|it| repository.files(it)).transpose()?;
        let is_script = |path: &PathBuf| {
            path.components().all(|part| matches!(part, Component::Normal(_)))
                && !files.contains_key(path)
                && solved.as_ref().is_none_or(|solved| !solved.contains_key(path))
                && suite.folder().join(path).is_file()
        };
        let scripts = |command: &str| -> Vec<PathBuf> {
            let named = run_files(command).map(|word| word.trim_start_matches("./").into());
            named.filter(is_script).collect()
        };
        let for_setup = scripts(suite.environment.setup.as_deref().unwrap_or_default());
        self.hidden.removed.extend(suite.hidden.iter().map(PathBuf::from));
        let for_check = [self.hidden.removed.clone(), scripts(&self.task.check)].concat();
        for (overlay, paths) in
            [(&mut self.setup_scripts, for_setup), (&mut self.hidden, for_check)]
        {
            for path in paths {
                if suite.folder().join(&path).symlink_metadata().is_err() {
                    let message = format!("hidden: there is no {path:?} in the suite's folder");
                    return Err(suite.error(None, "hidden", message));
                }
                overlay
                    .add_path(suite.folder(), &path)
                    .map_err(cannot(format!("read {path:?}")))?;
                self.borrowed.push(path);
            }
        }
        Ok(())
    }

    fn take_tests(&mut self, suite: &Suite, repository: &Repository) -> Result<(), SuiteError> {
        let Some(solution) = &self.solution else { return Ok(()) };
        let files = repository.files(solution)?;
        for test in &self.task.tests {
            let mut found = files.iter().filter(|(path, _)| path.starts_with(test)).peekable();
            if found.peek().is_none() {
                let message = format!("tests: the solution {} has no {test:?}", short(solution));
                return Err(suite.error(Some(&self.task), "tests", message));
            }
            self.hidden.removed.push(test.into());
            self.hidden.add_blobs(repository, found)?;
        }
        Ok(())
    }

    /// What the solution changes, as if an agent had done it.
    pub(crate) fn solved(&self, repository: &Repository) -> Result<Option<Overlay>, SuiteError> {
        let Some(solution) = &self.solution else { return Ok(None) };
        let (old, new) = (repository.files(&self.commit)?, repository.files(solution)?);
        let removed = old.keys().filter(|path| !new.contains_key(*path)).cloned().collect();
        let mut overlay = Overlay { removed, ..Overlay::default() };
        let changed = new.iter().filter(|(path, blob)| old.get(*path) != Some(blob));
        overlay.add_blobs(repository, changed)?;
        Ok(Some(overlay))
    }
}

/// The words of `command` that it runs: a program, or what follows an interpreter. Any other file
/// that a check names may be one that the agent should write.
fn run_files(command: &str) -> impl Iterator<Item = &str> {
    const INTERPRETERS: &str = "sh bash . source python python3 node ruby perl";
    command.split([';', '&', '|', '(', '\n']).filter_map(|step| {
        let mut words = step.split_whitespace().map(|word| word.trim_matches(['"', '\'', ')']));
        let is_interpreter =
            |word: &str| INTERPRETERS.split(' ').any(|name| word.rsplit('/').next() == Some(name));
        words.find(|word| !word.contains('=') && !word.starts_with('-') && !is_interpreter(word))
    })
}

fn submodule_warning(suite: &Suite, files: &Files) -> Option<String> {
    let is_fetched = suite.environment.setup.as_ref().is_some_and(|it| it.contains("submodule"));
    let (path, _) = files.iter().find(|(_, blob)| blob.is_submodule() && !is_fetched)?;
    let fix = "if the tasks need it, start setup with git submodule update --init";
    Some(format!("the submodule {path:?} is empty in every trial; {fix}"))
}

/// The paths in the suite's folder that trials use as they are now, and not as they were committed.
pub(crate) fn input_paths(suite: &Suite, tasks: &[PreparedTask]) -> BTreeSet<PathBuf> {
    let mut paths: BTreeSet<PathBuf> =
        tasks.iter().flat_map(|task| task.borrowed.clone()).collect();
    if let Some(agent) = suite.agent() {
        let script = agent.program.iter().filter(|_| agent.kind == "command");
        let own = script.chain(&agent.files).map(|path| path.strip_prefix(suite.folder()));
        paths.extend(own.flatten().map(Path::to_owned));
    }
    paths
}

/// A hash of each of `paths` as it is in `folder` now.
pub(crate) fn hidden_file_hashes<'a>(
    folder: &Path,
    paths: impl Iterator<Item = &'a PathBuf>,
) -> BTreeMap<String, String> {
    let hash = |path: &PathBuf| {
        let mut files = Overlay::default();
        let hash = files.add_path(folder, path).map_or("missing".into(), |()| files.hash());
        (path.to_string_lossy().into_owned(), hash)
    };
    paths.map(hash).collect()
}

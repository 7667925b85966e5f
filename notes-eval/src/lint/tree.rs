//! The files of the repository around the notes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::Gitignore;

const UNSEARCHED: [&str; 4] = [".git", ".playlab", "node_modules", ".venv"];

/// Paths start at the repository's top, use `/` and do not end in one.
pub(super) struct Tree {
    top: PathBuf,
    /// The folder of the notes.
    pub start: String,
    /// Each file and folder that git does not ignore, by its name up to the first dot.
    by_stem: HashMap<String, Vec<String>>,
    ignores: RefCell<HashMap<String, Gitignore>>,
}

impl Tree {
    /// With `whole_repository` it also holds what lies above `root`.
    pub fn around(root: &Path, whole_repository: bool) -> Self {
        let top = if whole_repository { top_of(root) } else { root };
        let relative =
            |path: &Path| Some(path.strip_prefix(top).ok()?.to_str()?.replace('\\', "/"));
        let mut walk = WalkBuilder::new(top);
        walk.standard_filters(false)
            .git_ignore(true)
            .require_git(false)
            .sort_by_file_name(Ord::cmp);
        walk.filter_entry(|item| !UNSEARCHED.iter().any(|name| item.file_name() == *name));
        let mut by_stem: HashMap<String, Vec<String>> = HashMap::new();
        for path in walk.build().flatten().skip(1).filter_map(|item| relative(item.path())) {
            by_stem.entry(stem_of(&path)).or_default().push(path);
        }
        Self {
            top: top.into(),
            start: relative(root).unwrap_or_default(),
            by_stem,
            ignores: RefCell::default(),
        }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.top.join(path).symlink_metadata().is_ok()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.top.join(path).is_dir()
    }

    pub fn text(&self, path: &str) -> Option<String> {
        let place = Some(self.top.join(path)).filter(|place| place.is_file())?;
        playlab_memory_store::decode(&std::fs::read(place).ok()?)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.by_stem.values().flatten().map(String::as_str)
    }

    /// The paths whose name is that of `path`, whatever their extensions and letter case.
    pub fn with_same_stem(&self, path: &str) -> impl Iterator<Item = &str> {
        self.by_stem.get(&stem_of(path)).into_iter().flatten().map(String::as_str)
    }

    /// Whether `path` may exist in a full checkout that has been built: git ignores it, or it lies
    /// in an empty folder, as a submodule is until it is fetched.
    pub fn may_appear(&self, path: &str) -> bool {
        let mut ignores = self.ignores.borrow_mut();
        folders_above(path).any(|folder| {
            let place = self.top.join(folder);
            let rules = ignores.entry(folder.into()).or_insert_with(|| {
                let file = place.join(".gitignore");
                if file.is_file() { Gitignore::new(file).0 } else { Gitignore::empty() }
            });
            let below = path[folder.len()..].trim_start_matches('/');
            // A rule such as `logs/*` is about a file in the folder.
            let is_ignored = |path: &str| rules.matched_path_or_any_parents(path, true).is_ignore();
            is_ignored(below)
                || is_ignored(&format!("{below}/_"))
                || place.read_dir().is_ok_and(|mut items| items.next().is_none())
        })
    }
}

/// The root of the repository that holds `folder`, or else that folder.
pub(super) fn top_of(folder: &Path) -> &Path {
    folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(folder)
}

pub(super) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn stem_of(path: &str) -> String {
    let name = name_of(path);
    name.match_indices('.')
        .find(|(at, _)| *at > 0)
        .map_or(name, |(at, _)| &name[..at])
        .to_lowercase()
}

/// From the nearest to the top, which is empty.
pub(super) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at]).chain([""])
}

/// `path` as seen from `folder`, unless it leads above the top.
pub(super) fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

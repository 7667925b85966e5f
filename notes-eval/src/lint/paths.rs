//! The rule `missing-path`.

use super::mention::Mention;
use super::problem::{Problem, Rule};
use super::tree::{Tree, folder_of, joined, name_of};
use super::wording::is_placeholder;

/// A path that starts in one of these is the repository's, even if the whole folder is gone.
const COMMON_FOLDERS: [&str; 10] =
    ["src", "lib", "docs", "doc", "scripts", "tests", "test", "packages", "apps", "crates"];
/// With any other ending, a name without a folder is as often a library, or made by the program.
const SOURCES: [&str; 8] = [".md", ".py", ".rs", ".go", ".ts", ".tsx", ".rb", ".sh"];

/// A link is a claim that its target exists, whatever the words around it.
pub(super) fn broken_link(mention: &Mention, tree: &Tree) -> Option<Problem> {
    let path = mention.reference.text.as_str();
    let is_file = name_of(path).contains('.') || path.ends_with('/');
    // A path that starts with `/` is as often a page of a site.
    if !is_file || path.starts_with(['/', '~']) || is_placeholder(path) {
        return None;
    }
    joined(folder_of(&mention.file), path)?;
    let mut places = mention.folders().filter_map(|folder| joined(folder, path));
    if places.any(|place| tree.exists(&place) || tree.may_appear(&place)) {
        return None;
    }
    Some(mention.problem(
        Rule::MissingPath,
        format!("the link to {path} leads nowhere{}", hint(path, tree)),
    ))
}

pub(super) fn missing(mention: &Mention, tree: &Tree) -> Option<Problem> {
    let path = mention.reference.text.trim_end_matches('/');
    if mention.is_generic || mention.wording.path_may_be_absent() {
        return None;
    }
    let is_missing = match path.contains('/') {
        true => is_missing(path, mention, tree) && is_surely_a_path(&mention.reference.text),
        false => {
            mention.wording.is_pointer()
                && path.starts_with(char::is_alphabetic)
                && SOURCES.iter().any(|end| path.ends_with(end))
                && is_nowhere(path, tree)
        }
    };
    is_missing.then(|| {
        mention.problem(Rule::MissingPath, format!("{path} does not exist{}", hint(path, tree)))
    })
}

/// With no extension and no `/` at its end, it is as often a class or a package's import path.
fn is_surely_a_path(path: &str) -> bool {
    let (first, name) = (path.trim_start_matches("./").split('/').next(), name_of(path));
    let is_common = first.is_some_and(|first| COMMON_FOLDERS.contains(&first));
    name.is_empty() || name.contains('.') || (is_common && path.matches('/').count() == 1)
}

/// Whether no folder has a file of this name, whatever its extension.
pub(super) fn is_nowhere(name: &str, tree: &Tree) -> bool {
    !is_placeholder(name) && tree.with_same_stem(name).next().is_none() && !tree.may_appear(name)
}

/// Whether `path` starts in a folder of the repository, and nothing there fits it.
pub(super) fn is_missing(path: &str, mention: &Mention, tree: &Tree) -> bool {
    let path = path.trim_start_matches("./");
    let Some((first, _)) = path.split_once('/') else { return false };
    if matches!(first, "" | "~" | ".." | ".git") || is_placeholder(path) {
        return false;
    }
    let places: Vec<String> = mention.folders().filter_map(|folder| joined(folder, path)).collect();
    let mut starts = mention.folders().filter_map(|folder| joined(folder, first));
    let is_common = COMMON_FOLDERS.contains(&first) && name_of(path).contains('.');
    (is_common || starts.any(|start| tree.is_folder(&start)))
        && !places.is_empty()
        && !places.iter().any(|place| tree.exists(place) || tree.may_appear(place))
        && !tree.with_same_stem(path).any(|known| is_short_for(path, known))
}

/// People leave out a path's first folders and its extension, or name a function in the file.
fn is_short_for(path: &str, known: &str) -> bool {
    let ends_with = |whole: &str, end: &str| format!("/{whole}").ends_with(&format!("/{end}"));
    let (name, known_name) = (name_of(path), name_of(known));
    let is_compiled = |from: &str| name.ends_with(".js") && known_name.ends_with(from);
    ends_with(folder_of(known), folder_of(path))
        && (known_name
            .strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            || name
                .rsplit_once('.')
                .is_some_and(|(_, end)| end.len() > 5 || end.contains(char::is_uppercase))
            || is_compiled(".ts"))
}

/// Where the file may have gone.
pub(super) fn hint(path: &str, tree: &Tree) -> String {
    let path = path.trim_end_matches('/');
    if let Some(known) = tree.with_same_stem(path).find(|known| known.eq_ignore_ascii_case(path)) {
        return format!("; did you mean {known}?");
    }
    let mut same = tree.with_same_stem(path).filter(|known| name_of(known) == name_of(path));
    match (same.next(), same.next()) {
        // A folder's name, such as `data`, says little by itself.
        (Some(only), None)
            if name_of(path).contains('.') || only.split('/').next() == path.split('/').next() =>
        {
            format!("; did it move to {only}?")
        }
        _ => String::new(),
    }
}

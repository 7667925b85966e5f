//! Keys that several tables and files share.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use playlab_memory_store::{SkipReason, Snapshot};
use playlab_runner::settings::{FileError, Keys};

use crate::model::Goal;

pub(super) const MOST_REPEATS: u32 = 10_000;
const MOST_BYTES: u64 = 4 << 20;

/// The text of a TOML file, however an editor encoded it. `what` names the file in errors.
pub(crate) fn read_text(file: &Path, what: &str) -> Result<String, FileError> {
    let fault = |message: String| FileError::new(file, message);
    let mut bytes = Vec::new();
    fs::File::open(file)
        .and_then(|opened| opened.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| fault(format!("cannot read the {what}: {cause}")))?;
    let text = playlab_memory_store::decode(&bytes).filter(|_| bytes.len() as u64 <= MOST_BYTES);
    text.ok_or_else(|| fault(format!("this is not a {what}, which is TOML text of at most 4 MiB")))
}

/// The path that `key` names, and the files there. None may be left out without a word.
pub(crate) fn read_files(
    keys: &Keys<'_>,
    key: &str,
) -> Result<Option<(PathBuf, Snapshot)>, FileError> {
    let Some(path) = keys.path(key)? else { return Ok(None) };
    let reading = Snapshot::read(&path).map_err(|error| keys.error(key, error))?;
    match reading.skipped.iter().find(|skipped| skipped.reason != SkipReason::Repository) {
        Some(skipped) => {
            Err(keys.error(key, format!("{key}: {skipped}; remove it, or put a plain file there")))
        }
        None => Ok(Some((path, reading.snapshot))),
    }
}

/// The table's `name`: one line that is not empty.
pub(crate) fn name(keys: &Keys<'_>, example: &str) -> Result<String, FileError> {
    let name: String = keys.require("name", example)?;
    let name = name.trim();
    if name.is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
        return Err(keys.error("name", "name must be one line of 1 to 100 characters"));
    }
    Ok(name.into())
}

/// As [`name`], for one of several. Letter case does not tell names apart on every file system.
pub(crate) fn new_name<'a>(
    keys: &Keys<'_>,
    what: &str,
    mut taken: impl Iterator<Item = &'a String>,
) -> Result<String, FileError> {
    let name = name(keys, &format!("\"my-{what}\""))?;
    match taken.find(|taken| taken.to_lowercase() == name.to_lowercase()) {
        Some(taken) => {
            Err(keys.error("name", format_args!("two {what}s are named {taken:?}; rename one")))
        }
        None => Ok(name),
    }
}

/// The table's `goals`, or all that are offered.
pub(super) fn goals(keys: &Keys<'_>, offered: &[Goal]) -> Result<Vec<Goal>, FileError> {
    let known: Vec<&str> = offered.iter().map(|goal| goal.name.as_str()).collect();
    let Some(names) = keys.get::<Vec<String>>("goals")? else { return Ok(offered.to_vec()) };
    let mut goals = Vec::new();
    for name in names {
        let goal = &offered[keys.choose("goals", "goal", &name, &known)?];
        if goals.contains(goal) {
            return Err(keys.error("goals", format_args!("goals lists {name:?} twice; remove one")));
        }
        goals.push(goal.clone());
    }
    if goals.is_empty() {
        return Err(keys.error("goals", "goals is empty; name some, or leave the key out for all"));
    }
    Ok(goals)
}

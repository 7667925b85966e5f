//! What lint reports.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// Something wrong at one line of a file of notes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The kind of problem.
    pub rule: Rule,
    /// The file's path from the report's folder.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// What is wrong, for a person.
    pub message: String,
}

impl Problem {
    pub(super) fn new(rule: Rule, file: &str, line: usize, message: String) -> Self {
        Self { rule, file: file.into(), line, message }
    }
}

/// A kind of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// A note names or links to a file or folder that does not exist.
    MissingPath,
    /// A note runs a script, a make target or a recipe that does not exist.
    MissingCommand,
    /// An `@path` import loads nothing.
    BrokenImport,
    /// A note repeats one that is in the same prompt.
    Duplicate,
    /// The rest of a file is past an assistant's limit.
    OverLimit,
    /// No assistant loads a file that is written for one.
    NeverLoaded,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::MissingPath,
        Self::MissingCommand,
        Self::BrokenImport,
        Self::Duplicate,
        Self::OverLimit,
        Self::NeverLoaded,
    ];

    /// Its name, such as `missing-path`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MissingPath => "missing-path",
            Self::MissingCommand => "missing-command",
            Self::BrokenImport => "broken-import",
            Self::Duplicate => "duplicate",
            Self::OverLimit => "over-limit",
            Self::NeverLoaded => "never-loaded",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A name that no [`Rule`] has.
#[derive(Debug, thiserror::Error)]
#[error("unknown rule {0:?}; use {names}", names = Rule::ALL.iter().map(|rule| rule.as_str()).collect::<Vec<_>>().join(", "))]
pub struct UnknownRule(String);

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        Self::ALL
            .iter()
            .copied()
            .find(|rule| rule.as_str() == name)
            .ok_or_else(|| UnknownRule(name.into()))
    }
}

//! One file of notes, and how much of it reaches the model when.

use std::fmt;

use serde::Serialize;

/// When a file reaches the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    /// It is in every prompt.
    Always,
    /// It loads once the agent opens a matching file, or chooses to use it.
    OnDemand,
    /// The agent sees it only if it happens to open it.
    Never,
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Always => "always",
            Self::OnDemand => "on-demand",
            Self::Never => "never",
        })
    }
}

/// A file of notes, and when it loads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LoadedFile {
    /// Its real path, which is no link.
    pub file: String,
    /// When it loads.
    pub when: When,
    /// An [estimate](estimate_tokens) of the part that loads, or of all if nothing does.
    pub tokens: usize,
    /// An estimate of what it adds to every prompt. For a skill that is its line in a list.
    pub always_tokens: usize,
    /// The path at which the assistant finds it, if that leads through a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// Why it loads when it does, as a clause. It is empty for a file in the usual place.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// The first line that does not load whole, if the file is past the assistant's limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_at_line: Option<usize>,
    /// Whether it never loads on purpose: it is for another program, or for a person to start.
    #[serde(skip)]
    pub is_exempt: bool,
    /// The `@path` mentions that the assistant tries to import.
    #[serde(skip)]
    pub imports: Vec<Import>,
    /// Each line of the file as the model gets it, which is empty where it gets none of it.
    #[serde(skip)]
    pub(crate) sent: Vec<String>,
    /// How many bytes at its end are past the limit.
    #[serde(skip)]
    pub(crate) bytes_cut: usize,
    /// Whether it must stay non-empty, or else another file would load in its place.
    #[serde(skip)]
    pub(crate) has_fallback: bool,
    /// Whether only an import brings it in.
    #[serde(skip)]
    pub(crate) is_imported: bool,
    #[serde(skip)]
    pub(crate) skill: Option<Skill>,
}

impl LoadedFile {
    /// The name of the skill, command or subagent that it defines, if it defines one.
    pub fn skill_name(&self) -> Option<&str> {
        self.skill.as_ref().map(|skill| skill.name.as_str())
    }

    /// The file as the model gets it.
    pub fn text(&self) -> String {
        self.sent.join("\n").trim().into()
    }
}

/// A mention such as `@docs/style.md`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// Its line, from 1.
    pub line: usize,
    /// The path as it was written, without the `@`.
    pub written: String,
    /// The same from the repository's root; `None` if it leads outside.
    pub path: Option<String>,
    /// The real path of the file that it loads, if it loads one.
    pub target: Option<String>,
}

/// A skill, a command or a subagent: listed in every prompt, and opened on demand.
#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub name: String,
    pub description: String,
    /// What the assistant's list shows of it. It is empty if the list is not in the first prompt.
    pub listing: String,
    /// The files that would load in its place if it were gone.
    pub hides: Vec<String>,
}

/// A token for every four bytes. Tokenizers differ, and not every provider publishes its own.
pub fn estimate_tokens(text: &str) -> usize {
    text.len().div_ceil(4)
}

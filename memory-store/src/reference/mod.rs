//! The commands and paths that a note names.

mod command;
mod path;
mod scan;

/// A command or a path that a note names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// What it is.
    pub kind: ReferenceKind,
    /// One command without its variables, pipes and comment, or a path without its line number.
    pub text: String,
    /// Its line in the file, from 1.
    pub line: usize,
    /// For a command, where a `cd` before it has led.
    pub folder: Option<String>,
}

/// The form of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReferenceKind {
    /// A command in a block of shell code, or one of a well-known program in backticks.
    Command,
    /// A file or a folder. It may be an example, or hold a pattern such as `*`.
    Path,
    /// The target of a Markdown link that is no URL.
    Link,
}

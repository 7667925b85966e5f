//! The files that a workspace starts with.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

pub(crate) const PERSONA: &str = "SOUL.md";
pub(crate) const SEMANTIC: &str = "SEMANTIC_MEMORY.md";
pub(crate) const EPISODIC: &str = "EPISODIC_MEMORY.jsonl";

/// The files of a workspace before its first session. A study may use any folder in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(BTreeMap<&'static str, &'static str>);

impl Template {
    /// A persona in `SOUL.md`, and the two memory files with nothing in them.
    pub fn standard() -> Self {
        Self(BTreeMap::from([
            (PERSONA, include_str!("../template/SOUL.md")),
            (SEMANTIC, include_str!("../template/SEMANTIC_MEMORY.md")),
            (EPISODIC, ""),
        ]))
    }

    /// The name of the persona's file, which no agent can change.
    pub const PERSONA_FILE: &str = PERSONA;

    /// Each file's name and text.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (*name, *text))
    }

    /// Writes the files into `workspace`, which is created if need be.
    ///
    /// # Errors
    ///
    /// If the folder cannot be created, or a file cannot be written.
    pub fn install(&self, workspace: &Path) -> io::Result<()> {
        fs::create_dir_all(workspace)?;
        self.files().try_for_each(|(name, text)| fs::write(workspace.join(name), text))
    }
}

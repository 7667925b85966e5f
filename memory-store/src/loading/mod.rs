//! What an assistant loads by itself, as measured on the versions that playlab is tested with.

mod claude;
mod codex;
mod file;
mod front_matter;
mod kimi;
mod loader;
mod markup;

use serde::Serialize;

use crate::{Assistant, Snapshot};
use loader::Loader;

pub use file::{Import, LoadedFile, When, estimate_tokens};

/// What one assistant makes of the notes of a repository.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loading {
    /// The assistant.
    pub assistant: Assistant,
    /// Each file once: first those that always load, and last those that never do.
    pub files: Vec<LoadedFile>,
}

impl Loading {
    /// What `assistant` loads when it starts in a folder that holds `snapshot`.
    pub fn of(snapshot: &Snapshot, assistant: Assistant) -> Self {
        let mut loader = Loader::new(snapshot, assistant);
        match assistant {
            Assistant::ClaudeCode => claude::load(&mut loader),
            Assistant::Codex => codex::load(&mut loader),
            Assistant::KimiCode => kimi::load(&mut loader),
        }
        Self { assistant, files: loader.finish() }
    }

    /// An estimate of what the notes add to every prompt.
    pub fn always_tokens(&self) -> usize {
        self.files.iter().map(|file| file.always_tokens).sum()
    }
}

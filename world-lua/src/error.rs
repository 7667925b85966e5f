//! What can go wrong in a world.

use std::fmt;
use std::path::Path;

/// A mistake in a world's folder: `main.luau:12: attempt to index nil with 'Position'`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Fault {
    /// The file.
    pub file: String,
    /// The line, counted from 1, where one is known.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl Fault {
    pub(crate) fn new(file: impl ToString, line: Option<usize>, message: impl ToString) -> Self {
        Self { file: file.to_string(), line, message: message.to_string() }
    }

    /// The same fault, with its file named by the path of the folder.
    pub fn within(self, folder: &Path) -> Self {
        Self { file: folder.join(&self.file).display().to_string(), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// Why a world did not take a player's input. Unless it is a fault, the world goes on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Refusal {
    #[error("the world is full")]
    Full,
    #[error("there is no such player")]
    Stranger,
    #[error("{what} must have 1 to {most} characters")]
    Length { what: &'static str, most: usize },
    #[error("a player may have at most {0} inputs waiting for a tick")]
    QueueFull(usize),
    #[error("a world keeps at most {0} chat messages")]
    ChatFull(usize),
    #[error(transparent)]
    Fault(#[from] Fault),
}

//! One command in the sandbox, with no world and no model.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Limits, Sandbox};
use crate::{Halt, Status};

/// A command to run as an agent would be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Errand {
    /// The folder that it finds as `/workspace`, and may change.
    pub workspace: PathBuf,
    /// The program, as it is named inside, and its arguments.
    pub command: Vec<String>,
    /// Further variables.
    pub env: BTreeMap<String, String>,
    /// Files and folders of which it gets a read-only copy in `/opt/files`.
    pub files: Vec<PathBuf>,
    /// How long it may take.
    pub timeout: Option<Duration>,
    /// What it may use.
    pub limits: Limits,
    /// Set it to end the command as [`Status::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

impl Errand {
    /// Runs a program with its arguments.
    pub fn new(workspace: impl Into<PathBuf>, command: Vec<String>) -> Self {
        Self {
            workspace: workspace.into(),
            command,
            env: BTreeMap::new(),
            files: Vec::new(),
            timeout: None,
            limits: Limits::default(),
            stop: Arc::default(),
        }
    }

    /// Runs `line` in `sh`.
    pub fn shell(workspace: impl Into<PathBuf>, line: &str) -> Self {
        Self::new(workspace, vec!["sh".into(), "-c".into(), line.into()])
    }
}

/// What an [`Errand`] came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// The exit code, as a shell gives it; `None` when the time ran out.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Sandbox {
    /// Runs `errand` with no input and collects what it prints. Its processes all end with it.
    pub fn run(&self, _errand: &Errand) -> Result<Finished, Halt> {
        Err(Halt::new(Status::HostFault, "this build has no sandbox"))
    }
}

//! What a sandboxed agent may use.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::workspace;
use crate::{Halt, Status};

/// What a sandboxed agent may use in one session. Past any of them, its session ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The memory of all its processes together, in MiB.
    pub memory_mb: u32,
    /// Its processes and their threads.
    pub processes: u32,
    /// The size of its workspace, in MiB.
    pub workspace_mb: u32,
    /// All that its program prints, in MiB.
    pub output_mb: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory_mb: 4096, processes: 512, workspace_mb: 256, output_mb: 256 }
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Memory,
    TemporaryFiles,
    Processes,
    Workspace,
    Output,
}

impl Limits {
    /// The limit in bytes, or in processes.
    pub(super) fn max(&self, limit: Limit) -> u64 {
        match limit {
            Limit::Memory | Limit::TemporaryFiles => u64::from(self.memory_mb) << 20,
            Limit::Processes => self.processes.into(),
            Limit::Workspace => u64::from(self.workspace_mb) << 20,
            Limit::Output => u64::from(self.output_mb) << 20,
        }
    }

    pub(super) fn check(&self, limit: Limit, used: u64) -> Result<(), Halt> {
        if used > self.max(limit) { Err(self.exceeded(limit)) } else { Ok(()) }
    }

    pub(super) fn check_folder(&self, limit: Limit, folder: &Path) -> Result<(), Halt> {
        if workspace::exceeds(folder, self.max(limit)) { Err(self.exceeded(limit)) } else { Ok(()) }
    }

    fn exceeded(&self, limit: Limit) -> Halt {
        let (what, key, value) = match limit {
            Limit::Memory => ("memory", "memory_mb", self.memory_mb),
            Limit::TemporaryFiles => ("temporary files", "memory_mb", self.memory_mb),
            Limit::Processes => ("processes and threads", "processes", self.processes),
            Limit::Workspace => ("workspace", "workspace_mb", self.workspace_mb),
            Limit::Output => ("output", "output_mb", self.output_mb),
        };
        Halt::new(Status::OverLimit, format!("the agent's {what} passed the limit {key} = {value}"))
    }
}

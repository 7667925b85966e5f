//! What a sandboxed agent may use.

use serde::{Deserialize, Serialize};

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

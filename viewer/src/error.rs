//! Why a site cannot be opened, served or exported.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

/// A site cannot be opened, served or exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ViewError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "{} is neither a study's folder (with study.json), a chess lab (with lab.toml), \
         the folder of a suite's audit, comparison or pruning (with experiment.json) nor a recording (.rec)",
        .0.display()
    )]
    UnknownKind(PathBuf),
    #[error("{0}")]
    Unreadable(String),
    #[error("{0:?} is not a host name; give one such as lab.example.org")]
    PublicName(String),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("{} holds something other than an export; name a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("{} is within what is being exported; name a folder outside", .0.display())]
    Within(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl ViewError {
    /// Whether the call or its input is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Listen { .. } | Self::Write { .. })
    }
}

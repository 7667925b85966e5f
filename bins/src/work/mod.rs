//! The commands of `playlab-worker`.

pub mod jobs;
pub mod lab;
pub mod schedule;

use playlab_scheduler::Temporal;

use crate::connect;
use crate::server::ServerFlags;

/// The Temporal server, which every command here needs.
#[derive(clap::Args)]
#[command(next_help_heading = "The server")]
struct Server {
    /// The Temporal server's address
    #[arg(long, value_name = "HOST:PORT")]
    temporal: String,
    #[command(flatten)]
    flags: ServerFlags,
}

impl Server {
    fn connect(&self) -> anyhow::Result<Temporal> {
        connect::temporal(&self.temporal, &self.flags)
    }
}

//! The commands of `playlab-worker`.

mod jobs;
mod lab;
mod schedule;

use clap::Parser;
use playlab_scheduler::Temporal;

use crate::connect;
use crate::diagnostics::Diagnostics;
use crate::server::ServerFlags;

/// Runs playlab's jobs and chess games for a Temporal server.
#[derive(Parser)]
#[command(name = "playlab-worker", version)]
#[command(
    after_help = "Example:\n  playlab-worker jobs --temporal 127.0.0.1:7233 --store s3://studies"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    diagnostics: Diagnostics,
}

#[derive(clap::Subcommand)]
enum Command {
    Jobs(jobs::Args),
    Lab(lab::Args),
    #[command(
        subcommand,
        after_help = "Example:\n  playlab-worker schedule list --temporal 127.0.0.1:7233"
    )]
    Schedule(schedule::Command),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        self.diagnostics.start();
        match self.command {
            Command::Jobs(args) => args.run(),
            Command::Lab(args) => args.run(),
            Command::Schedule(command) => command.run(),
        }
    }
}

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

//! The `playlab-worker` command.

mod connect;
mod exit;
#[path = "study/interrupt.rs"]
mod interrupt;
mod output;
mod server;
mod stages;
mod work;

use std::process::ExitCode;

use clap::Parser;
use work::{jobs, lab, schedule};

/// Runs playlab's jobs and chess games for a Temporal server.
#[derive(Parser)]
#[command(name = "playlab-worker", version)]
#[command(
    after_help = "Example:\n  playlab-worker jobs --temporal 127.0.0.1:7233 --store s3://studies"
)]
enum Command {
    Jobs(jobs::Args),
    Lab(lab::Args),
    #[command(
        subcommand,
        after_help = "Example:\n  playlab-worker schedule list --temporal 127.0.0.1:7233"
    )]
    Schedule(schedule::Command),
}

fn main() -> ExitCode {
    exit::report(match Command::parse() {
        Command::Jobs(args) => args.run(),
        Command::Lab(args) => args.run(),
        Command::Schedule(command) => command.run(),
    })
}

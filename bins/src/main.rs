//! The `playlab` command.

mod exit;
mod output;
mod stages;
mod study;

use std::process::ExitCode;

use clap::Parser;

/// Measures whether an agent's notes made it better, and which ones.
#[derive(Parser)]
#[command(name = "playlab", version)]
enum Command {
    #[command(subcommand, after_help = "Example:\n  playlab study run island.toml --out results")]
    Study(study::Command),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Study(command) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    exit::report(Command::parse().run())
}

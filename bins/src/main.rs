//! The `playlab` command.

mod exit;
mod memory;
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
    #[command(subcommand, after_help = "Example:\n  playlab memory entries AGENTS.md")]
    Memory(memory::Command),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Study(command) => command.run(),
            Self::Memory(command) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    exit::report(Command::parse().run())
}

//! The `playlab` command.

mod doctor;
mod exit;
mod memory;
mod output;
mod sandbox;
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
    Sandbox(sandbox::Args),
    Doctor(doctor::Args),
    #[command(subcommand, after_help = "Example:\n  playlab memory entries AGENTS.md")]
    Memory(memory::Command),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Study(command) => command.run(),
            Self::Sandbox(args) => args.run(),
            Self::Doctor(args) => args.run(),
            Self::Memory(command) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    exit::report(Command::parse().run())
}

//! The `playlab` command.

mod exit;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// Measures whether an agent's notes made it better, and which ones.
#[derive(Parser)]
#[command(name = "playlab", version)]
enum Command {}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}

fn main() -> ExitCode {
    exit::report(Command::parse().run())
}

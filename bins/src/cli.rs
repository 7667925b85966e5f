//! The `playlab` command.

use clap::Parser;

use crate::{chess, completions, demo, doctor, memory, sandbox, study, suite, view, world};

/// Measures whether an agent's notes made it better, and which ones.
#[derive(Parser)]
#[command(name = "playlab", version, after_help = "Example:\n  playlab demo")]
pub enum Command {
    Demo(demo::Args),
    #[command(subcommand, after_help = "Example:\n  playlab study run island.toml --out results")]
    Study(study::Command),
    #[command(subcommand, after_help = "Example:\n  playlab suite init")]
    Suite(suite::Command),
    Sandbox(sandbox::Args),
    Doctor(doctor::Args),
    #[command(subcommand, after_help = "Example:\n  playlab memory entries AGENTS.md")]
    Memory(memory::Command),
    #[command(subcommand, after_help = "Example:\n  playlab world serve --port 8080")]
    World(world::Command),
    #[command(subcommand, after_help = "Example:\n  playlab chess init lab --offline")]
    Chess(chess::Command),
    View(view::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Completions(args) => args.run(),
            Self::Demo(args) => args.run(),
            Self::Study(command) => command.run(),
            Self::Suite(command) => command.run(),
            Self::Sandbox(args) => args.run(),
            Self::Doctor(args) => args.run(),
            Self::Memory(command) => command.run(),
            Self::Chess(command) => command.run(),
            Self::World(command) => command.run(),
            Self::View(args) => args.run(),
        }
    }
}

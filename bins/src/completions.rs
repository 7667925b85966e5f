//! `playlab completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

/// Prints a script that makes a shell complete playlab's commands.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(playlab completions bash)")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::cli::Cli::command(),
            "playlab",
            &mut script,
        );
        Ok(io::stdout().write_all(&script)?)
    }
}

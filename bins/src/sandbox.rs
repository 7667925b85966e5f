//! `playlab sandbox`.

use std::path::PathBuf;

use anyhow::anyhow;
use playlab_agent_harness::{Sandbox, SandboxCommand};

use crate::exit::bad_input;
use crate::interrupt;

/// Runs a command exactly as an agent would be run, and exits with its code.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab sandbox my-notes -- sh -c 'ls /; env'")]
pub struct Args {
    /// The workspace. What the command changes there is kept
    dir: PathBuf,
    /// The program, as it is named inside, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if !self.dir.is_dir() {
            let dir = self.dir.display();
            return Err(bad_input(anyhow!(
                "{dir}: no such folder; name one to use as the workspace"
            )));
        }
        let mut command = SandboxCommand::new(self.dir, self.command);
        command.stop = interrupt::flag()?;
        let code = Sandbox::find()?.run_attached(&command)?;
        std::process::exit(code.unwrap_or(1))
    }
}

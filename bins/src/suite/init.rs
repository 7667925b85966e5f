//! `playlab suite init`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use playlab_memory_store::Assistant;
use playlab_repo_suite::Suite;

use crate::exit::bad_input;
use crate::output;

/// Writes a commented playlab.toml, with the notes found and the set-up and test commands guessed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab suite init --assistant codex")]
pub struct Args {
    /// The repository
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// claude-code, codex or kimi-code [default: an installed one that loads the notes]
    #[arg(long, value_name = "KIND")]
    assistant: Option<Assistant>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let draft = playlab_repo_suite::init(&self.dir, self.assistant)?;
        let path = self.dir.join(Suite::FILE);
        let name = path.strip_prefix(".").unwrap_or(&path).display();
        let written =
            File::create_new(&path).and_then(|mut it| it.write_all(draft.text.as_bytes()));
        written.map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => {
                bad_input(anyhow!("{name} exists already; edit it, or remove it to start again"))
            }
            _ => anyhow!("cannot write {name}: {cause}"),
        })?;
        draft.remarks.iter().try_for_each(output::line)?;
        Ok(output::line(format!("wrote {name}; next: playlab suite mine"))?)
    }
}

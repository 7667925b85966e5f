//! `playlab study new`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::anyhow;

use crate::exit::bad_input;
use crate::output;

/// Writes a commented study file to start from. As it stands, it runs with no key.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study new study.toml")]
pub struct Args {
    /// A file that does not exist yet
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (name, text) = (self.file.display(), include_bytes!("new.toml"));
        let written = File::create_new(&self.file).and_then(|mut file| file.write_all(text));
        written.map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => {
                bad_input(anyhow!("{name} exists already; name a new file"))
            }
            _ => anyhow!("cannot write {name}: {cause}"),
        })?;
        Ok(output::line(format!("wrote {name}; next: playlab study plan {name}"))?)
    }
}

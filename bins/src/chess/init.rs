//! `playlab chess init`.

use std::path::PathBuf;

use jiff::Timestamp;
use playlab_chess_arena::{Lab, LabPreset};

use crate::output;

/// Makes a lab, with its settings in lab.toml.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess init lab --offline")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// Seat scripted players and a built-in yardstick, which need no key and no other program
    #[arg(long)]
    offline: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        Lab::create(
            &self.dir,
            if self.offline { LabPreset::Offline } else { LabPreset::Models },
            Timestamp::now(),
        )?;
        let dir = self.dir.display();
        Ok(output::line(format!(
            "Wrote {dir}/lab.toml. Next: playlab chess season {dir} --weeks 1"
        ))?)
    }
}

//! `playlab chess ratings`.

use std::path::PathBuf;

use playlab_chess_arena::Lab;

use super::show;

/// Lists each player's running rating, its fitted rating with an interval, and its cost.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess ratings lab")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// Print them as JSON, unrounded
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        show::ratings(&Lab::open_read_only(&self.dir)?, self.json)
    }
}

//! `playlab chess season`.

use std::path::PathBuf;

use playlab_chess_arena::Lab;

use super::show;
use crate::interrupt;

/// Plays on without waiting for the calendar, and prints the ratings.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess season lab --weeks 20")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// Stop once so many weeks are complete in all
    #[arg(long, value_name = "N")]
    weeks: u32,
    /// Print the ratings as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let lab = Lab::open(&self.dir)?;
        lab.league(interrupt::flag()?)?.season(self.weeks, show::progress)?;
        show::ratings(&lab, self.json)
    }
}

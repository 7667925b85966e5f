//! `playlab chess import`.

use std::path::PathBuf;

use playlab_chess_arena::Lab;

use crate::output;

/// Adds the games of a PGN file, and rates the finished ones in the file's order.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess import lab club.pgn")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// The PGN file
    file: PathBuf,
    /// Print the games and those skipped as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let import = Lab::open(&self.dir)?.import(&self.file)?;
        if self.json {
            return Ok(output::json(&import)?);
        }
        for skipped in &import.skipped {
            output::remark(format!(
                "{}: skipped game {}: {}",
                self.file.display(),
                skipped.game,
                skipped.reason
            ));
        }
        let new = import.games.iter().filter(|game| game.new).count();
        let (known, skipped) = (import.games.len() - new, import.skipped.len());
        Ok(output::line(format!("{new} new, {known} known already, {skipped} skipped"))?)
    }
}

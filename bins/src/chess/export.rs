//! `playlab chess export`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use playlab_chess_arena::Lab;

/// Prints all finished games as PGN, in playing order, with the players' reasons as comments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess export lab > games.pgn")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (lab, mut out) = (Lab::open_read_only(&self.dir)?, BufWriter::new(io::stdout()));
        for id in lab.finished_games()? {
            out.write_all(lab.pgn(id)?.as_bytes())?;
        }
        Ok(out.flush()?)
    }
}

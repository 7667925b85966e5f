//! `playlab chess trends`.

use std::path::PathBuf;

use playlab_chess_arena::{Lab, Trend};

use super::show;

/// Shows each player's centipawn loss, blunders, illegal tries and game length, week by week.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess trends lab")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// Print the trends as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let trends = Lab::open_read_only(&self.dir)?.trends()?;
        let header = [
            "player",
            "week",
            "games",
            "moves a game",
            "centipawn loss",
            "blunders in 100",
            "illegal tries",
        ];
        let cells = |trend: &Trend| {
            let figures =
                [Some(trend.moves_per_game), trend.centipawn_loss, trend.blunders_per_100];
            let [moves, loss, blunders] =
                figures.map(|figure| figure.map_or("-".into(), |value| format!("{value:.1}")));
            vec![
                trend.player.clone(),
                trend.week.to_string(),
                trend.games.to_string(),
                moves,
                loss,
                blunders,
                trend.illegal_tries.to_string(),
            ]
        };
        Ok(show::rows(&trends, self.json, &header, cells)?)
    }
}

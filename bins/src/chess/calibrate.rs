//! `playlab chess calibrate`.

use std::path::PathBuf;

use anyhow::anyhow;
use indicatif::ProgressBar;
use playlab_chess_arena::{CalibrationLevel, Calibrator};

use super::show;
use crate::exit::bad_input;
use crate::output;

/// Rates settings of the yardstick by a series of matches from Stockfish at UCI_Elo 1350.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess calibrate --random-move 0.2,0.3,0.45 --pairs 50")]
pub struct Args {
    /// The chance of a random move on each rung
    #[arg(long, value_name = "CHANCES", value_delimiter = ',', default_values_t = Calibrator::default().rungs)]
    random_move: Vec<f64>,
    /// The nodes of every search
    #[arg(long, default_value_t = Calibrator::default().nodes, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// The pairs of games in each match
    #[arg(long, default_value_t = Calibrator::default().pairs, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// The engine, unless it is the installed Stockfish
    #[arg(long)]
    program: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if !self.random_move.iter().all(|chance| (0.0..=1.0).contains(chance)) {
            return Err(bad_input(anyhow!("--random-move takes chances, from 0 to 1")));
        }
        let (mut calibrator, bar) = (Calibrator::default(), ProgressBar::no_length());
        (calibrator.rungs, calibrator.nodes, calibrator.pairs, calibrator.program) =
            (self.random_move, self.nodes, self.pairs, self.program);
        let found = calibrator.run(|done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        let found = found?;
        if self.json {
            return Ok(output::json(&found)?);
        }
        output::line(format!("{} at {} nodes, {} games\n", found.engine, self.nodes, found.games))?;
        let cells = |level: &CalibrationLevel| {
            vec![
                level.random_move.to_string(),
                format!("{:.0} ± {:.0}", level.rating.elo, level.rating.margin()),
            ]
        };
        Ok(show::rows(&found.rungs, false, &["random_move", "rating (95%)"], cells)?)
    }
}

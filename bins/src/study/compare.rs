//! `playlab study compare`.

use std::path::PathBuf;

use playlab_eval_suite::compare::{DecimalMark, compare, read_table};

use crate::output;

/// Compares the arms in any table of scores.
///
/// The table needs the columns arm and score. It may have goal, agent (whose repeats are
/// averaged), task (arms are then compared task by task), censored and status (only ok counts).
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study compare results/scores.csv")]
pub struct Args {
    /// The table, with commas, semicolons or tabs
    #[arg(value_name = "SCORES.csv")]
    file: PathBuf,
    /// The decimal mark, where the scores leave it open
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
    /// Ignore the column task
    #[arg(long)]
    unpaired: bool,
    /// Print the comparisons as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mark {
    Point,
    Comma,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mark = self.decimal.map(|mark| match mark {
            Mark::Point => DecimalMark::Point,
            Mark::Comma => DecimalMark::Comma,
        });
        let mut rows = read_table(&self.file, mark)?;
        if self.unpaired {
            rows.iter_mut().for_each(|row| row.task = None);
        }
        let analysis = compare(&rows);
        analysis.remarks().iter().for_each(output::remark);
        if self.json {
            return Ok(output::json(&analysis)?);
        }
        let table = analysis.table();
        Ok(output::table(&table.header, &table.rows)?)
    }
}

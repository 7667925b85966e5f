//! `playlab study profile`.

use std::path::PathBuf;
use std::time::Duration;

use playlab_eval_suite::{Corpus, RunOptions};

use crate::output;
use crate::stages::STAGES;

/// Shows how the agents spent their sessions of play. Nothing is written.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study profile results --hours 10")]
pub struct Args {
    /// A study's folder, or a folder of imported logs
    dir: PathBuf,
    /// Count only the first hours of each life, to compare with a shorter study
    #[arg(long, value_name = "N", value_parser = hours)]
    hours: Option<Duration>,
    /// Print JSON, with each life's records and discoveries
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let corpus = Corpus::open(&self.dir, STAGES)?;
        let profile = corpus.profile(self.hours, RunOptions::default().jobs);
        output::warn(&profile.warnings);
        if self.json {
            return Ok(output::json(&profile)?);
        }
        let fair = profile.fair();
        if fair.agents.is_empty() {
            return Ok(output::line("No agent has finished a session of play.")?);
        }
        let mut tables = vec![(&profile.whole, profile.whole.agents_table())];
        let comparisons = [&profile.whole].into_iter().chain(&profile.equal_hours);
        tables.extend(comparisons.map(|comparison| (comparison, comparison.arms_table())));
        for (comparison, table) in tables {
            output::line(format!("{}:", comparison.scope()))?;
            output::table(&table.header, &table.rows)?;
            output::line("")?;
        }
        Ok(fair.sentences().into_iter().try_for_each(output::line)?)
    }
}

fn hours(text: &str) -> Result<Duration, &'static str> {
    let span = text.parse().ok().and_then(|n: f64| Duration::try_from_secs_f64(n * 3600.0).ok());
    span.filter(|span| !span.is_zero()).ok_or("give a number above zero, such as 10 or 0.5")
}

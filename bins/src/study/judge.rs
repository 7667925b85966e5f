//! `playlab study judge`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use playlab_eval_suite::judge::{Docket, JudgeOptions, Panel, Workload};
use playlab_eval_suite::{Corpus, RunOptions};

use super::failure;
use crate::elsewhere::Elsewhere;
use crate::exit::bad_input;
use crate::stages::STAGES;
use crate::{interrupt, output};

const BETWEEN_LINES: Duration = Duration::from_secs(2);

/// Has models rate the sessions of play, blind. The same command again resumes it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study judge results --panel examples/panel.toml")]
pub struct Args {
    /// A study's folder, or a folder of imported logs
    dir: PathBuf,
    /// The file that names the judges
    #[arg(long, value_name = "FILE")]
    panel: PathBuf,
    /// Only show what is left to ask, and what it would cost
    #[arg(long)]
    plan: bool,
    /// How many questions are open at once
    #[arg(long, value_name = "N", default_value = "4")]
    jobs: NonZeroUsize,
    /// Ask again where a rating is missing
    #[arg(long)]
    retry_missing: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    elsewhere: Elsewhere,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let panel = Panel::read(&self.panel).map_err(bad_input)?;
        let corpus = Corpus::open(&self.dir, STAGES).map_err(failure)?;
        if self.plan {
            return print_plan(&panel.plan(&corpus).map_err(failure)?, self.json);
        }
        let mut options = JudgeOptions::default();
        (options.jobs, options.retry_missing) = (self.jobs, self.retry_missing);
        options.executor = self.elsewhere.executor()?;
        options.stop = interrupt::flag()?;
        let mut last_line = None::<Instant>;
        let judgement = panel.judge(&corpus, &options, |Docket { done, total, .. }| {
            if done == total || last_line.is_none_or(|at| at.elapsed() > BETWEEN_LINES) {
                output::remark(format!("{done} of {total} transcripts are rated"));
                last_line = Some(Instant::now());
            }
        });
        // Judging that stopped still leaves a report of what is done.
        let is_news = judgement.is_ok() || last_line.is_some();
        let report = is_news.then(|| corpus.report(RunOptions::default().jobs)).transpose();
        let (judgement, report) = (judgement.map_err(failure)?, report.map_err(failure)?);
        judgement.warnings.iter().for_each(|warning| output::remark(format!("warning: {warning}")));
        if self.json {
            return Ok(output::json(&judgement)?);
        }
        for table in [judgement.arms_table(), judgement.judges_table()] {
            output::table(&table.header, &table.rows)?;
            output::line("")?;
        }
        output::line(&judgement.caveat)?;
        Ok(output::line(format!("Report: {}", report.unwrap_or_default().display()))?)
    }
}

fn print_plan(workloads: &[Workload], json: bool) -> anyhow::Result<()> {
    if json {
        return Ok(output::json(&workloads)?);
    }
    let row = |it: &Workload| {
        let cost = it.usd.map_or("unknown".into(), |usd| usd.to_string());
        vec![it.judge.clone(), it.questions.to_string(), cost]
    };
    let rows: Vec<_> = workloads.iter().map(row).collect();
    Ok(output::table(&["judge", "questions left", "estimated cost"], &rows)?)
}

//! `playlab study judge`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playlab_eval_suite::judge::{JudgeOptions, JudgeProgress, Panel, Workload};
use playlab_eval_suite::{Corpus, RunOptions};

use crate::progress::Meter;
use crate::remote::RemoteFlags;
use crate::stages::STAGES;
use crate::{interrupt, output};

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
    remote: RemoteFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let panel = Panel::read(&self.panel)?;
        let corpus = Corpus::open(&self.dir, STAGES)?;
        if self.plan {
            return print_plan(&panel.plan(&corpus)?, self.json);
        }
        let mut options = JudgeOptions::default();
        (options.jobs, options.retry_missing) = (self.jobs, self.retry_missing);
        options.executor = self.remote.executor()?;
        options.stop = interrupt::flag()?;
        let (mut meter, mut has_rated) = (Meter::counting("transcripts"), false);
        let judgement = panel.judge(&corpus, &options, |JudgeProgress { done, total, .. }| {
            has_rated = true;
            meter.advance(
                done as u64,
                total as u64,
                format_args!("{done} of {total} transcripts are rated"),
            );
        });
        drop(meter);
        // Judging that stopped still leaves a report of what is done.
        let is_news = judgement.is_ok() || has_rated;
        let report = is_news.then(|| corpus.report(RunOptions::default().jobs)).transpose();
        let (judgement, report) = (judgement?, report?);
        output::warn(&judgement.warnings);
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
    let row = |workload: &Workload| {
        let cost = workload.usd.map_or("unknown".into(), |usd| usd.to_string());
        vec![workload.judge.clone(), workload.questions.to_string(), cost]
    };
    let rows: Vec<_> = workloads.iter().map(row).collect();
    Ok(output::table(&["judge", "questions left", "estimated cost"], &rows)?)
}

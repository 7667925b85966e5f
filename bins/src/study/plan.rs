//! `playlab study plan`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playlab_eval_suite::{Detectable, Forecast, RunOptions, Study, StudyFolder};

use crate::output;
use crate::stages::STAGES;

/// Shows a study's jobs, hours and cost, and the smallest effect that it could detect.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab study plan island.toml --jobs 13 --pilot small-run")]
pub struct Args {
    /// The study file
    file: PathBuf,
    /// How many jobs would run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The folder of a smaller run with the same agents, to take time and cost from
    #[arg(long, value_name = "DIR")]
    pilot: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let study = Study::read(&self.file, STAGES)?;
        output::warn(study.warnings());
        let pilot = self.pilot.as_deref().map(StudyFolder::open).transpose()?;
        let parallel = self.jobs.unwrap_or(RunOptions::default().jobs);
        let forecast = study.forecast(parallel, pilot.as_ref())?;
        output::warn(&forecast.warnings);
        if self.json {
            return Ok(output::json(&forecast)?);
        }
        let Forecast { jobs, sessions, trials, reruns, hours, .. } = forecast;
        let reruns = if reruns > 0 { format!(", reruns at most {reruns}") } else { String::new() };
        output::line(format!("Jobs     {jobs} (sessions {sessions}, trials {trials}{reruns})"))?;
        let decimals = if hours < 1.0 { 3 } else { 1 };
        output::line(format!("Time     {hours:.decimals$} hours with --jobs {parallel}"))?;
        output::line(format!("Cost     {}", cost(&forecast)))?;
        for pair in &forecast.detectable {
            output::line(format!("Detects  {}", detectable(pair)))?;
        }
        output::line("\nAssumptions:")?;
        Ok(forecast.assumptions.iter().try_for_each(|text| output::line(format!("- {text}")))?)
    }
}

fn cost(forecast: &Forecast) -> String {
    let Some([low, high]) = forecast.usd else { return "unknown".into() };
    let cap = forecast.cap.map(|cap| match cap.dollars() {
        dollars if dollars < low => format!("; the cap of {cap} will stop it early"),
        dollars if dollars < high => format!("; the cap of {cap} may stop it early"),
        _ => format!(", under the cap of {cap}"),
    });
    let range = if high > 0.0 { format!("${low:.2} to ${high:.2}") } else { "$0.00".into() };
    range + &cap.unwrap_or_default()
}

fn detectable(Detectable { a, b, effect, .. }: &Detectable) -> String {
    match effect {
        Some(effect) => format!(
            "an effect of {effect:.2} standard deviations between {a} and {b}, four times in five"
        ),
        None => format!("no effect of any size between {a} and {b}: they have too few agents"),
    }
}

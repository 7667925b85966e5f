//! `playlab world score`.

use std::path::PathBuf;

use playlab_world_lua::{Goal, Goals};
use serde_json::{Map, Value};

use crate::exit::bad_input;
use crate::output;

/// Scores the world's goals from a recording alone.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab world score today.rec")]
pub struct Args {
    /// The recording
    file: PathBuf,
    /// Print JSON: one key a goal, and null for one that was never reached
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let scores = Goals::score(&super::open(&self.file)?);
        print(&scores.map_err(|fault| bad_input(fault.within(&self.file)))?, self.json)
    }
}

pub fn print(scores: &[(Goal, Option<f64>)], json: bool) -> anyhow::Result<()> {
    if json {
        let value = |score: Option<f64>| match score {
            Some(count) if count == count as i64 as f64 => Value::from(count as i64),
            other => other.into(),
        };
        let keys = scores.iter().map(|(goal, score)| (goal.name.clone(), value(*score)));
        return Ok(output::json(&keys.collect::<Map<_, _>>())?);
    }
    let row = |(goal, score): &(Goal, Option<f64>)| {
        let shown = score.map(|score| format!("{} {}", (score * 100.0).round() / 100.0, goal.unit));
        vec![goal.name.clone(), shown.unwrap_or("not reached".into())]
    };
    Ok(output::table(&["goal", "score"], &scores.iter().map(row).collect::<Vec<_>>())?)
}

//! `playlab world replay`.

use std::path::PathBuf;

use playlab_world_lua::{ReplayError, World};
use serde_json::json;

use crate::output;

/// Simulates a recording again, and checks every tick against it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab world replay today.rec --json")]
pub struct Args {
    /// The recording
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let recording = super::open(&self.file)?;
        let (ticks, hash) = (recording.ticks(), format!("{:016x}", recording.hash()));
        let replayed = World::resume(&recording).map(drop);
        let first_bad_tick = match replayed {
            Err(ReplayError::Differs { tick, .. } | ReplayError::Stopped { tick, .. }) => {
                Some(tick)
            }
            _ => None,
        };
        if self.json {
            output::json(&json!({
                "ticks": ticks,
                "hash": hash,
                "verified": replayed.is_ok(),
                "first_bad_tick": first_bad_tick,
                "closed": recording.is_closed(),
                "fault": recording.fault(),
            }))?;
        } else if replayed.is_ok() {
            output::line(format!(
                "verified {ticks} ticks ({:.1} s), hash {hash}",
                ticks.seconds()
            ))?;
            if let Some(fault) = recording.fault() {
                output::line(format!("the world then faulted: {fault}"))?;
            } else if !recording.is_closed() {
                output::line("the recording was not closed: its world was killed, or still runs")?;
            }
        }
        replayed.map_err(|error| super::not_replayed(&self.file, error))
    }
}

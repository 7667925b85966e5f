//! `playlab-worker lab`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use playlab_chess_arena::{Lab, LabError, result_text};
use playlab_scheduler::{Calendar, Entry, ScheduledWork, Temporal};

use super::Server;
use crate::server::silence;
use crate::{interrupt, output};

/// Sets a chess lab's schedule, and plays its games on time. On SIGTERM it ends after the move.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab-worker lab /srv/lab --temporal 127.0.0.1:7233")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// How long after a worker's last sign of life its game is taken up again [default: 1m]
    #[arg(long, value_name = "TIME", value_parser = silence)]
    lost_after: Option<Duration>,
    #[command(flatten)]
    server: Server,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let lab = Lab::open(&self.dir)?;
        // A missing key or engine should show now, and not at the first game.
        match lab.league(Arc::default()) {
            Ok(_) | Err(LabError::Busy) => {}
            Err(error) => return Err(error.into()),
        }
        let stop = interrupt::flag()?;
        let mut calendar = set_schedule(&self.dir, &self.server.connect()?)?;
        calendar.lost_after = self.lost_after.unwrap_or(calendar.lost_after);
        Ok(calendar.serve(Games(self.dir), &stop)?)
    }
}

/// Makes the schedule say what `lab.toml` says.
pub fn set_schedule(dir: &Path, temporal: &Temporal) -> anyhow::Result<Calendar> {
    let (lab, name) = (Lab::open(dir)?, Calendar::name_for(dir));
    let (calendar, (time, zone)) = (Calendar::new(temporal, &name), lab.game_time());
    let state = if calendar.set(time, zone)? { "set" } else { "unchanged" };
    output::remark(format!("the schedule {name} is {state}: daily at {time} {zone}"));
    Ok(calendar)
}

/// Opens the lab anew each time, so that a corrected `lab.toml` needs no restart.
struct Games(PathBuf);

impl ScheduledWork for Games {
    fn next(&self) -> Result<Entry, Box<dyn Error + Send + Sync>> {
        let (fixture, start) = Lab::open(&self.0)?.next_game()?;
        Ok(Entry::new(format!("{}.{}", fixture.week, fixture.slot), start))
    }

    fn perform(
        &self,
        name: &str,
        stop: Arc<AtomicBool>,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        let lab = Lab::open(&self.0)?;
        let mut league = lab.league(stop)?;
        if self.next()?.name != name {
            // The game is over. Its lessons or its analysis may still be owed.
            return Ok(league.season(0, |_| {})?);
        }
        let game = league.play_next()?;
        let (white, black) = (&game.white.name, &game.black.name);
        output::remark(format!("game {name}: {white} - {black} {}", result_text(game.outcome)));
        Ok(())
    }
}

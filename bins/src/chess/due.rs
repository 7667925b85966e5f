//! `playlab chess due`.

use std::path::PathBuf;

use jiff::Timestamp;
use playlab_chess_arena::{Lab, LabError, Progress};

use super::show;
use crate::{interrupt, output};

/// Plays what the calendar says is due, missed games first. It suits cron.
#[derive(clap::Args)]
#[command(after_help = "Example, in a crontab:\n  */10 * * * * playlab chess due /srv/lab --quiet")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// Play at most so many games, and leave the rest due
    #[arg(long, value_name = "N")]
    most: Option<usize>,
    /// Take this for the present, such as 2027-03-28T16:00Z
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
    /// Say nothing unless a game was played
    #[arg(long)]
    quiet: bool,
    /// Print the games played as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (lab, mut played) = (Lab::open(&self.dir)?, Vec::new());
        let remark = match lab.league(interrupt::flag()?) {
            Err(LabError::Busy) => "skipped: a game is running".into(),
            league => {
                let (now, most) =
                    (self.now.unwrap_or_else(Timestamp::now), self.most.unwrap_or(usize::MAX));
                league?.due(now, most, |progress| match progress {
                    Progress::Game(game) => played.push(game.clone()),
                    other => show::progress(other),
                })?;
                let (next, start) = lab.next_game()?;
                format!("next: {} - {} at {start}", next.white, next.black)
            }
        };
        if !self.quiet {
            output::remark(remark);
        }
        if self.json {
            return Ok(output::json(&played)?);
        }
        Ok(played.iter().map(show::game).try_for_each(output::line)?)
    }
}

//! `playlab-worker schedule`.

use std::path::{Path, PathBuf};

use playlab_scheduler::{Calendar, Error, Schedule};

use super::{Server, lab};
use crate::output;

/// The schedules that start chess labs' games.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Creates a lab's schedule, or brings it up to date with lab.toml.
    #[command(after_help = example("set lab"))]
    Set(Folder),
    /// Shows every lab's schedule.
    #[command(after_help = example("list --json"))]
    List(List),
    /// Starts no game until it is resumed. A game under way is finished.
    #[command(after_help = example("pause lab"))]
    Pause(Named),
    /// Ends a pause.
    #[command(after_help = example("resume lab"))]
    Resume(Named),
    /// Starts the games that are due, or else the next one ahead of its time.
    #[command(after_help = example("trigger lab"))]
    Trigger(Named),
    /// Removes a schedule. The lab is untouched.
    #[command(after_help = example("delete lab"))]
    Delete(Named),
}

fn example(words: &str) -> String {
    format!("Example:\n  playlab-worker schedule {words} --temporal 127.0.0.1:7233")
}

#[derive(clap::Args)]
pub struct Folder {
    /// The lab's folder
    dir: PathBuf,
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
pub struct Named {
    /// The lab's folder, or the name of its schedule
    lab: String,
    #[command(flatten)]
    server: Server,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Set(args) => lab::set_schedule(&args.dir, &args.server.connect()?).map(drop),
            Self::List(args) => args.run(),
            Self::Pause(args) => args.apply(Calendar::pause, "paused"),
            Self::Resume(args) => args.apply(Calendar::resume, "resumed"),
            Self::Trigger(args) => args.apply(Calendar::trigger, "triggered"),
            Self::Delete(args) => args.apply(Calendar::delete, "deleted"),
        }
    }
}

impl Named {
    fn apply(self, change: fn(&Calendar) -> Result<(), Error>, done: &str) -> anyhow::Result<()> {
        let folder = Path::new(&self.lab);
        let name = if folder.is_dir() { Calendar::name_for(folder) } else { self.lab };
        change(&Calendar::new(&self.server.connect()?, &name))?;
        output::remark(format!("the schedule {name} is {done}"));
        Ok(())
    }
}

impl List {
    fn run(self) -> anyhow::Result<()> {
        let all = Calendar::all(&self.server.connect()?)?;
        if self.json {
            return Ok(output::json(&all)?);
        }
        let header = ["schedule", "daily at", "state", "next", "started", "skipped"];
        Ok(output::table(&header, &all.iter().map(row).collect::<Vec<_>>())?)
    }
}

fn row(schedule: &Schedule) -> Vec<String> {
    let Schedule { name, time, zone, next, started, skipped, .. } = schedule;
    let state = match (schedule.paused, schedule.running) {
        (true, _) => "paused",
        (_, true) => "running",
        _ => "waiting",
    };
    let time = time.map_or(String::new(), |time| format!("{time} {zone}"));
    let next = next.map_or(String::new(), |next| next.to_string());
    vec![name.clone(), time, state.into(), next, started.to_string(), skipped.to_string()]
}

//! `playlab memory blame`.

use playlab_memory_store::{excerpt, is_secret};

use super::NOTE_WIDTH;
use super::source::Source;
use crate::output;

/// Shows in which version each note was born, and how it was worded before.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab memory blame results --agent played-03")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// A saved version [default: the notes as they are now, with unsaved changes as the next one]
    #[arg(long, value_name = "VERSION")]
    at: Option<u32>,
    /// Print the entries and their earlier wordings as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut blames = match self.at {
            Some(number) => self.source.memory().history()?.blame(number)?,
            None => self.source.memory().with_present(|history| {
                history.blame(history.latest()?.map_or(0, |version| version.number))
            })?,
        };
        blames.retain(|blame| self.source.agent.is_some() || !is_secret(&blame.entry.file));
        if self.json {
            return Ok(output::json(&blames)?);
        }
        let mut rows = Vec::new();
        for blame in &blames {
            let (place, note) = (blame.entry.place(), excerpt(&blame.entry.text, NOTE_WIDTH));
            rows.push(vec![blame.born.to_string(), blame.changed.to_string(), place, note]);
            rows.extend(blame.earlier.iter().rev().map(|old| {
                let was = format!("was: {}", excerpt(&old.text, NOTE_WIDTH));
                vec![String::new(), old.since.to_string(), String::new(), was]
            }));
        }
        Ok(output::table(&["born", "written", "where", "note"], &rows)?)
    }
}

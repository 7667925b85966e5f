//! `playlab memory entries`.

use playlab_memory_store::{Entry, excerpt};

use super::NOTE_WIDTH;
use super::source::Source;
use crate::output;

/// Lists the notes one by one, with their ids.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab memory entries AGENTS.md")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// A saved version [default: the notes as they are now]
    #[arg(long, value_name = "VERSION")]
    at: Option<u32>,
    /// Print the entries as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        print(&self.source.memory().snapshot(self.at)?.entries(), self.json)
    }
}

pub fn print(entries: &[Entry], json: bool) -> anyhow::Result<()> {
    if json {
        return Ok(output::json(&entries)?);
    }
    let row = |it: &Entry| vec![it.id.to_string(), it.place(), excerpt(&it.text, NOTE_WIDTH)];
    Ok(output::table(&["id", "where", "note"], &entries.iter().map(row).collect::<Vec<_>>())?)
}

//! The flags that choose which entries an audit tests, and which as one.

use anyhow::anyhow;
use playlab_memory_store::{Entry, EntryId, NoteSet};
use playlab_notes_eval::audit::{Audit, Settings};
use regex::Regex;

use super::trials::Tasks;
use crate::exit::bad_input;

#[derive(clap::Args, Default)]
pub struct Choice {
    /// Test the entries whose text matches as one
    #[arg(long, value_name = "REGEX")]
    together: Vec<Regex>,
    /// Give every trial the entries whose file or text matches, and do not test them
    #[arg(long, value_name = "REGEX")]
    keep: Vec<Regex>,
}

impl Choice {
    pub fn together(&self, entries: &[Entry]) -> anyhow::Result<Vec<Vec<EntryId>>> {
        self.together.iter().map(|pattern| matching(entries, pattern, false)).collect()
    }

    pub fn keep(&self, entries: &[Entry]) -> anyhow::Result<Vec<EntryId>> {
        let sets = self.keep.iter().map(|pattern| matching(entries, pattern, true));
        Ok(sets.collect::<anyhow::Result<Vec<_>>>()?.concat())
    }

    /// The sequential audit of `notes` on `tasks`.
    pub fn audit(&self, notes: NoteSet, tasks: &Tasks, seed: u64) -> anyhow::Result<Audit> {
        if notes.entries().is_empty() {
            let fix = match tasks.suite().and_then(|suite| suite.agent()?.assistant()) {
                Some(assistant) => {
                    format!("{} loads none there; see `playlab memory loaded`", assistant.title())
                }
                None => "`playlab memory entries` shows what counts as one".into(),
            };
            return Err(bad_input(anyhow!("there is no note to test: {fix}")));
        }
        let mut settings = Settings::default();
        (settings.seed, settings.lower_is_better) = (seed, tasks.lower_is_better());
        (settings.together, settings.keep) =
            (self.together(notes.entries())?, self.keep(notes.entries())?);
        if let Tasks::Agent { task, .. } = tasks {
            settings.keep.extend(task.persona(notes.snapshot()));
        }
        Ok(Audit::new(notes, tasks.names(), &settings)?)
    }
}

fn matching(entries: &[Entry], pattern: &Regex, or_file: bool) -> anyhow::Result<Vec<EntryId>> {
    let matches = |entry: &&Entry| {
        pattern.is_match(&entry.text) || (or_file && pattern.is_match(&entry.file))
    };
    let ids: Vec<EntryId> = entries.iter().filter(matches).map(|entry| entry.id).collect();
    match ids.is_empty() {
        true => Err(bad_input(anyhow!("no entry matches {pattern}; (?i) ignores case"))),
        false => Ok(ids),
    }
}

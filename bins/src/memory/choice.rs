//! The flags that choose which entries an audit tests, and which as one.

use anyhow::anyhow;
use playlab_memory_store::NoteSet;
use playlab_notes_eval::audit::{Audit, Settings};
use playlab_notes_eval::{entries_matching, groups_matching};
use regex::Regex;

use super::trials::Tasks;
use crate::exit::bad_input;

#[derive(clap::Args, Default)]
pub struct Choice {
    /// Test the entries whose text matches as one
    #[arg(long, value_name = "REGEX")]
    pub together: Vec<Regex>,
    /// Give every trial the entries whose file or text matches, and do not test them
    #[arg(long, value_name = "REGEX")]
    pub keep: Vec<Regex>,
}

impl Choice {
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
        settings.together = groups_matching(notes.entries(), &self.together)?;
        settings.keep = entries_matching(notes.entries(), &self.keep)?;
        if let Tasks::Agent { task, .. } = tasks {
            settings.keep.extend(task.persona(notes.snapshot()));
        }
        Ok(Audit::new(notes, tasks.names(), &settings)?)
    }
}

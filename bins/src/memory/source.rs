//! The notes that a command is about.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use playlab_eval_suite::StudyFolder;
use playlab_memory_store::{Error, History, Reading, SkipReason, Snapshot, excerpt};

use crate::exit::bad_input;
use crate::output;

const MOST_NAMED: usize = 5;

#[derive(clap::Args)]
pub struct Source {
    /// A folder of notes, one file, or a study's folder
    #[arg(value_name = "DIR")]
    pub path: PathBuf,
    /// The agent of the study, such as played-03; its version N is its memory after session N
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
}

impl Source {
    /// The notes in a version, or as they are now.
    pub fn snapshot(&self, version: Option<u32>) -> anyhow::Result<Snapshot> {
        match (self.sessions()?, version) {
            (None, None) => self.read_folder(),
            (Some(mut sessions), None) => Ok(sessions.pop().unwrap_or_default()),
            (Some(_), Some(number)) => Ok(self.history()?.snapshot(number)?),
            // An earlier release saved a `.env` along with the notes.
            (None, Some(number)) => Ok(self.history()?.snapshot(number)?.without_secrets()),
        }
    }

    /// The study's folder and the agent, if one is named.
    pub fn of_agent(&self) -> Option<(&Path, &str)> {
        Some((&self.path, self.agent.as_deref()?))
    }

    /// The versions that were saved.
    pub fn history(&self) -> anyhow::Result<History> {
        Ok(self.sessions()?.map_or_else(|| History::open(&self.path), History::of_sessions)?)
    }

    /// Reads the history with what a folder holds now as its last version, saved or not.
    pub fn with_present<T>(
        &self,
        read: impl FnOnce(&History) -> Result<T, Error>,
    ) -> anyhow::Result<T> {
        if self.agent.is_some() {
            return Ok(read(&self.history()?)?);
        }
        let present = self.snapshot(None)?;
        let mut history = match History::open(&self.path) {
            Err(Error::NoHistory { .. }) => History::temporary()?,
            history => history?,
        };
        Ok(history.with_unsaved(&present, read)?)
    }

    /// Refuses an output folder that would change the notes themselves.
    pub fn check_apart_from(&self, out: &Path) -> anyhow::Result<()> {
        let nearest = std::path::absolute(out)?.ancestors().find_map(|at| at.canonicalize().ok());
        let both = nearest.zip(self.path.canonicalize().ok());
        if self.agent.is_none() && both.is_some_and(|(out, notes)| out.starts_with(notes)) {
            let (out, notes) = (out.display(), self.path.display());
            return Err(bad_input(anyhow!("--out {out} is within {notes}; name a folder outside")));
        }
        Ok(())
    }

    /// An agent's memory at the start and after each session. `None` for a plain folder.
    fn sessions(&self) -> anyhow::Result<Option<Vec<Snapshot>>> {
        let Some(name) = &self.agent else {
            let first =
                StudyFolder::open(&self.path).ok().and_then(|it| it.design().agents().next());
            return first.map_or(Ok(None), |agent| {
                let path = self.path.display();
                Err(bad_input(anyhow!("{path} is a study; name an agent, as in --agent {agent}")))
            });
        };
        let study = StudyFolder::open(&self.path)?;
        let sessions = study.memories(&study.design().agent(name)?)?;
        if sessions.is_empty() {
            return Err(bad_input(anyhow!("{name} has no memory yet; run the study further")));
        }
        Ok(Some(sessions))
    }

    fn read_folder(&self) -> anyhow::Result<Snapshot> {
        let Reading { snapshot, skipped, .. } = Snapshot::read_notes(&self.path)?;
        let (ignored, others): (Vec<_>, Vec<_>) =
            skipped.iter().partition(|item| item.reason == SkipReason::Ignored);
        others.into_iter().for_each(output::remark);
        pass_over(ignored.iter().map(|item| item.path.as_str()).collect(), "ignored by git");
        pass_over(snapshot.binary_files().collect(), "a binary file has no entries");
        Ok(snapshot)
    }
}

/// A repository can hold thousands of such paths, so they share one line.
fn pass_over(paths: Vec<&str>, reason: &str) {
    let named = excerpt(&paths[..paths.len().min(MOST_NAMED)].join(", "), usize::MAX);
    match paths.len() {
        0 => {}
        1..=MOST_NAMED => output::remark(format!("passed over {named}: {reason}")),
        all => {
            output::remark(format!("passed over {named} and {} more: {reason}", all - MOST_NAMED))
        }
    }
}

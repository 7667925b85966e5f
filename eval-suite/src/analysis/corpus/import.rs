//! A folder of transcripts made from the assistants' own logs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use ignore::WalkBuilder;
use jiff::Timestamp;
use playlab_agent_harness::{AssistantLog, Event};
use playlab_runner::{Durability, is_vacant, seed};
use serde::{Deserialize, Serialize};

use super::{AgentSessions, Session};
use crate::model::{StudyError, file_name};
use crate::store::{lock, read_json, write_file, write_json};

const INDEX: &str = "logs.json";
const TRANSCRIPTS: &str = "transcripts";

/// Session logs of Claude Code or Codex, to be added to a folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// Logs, and folders that are searched for `.jsonl` files.
    pub sources: Vec<PathBuf>,
    /// The arm that they join. Left out, it is named after the assistant.
    pub arm: Option<String>,
    /// Makes them the sessions of one agent. Left out, each log is an agent of its own.
    pub agent: Option<String>,
}

/// What an [`Import`] did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The sessions that were read.
    pub sessions: u64,
    /// How many lines of each sort were passed over in them.
    pub passed_over: BTreeMap<String, u64>,
    /// Why files that were found in a folder were left out.
    pub skipped: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    /// By the name of the transcript. A log that has grown since keeps its name.
    logs: BTreeMap<String, Log>,
}

#[derive(Serialize, Deserialize)]
struct Log {
    arm: String,
    agent: String,
    model: Option<String>,
    started: Timestamp,
}

impl Import {
    /// Adds the logs to `out`, which is new, empty or holds earlier imports. A log that is already
    /// there is replaced.
    ///
    /// # Errors
    ///
    /// If a named log cannot be read, a folder holds no log, or `out` holds other files or cannot
    /// be written.
    pub fn into_folder(&self, out: &Path) -> Result<Imported, StudyError> {
        let mut imported = Imported::default();
        let logs = self.read(&mut imported.skipped)?;
        if !out.join(INDEX).is_file() && !is_vacant(out) {
            return Err(StudyError::NotForLogs(out.into()));
        }
        let _lock = lock(out)?;
        let mut index = index_in(out)?.unwrap_or_default();
        // The index comes first, so that the folder is known as ours after a crash.
        write_json(&out.join(INDEX), &index, Durability::Unsynced)?;
        let folder = out.join(TRANSCRIPTS);
        fs::create_dir_all(&folder).map_err(StudyError::io("create", &folder))?;
        for log in logs {
            let opening = log.entries.iter().find(|it| matches!(it.event, Event::Message { .. }));
            let name = seed::digest(&(log.kind, log.started, opening))[..12].to_owned();
            let (path, mut bytes) = (transcript(out, &name), Vec::new());
            log.write_transcript(&mut bytes).map_err(StudyError::io("write", &path))?;
            write_file(&path, &bytes, Durability::Unsynced)?;
            for (sort, count) in log.passed_over {
                *imported.passed_over.entry(sort).or_default() += count;
            }
            imported.sessions += 1;
            let arm = self.arm.clone().unwrap_or_else(|| log.kind.into());
            let agent = format!("{arm}-{}", self.agent.as_deref().unwrap_or(&name[..8]));
            index.logs.insert(name, Log { arm, agent, model: log.model, started: log.started });
        }
        write_json(&out.join(INDEX), &index, Durability::Synced).map(|()| imported)
    }

    fn read(&self, skipped: &mut Vec<String>) -> Result<Vec<AssistantLog>, StudyError> {
        let mut logs = Vec::new();
        for source in &self.sources {
            if !source.is_dir() {
                logs.push(AssistantLog::read(source)?);
                continue;
            }
            let before = logs.len();
            for path in logs_under(source)? {
                match AssistantLog::read(&path) {
                    Ok(log) => logs.push(log),
                    Err(error) => skipped.push(error.to_string()),
                }
            }
            if logs.len() == before {
                return Err(StudyError::NoLogs(source.clone()));
            }
        }
        Ok(logs)
    }
}

/// Links to folders are not followed.
fn logs_under(top: &Path) -> Result<BTreeSet<PathBuf>, StudyError> {
    let mut found = BTreeSet::new();
    for item in WalkBuilder::new(top).standard_filters(false).build() {
        let item = item.map_err(|cause| StudyError::io("read", top)(io::Error::other(cause)))?;
        let is_log = item.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("jsonl"));
        if is_log && !item.file_type().is_some_and(|kind| kind.is_dir()) {
            found.insert(item.into_path());
        }
    }
    Ok(found)
}

fn index_in(folder: &Path) -> Result<Option<Index>, StudyError> {
    let path = folder.join(INDEX);
    path.is_file().then(|| read_json(&path)).transpose()
}

fn transcript(folder: &Path, name: &str) -> PathBuf {
    folder.join(TRANSCRIPTS).join(format!("{}.jsonl", file_name(name)))
}

/// `None` unless the folder holds imported logs.
pub(super) fn lives_in(folder: &Path) -> Result<Option<Vec<AgentSessions>>, StudyError> {
    let Some(index) = index_in(folder)? else { return Ok(None) };
    let mut logs: Vec<(&String, &Log)> = index.logs.iter().collect();
    logs.sort_by_key(|(_, log)| (&log.arm, &log.agent, log.started));
    let life = |logs: &[(&String, &Log)]| {
        let sessions = (1..).zip(logs).map(|(number, (name, _))| Session {
            number,
            transcript: transcript(folder, name),
            memories: None,
        });
        let Log { arm, agent, model, .. } = logs[0].1;
        let (arm, agent, model) = (arm.clone(), agent.clone(), model.clone());
        AgentSessions { arm, agent, model, sessions: sessions.collect() }
    };
    let is_same = |a: &(_, &Log), b: &(_, &Log)| (&a.1.arm, &a.1.agent) == (&b.1.arm, &b.1.agent);
    Ok(Some(logs.chunk_by(is_same).map(life).collect()))
}

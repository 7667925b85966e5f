//! All that a study's pages need, read once for all clients.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use playlab_eval_suite::audit::SavedAudit;
use playlab_eval_suite::{AgentId, Design, Job, StudyFolder, Survey, SurveyedJob};

use crate::folder::Folder;
use crate::reply::PageError;

/// What changes when a job starts or ends, money is spent, or the report is written.
const WATCHED: [&str; 7] = [
    "study.json",
    "runs",
    "running",
    "memories",
    "report.html",
    "ledger.sqlite",
    "ledger.sqlite-wal",
];

pub struct Overview {
    pub study: StudyFolder,
    pub survey: Survey,
    pub audits: Vec<Audit>,
    pub fingerprint: u64,
    /// Each job's place in the survey, by the folder of its pages.
    indices: BTreeMap<String, usize>,
}

/// The audit of one agent on one goal.
pub struct Audit {
    pub agent: AgentId,
    pub goal: String,
    pub found: SavedAudit,
}

impl Overview {
    pub fn fingerprint(folder: &Folder) -> u64 {
        let audits = audit_folders(folder).into_iter();
        let audits = audits.flat_map(|audit| SavedAudit::FILES.map(|file| audit.join(file)));
        let is_in_use = read_manifest(folder).is_ok_and(|it| it.is_in_use());
        folder.fingerprint(WATCHED.map(PathBuf::from).into_iter().chain(audits), is_in_use)
    }

    pub fn read(folder: &Folder, fingerprint: u64) -> Result<Self, PageError> {
        for name in ["runs", "running", "aside", "memories", "ledger.sqlite"] {
            folder.optional(name)?;
        }
        let study = read_manifest(folder)?;
        let survey = study.survey().map_err(PageError::unreadable)?;
        let indices = survey.jobs.iter().enumerate().map(|(at, it)| (job_address(&it.job), at));
        let audit = |path: PathBuf| {
            SavedAudit::FILES
                .iter()
                .try_for_each(|it| folder.find(path.join(it)).map(drop))
                .ok()?;
            let found = SavedAudit::read(&folder.path().join(path)).ok()?;
            let goal_of = |agent: &AgentId| found.task.strip_prefix(&format!("{agent} on "));
            let mut agents = survey.memories.keys();
            let (agent, goal) = agents.find_map(|it| Some((it.clone(), goal_of(it)?.into())))?;
            Some(Audit { agent, goal, found })
        };
        let audits = audit_folders(folder).into_iter().filter_map(audit).collect();
        Ok(Self { indices: indices.collect(), study, survey, audits, fingerprint })
    }

    pub fn design(&self) -> &Design {
        self.study.design()
    }

    pub fn job_at(&self, address: &str) -> Option<&SurveyedJob> {
        self.survey.jobs.get(*self.indices.get(address)?)
    }

    pub fn jobs_of<'a>(&'a self, agent: &'a AgentId) -> impl Iterator<Item = &'a SurveyedJob> {
        self.survey.jobs.iter().filter(move |it| it.job.agent == *agent)
    }

    pub fn agent_at(&self, address: &str) -> Option<&AgentId> {
        self.survey.memories.keys().find(|agent| agent_address(agent) == address)
    }

    /// The hashes of an agent's memories, by session.
    pub fn memories(&self, agent: &AgentId) -> &[String] {
        self.survey.memories.get(agent).map_or(&[], Vec::as_slice)
    }

    /// The pages above those of an agent, and with `agent` that one too.
    pub fn breadcrumbs(&self, agent: Option<&AgentId>) -> Vec<(String, String)> {
        let study = (self.design().name.clone(), "index.html".into());
        let agent = agent.map(|it| (it.to_string(), agent_address(it) + "/index.html"));
        std::iter::once(study).chain(agent).collect()
    }
}

pub fn read_manifest(folder: &Folder) -> Result<StudyFolder, PageError> {
    folder.find("study.json")?;
    folder.optional(".lock")?;
    StudyFolder::open(folder.path()).map_err(PageError::unreadable)
}

/// The folder of a job's pages, which is the same while it runs and after.
pub fn job_address(job: &Job) -> String {
    address(&job.folder())
}

pub fn agent_address(agent: &AgentId) -> String {
    address(&agent.folder())
}

fn address(folder: &Path) -> String {
    folder.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn audit_folders(folder: &Folder) -> Vec<PathBuf> {
    let items = folder.find("audits").ok().and_then(|path| fs::read_dir(path).ok());
    let names = items.into_iter().flatten().flatten().map(|item| item.file_name());
    let mut folders: Vec<PathBuf> = names.map(|name| Path::new("audits").join(name)).collect();
    folders.sort();
    folders
}

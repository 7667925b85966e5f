//! The site of a study.

mod agent;
mod audits;
mod home;
mod notes;
mod overview;
mod scores;

use std::sync::Arc;

use parking_lot::Mutex;
use playlab_eval_suite::{AgentId, StudyFolder, SurveyedJob};
use playlab_memory_store::History;

use crate::cache::{Cached, Shelf};
use crate::folder::Folder;
use crate::frame::Frame;
use crate::redact::Redactor;
use crate::replay::{Source, Take};
use crate::reply::{Ask, Content, Miss, News, numbered};
use crate::site::Pages;
use notes::Notes;
use overview::{Overview, agent_address, job_address};

const REPORT: &str = "report.html";
const TABLES: [&str; 3] = ["scores.csv", "ablations.csv", "curves.csv"];

pub struct StudyPages {
    folder: Folder,
    redactor: Arc<Redactor>,
    overview: Cached<Overview>,
    takes: Shelf<Take>,
    histories: Shelf<Mutex<History>>,
    #[cfg(feature = "chess")]
    matches: Shelf<crate::chess::Match>,
}

impl StudyPages {
    pub fn read_manifest(folder: &Folder) -> Result<StudyFolder, Miss> {
        folder.find("study.json")?;
        folder.optional(".lock")?;
        StudyFolder::open(folder.path()).map_err(Miss::spoilt)
    }

    pub fn new(folder: Folder, redactor: Arc<Redactor>) -> Self {
        Self {
            folder,
            redactor,
            overview: Cached::default(),
            takes: Shelf::default(),
            histories: Shelf::default(),
            #[cfg(feature = "chess")]
            matches: Shelf::default(),
        }
    }

    fn overview(&self) -> Result<Arc<Overview>, Miss> {
        let folder = &self.folder;
        self.overview.get(|| Overview::stamp(folder), |stamp| Overview::read(folder, stamp))
    }

    fn take(&self, job: &SurveyedJob) -> Result<Arc<Take>, Miss> {
        let source = Source {
            recording: job.folder.join("world.rec"),
            transcript: Some(job.folder.join("transcript.jsonl")),
            is_running: Some(job.result.is_none()),
        };
        source.load(&self.takes.slot(&job.folder.to_string_lossy()), &self.folder, &self.redactor)
    }

    /// `None` unless the job has left games of chess.
    #[cfg(feature = "chess")]
    fn games(&self, job: &SurveyedJob) -> Option<Result<Arc<crate::chess::Match>, Miss>> {
        let (folder, file) = (&self.folder, job.folder.join(playlab_chess_arena::MatchGame::FILE));
        let (stamp, read) =
            (|| folder.stamp([&file], ()), |_| crate::chess::Match::read(folder, &file));
        folder
            .path()
            .join(&file)
            .exists()
            .then(|| self.matches.slot(&file.to_string_lossy()).get(stamp, read))
    }

    /// The names of a job's files.
    fn names(&self, job: &SurveyedJob) -> Result<Vec<String>, Miss> {
        #[cfg(feature = "chess")]
        if let Some(games) = self.games(job) {
            return Ok(games?.names());
        }
        Ok(self.take(job)?.names())
    }

    fn history(&self, overview: &Overview, agent: &AgentId) -> Result<Arc<Mutex<History>>, Miss> {
        let hashes = overview.memories(agent);
        let snapshot = |hash: &String| {
            self.folder.optional(format!("memories/{hash}.json"))?;
            overview.study.memory(hash).map_err(Miss::spoilt)
        };
        let read = |_| {
            let snapshots = hashes.iter().map(snapshot).collect::<Result<Vec<_>, _>>()?;
            History::of_sessions(snapshots).map(Mutex::new).map_err(Miss::spoilt)
        };
        let key = format!("{agent} {}", hashes.len());
        self.histories.slot(&key).get(|| self.folder.stamp(["memories"], hashes), read)
    }

    /// Those of the study's own files that are published.
    fn downloads(&self) -> Vec<&'static str> {
        std::iter::once(REPORT).chain(TABLES).filter(|it| self.folder.find(it).is_ok()).collect()
    }
}

impl Pages for StudyPages {
    fn addresses(&self) -> Result<Vec<String>, Miss> {
        let (overview, mut addresses) = (self.overview()?, vec!["index.html".to_owned()]);
        addresses.extend(self.downloads().into_iter().map(Into::into));
        for (agent, memories) in &overview.survey.memories {
            let notes = (0..memories.len()).map(|session| format!("notes-{session}.html"));
            let names = notes.chain(["index.html", "search.html"].map(Into::into));
            addresses.extend(names.map(|name| format!("{}/{name}", agent_address(agent))));
        }
        for job in &overview.survey.jobs {
            let names = self.names(job).unwrap_or_else(|_| vec!["index.html".into()]);
            addresses.extend(names.iter().map(|name| format!("{}/{name}", job_address(&job.job))));
        }
        Ok(addresses)
    }

    fn get(&self, ask: Ask<'_>) -> Result<Content, Miss> {
        let Some((place, name)) = ask.address.rsplit_once('/') else {
            return match ask.address {
                "index.html" => Ok(home::page(ask, &*self.overview()?, &self.downloads())),
                REPORT => self.folder.text(REPORT).map(Content::Report),
                table if TABLES.contains(&table) => {
                    Ok(Content::Text("text/csv; charset=utf-8", self.folder.text(table)?))
                }
                _ => Err(Miss::Absent),
            };
        };
        let overview = self.overview()?;
        if let Some(job) = overview.job_at(place) {
            let trail = overview.trail(Some(&job.job.agent));
            let frame = Frame { ask, trail, title: scores::title(&job.job) };
            let facts = scores::facts(ask, &overview, job);
            #[cfg(feature = "chess")]
            if let Some(games) = self.games(job) {
                return games?.get(name, frame, facts);
            }
            return self.take(job)?.get(name, &frame, facts);
        }
        let agent = overview.agent_at(place).ok_or(Miss::Absent)?;
        let history = self.history(&overview, agent)?;
        let (history, redactor) = (&*history.lock(), &*self.redactor);
        let notes = Notes { ask, overview: &overview, agent, history, redactor };
        let page = match (name, numbered(name, "notes")) {
            ("index.html", _) => agent::page(ask, &overview, agent, history),
            ("search.html", _) => notes.search(),
            (_, Some(session)) if session < overview.memories(agent).len() => notes.after(session),
            _ => return Err(Miss::Absent),
        };
        page.map_err(Miss::spoilt)
    }

    fn news(&self, address: &str, cursor: &str) -> Result<Option<News>, Miss> {
        let overview = self.overview()?;
        let Some(place) = address.strip_suffix("/events") else {
            return Ok(News::of_change(overview.stamp, cursor));
        };
        self.take(overview.job_at(place).ok_or(Miss::Absent)?)?.news(cursor)
    }
}

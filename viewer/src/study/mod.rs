//! The site of a study.

mod agent;
mod audits;
mod home;
mod notes;
mod overview;
mod scores;

use std::sync::Arc;

use parking_lot::Mutex;
use playlab_eval_suite::{AgentId, SurveyedJob};
use playlab_memory_store::History;

use crate::cache::{CacheMap, Cached};
use crate::folder::Folder;
use crate::layout::Layout;
use crate::pages::Pages;
use crate::redact::Redactor;
use crate::replay::{Replay, Source};
use crate::reply::{Content, FeedEvent, PageError, Request, page_number};
use notes::Notes;
pub use overview::read_manifest;
use overview::{Overview, agent_address, job_address};

const REPORT: &str = "report.html";
const TABLES: [&str; 3] = ["scores.csv", "ablations.csv", "curves.csv"];

pub struct StudyPages {
    folder: Folder,
    redactor: Arc<Redactor>,
    overview: Cached<Overview>,
    replays: CacheMap<Replay>,
    histories: CacheMap<Mutex<History>>,
    #[cfg(feature = "chess")]
    matches: CacheMap<crate::chess::Match>,
}

impl StudyPages {
    pub fn new(folder: Folder, redactor: Arc<Redactor>) -> Self {
        Self {
            folder,
            redactor,
            overview: Cached::default(),
            replays: CacheMap::default(),
            histories: CacheMap::default(),
            #[cfg(feature = "chess")]
            matches: CacheMap::default(),
        }
    }

    fn overview(&self) -> Result<Arc<Overview>, PageError> {
        let folder = &self.folder;
        self.overview.get(
            || Overview::fingerprint(folder),
            |fingerprint| Overview::read(folder, fingerprint),
        )
    }

    fn replay(&self, job: &SurveyedJob) -> Result<Arc<Replay>, PageError> {
        let source = Source {
            recording: job.folder.join("world.rec"),
            transcript: Some(job.folder.join("transcript.jsonl")),
            is_running: Some(job.result.is_none()),
        };
        source.load(&self.replays.slot(&job.folder.to_string_lossy()), &self.folder, &self.redactor)
    }

    /// `None` unless the job has left games of chess.
    #[cfg(feature = "chess")]
    fn games(&self, job: &SurveyedJob) -> Option<Result<Arc<crate::chess::Match>, PageError>> {
        let (folder, file) = (&self.folder, job.folder.join(playlab_chess_arena::MatchGame::FILE));
        let (fingerprint, read) =
            (|| folder.fingerprint([&file], ()), |_| crate::chess::Match::read(folder, &file));
        folder
            .path()
            .join(&file)
            .exists()
            .then(|| self.matches.slot(&file.to_string_lossy()).get(fingerprint, read))
    }

    /// The names of a job's files.
    fn names(&self, job: &SurveyedJob) -> Result<Vec<String>, PageError> {
        #[cfg(feature = "chess")]
        if let Some(games) = self.games(job) {
            return Ok(games?.names());
        }
        Ok(self.replay(job)?.names())
    }

    fn history(
        &self,
        overview: &Overview,
        agent: &AgentId,
    ) -> Result<Arc<Mutex<History>>, PageError> {
        let hashes = overview.memories(agent);
        let snapshot = |hash: &String| {
            self.folder.optional(format!("memories/{hash}.json"))?;
            overview.study.memory(hash).map_err(PageError::unreadable)
        };
        let read = |_| {
            let snapshots = hashes.iter().map(snapshot).collect::<Result<Vec<_>, _>>()?;
            History::of_sessions(snapshots).map(Mutex::new).map_err(PageError::unreadable)
        };
        let key = format!("{agent} {}", hashes.len());
        self.histories.slot(&key).get(|| self.folder.fingerprint(["memories"], hashes), read)
    }

    /// Those of the study's own files that are published.
    fn downloads(&self) -> Vec<&'static str> {
        std::iter::once(REPORT).chain(TABLES).filter(|it| self.folder.find(it).is_ok()).collect()
    }
}

impl Pages for StudyPages {
    fn addresses(&self) -> Result<Vec<String>, PageError> {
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

    fn get(&self, request: Request<'_>) -> Result<Content, PageError> {
        let Some((place, name)) = request.address.rsplit_once('/') else {
            return match request.address {
                "index.html" => Ok(home::page(request, &*self.overview()?, &self.downloads())),
                REPORT => self.folder.text(REPORT).map(Content::Report),
                table if TABLES.contains(&table) => {
                    Ok(Content::Text("text/csv; charset=utf-8", self.folder.text(table)?))
                }
                _ => Err(PageError::NotFound),
            };
        };
        let overview = self.overview()?;
        if let Some(job) = overview.job_at(place) {
            let breadcrumbs = overview.breadcrumbs(Some(&job.job.agent));
            let layout = Layout { request, breadcrumbs, title: scores::title(&job.job) };
            let facts = scores::facts(request, &overview, job);
            #[cfg(feature = "chess")]
            if let Some(games) = self.games(job) {
                return games?.get(name, layout, facts);
            }
            return self.replay(job)?.get(name, &layout, facts);
        }
        let agent = overview.agent_at(place).ok_or(PageError::NotFound)?;
        let history = self.history(&overview, agent)?;
        let (history, redactor) = (&*history.lock(), &*self.redactor);
        let notes = Notes { request, overview: &overview, agent, history, redactor };
        let page = match (name, page_number(name, "notes")) {
            ("index.html", _) => agent::page(request, &overview, agent, history),
            ("search.html", _) => notes.search(),
            (_, Some(session)) if session < overview.memories(agent).len() => notes.after(session),
            _ => return Err(PageError::NotFound),
        };
        page.map_err(PageError::unreadable)
    }

    fn next_event(&self, address: &str, cursor: &str) -> Result<Option<FeedEvent>, PageError> {
        let overview = self.overview()?;
        let Some(place) = address.strip_suffix("/events") else {
            return Ok(FeedEvent::of_change(overview.fingerprint, cursor));
        };
        self.replay(overview.job_at(place).ok_or(PageError::NotFound)?)?.next_event(cursor)
    }
}

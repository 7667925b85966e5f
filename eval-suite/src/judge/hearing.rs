//! Puts every transcript before every judge, and keeps each answer as it comes.

use std::convert::Infallible;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use playlab_agent_harness::{AgentSpec, Finish, Halt, Ledger, Status, read_transcript};

use super::blind::Blindfold;
use super::court::Court;
use super::panel::Judge;
use super::reply::Reading;
use super::rubric::{Control, question};
use super::split::split;
use super::{FOLDER, Judgement, Panel, tally};
use crate::corpus::{Life, Session};
use crate::folder::{lock, stored};
use crate::parallel::work_through;
use crate::remote::Executor;
use crate::{Corpus, StudyError, seed};

const ATTEMPTS: usize = 3;

/// How a panel works through its transcripts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JudgeOptions {
    /// How many questions are open at once.
    pub jobs: NonZeroUsize,
    /// Ask again where a rating is stored as missing.
    pub retry_missing: bool,
    /// Set it to stop. What is answered is kept.
    pub stop: Arc<AtomicBool>,
    /// Takes the questions to other machines. This one then needs no key.
    pub executor: Option<Arc<dyn Executor>>,
}

impl Default for JudgeOptions {
    fn default() -> Self {
        Self { jobs: NonZeroUsize::MIN, retry_missing: false, stop: Arc::default(), executor: None }
    }
}

/// How far a panel has come, counted in transcripts times judges.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Docket {
    /// Those that are rated.
    pub done: usize,
    /// All, the controls included.
    pub total: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Exhibit<'a> {
    Session(&'a Life, &'a Session),
    Control(&'a Control),
}

/// One transcript before one judge.
pub(super) struct Case<'a> {
    pub judge: &'a Judge,
    pub exhibit: Exhibit<'a>,
    /// Each part's length, and its reading. `None` until all are read.
    pub parts: Option<Vec<(usize, Reading)>>,
}

pub(super) struct Hearing<'a> {
    panel: &'a Panel,
    blindfold: Blindfold,
    pub instructions: String,
    answers: PathBuf,
}

impl Panel {
    /// Asks whatever has no stored answer, and stores the judgement in the corpus's folder. After a
    /// stop, such as at the cap, it stores what is done and gives the error.
    pub fn judge(
        &self,
        corpus: &Corpus,
        options: &JudgeOptions,
        progress: impl FnMut(Docket),
    ) -> Result<Judgement, StudyError> {
        let (exhibits, hearing) = (self.exhibits(corpus)?, Hearing::new(self, corpus));
        let models = Court::models(self, options)?;
        let (folder, answers) = (corpus.path.join(FOLDER), &hearing.answers);
        fs::create_dir_all(answers).map_err(StudyError::io("create", answers))?;
        let (_lock, ledger_path) = (lock(&folder)?, folder.join("ledger.sqlite"));
        let court = Court::open(self, options, models, &folder, &ledger_path)?;

        let before_all =
            |&exhibit| self.judges.iter().map(move |judge| Case { judge, exhibit, parts: None });
        let mut cases: Vec<Case> = exhibits.iter().flat_map(before_all).collect();
        hearing.hear_all(&mut cases, &court, progress);
        let judgement = tally::judgement(self, &cases, &Ledger::read(&ledger_path)?);
        judgement.store(&folder)?;
        court.error.into_inner().map_or(Ok(judgement), Err)
    }

    pub(super) fn exhibits<'a>(
        &'a self,
        corpus: &'a Corpus,
    ) -> Result<Vec<Exhibit<'a>>, StudyError> {
        let is_chosen = |number| self.sessions.as_ref().is_none_or(|all| all.contains(&number));
        let mut exhibits = Vec::new();
        for life in &corpus.lives {
            let chosen = life.sessions.iter().filter(|session| is_chosen(session.number));
            exhibits.extend(chosen.map(|session| Exhibit::Session(life, session)));
        }
        if exhibits.is_empty() {
            return Err(StudyError::NothingToJudge(corpus.path.clone()));
        }
        exhibits.extend(self.rubric.controls.iter().map(Exhibit::Control));
        Ok(exhibits)
    }
}

impl<'a> Hearing<'a> {
    pub(super) fn new(panel: &'a Panel, corpus: &Corpus) -> Self {
        Self {
            panel,
            blindfold: Blindfold::new(&corpus.lives, panel.shows_results),
            instructions: panel.rubric.instructions(),
            answers: corpus.path.join(FOLDER).join("answers"),
        }
    }

    /// In shuffled order, so that a model that drifts over the hours, or a stop, favours no arm.
    fn hear_all(
        &self,
        cases: &mut [Case<'_>],
        court: &Court<'_>,
        mut progress: impl FnMut(Docket),
    ) {
        let mut order: Vec<_> = cases.iter().map(|it| (it.judge, it.exhibit)).enumerate().collect();
        order.sort_by_cached_key(|(index, _)| seed::split(self.panel.seed, index));
        let hear =
            |&(_, (judge, exhibit)): &_| Ok::<_, Infallible>(self.hear(judge, exhibit, court));
        let mut done = 0;
        let Ok(()) = work_through(&order, court.options.jobs, hear, |at, parts| {
            if parts.is_some() {
                cases[order[at].0].parts = parts;
                done += 1;
                progress(Docket { done, total: order.len() });
            }
        });
    }

    pub(super) fn text(&self, exhibit: Exhibit<'_>) -> Result<String, String> {
        let text = match exhibit {
            Exhibit::Control(control) => self.blindfold.without_names(control.transcript.clone()),
            Exhibit::Session(_, session) => {
                let entries = read_transcript(&session.transcript).map_err(|it| it.to_string())?;
                self.blindfold.render(&entries)
            }
        };
        if text.is_empty() { Err("the transcript is empty".into()) } else { Ok(text) }
    }

    fn hear(
        &self,
        judge: &Judge,
        exhibit: Exhibit<'_>,
        court: &Court<'_>,
    ) -> Option<Vec<(usize, Reading)>> {
        let text = match self.text(exhibit) {
            Ok(text) => text,
            Err(fault) => {
                return Some(vec![(0, Reading::missing(&self.panel.rubric.marks, fault))]);
            }
        };
        let read = |part: &str| {
            let path = self.answer_path(judge, part);
            let known = stored::read::<Reading>(&path).ok();
            let is_final = |it: &Reading| it.fault.is_none() || !court.options.retry_missing;
            if known.as_ref().is_some_and(is_final) || court.error.get().is_some() {
                return known.map(|reading| (part.len(), reading));
            }
            let asked = self.ask(judge, part, &path, court);
            asked.map_err(|error| court.error.set(error)).ok().or(known).map(|it| (part.len(), it))
        };
        split(&text, self.panel.part_bytes).into_iter().map(read).collect()
    }

    /// Named after all that decides the answer. How a model is reached does not.
    pub(super) fn answer_path(&self, judge: &Judge, part: &str) -> PathBuf {
        let AgentSpec { kind, model, args, .. } = &judge.spec;
        let name = seed::digest(&(&judge.name, kind, model, args, &self.instructions, part));
        self.answers.join(format!("{name}.json"))
    }

    fn ask(
        &self,
        judge: &Judge,
        part: &str,
        path: &Path,
        court: &Court<'_>,
    ) -> Result<Reading, StudyError> {
        let marks = &self.panel.rubric.marks;
        let job = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut text = question(part);
        let (mut best, mut dropped) = (Reading::default(), 0);
        for _ in 0..ATTEMPTS {
            if court.options.stop.load(Ordering::Relaxed) {
                return Err(stopped("interrupted"));
            }
            let answer = court.ask(judge, &job, &self.instructions, &text);
            let answer = answer.map_err(|halt| halted(judge, &halt))?;
            let reading = match (Reading::of(&answer.text, part, marks), answer.finish) {
                (_, Finish::Rejected(why)) => Reading::missing(marks, format!("refused: {why}")),
                (reading, Finish::CutOff) if reading.scores() == 0 => {
                    Reading::missing(marks, "the reply was cut off at max_output_tokens")
                }
                (reading, _) => reading,
            };
            dropped += reading.dropped_quotes;
            let fault = reading.fault.clone();
            best = std::cmp::max_by_key(best, reading, Reading::scores);
            let Some(fault) = fault else { break };
            text = format!("{}\n\nAn earlier answer was of no use: {fault}.", question(part));
        }
        best.dropped_quotes = dropped;
        stored::write(path, &best, false).map(|()| best)
    }
}

pub(super) fn stopped(cause: impl Into<String>) -> StudyError {
    StudyError::JudgingStopped(cause.into())
}

fn halted(judge: &Judge, halt: &Halt) -> StudyError {
    match halt.status {
        Status::StudyCap => stopped(format!("{halt}; raise usd under [budget] in the panel file")),
        Status::Interrupted => stopped("interrupted"),
        _ => stopped(format!("judge {:?}: {halt}", judge.name)),
    }
}

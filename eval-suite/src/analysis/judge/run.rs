//! Has every judge rate every transcript, and keeps each answer as it comes.

use std::convert::Infallible;
use std::sync::atomic::Ordering;

use playlab_agent_harness::{AgentSpec, Finish, Halt, Ledger, Status, read_transcript};
use playlab_runner::parallel::work_through;
use playlab_runner::{Store, seed};

use super::client::{JudgeClient, stopped};
use super::panel::Judge;
use super::redaction::Redaction;
use super::reply::Reading;
use super::rubric::question;
use super::split::split;
use super::tally::{self, RatingJob, Subject};
use super::{FOLDER, JudgeOptions, JudgeProgress, Judgement, Panel};
use crate::analysis::corpus::Corpus;
use crate::model::StudyError;
use crate::store::lock;

const ATTEMPTS: usize = 3;

pub(super) struct JudgeRun<'a> {
    panel: &'a Panel,
    redaction: Redaction,
    pub instructions: String,
    pub answers: Store,
}

impl Panel {
    /// Asks whatever has no stored answer, and stores the judgement in the corpus's folder. After a
    /// stop, such as at the cap, it stores what is done and gives the error.
    ///
    /// # Errors
    ///
    /// If there is no session to judge, the folder is in use, a key is missing, or judging stops
    /// early.
    pub fn judge(
        &self,
        corpus: &Corpus,
        options: &JudgeOptions,
        progress: impl FnMut(JudgeProgress),
    ) -> Result<Judgement, StudyError> {
        let (subjects, run) = (self.subjects(corpus)?, JudgeRun::new(self, corpus));
        let models = JudgeClient::models(self, options)?;
        let folder = corpus.path.join(FOLDER);
        let (_lock, ledger_path) = (lock(&folder)?, folder.join("ledger.sqlite"));
        let client = JudgeClient::open(self, options, models, &folder, &ledger_path)?;

        let for_each_judge = |&subject| {
            self.judges.iter().map(move |judge| RatingJob { judge, subject, parts: None })
        };
        let mut jobs: Vec<RatingJob> = subjects.iter().flat_map(for_each_judge).collect();
        run.rate_all(&mut jobs, &client, progress);
        let judgement = tally::judgement(self, &jobs, &Ledger::read(&ledger_path)?);
        judgement.store(&folder)?;
        client.error.into_inner().map_or(Ok(judgement), Err)
    }

    pub(super) fn subjects<'a>(
        &'a self,
        corpus: &'a Corpus,
    ) -> Result<Vec<Subject<'a>>, StudyError> {
        let is_chosen = |number| self.sessions.as_ref().is_none_or(|all| all.contains(&number));
        let mut subjects = Vec::new();
        for life in &corpus.lives {
            let chosen = life.sessions.iter().filter(|session| is_chosen(session.number));
            subjects.extend(chosen.map(|session| Subject::Session(life, session)));
        }
        if subjects.is_empty() {
            return Err(StudyError::NothingToJudge(corpus.path.clone()));
        }
        subjects.extend(self.rubric.controls.iter().map(Subject::Control));
        Ok(subjects)
    }
}

impl<'a> JudgeRun<'a> {
    pub(super) fn new(panel: &'a Panel, corpus: &Corpus) -> Self {
        Self {
            panel,
            redaction: Redaction::new(&corpus.lives, panel.shows_results),
            instructions: panel.rubric.instructions(),
            answers: Store::new(corpus.path.join(FOLDER).join("answers")),
        }
    }

    /// In shuffled order, so that a model that drifts over the hours, or a stop, favours no arm.
    fn rate_all(
        &self,
        jobs: &mut [RatingJob<'_>],
        client: &JudgeClient<'_>,
        mut progress: impl FnMut(JudgeProgress),
    ) {
        let mut order: Vec<_> = jobs.iter().map(|it| (it.judge, it.subject)).enumerate().collect();
        order.sort_by_cached_key(|(index, _)| seed::split(self.panel.seed, index));
        let rate =
            |&(_, (judge, subject)): &_| Ok::<_, Infallible>(self.rate(judge, subject, client));
        let mut done = 0;
        let Ok(()) = work_through(&order, client.options.jobs, rate, |at, parts| {
            if parts.is_some() {
                jobs[order[at].0].parts = parts;
                done += 1;
                progress(JudgeProgress { done, total: order.len() });
            }
        });
    }

    pub(super) fn text(&self, subject: Subject<'_>) -> Result<String, String> {
        let text = match subject {
            Subject::Control(control) => self.redaction.without_names(control.transcript.clone()),
            Subject::Session(_, session) => {
                let entries = read_transcript(&session.transcript).map_err(|it| it.to_string())?;
                self.redaction.render(&entries)
            }
        };
        if text.is_empty() { Err("the transcript is empty".into()) } else { Ok(text) }
    }

    fn rate(
        &self,
        judge: &Judge,
        subject: Subject<'_>,
        client: &JudgeClient<'_>,
    ) -> Option<Vec<(usize, Reading)>> {
        let text = match self.text(subject) {
            Ok(text) => text,
            Err(fault) => {
                return Some(vec![(0, Reading::missing(&self.panel.rubric.marks, fault))]);
            }
        };
        let read = |part: &str| {
            let id = self.answer_id(judge, part);
            let known = self.answers.get::<Reading>(&id).ok().flatten();
            let is_final = |it: &Reading| it.fault.is_none() || !client.options.retry_missing;
            if known.as_ref().is_some_and(is_final) || client.error.get().is_some() {
                return known.map(|reading| (part.len(), reading));
            }
            let asked = self.ask(judge, part, &id, client);
            asked.map_err(|error| client.error.set(error)).ok().or(known).map(|it| (part.len(), it))
        };
        split(&text, self.panel.part_bytes).into_iter().map(read).collect()
    }

    /// Named after all that decides the answer. How a model is reached does not.
    pub(super) fn answer_id(&self, judge: &Judge, part: &str) -> String {
        let AgentSpec { kind, model, args, .. } = &judge.spec;
        seed::digest(&(&judge.name, kind, model, args, &self.instructions, part))
    }

    fn ask(
        &self,
        judge: &Judge,
        part: &str,
        id: &str,
        client: &JudgeClient<'_>,
    ) -> Result<Reading, StudyError> {
        let marks = &self.panel.rubric.marks;
        let mut text = question(part);
        let (mut best, mut dropped) = (Reading::default(), 0);
        for _ in 0..ATTEMPTS {
            if client.options.stop.load(Ordering::Relaxed) {
                return Err(stopped("interrupted"));
            }
            let answer = client.ask(judge, id, &self.instructions, &text);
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
        self.answers.put(id, &best)?;
        Ok(best)
    }
}

fn halted(judge: &Judge, halt: &Halt) -> StudyError {
    match halt.status {
        Status::StudyCap => stopped(format!("{halt}; raise usd under [budget] in the panel file")),
        Status::Interrupted => stopped("interrupted"),
        _ => stopped(format!("judge {:?}: {halt}", judge.name)),
    }
}

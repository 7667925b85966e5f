//! The exploration profile: how agents spent their sessions of play.

mod display;
mod divergence;
mod measures;
mod records;
mod time;

use std::num::NonZeroUsize;
use std::time::Duration;

use playlab_agent_harness::read_transcript;
use playlab_runner::parallel::in_parallel;
use serde::Serialize;

use crate::analysis::corpus::{self, Corpus};
use crate::analysis::format::count;
use crate::model::Stage;
use crate::store::StudyFolder;

pub use crate::model::{Behaviour, Discovery, Episode};
pub use measures::{AgentMeasures, ArmMeasures, Comparison, Measure};
pub use records::{Find, Note, Novelty, Records};
pub(crate) use time::{TimeSpan, TimeUse};

/// Lives that differ in length by less than this share count as equally long.
const SLACK: f64 = 0.05;

/// What the agents of a [`Corpus`] did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// Over the whole of each life.
    pub whole: Comparison,
    /// Over the same first hours of each life, where lives differ in length or hours were asked for.
    pub equal_hours: Option<Comparison>,
    /// Each life's records and discoveries.
    pub records: Vec<Records>,
    /// What a reader must know before trusting the figures.
    pub warnings: Vec<String>,
}

/// A life, with what its files show.
pub(crate) struct AgentProfile<'a> {
    pub life: &'a corpus::AgentSessions,
    pub sessions: Vec<SessionProfile<'a>>,
}

/// A session, with what its files show. Its own times count from its start.
pub(crate) struct SessionProfile<'a> {
    pub session: &'a corpus::Session,
    /// The seconds that the life had lasted before.
    pub start: f64,
    pub length: f64,
    pub spans: Vec<TimeSpan>,
    pub behaviour: Option<Behaviour>,
}

impl Corpus {
    /// Reads every session. `first` compares the lives over so much of their beginnings.
    pub fn profile(&self, first: Option<Duration>, jobs: NonZeroUsize) -> Profile {
        let study = self.study.as_ref().map(|(folder, stage)| (folder, *stage));
        Profile::of(&self.lives, study, first, jobs).0
    }
}

impl Profile {
    /// Also gives the lives that it rests on, in the order of its agents.
    pub(crate) fn of<'a>(
        lives: &'a [corpus::AgentSessions],
        study: Option<(&StudyFolder, &dyn Stage)>,
        first: Option<Duration>,
        jobs: NonZeroUsize,
    ) -> (Self, Vec<AgentProfile<'a>>) {
        let (folder, stage) = study.unzip();
        let read = in_parallel(&Vec::from_iter(lives), jobs, |life| {
            let (profiled, faults) = AgentProfile::read(life, stage);
            (Records::of(&profiled, folder), profiled, faults)
        });
        let (mut records, mut lives, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for (own_records, profiled, own_faults) in read {
            faults.extend(own_faults);
            if profiled.length() > 0.0 {
                records.push(own_records);
                lives.push(profiled);
            }
        }
        let warning = faults.first().map(|fault| {
            let sessions = count(faults.len() as u64, "session");
            format!("The profile leaves out {sessions} that cannot be read. The first: {fault}")
        });
        let horizon = first.map(|first| first.as_secs_f64()).or_else(|| common_length(&lives));
        let profile = Self {
            whole: Comparison::of(&lives, None),
            equal_hours: horizon.map(|seconds| Comparison::of(&lives, Some(seconds))),
            records,
            warnings: warning.into_iter().collect(),
        };
        (profile, lives)
    }

    /// The comparison that is fair to all arms.
    pub fn fair(&self) -> &Comparison {
        self.equal_hours.as_ref().unwrap_or(&self.whole)
    }
}

impl<'a> AgentProfile<'a> {
    /// Also gives the reasons why sessions are left out.
    fn read(life: &'a corpus::AgentSessions, stage: Option<&dyn Stage>) -> (Self, Vec<String>) {
        let (mut profiled, mut faults) = (Self { life, sessions: Vec::new() }, Vec::new());
        let mut classifier = time::TimeClassifier::default();
        for session in &life.sessions {
            let artifacts = session.transcript.parent().unwrap_or(&session.transcript);
            let behaviour = stage.map_or(Ok(None), |stage| stage.behaviour(artifacts));
            // A report is published, so it must not say where its folder was.
            let placed = |fault: String| {
                let fault = fault.replace(&format!("{}/", artifacts.display()), "");
                format!("{} session {}: {fault}", life.agent, session.number)
            };
            match (read_transcript(&session.transcript), behaviour) {
                (Ok(entries), Ok(behaviour)) => {
                    let spans = classifier.spans(&entries, behaviour.as_ref());
                    let length = spans.last().map_or(0.0, |time_span| time_span.span.end);
                    let start = profiled.length();
                    profiled.sessions.push(SessionProfile {
                        session,
                        start,
                        length,
                        spans,
                        behaviour,
                    });
                }
                (Err(error), _) => faults.push(placed(error.to_string())),
                (_, Err(fault)) => faults.push(placed(fault.to_string())),
            }
        }
        (profiled, faults)
    }

    pub fn length(&self) -> f64 {
        self.sessions.last().map_or(0.0, |last| last.start + last.length)
    }

    /// The sessions of which the stage tells.
    pub fn observed(&self) -> impl Iterator<Item = (&SessionProfile<'a>, &Behaviour)> {
        self.sessions.iter().filter_map(|session_profile| {
            Some((session_profile, session_profile.behaviour.as_ref()?))
        })
    }
}

/// The median life of the shortest arm, unless all lives are as long as that.
fn common_length(lives: &[AgentProfile<'_>]) -> Option<f64> {
    let median = |arm: &[AgentProfile<'_>]| {
        let mut lengths: Vec<f64> = arm.iter().map(AgentProfile::length).collect();
        lengths.sort_by(f64::total_cmp);
        lengths[(lengths.len() - 1) / 2]
    };
    let common = lives.chunk_by(|a, b| a.life.arm == b.life.arm).map(median).reduce(f64::min)?;
    lives.iter().any(|life| (life.length() - common).abs() > SLACK * common).then_some(common)
}

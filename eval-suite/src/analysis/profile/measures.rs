//! The figures of the profile, for each agent and each arm.

use std::collections::{BTreeMap, BTreeSet};

use playlab_stats::Estimate;
use serde::Serialize;

use super::divergence::{Mix, divergence};
use super::{AgentProfile, SLACK, TimeUse};

/// A figure of the profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The percentage of time in the world.
    World,
    /// The percentage of time in the workspace.
    Workspace,
    /// The percentage of time at rest.
    Rest,
    /// The percentage of the ground that was covered.
    Ground,
    /// How many kinds of activity were seen.
    Repertoire,
    /// How many were seen in an average session.
    Variety,
    /// Of an arm: the share of their activities in which two lives differ, from 0 to 1.
    Divergence,
}

/// Agents and arms over the same part of their lives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How much of the beginning of each life counts; `None` for all of it.
    pub seconds: Option<f64>,
    /// The arms that have sessions.
    pub arms: Vec<ArmMeasures>,
    /// Their agents.
    pub agents: Vec<AgentMeasures>,
}

/// The figures of an arm. The unit is the agent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ArmMeasures {
    /// Its name.
    pub arm: String,
    /// How many of its agents have sessions.
    pub agents: usize,
    /// The means over its agents.
    pub measures: BTreeMap<Measure, Estimate>,
}

/// The figures of one life.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AgentMeasures {
    /// Its arm.
    pub arm: String,
    /// Its name.
    pub agent: String,
    /// The time that counts.
    pub seconds: f64,
    /// A life that is shorter than the comparison has only the shares of time.
    pub measures: BTreeMap<Measure, f64>,
    /// How many episodes of each activity it had.
    pub episodes: BTreeMap<&'static str, usize>,
    #[serde(skip)]
    mix: Mix<'static>,
}

impl Comparison {
    pub(super) fn of(lives: &[AgentProfile<'_>], seconds: Option<f64>) -> Self {
        let agents: Vec<_> = lives.iter().map(|life| AgentMeasures::of(life, seconds)).collect();
        let arms = agents.chunk_by(|a, b| a.arm == b.arm).map(ArmMeasures::of).collect();
        Self { seconds, arms, agents }
    }
}

impl ArmMeasures {
    fn of(agents: &[AgentMeasures]) -> Self {
        let mut samples = BTreeMap::<Measure, Vec<f64>>::new();
        for (measure, value) in agents.iter().flat_map(|agent| &agent.measures) {
            samples.entry(*measure).or_default().push(*value);
        }
        let estimate = |(measure, sample): (Measure, Vec<f64>)| {
            let most = if measure.is_percentage() { 100.0 } else { f64::MAX };
            Some((measure, Estimate::of(&sample)?.within(0.0, most)))
        };
        let mut measures: BTreeMap<_, _> = samples.into_iter().filter_map(estimate).collect();
        let mixes: Vec<Mix> = agents.iter().map(|agent| agent.mix.clone()).collect();
        measures.extend(divergence(&mixes).map(|found| (Measure::Divergence, found)));
        Self { arm: agents[0].arm.clone(), agents: agents.len(), measures }
    }
}

impl AgentMeasures {
    fn of(profiled: &AgentProfile<'_>, horizon: Option<f64>) -> Self {
        let end = horizon.unwrap_or(f64::INFINITY);
        let (arm, agent) = (profiled.life.arm.clone(), profiled.life.agent.clone());
        let (measures, episodes, mix) = Default::default();
        let mut own =
            Self { arm, agent, seconds: profiled.length().min(end), measures, episodes, mix };
        for (measure, time_use) in [
            (Measure::World, TimeUse::World),
            (Measure::Workspace, TimeUse::Workspace),
            (Measure::Rest, TimeUse::Rest),
        ] {
            let lengths = profiled.sessions.iter().flat_map(|session_profile| {
                let spans = session_profile
                    .spans
                    .iter()
                    .filter(move |time_span| time_span.time_use == time_use);
                spans.map(|time_span| {
                    (time_span.span.end.min(end - session_profile.start) - time_span.span.start)
                        .max(0.0)
                })
            });
            own.measures.insert(measure, 100.0 * lengths.sum::<f64>() / own.seconds + 0.0);
        }
        if horizon.is_none_or(|horizon| own.seconds >= horizon * (1.0 - SLACK)) {
            own.count_activities(profiled, end);
        }
        own
    }

    fn count_activities(&mut self, profiled: &AgentProfile<'_>, end: f64) {
        let (mut places, mut all_places, mut varieties) =
            (BTreeSet::<(i32, i32)>::new(), 0, Vec::new());
        for (session_profile, behaviour) in
            profiled.observed().filter(|(session_profile, _)| session_profile.start < end)
        {
            let (left, mut kinds) = (end - session_profile.start, BTreeSet::new());
            for episode in behaviour.episodes.iter().filter(|episode| episode.span.start < left) {
                *self.episodes.entry(episode.kind).or_default() += 1;
                if behaviour.pastimes.contains(&episode.kind) {
                    kinds.insert(episode.kind);
                    *self.mix.entry(episode.kind).or_default() +=
                        episode.span.end.min(left) - episode.span.start;
                }
            }
            varieties.push(kinds.len() as f64);
            places.extend(behaviour.places.iter().filter(|(_, at)| **at < left).map(|it| it.0));
            all_places = all_places.max(behaviour.all_places);
        }
        if let Some(variety) = playlab_stats::mean(&varieties) {
            self.measures.insert(Measure::Variety, variety);
            self.measures.insert(Measure::Repertoire, self.mix.len() as f64);
        }
        if all_places > 0 {
            self.measures.insert(Measure::Ground, 100.0 * places.len() as f64 / all_places as f64);
        }
    }
}

impl Measure {
    pub(crate) fn is_percentage(self) -> bool {
        matches!(self, Self::World | Self::Workspace | Self::Rest | Self::Ground)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::World => "in the world",
            Self::Workspace => "in the workspace",
            Self::Rest => "at rest",
            Self::Ground => "ground covered",
            Self::Repertoire => "repertoire",
            Self::Variety => "kinds a session",
            Self::Divergence => "divergence",
        }
    }
}

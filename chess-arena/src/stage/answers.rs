//! The lab's three questions. The unit is the learner, since each has a memory of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;

use playlab_elo::Pairs;
use playlab_eval_suite::{Conclusion, Design, Job};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::record::MatchRecord;
use super::settings::{TWIN, YARDSTICK};
use crate::Tier;

const Z: f64 = 1.96;
const TOO_FEW: &str = "it takes two learners or more, each with a finished match";

/// One arm's matches.
struct Group<'a> {
    name: &'a str,
    tier: Tier,
    build: String,
    has_memory: bool,
    /// By goal and learner, over all repeats.
    pairs: BTreeMap<(String, u32), Pairs>,
}

/// A mean over learners, in Elo.
#[derive(Clone, Copy)]
struct Mean {
    elo: f64,
    variance: f64,
    freedom: f64,
    learners: usize,
}

pub(super) fn of(design: &Design, trials: &[(&Job, PathBuf)]) -> Vec<Conclusion> {
    let groups: Vec<Group<'_>> =
        design.arms.iter().filter_map(|arm| Group::of(&arm.name, trials)).collect();
    let learners = || groups.iter().filter(|group| group.has_memory);
    let mut answers = Vec::new();
    for group in learners() {
        let control = groups.iter().find(|it| !it.has_memory && it.build == group.build);
        let gain = control
            .ok_or("it takes an arm with the same player and play = false")
            .and_then(|control| Ok(group.mean(YARDSTICK)?.minus(control.mean(YARDSTICK)?)));
        let what = format!("against the yardstick, over {}", control.map_or("", |it| it.name));
        answers.push(conclude(format!("Does memory help {}?", group.name), gain, &what));
    }
    let of_tier = |tier| {
        learners()
            .find(|it| it.tier == tier)
            .ok_or("it takes learners of the tiers small and large")
    };
    let gap = of_tier(Tier::Small)
        .and_then(|small| Ok(small.mean(TWIN)?.minus(of_tier(Tier::Large)?.mean(TWIN)?)));
    answers.push(conclude(
        "Does it help the small model more?".into(),
        gap,
        "more lead over its twin than the large has",
    ));
    for group in learners() {
        answers.push(conclude(
            format!("Does {} overtake its twin?", group.name),
            group.mean(TWIN),
            "head to head",
        ));
    }
    answers
}

fn conclude(question: String, found: Result<Mean, &str>, what: &str) -> Conclusion {
    let Mean { elo, variance, freedom, learners } = match found {
        Ok(mean) => mean,
        Err(lack) => return Conclusion::new(question, None, lack.into()),
    };
    let critical_value =
        StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |it| it.inverse_cdf(0.975));
    let (low, high) =
        (elo - critical_value * variance.sqrt(), elo + critical_value * variance.sqrt());
    let evidence =
        format!("{elo:+.0} Elo {what} (95%: {low:+.0} to {high:+.0}; {learners} players)");
    Conclusion::new(question, (low > 0.0 || high < 0.0).then_some(low > 0.0), evidence)
}

impl<'a> Group<'a> {
    fn of(name: &'a str, trials: &[(&Job, PathBuf)]) -> Option<Self> {
        let mut group = None;
        for (job, artifacts) in trials.iter().filter(|(job, _)| job.agent.arm == name) {
            let (Some(goal), Ok(record)) = (job.task.goal(), MatchRecord::read(artifacts)) else {
                continue;
            };
            let MatchRecord { tier, build, .. } = record;
            let group = group.get_or_insert(Self {
                name,
                tier,
                build,
                has_memory: false,
                pairs: BTreeMap::new(),
            });
            group.has_memory |= record.has_memory;
            let sum = group.pairs.entry((goal.into(), job.agent.number)).or_default();
            sum.0
                .iter_mut()
                .zip(record.pairs.0)
                .for_each(|(sum, more)| *sum = sum.saturating_add(more));
        }
        group
    }

    fn mean(&self, goal: &str) -> Result<Mean, &'static str> {
        let matches = self.pairs.iter().filter(|((name, _), _)| name == goal);
        let leads: Vec<_> = matches.filter_map(|(_, pairs)| pairs.difference()).collect();
        let (elos, count) = (|| leads.iter().map(|it| it.elo), leads.len() as f64);
        // Learners that agree by chance are no surer than their matches allow.
        let of_matches = leads.iter().map(|it| (it.margin() / Z).powi(2)).mean();
        let variance = elos().variance().max(of_matches) / count;
        (leads.len() >= 2)
            .then(|| Mean {
                elo: elos().mean(),
                variance,
                freedom: count - 1.0,
                learners: leads.len(),
            })
            .ok_or(TOO_FEW)
    }
}

impl Mean {
    /// With Welch's degrees of freedom.
    fn minus(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let freedom = variance.powi(2)
            / (self.variance.powi(2) / self.freedom + other.variance.powi(2) / other.freedom);
        Self {
            elo: self.elo - other.elo,
            variance,
            freedom,
            learners: self.learners + other.learners,
        }
    }
}

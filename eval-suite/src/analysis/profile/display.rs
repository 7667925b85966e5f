//! The profile in short tables and plain sentences.

use std::collections::BTreeSet;
use std::time::Duration;

use playlab_runner::duration;
use playlab_stats::difference_interval;

use super::{AgentMeasures, ArmMeasures, Comparison, Measure};
use crate::analysis::format::{Table, estimate, number};

impl Comparison {
    /// A row for each arm: means over its agents, with their 95% intervals.
    pub fn arms_table(&self) -> Table {
        let measures = self.measures();
        let row = |arm: &ArmMeasures| {
            let cell = |measure: &Measure| match arm.measures.get(measure) {
                Some(found) if found.n < arm.agents => {
                    format!("{}, of {}", estimate(found, |it| measure.show(it)), found.n)
                }
                Some(found) => estimate(found, |value| measure.show(value)),
                None => "-".into(),
            };
            let first = [arm.arm.clone(), arm.agents.to_string()];
            first.into_iter().chain(measures.iter().map(cell)).collect()
        };
        let header = ["arm", "agents"].into_iter().chain(measures.iter().map(|it| it.title()));
        Table::new(header.collect(), self.arms.iter().map(row).collect())
    }

    /// A row for each agent.
    pub fn agents_table(&self) -> Table {
        let mut measures = self.measures();
        measures.remove(&Measure::Divergence);
        let row = |agent: &AgentMeasures| {
            let cell = |it: &Measure| agent.measures.get(it).map_or("-".into(), |v| it.show(*v));
            let first = [agent.agent.clone(), show_seconds(agent.seconds)];
            first.into_iter().chain(measures.iter().map(cell)).collect()
        };
        let header = ["agent", "time"].into_iter().chain(measures.iter().map(|it| it.title()));
        Table::new(header.collect(), self.agents.iter().map(row).collect())
    }

    /// Which part of the lives it covers.
    pub fn scope(&self) -> String {
        match self.seconds {
            Some(seconds) => format!("The first {} of each life", show_seconds(seconds)),
            None => "The whole of each life".into(),
        }
    }

    /// Which arm explores most and which rests most, where there are several.
    pub fn sentences(&self) -> Vec<String> {
        let claims = [
            (Measure::Repertoire, "has the widest repertoire"),
            (Measure::Ground, "covers the most ground"),
            (Measure::Rest, "rests most"),
        ];
        claims.into_iter().filter_map(|(measure, claim)| self.leader(measure, claim)).collect()
    }

    fn leader(&self, measure: Measure, claim: &str) -> Option<String> {
        let means =
            self.arms.iter().filter_map(|it| Some((&it.arm, it.measures.get(&measure)?.mean)));
        let mut means: Vec<_> = means.collect();
        means.sort_by(|a, b| b.1.total_cmp(&a.1));
        let [(first, high), (second, low), ..] = means[..] else { return None };
        let sample = |arm: &String| -> Vec<f64> {
            let agents = self.agents.iter().filter(|agent| agent.arm == *arm);
            agents.filter_map(|agent| agent.measures.get(&measure).copied()).collect()
        };
        let gap = difference_interval(&sample(first), &sample(second));
        let doubt =
            if gap.is_some_and(|gap| gap.low > 0.0) { "" } else { " The gap may be chance." };
        let (high, low) = (measure.show(high), measure.show(low));
        (high != low)
            .then(|| format!("{first} {claim}: {high}, against {low} for {second}.{doubt}"))
    }

    fn measures(&self) -> BTreeSet<Measure> {
        self.arms.iter().flat_map(|arm| arm.measures.keys().copied()).collect()
    }
}

impl Measure {
    fn show(self, value: f64) -> String {
        match self {
            _ if self.is_percentage() => format!("{value:.0}%"),
            Self::Divergence => format!("{value:.2}"),
            _ => number((value * 10.0).round() / 10.0),
        }
    }
}

fn show_seconds(seconds: f64) -> String {
    duration::show(Duration::from_secs(seconds.round() as u64))
}

//! Whether failed trials go with a note.

use super::trial::{Run, Unit};
use playlab_stats::quantile::normal_above;
use playlab_stats::{ALPHA, Interval, fisher_exact};

const MAX_CAUSES: usize = 3;

/// A group whose presence or absence seems to make trials fail.
pub(super) struct FailureCause {
    pub unit: Unit,
    /// Whether trials fail with it, rather than without.
    pub when_kept: bool,
}

/// Trials by whether they had a unit, each as `[scored, failed]`.
pub(super) struct ContingencyTable {
    with: [usize; 2],
    without: [usize; 2],
}

impl ContingencyTable {
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Run>, unit: &[usize]) -> Self {
        let mut table = Self { with: [0; 2], without: [0; 2] };
        for run in runs {
            let side = if run.has(unit) { &mut table.with } else { &mut table.without };
            side[usize::from(run.outcome.score().is_none())] += 1;
        }
        table
    }

    pub fn p(&self) -> f64 {
        fisher_exact(self.with, self.without)
    }

    /// The share of trials that gave a score with the unit, less the share without it.
    pub fn effect(&self) -> f64 {
        share(self.with) - share(self.without)
    }

    /// Newcombe's interval, which holds up where all trials fail or none does.
    pub fn interval(&self) -> Interval {
        let ([with_down, with_up], [down, up]) = (wilson(self.with), wilson(self.without));
        [self.effect() - with_down.hypot(up), self.effect() + with_up.hypot(down)].into()
    }
}

fn share([scored, failed]: [usize; 2]) -> f64 {
    scored as f64 / (scored + failed).max(1) as f64
}

/// How far Wilson's interval reaches below and above the share.
fn wilson(side: [usize; 2]) -> [f64; 2] {
    let (share, trials) = (share(side), (side[0] + side[1]).max(1) as f64);
    let pull = normal_above(ALPHA / 2.0).powi(2) / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let half_width = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [share - centre + half_width, centre + half_width - share]
}

/// The groups that go with failures more than `by_chance` harmless ones are expected to.
pub(super) fn causes(runs: &[Run], groups: &[Unit], by_chance: f64) -> Vec<FailureCause> {
    let mut unexplained: Vec<&Run> = runs.iter().collect();
    let mut found = Vec::new();
    while found.len() < MAX_CAUSES && unexplained.iter().any(|it| it.outcome.score().is_none()) {
        let table = |group: &Unit| ContingencyTable::of(unexplained.iter().copied(), group);
        let tested = groups.iter().map(|group| (table(group).p(), group));
        let likeliest = tested.min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, group)) = likeliest.filter(|(p, _)| p * (groups.len() as f64) < by_chance)
        else {
            break;
        };
        let when_kept = table(group).effect() < 0.0;
        unexplained.retain(|run| run.has(group) != when_kept);
        found.push(FailureCause { unit: group.clone(), when_kept });
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_joins_two_wilson_intervals() {
        // From scipy.stats.binomtest(…).proportion_ci(method="wilson").
        let found = super::ContingencyTable { with: [56, 14], without: [48, 32] }.interval();
        crate::assert_close(found.low, 0.0524314724);
        crate::assert_close(found.high, 0.333872654);
    }
}

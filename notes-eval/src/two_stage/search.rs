//! Names suspects, by a sparse regression of the scores on which notes each trial had.

use super::regression::Fit;
use super::trial::{self, Run, Unit};

/// How many sizes past the best model are tried, since a note may show only beside another.
const LOOK_AHEAD: usize = 2;
/// How many of the runners-up are tried as substitutes for a suspect.
const SUBSTITUTES: usize = 40;
/// The runners-up that are always tested beside the model's own units.
const SPARE: usize = 2;

/// Groups that act as one, by their places.
type Term = Vec<usize>;

pub(super) struct Search {
    /// The units that move the score.
    pub model: Vec<Unit>,
    /// Those, and then the runners-up.
    pub suspects: Vec<Unit>,
    /// The standard deviation of the scores that the model leaves unexplained.
    pub noise: Option<f64>,
    /// How many trials gave a score.
    pub scored: usize,
}

/// At least `usual` suspects, and up to `most` where the evidence asks for them.
pub(super) fn search(runs: &[Run], groups: &[Unit], usual: usize, most: usize) -> Search {
    let (runs, scores) = trial::scored(runs);
    let columns = groups.iter().map(|group| trial::column(&runs, group)).collect();
    let evidence = Evidence { scores: winsorized(scores), columns };
    let terms = evidence.best_model(most.min(runs.len() / 4).min(groups.len()));
    let spare = (terms.len() + SPARE).max(usual).min(most).saturating_sub(terms.len());
    let unit = |term: &Term| term.iter().flat_map(|&group| &groups[group]).copied().collect();
    let model: Vec<Unit> = terms.iter().map(unit).collect();
    let runners_up = evidence.runners_up(&terms, spare).into_iter().map(|at| groups[at].clone());
    let suspects = model.iter().cloned().chain(runners_up).collect();
    Search { model, suspects, noise: evidence.fit(&terms).noise(), scored: runs.len() }
}

/// Clamps outliers, or a few of them would decide the whole search.
fn winsorized(scores: Vec<f64>) -> Vec<f64> {
    let mut sorted = scores.clone();
    sorted.sort_by(f64::total_cmp);
    let tail = sorted.len() / 16;
    match sorted[tail..sorted.len() - tail] {
        [low, .., high] if low < high => {
            let margin = (high - low) / 2.0;
            scores.iter().map(|score| score.clamp(low - margin, high + margin)).collect()
        }
        _ => scores,
    }
}

struct Evidence {
    scores: Vec<f64>,
    /// For each group, its presence in each run.
    columns: Vec<Vec<f64>>,
}

impl Evidence {
    fn fit(&self, model: &[Term]) -> Fit {
        let any = |term: &Term, run: usize| {
            term.iter().map(|&it| self.columns[it][run]).fold(0.0, f64::max)
        };
        let column = |term| (0..self.scores.len()).map(|run| any(term, run)).collect::<Vec<f64>>();
        Fit::new(&self.scores, model.iter().map(column))
    }

    /// Lower is better. Each group must explain more than the best of those with no effect would.
    fn cost(&self, model: &[Term]) -> f64 {
        let deviance = self.scores.len() as f64 * self.fit(model).unexplained().ln();
        deviance + self.penalty_per_group() * model.iter().flatten().count() as f64
    }

    fn penalty_per_group(&self) -> f64 {
        2.0 * (self.columns.len() as f64).ln() + 2.0
    }

    /// The groups outside `model` that would add most to it.
    fn runners_up(&self, model: &[Term], count: usize) -> Vec<usize> {
        let fit = self.fit(model);
        let outside = (0..self.columns.len()).filter(|at| !model.iter().any(|it| it.contains(at)));
        let mut gains: Vec<_> = outside.map(|at| (fit.gain(&self.columns[at]), at)).collect();
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        gains.into_iter().take(count).map(|(_, group)| group).collect()
    }

    /// Forward selection. After each step every earlier choice is made again, as it may have
    /// been a chance correlation with a note that was found later.
    fn best_model(&self, most: usize) -> Vec<Term> {
        let (mut model, mut best): (Vec<Term>, Vec<Term>) = Default::default();
        let mut best_size = 0;
        while model.len() < most.min(best_size + LOOK_AHEAD + 1) {
            model.push(self.runners_up(&model, 1));
            for _ in 1..model.len() {
                model.remove(0);
                model.push(self.runners_up(&model, 1));
            }
            let joins = std::iter::successors(Some(model.clone()), |it| self.join_substitutes(it));
            if let Some(joined) = joins.last().filter(|it| self.cost(it) < self.cost(&best)) {
                (best, best_size) = (joined, model.len());
            }
        }
        best
    }

    /// Notes that say the same in quite other words stand in for each other: the score depends
    /// on whether any of them is there. Joins two where that fits clearly better than a sum.
    fn join_substitutes(&self, model: &[Term]) -> Option<Vec<Term>> {
        let outsiders = self.runners_up(model, SUBSTITUTES).into_iter().map(|group| vec![group]);
        let mut best = None;
        let mut least = self.cost(model);
        for other in model.iter().cloned().chain(outsiders) {
            let rest: Vec<Term> = model.iter().filter(|term| **term != other).cloned().collect();
            let apart = self.cost(&[&rest[..], std::slice::from_ref(&other)].concat());
            for at in 0..rest.len() {
                let mut joined = rest.clone();
                joined[at].extend(&other);
                let cost = self.cost(&joined);
                if cost < least && cost + self.penalty_per_group() < apart {
                    (least, best) = (cost, Some(joined));
                }
            }
        }
        best
    }
}

//! Parts notes that look alike and do not act alike, such as "use npm" and "use pnpm".

use super::regression::Fit;
use super::trial::{self, Run, Unit};

/// By how much, in twice the log-likelihood, the scores must speak against an entry for it to
/// leave its group. A true copy that left would mask the others, so doubt keeps it in.
const CLEARLY: f64 = 8.0;

/// `groups`, with each doubted one as its single entries.
pub(super) fn apart(groups: &[Unit], doubted: &[Unit]) -> Vec<Unit> {
    let whole = groups.iter().filter(|group| !doubted.contains(group)).cloned();
    whole.chain(doubted.iter().flatten().map(|&entry| vec![entry])).collect()
}

/// `groups`, with each doubted one in two where the runs show that only a part of it acts.
/// `model` holds the units that are known to move the score.
pub(super) fn refine(runs: &[Run], groups: &[Unit], doubted: &[Unit], model: &[Unit]) -> Vec<Unit> {
    let (runs, scores) = trial::scored(runs);
    let parts = |group: &Unit| {
        if !doubted.contains(group) {
            return vec![group.clone()];
        }
        let others = model.iter().filter(|unit| !unit.iter().any(|entry| group.contains(entry)));
        let fit = Fit::new(&scores, others.map(|unit| trial::column(&runs, unit)));
        let misfit = |part: &[usize]| fit.misfit_with(&trial::column(&runs, part));
        let (acting, idle) = acting_part(group, misfit);
        [acting, idle].into_iter().filter(|part| !part.is_empty()).collect()
    };
    groups.iter().flat_map(parts).collect()
}

/// The entries that may be acting, and those that clearly are not.
fn acting_part(group: &Unit, misfit: impl Fn(&[usize]) -> f64) -> (Unit, Unit) {
    let with = |core: &[usize], entry: usize| misfit(&[core, &[entry]].concat());
    let (mut core, mut least) = (Vec::new(), f64::INFINITY);
    loop {
        let grown = group.iter().map(|&entry| (with(&core, entry), entry));
        match grown.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((misfit, entry)) if misfit < least => {
                core.push(entry);
                least = misfit;
            }
            _ => break,
        }
    }
    let whole_fits = misfit(group) < least + CLEARLY;
    group.iter().partition(|&&entry| whole_fits || with(&core, entry) < least + CLEARLY)
}

//! Separates notes that look alike and do not act alike, such as "use npm" and "use pnpm".

use super::regression::Fit;
use super::trial::{self, Run, Unit};

/// By how much, in twice the log-likelihood, the scores must speak against an entry for it to
/// leave its group. A true copy that left would mask the others, so an unclear one stays.
const MIN_DEVIANCE: f64 = 8.0;

/// `groups`, with each splittable one as its single entries.
pub(super) fn apart(groups: &[Unit], splittable: &[Unit]) -> Vec<Unit> {
    let whole = groups.iter().filter(|group| !splittable.contains(group)).cloned();
    whole.chain(splittable.iter().flatten().map(|&entry| vec![entry])).collect()
}

/// `groups`, with each splittable one in two where the runs show that only a part of it acts.
/// `model` holds the units that are known to move the score.
pub(super) fn refine(
    runs: &[Run],
    groups: &[Unit],
    splittable: &[Unit],
    model: &[Unit],
) -> Vec<Unit> {
    let (runs, scores) = trial::scored(runs);
    let parts = |group: &Unit| {
        if !splittable.contains(group) {
            return vec![group.clone()];
        }
        let others = model.iter().filter(|unit| !unit.iter().any(|entry| group.contains(entry)));
        let fit = Fit::new(&scores, others.map(|unit| trial::column(&runs, unit)));
        let deviance = |part: &[usize]| fit.deviance_with(&trial::column(&runs, part));
        let (acting, idle) = acting_part(group, deviance);
        [acting, idle].into_iter().filter(|part| !part.is_empty()).collect()
    };
    groups.iter().flat_map(parts).collect()
}

/// The entries that may be acting, and those that clearly are not.
fn acting_part(group: &Unit, deviance: impl Fn(&[usize]) -> f64) -> (Unit, Unit) {
    let with = |core: &[usize], entry: usize| deviance(&[core, &[entry]].concat());
    let (mut core, mut least) = (Vec::new(), f64::INFINITY);
    loop {
        let grown = group.iter().map(|&entry| (with(&core, entry), entry));
        match grown.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((deviance, entry)) if deviance < least => {
                core.push(entry);
                least = deviance;
            }
            _ => break,
        }
    }
    let whole_fits = deviance(group) < least + MIN_DEVIANCE;
    group.iter().partition(|&&entry| whole_fits || with(&core, entry) < least + MIN_DEVIANCE)
}

//! Decides which trials keep which notes.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::failures::FailureCause;
use super::trial::Unit;

/// How many assignments are tried for a suspect, to find one unlike the other suspects'.
const CANDIDATES: usize = 24;
/// Fewer failures could not prove that a note causes them.
const MIN_FAILING: usize = 6;

/// For each trial, whether it keeps each entry.
pub(super) type DesignMatrix = Vec<Vec<bool>>;

/// Each group is in a random half of the trials, except that no trial has a known cause of failure.
pub(super) fn search(
    random: &mut ChaCha8Rng,
    trials: usize,
    groups: &[Unit],
    causes: &[FailureCause],
) -> DesignMatrix {
    let mut matrix = vec![vec![true; groups.iter().map(Vec::len).sum()]; trials];
    for group in groups {
        apply(&mut matrix, group, &random_column(random, trials, trials / 2));
    }
    for cause in causes {
        apply(&mut matrix, &cause.unit, &vec![!cause.when_kept; trials]);
    }
    matrix
}

/// Each suspect is in half of the trials, and all other notes are in every one. A cause of
/// failure is in only a few, since a failed trial says nothing about the other suspects.
pub(super) fn confirmation(
    random: &mut ChaCha8Rng,
    trials: usize,
    entries: usize,
    suspects: &[Unit],
    causes: &[FailureCause],
) -> DesignMatrix {
    let mut matrix = vec![vec![true; entries]; trials];
    let mut chosen: Vec<Vec<bool>> = Vec::new();
    let failing = trials.div_ceil(2 + 2 * causes.len()).max(MIN_FAILING).min(trials / 2);
    for unit in suspects {
        let kept = match causes.iter().find(|cause| cause.unit == *unit) {
            Some(cause) if cause.when_kept => failing,
            Some(_) => trials - failing,
            None => trials / 2,
        };
        let candidates = (0..CANDIDATES).map(|_| random_column(random, trials, kept));
        let total =
            |column: &Vec<bool>| chosen.iter().map(|it| correlation(column, it)).sum::<u64>();
        let best = candidates.min_by_key(total).unwrap_or_default();
        apply(&mut matrix, unit, &best);
        chosen.push(best);
    }
    matrix
}

fn apply(matrix: &mut DesignMatrix, unit: &Unit, column: &[bool]) {
    for (row, &kept) in matrix.iter_mut().zip(column) {
        unit.iter().for_each(|&entry| row[entry] = kept);
    }
}

/// `kept` of the trials, at random.
fn random_column(random: &mut ChaCha8Rng, trials: usize, kept: usize) -> Vec<bool> {
    let mut column: Vec<bool> = (0..trials).map(|at| at < kept).collect();
    column.shuffle(random);
    column
}

fn correlation(a: &[bool], b: &[bool]) -> u64 {
    let agreeing = a.iter().zip(b).filter(|(a, b)| a == b).count();
    ((2 * agreeing).abs_diff(a.len()) as u64).pow(2)
}

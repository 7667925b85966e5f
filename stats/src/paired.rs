//! Tests and an interval for two arms that were tried on the same tasks.

use super::quantile::{normal_tail, student_above};
use super::rank::{net_wins, smaller_tail, sums};
use super::{ALPHA, Interval, Observation, RankTest, mean, variance};

/// The most differences, apart from zeros, whose signs are counted through exactly.
const MAX_EXACT: usize = 400;
/// The most additions that joining the tasks' exact distributions may take.
const EXACT_WORK: usize = 100_000_000;

/// Student's interval for the mean of two or more differences. Where most are zero, as on pass/fail
/// tasks, a bootstrap interval would be too narrow on the side that has none.
pub fn student_interval(differences: &[f64]) -> Option<Interval> {
    let (centre, size) = (mean(differences)?, differences.len() as f64);
    let half_width =
        (variance(differences)? / size).sqrt() * student_above(ALPHA / 2.0, size - 1.0);
    Some([centre - half_width, centre + half_width].into())
}

/// Wilcoxon's signed-rank test of whether differences lean to one side, exactly even with ties.
/// Zeros are left out of the ranks. `None` if there is no difference at all.
pub fn signed_rank(differences: &[f64]) -> Option<RankTest> {
    if differences.is_empty() {
        return None;
    }
    let mut signed: Vec<f64> = differences.iter().copied().filter(|&it| it != 0.0).collect();
    signed.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Twice the rank, which is a whole number under ties too.
    let mut ranks = Vec::new();
    for tied in signed.chunk_by(|a, b| a.abs() == b.abs()) {
        ranks.resize(ranks.len() + tied.len(), 2 * ranks.len() + tied.len() + 1);
    }
    let above = || signed.iter().zip(&ranks).filter(|(difference, _)| **difference > 0.0);
    let sum: usize = above().map(|(_, rank)| rank).sum();
    let exact = ranks.len() <= MAX_EXACT;
    let tail = if exact {
        let mut chances = vec![1.0];
        for &rank in &ranks {
            chances.resize(chances.len() + rank, 0.0);
            for at in (0..chances.len()).rev() {
                chances[at] =
                    (chances[at] + at.checked_sub(rank).map_or(0.0, |it| chances[it])) / 2.0;
            }
        }
        smaller_tail(&chances, sum)
    } else {
        let centre = ranks.iter().sum::<usize>() as f64 / 2.0;
        let squares: f64 = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum();
        normal_tail(((sum as f64 - centre).abs() - 1.0) / (squares / 4.0).sqrt())
    };
    let ties = differences.len() - signed.len();
    let superiority = (above().count() as f64 + ties as f64 / 2.0) / differences.len() as f64;
    Some(RankTest { p: (2.0 * tail).min(1.0), exact, superiority })
}

/// The two-sided value of a Mann-Whitney test that compares trials only within their task, each
/// given as the trials of one arm and those of the other. On passes and fails, with equally many
/// trials a task, it is the exact Cochran-Mantel-Haenszel test.
pub fn stratified_rank(tasks: &[(Vec<Observation>, Vec<Observation>)]) -> f64 {
    let (mut wins, mut variance, mut work) = (0, 0.0, 0);
    // The chance of each total of wins above the least, and where the one that was seen lies.
    let mut exact = Some((vec![1.0], 0));
    for (a, b) in tasks.iter().filter(|(a, b)| !a.is_empty() && !b.is_empty()) {
        let scores = net_wins(&[&a[..], b].concat());
        let (all, own) = (scores.len() as f64, scores[..a.len()].iter().sum::<i64>());
        let squares: f64 = scores.iter().map(|&score| (score as f64).powi(2)).sum();
        wins += own;
        variance += a.len() as f64 * b.len() as f64 / (all * (all - 1.0)) * squares;
        exact = exact.and_then(|(chances, seen)| {
            let (ways, at) = sums(&scores, a.len(), own)?;
            work += ways.len() * (chances.len() + scores.len() * a.len());
            (work <= EXACT_WORK).then(|| (convolve(&chances, &ways), seen + at))
        });
    }
    let tail = match exact {
        Some((chances, seen)) => smaller_tail(&chances, seen),
        None if variance > 0.0 => normal_tail(wins.abs() as f64 / variance.sqrt()),
        None => 1.0,
    };
    (2.0 * tail).min(1.0)
}

/// The distribution of the sum of two independent whole numbers.
fn convolve(chances: &[f64], ways: &[f64]) -> Vec<f64> {
    let (mut joint, total) = (vec![0.0; chances.len() + ways.len() - 1], ways.iter().sum::<f64>());
    for (shift, count) in ways.iter().enumerate().filter(|(_, count)| **count > 0.0) {
        joint[shift..].iter_mut().zip(chances).for_each(|(to, from)| *to += from * (count / total));
    }
    joint
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_close;

    fn task(a: &[i32], b: &[i32]) -> (Vec<Observation>, Vec<Observation>) {
        let observed = |sample: &[i32]| sample.iter().map(|&it| f64::from(it).into()).collect();
        (observed(a), observed(b))
    }

    #[test]
    fn the_signed_rank_test_agrees_with_scipy() {
        let test =
            |values: &[i32]| signed_rank(&Vec::from_iter(values.iter().map(|&it| it.into())));
        assert_close(test(&[6, 8, 14, -16, 23, 24, 28, -2, 41, 9]).unwrap().p, 0.037109375);
        let tied = test(&[1, 1, 0, -1, 2, 2, 3, 0, -2, 1, 3, 3]).unwrap();
        assert_close(tied.p, 0.05859375);
        assert_close(tied.superiority, 9.0 / 12.0);
        let many = test(&Vec::from_iter((0..900).map(|at| at % 21 - 10 + i32::from(at % 2 == 0))));
        assert!(!many.unwrap().exact);
        assert_close(many.unwrap().p, 0.02181348186);
        assert_eq!((test(&[0, 0]).unwrap().p, test(&[])), (1.0, None));
    }

    #[test]
    fn the_interval_agrees_with_scipy() {
        let found = student_interval(&[0.0, 0.0, 1.0, 0.0, 3.0, -1.0, 0.0, 2.0]).unwrap();
        assert_close(found.low, -0.4638923208);
        assert_close(found.high, 1.713892321);
        assert_eq!(student_interval(&[1.0]), None);
    }

    #[test]
    fn the_stratified_test_counts_every_permutation_within_each_task() {
        // Each task can be split in 20 ways, of which one is as lopsided.
        assert_close(stratified_rank(&vec![task(&[1, 1, 1], &[0, 0, 0]); 5]), 2.0 / 20f64.powi(5));
        let (a, b) = ([0, 0, 1, 2, 2, 3, 5, 5, 5], [0, 0, 0, 0, 1, 1, 2]);
        assert_close(stratified_rank(&[task(&a, &b), task(&[9], &[9, 9])]), 0.05629370629);
    }

    #[test]
    fn a_large_stratified_test_follows_the_normal_curve() {
        let passes = |count: usize| Vec::from_iter((0..300).map(|at| i32::from(at < count)));
        let tasks = [task(&passes(160), &passes(140)), task(&passes(40), &passes(30))];
        assert_close(stratified_rank(&tasks), 0.0394463222);
    }
}

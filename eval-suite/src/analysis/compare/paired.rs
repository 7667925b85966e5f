//! Compares two arms task by task, so that a task's difficulty is no noise.

use serde::Serialize;

use super::{AgentScore, Comparison, Sample};

/// How two arms did on the tasks that they share.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// On how many tasks `a` has the higher mean.
    pub higher: usize,
    /// On how many it has the lower.
    pub lower: usize,
    /// The two-sided value of a rank test within each task, not adjusted. It speaks of these tasks
    /// alone, so repeats add to its evidence.
    pub p_within_tasks: f64,
    /// The tasks on which only one of the arms has a score.
    pub left_out: Vec<String>,
}

impl Comparison {
    /// `None` if a trial names no task, or the arms share fewer than two.
    pub(super) fn paired(a: &Sample, b: &Sample, goals: usize) -> Option<Self> {
        let (mut shared, mut left_out) = (Vec::new(), Vec::new());
        for (task, of_a) in &a.tasks {
            match (task.as_ref()?, b.tasks.get(task)) {
                (_, Some(of_b)) => shared.push((of_a, of_b)),
                (name, None) => left_out.push(name.clone()),
            }
        }
        for task in b.tasks.keys().filter(|task| !a.tasks.contains_key(task)) {
            left_out.push(task.clone()?);
        }
        let (means_a, means_b): (Vec<f64>, Vec<f64>) =
            shared.iter().map(|(a, b)| (mean(a), mean(b))).unzip();
        let differences: Vec<f64> =
            means_a.iter().zip(&means_b).map(|(&a, &b)| difference(a, b)).collect();
        let deviation = playlab_stats::variance(&differences)?.sqrt();
        let test = playlab_stats::signed_rank(&differences)?;
        let observed = |agents: &[AgentScore]| agents.iter().map(AgentScore::observation).collect();
        let trials: Vec<_> = shared.iter().map(|(a, b)| (observed(a), observed(b))).collect();
        let (mean_a, mean_b) = (playlab_stats::mean(&means_a)?, playlab_stats::mean(&means_b)?);
        let detectable = playlab_stats::smallest_detectable_paired_effect(shared.len(), goals);
        Some(Self {
            goal: a.goal.clone(),
            a: a.arm.clone(),
            b: b.arm.clone(),
            n_a: shared.len(),
            n_b: shared.len(),
            mean_a,
            mean_b,
            difference: difference(mean_a, mean_b),
            interval: playlab_stats::student_interval(&differences),
            p: test.p,
            p_adjusted: test.p,
            exact: test.exact,
            superiority: test.superiority,
            hedges_g: playlab_stats::hedges_g(&means_a, &means_b),
            censored: a.censored_trials + b.censored_trials > 0,
            successes: None,
            detectable: detectable.filter(|_| deviation > 0.0).map(|effect| effect * deviation),
            paired: Some(Pairing {
                higher: differences.iter().filter(|&&it| it > 0.0).count(),
                lower: differences.iter().filter(|&&it| it < 0.0).count(),
                p_within_tasks: playlab_stats::stratified_rank(&trials),
                left_out,
            }),
        })
    }
}

fn mean(agents: &[AgentScore]) -> f64 {
    let mut scores: Vec<f64> = agents.iter().map(|agent| agent.score).collect();
    scores.sort_by(f64::total_cmp);
    playlab_stats::mean(&scores).unwrap_or_default()
}

/// Rounding error must neither make a difference nor break a tie, such as 1 − ⅔ and ⅓ − 0.
fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() <= 1e-11 * a.abs().max(b.abs()) {
        return 0.0;
    }
    format!("{:.9e}", a - b).parse().unwrap_or(a - b)
}

#[cfg(test)]
mod tests {
    use crate::analysis::compare::tests::assert_close;
    use crate::analysis::compare::{Row, compare};

    /// Each task's trials in arm `a` and in arm `b`, a digit each.
    fn rows(tasks: &[(&str, &str)]) -> Vec<Row> {
        let mut rows = Vec::new();
        for (task, (a, b)) in tasks.iter().enumerate() {
            for (arm, digits) in [("a", a), ("b", b)] {
                let scores = digits.bytes().map(|digit| f64::from(digit - b'0'));
                let task = Some(format!("t{task}"));
                rows.extend(scores.map(|score| Row { task: task.clone(), ..Row::new(arm, score) }));
            }
        }
        rows
    }

    #[test]
    fn a_small_steady_gain_shows_through_tasks_of_any_difficulty() {
        let tasks = [("1", "0"), ("2", "1"), ("4", "3"), ("5", "4"), ("7", "6"), ("9", "8")];
        let found = compare(&rows(&tasks)).comparisons.remove(0);
        assert_eq!((found.p, found.difference, found.n_a), (2.0 / 64.0, 1.0, 6));
        let unpaired = rows(&tasks).into_iter().map(|row| Row { task: None, ..row });
        assert!(compare(&Vec::from_iter(unpaired)).comparisons[0].p > 0.5);
    }

    #[test]
    fn every_task_weighs_the_same_and_one_with_a_single_arm_is_named() {
        let found = compare(&rows(&[("111111", "011"), ("000", "001"), ("10", "0011"), ("9", "")]));
        let it = &found.comparisons[0];
        assert_close(it.mean_a, 0.5);
        // 1 − ⅔ and 0 − ⅓ tie, so neither side is ahead.
        assert_eq!((it.difference, it.p, it.superiority), (0.0, 1.0, 0.5));
        assert!(found.remarks()[0].ends_with("1 task left out, with a score in one arm only: t3"));
    }

    #[test]
    fn repeats_on_five_tasks_speak_of_those_tasks_alone() {
        let found = compare(&rows(&[("111", "000"); 5]));
        let it = &found.comparisons[0];
        assert_eq!((it.p, it.detectable), (2.0 / 32.0, None));
        assert_close(it.paired.as_ref().unwrap().p_within_tasks, 2.0 / 20f64.powi(5));
        assert!(found.remarks()[0].contains("they differ on these 5 tasks"));
    }

    #[test]
    fn arms_that_cannot_be_paired_are_compared_whole_and_that_is_said() {
        let mut unnamed = rows(&[("1", "0"), ("1", "0")]);
        unnamed.push(Row::new("b", 0.0));
        for (rows, why) in [(unnamed, "name no task"), (rows(&[("11", "000")]), "fewer than two")] {
            let found = compare(&rows);
            assert_eq!((&found.comparisons[0].paired, found.comparisons[0].n_b), (&None, 3));
            assert!(found.remarks()[0].contains(why));
        }
    }
}

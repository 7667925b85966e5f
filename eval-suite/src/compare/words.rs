//! A comparison of arms for people, where nothing is known of the goals but their names.

use playlab_memory_store::excerpt;

use super::{Analysis, Comparison};
use crate::Table;
use crate::findings::words::{count, interval, number, p_value, signed};

const NAME_WIDTH: usize = 40;

impl Analysis {
    /// A row for each comparison.
    pub fn table(&self) -> Table {
        let arm = |name: &str, mean: f64, agents: usize| {
            format!("{} {} (n={agents})", excerpt(name, NAME_WIDTH), number(mean))
        };
        let row = |it: &Comparison| {
            vec![
                excerpt(&it.goal, NAME_WIDTH),
                arm(&it.a, it.mean_a, it.n_a),
                arm(&it.b, it.mean_b, it.n_b),
                signed(it.difference),
                interval(it),
                it.hedges_g.map_or("-".into(), |g| format!("{g:+.2}")),
                p_value(it.p),
                p_value(it.p_adjusted),
                it.successes.map_or("-".into(), |won| {
                    format!("{} ({} against {})", p_value(won.p), won.a, won.b)
                }),
            ]
        };
        let header = ["goal", "mean", "against", "difference", "95% interval", "g", "p"];
        let header = [&header[..], &["adjusted p", "Fisher's p"]].concat();
        Table::new(header, self.comparisons.iter().map(row).collect())
    }

    /// What the table does not show: unscored and censored trials, and goals with one arm.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for sample in &self.samples {
            let (arm, goal) = (&sample.arm, &sample.goal);
            let mut remark = |text: String| remarks.push(format!("{arm:?} on {goal:?}: {text}"));
            for (status, &trials) in &sample.unscored {
                remark(format!("{} left out as {status:?}", count(trials as u64, "trial")));
            }
            if sample.censored_trials > 0 {
                let trials = count(sample.censored_trials as u64, "trial");
                remark(format!("{trials} censored, so the mean is a lower bound"));
            }
            if !self.comparisons.iter().any(|it| it.goal == *goal && [&it.a, &it.b].contains(&arm))
            {
                remark("not compared, as that takes scores in two arms".into());
            }
        }
        remarks
    }
}

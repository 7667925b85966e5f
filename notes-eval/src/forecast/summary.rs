//! A forecast for people.

use super::{Forecast, HORIZON, Needs, Range, USEFUL_POINTS};
use crate::display::{Table, count, dollars, number};

impl Forecast {
    /// A row for each question, with the medians and their ranges.
    pub fn table(&self) -> Table {
        let (detect, margin) = (number(self.detect), number(self.margin));
        let row = |(question, needs): (String, Needs)| {
            let usd = needs.usd.map_or("unknown".into(), |usd| show(usd, dollars));
            let hours = show(needs.hours, |hours| format!("{hours:.1}"));
            let trials = match needs.trials.median {
                Some(_) => show(needs.trials, |trials| format!("{trials:.0}")),
                None => format!("over {HORIZON}"),
            };
            vec![question, trials, hours, usd]
        };
        let questions = [
            (format!("audit: find a note worth {detect} points"), self.audit),
            ("audit: run to its end where no note matters".into(), self.audit_of_nothing),
            (format!("compare: catch a loss of {detect} points"), self.comparison),
            (
                format!("compare: show equal notes within {margin} points"),
                self.comparison_of_equals,
            ),
            (format!("prune: show shorter notes within {margin} points"), self.pruning),
        ];
        Table::new(vec!["question", "trials", "hours", "dollars"], questions.map(row).into())
    }

    /// What it rests on, and what the bounds could detect.
    pub fn summary(&self) -> String {
        let cost =
            self.trial_usd.map(|usd| format!(" and costs {}", dollars(usd))).unwrap_or_default();
        let source = match self.pilot_trials {
            0 => "These are guesses, and so are the pass rates, which follow public results".into(),
            trials => format!(
                "These and the pass rates come from {}",
                count(trials as u64, "pilot trial")
            ),
        };
        let text = format!(
            "Each figure is a median, with the range of four runs in five, at {} at once. A trial \
             takes {} seconds{cost}. {source}.",
            count(self.jobs as u64, "trial"),
            number(self.trial_seconds),
        );
        let Some(budget) = self.budget else {
            let unknown =
                " A trial's cost is unknown until a pilot reports one, so no budget is judged.";
            return text + if self.trial_usd.is_none() { unknown } else { "" };
        };
        let [audit, comparison] = [budget.audit, budget.comparison]
            .map(|points| points.map_or("nothing".into(), |points| format!("{points} points")));
        let trials = count(budget.trials as u64, "trial");
        format!(
            "{text}\nThe budget allows about {trials}. With those, an audit detects {audit}, and a comparison {comparison}."
        )
    }

    /// A sentence for each experiment in which the bounds can detect nothing useful.
    pub fn warnings(&self) -> Vec<String> {
        let Some(budget) = self.budget else { return Vec::new() };
        let all = [(budget.audit, "a note"), (budget.comparison, "an edit")].into_iter();
        let useless = all.filter(|(points, _)| points.is_none_or(|points| points > USEFUL_POINTS));
        useless.map(|(_, subject)| too_few(budget.trials, subject)).collect()
    }
}

pub(super) fn too_few(trials: usize, subject: &str) -> String {
    let trials = count(trials as u64, "trial");
    format!(
        "This budget may detect nothing useful: on typical tasks, about {trials} often miss even \
         {subject} worth {USEFUL_POINTS} points of the pass rate."
    )
}

pub(super) fn too_few_to_prune(trials: usize, margin: f64) -> String {
    let trials = count(trials as u64, "trial");
    format!(
        "This budget is likely to give no patch: on typical tasks, about {trials} seldom show \
         equal notes to be within {margin} points."
    )
}

fn show(range: Range, write: impl Fn(f64) -> String) -> String {
    let (Some(low), Some(median)) = (range.low, range.median) else { return String::new() };
    let high = range.high.map_or("or more".into(), |high| format!("to {}", write(high)));
    format!("{} ({} {high})", write(median), write(low))
}

//! A judgement in short tables and plain sentences.

use std::collections::BTreeSet;

use super::judgement::counted;
use super::{ControlRating, JudgeFinding, Judgement};
use crate::analysis::format::{Table, count, estimate};

pub(super) const CAVEAT: &str =
    "All ratings are model-labelled. They describe behaviour, not experience.";
/// Krippendorff's lowest value for tentative conclusions.
const LEAST_AGREEMENT: f64 = 0.667;

impl Judgement {
    /// A row for each mark of each arm.
    pub fn arms_table(&self) -> Table {
        let mut rows = Vec::new();
        for (index, (mark, alpha)) in self.marks.iter().zip(&self.agreement).enumerate() {
            for arm in &self.arms {
                let found = arm.marks.get(index).copied().flatten();
                rows.push(vec![
                    mark.clone(),
                    arm.arm.clone(),
                    found.map_or(0, |it| it.n).to_string(),
                    found.map_or("missing".into(), |estimated| {
                        estimate(&estimated, |value| format!("{value:.1}"))
                    }),
                    alpha.map_or("-".into(), |alpha| format!("{alpha:.2}")),
                ]);
            }
        }
        Table::new(vec!["mark", "arm", "agents", "rating, 0 to 4", "judges' alpha"], rows)
    }

    /// A row for each judge.
    pub fn judges_table(&self) -> Table {
        let row = |judge: &JudgeFinding| {
            let passed = judge.controls.iter().filter(|it| it.passed == Some(true)).count();
            let flag = if judge.flagged { ", flagged" } else { "" };
            let own = self.sessions.iter().filter(|it| it.judge == judge.name && it.parts > 0);
            vec![
                judge.name.clone(),
                judge.family.clone(),
                format!("{passed} of {}{flag}", judge.controls.len()),
                judge.lean.map_or("-".into(), |it| estimate(&it, |value| format!("{value:+.1}"))),
                own.flat_map(|it| &it.marks).filter(|mark| mark.is_none()).count().to_string(),
                judge.dropped_quotes.to_string(),
                judge.spent.to_string(),
            ]
        };
        let header = vec![
            "judge",
            "family",
            "controls passed",
            "lean to own family",
            "missing ratings",
            "quotes dropped",
            "cost",
        ];
        Table::new(header, self.judges.iter().map(row).collect())
    }
}

/// `families` are those of the agents.
pub(super) fn warnings(judgement: &Judgement, families: &BTreeSet<String>) -> Vec<String> {
    let (Judgement { judges, sessions, .. }, mut warnings) = (judgement, Vec::new());
    let pending = sessions.iter().filter(|rating| rating.parts == 0).count();
    if pending > 0 {
        let (done, total) = (sessions.len() - pending, sessions.len());
        warnings.push(format!("Judging is not finished: {done} of {total} transcripts are rated."));
    }
    let counted = counted(judges);
    let counted_families: BTreeSet<&String> = counted.iter().map(|judge| &judge.family).collect();
    if let [family] = Vec::from_iter(counted_families)[..] {
        let who = if counted.len() == 1 { "The only judge" } else { "Every judge" };
        let who =
            if counted.len() < judges.len() { format!("{who} that counts") } else { who.into() };
        warnings.push(if families.contains(family) {
            format!("{who} is of the agents' own family, {family}, and may favour them. Add a judge of another family.")
        } else {
            format!("{who} is of one family, {family}, so its taste goes unchecked.")
        });
    }
    for judge in judges {
        warnings.extend(doubts(judge, counted.len() < judges.len()));
    }
    if judges.iter().all(|judge| judge.controls.is_empty()) {
        warnings.push("The rubric has no controls, so no judge was tested.".into());
    }
    let alphas = judgement.marks.iter().zip(&judgement.agreement);
    let weak = alphas.filter(|(_, alpha)| alpha.is_some_and(|alpha| alpha < LEAST_AGREEMENT));
    let weak: Vec<&str> = weak.map(|(mark, _)| mark.as_str()).collect();
    if !weak.is_empty() {
        let marks = weak.join(", ");
        warnings.push(format!(
            "The judges agree too little (alpha under {LEAST_AGREEMENT}) on: {marks}."
        ));
    }
    let faults: Vec<_> = sessions.iter().filter_map(|it| Some((it, it.fault.as_ref()?))).collect();
    if let Some((first, fault)) = faults.first() {
        warnings.push(format!(
            "Ratings are missing for {}, and none counts as zero. The first is {} session {} by {}: {}.",
            count(faults.len() as u64, "transcript"),
            first.agent,
            first.session,
            first.judge,
            playlab_memory_store::excerpt(fault, 200),
        ));
    }
    warnings
}

fn doubts(judge: &JudgeFinding, is_left_out_if_flagged: bool) -> Vec<String> {
    let (name, mut doubts) = (&judge.name, Vec::new());
    if judge.flagged {
        let show = |control: &ControlRating| match control.score {
            Some(score) => format!("{} ({score:.1})", control.name),
            None => format!("{} (missing)", control.name),
        };
        let failed = judge.controls.iter().filter(|control| control.passed == Some(false));
        let failed = failed.map(show).collect::<Vec<_>>().join(", ");
        let fate = match is_left_out_if_flagged {
            true => "It is left out of the means.",
            false => "No judge passed, so the means cannot be trusted.",
        };
        doubts.push(format!("Judge {name} is flagged for failing the controls: {failed}. {fate}"));
    }
    if let Some(lean) = judge.lean.filter(|lean| lean.interval.is_some_and(|it| it.low > 1e-9)) {
        doubts.push(format!("Judge {name} leans towards its own family by {:.1}.", lean.mean));
    }
    doubts
}

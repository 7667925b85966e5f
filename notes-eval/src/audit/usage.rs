//! Whether the agent does what a note says. This describes the trials, and is no finding.

use std::collections::HashSet;

use playlab_memory_store::{Entry, forbids};
use playlab_stats::{ALPHA, fisher_exact};
use serde::Serialize;

use super::Audit;
use super::assignment::{Assignment, Purpose};
use crate::run::Finished;

/// The fewest trials on each side for a description.
const MIN_TRIALS: usize = 5;
/// Something that is used in fewer of the trials than this is hardly used.
const RARE: f64 = 0.1;

/// How often the agent used a command, a path or a skill that a note names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// The note.
    pub entry: Entry,
    /// The command, the path or the skill's name.
    pub subject: String,
    /// What the counts say.
    pub status: UsageStatus,
    /// The trials that had the note.
    pub with: Uses,
    /// The trials that did not.
    pub without: Uses,
}

/// What the agent made of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum UsageStatus {
    /// The note clearly changes how often the agent does it.
    Followed,
    /// The agent does not do as the note says, even with the note.
    Ignored,
    /// The agent does as the note says without it too.
    DoneAnyway,
    /// The agent opened the skill at least once.
    Opened,
    /// It never did.
    NeverOpened,
    /// There are too few trials to tell.
    Unclear,
}

/// In how many trials something was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Uses {
    /// The trials in which it was.
    pub used: usize,
    /// All the trials whose actions are known.
    pub trials: usize,
}

impl Uses {
    fn rate(self) -> f64 {
        self.used as f64 / self.trials.max(1) as f64
    }
}

impl UsageStatus {
    /// The status in a word or two.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Followed => "followed",
            Self::Ignored => "ignored",
            Self::DoneAnyway => "done anyway",
            Self::Opened => "opened",
            Self::NeverOpened => "never opened",
            Self::Unclear => "unclear",
        }
    }

    fn of(with: Uses, without: Uses, is_forbidden: bool) -> Self {
        let row = |uses: Uses| [uses.used, uses.trials - uses.used].map(|count| count as _);
        if with.trials.min(without.trials) < MIN_TRIALS {
            return Self::Unclear;
        }
        // Among dozens of notes, a plain 5% would call a few followed by chance.
        if fisher_exact(row(with), row(without)) < ALPHA / 5.0 {
            let backfires = is_forbidden && with.used > 0 && with.rate() > without.rate();
            return if backfires { Self::Ignored } else { Self::Followed };
        }
        let is_alike =
            (with.rate() - without.rate()).abs() <= with.rate().max(without.rate()) / 2.0;
        match (with.rate().max(without.rate()) < RARE, is_forbidden) {
            (false, _) if !is_alike => Self::Unclear,
            (true, true) | (false, false) => Self::DoneAnyway,
            (true, false) | (false, true) => Self::Ignored,
        }
    }
}

/// The usage of every tested note that names something. Empty if no trial gave its actions.
pub(super) fn all(audit: &Audit, trials: &[Finished<Assignment>]) -> Vec<Usage> {
    let by_coin =
        trials.iter().filter(|it| matches!(it.assignment.purpose, Purpose::Search { .. }));
    let trials: Vec<(&[bool], &Vec<String>)> = by_coin
        .filter_map(|trial| Some((&trial.assignment.kept[..], trial.outcome.actions.as_ref()?)))
        .collect();
    let mut all = Vec::new();
    for (at, entry) in audit.entries.iter().enumerate().filter(|_| !trials.is_empty()) {
        let count = |is_use: &dyn Fn(&str) -> bool| {
            let mut sides = [Uses::default(); 2];
            for (kept, actions) in &trials {
                let side = &mut sides[usize::from(kept[at])];
                side.trials += 1;
                side.used += usize::from(actions.iter().any(|action| is_use(action)));
            }
            sides
        };
        let mut add = |subject: &str, status, [without, with]: [Uses; 2]| {
            all.push(Usage {
                entry: entry.clone(),
                subject: subject.into(),
                status,
                with,
                without,
            });
        };
        if let Some(name) = audit.notes.skill_name(entry) {
            let sides = count(&|action| opens_skill(action, name, &entry.file));
            let is_opened = sides[1].used > 0;
            add(
                name,
                if is_opened { UsageStatus::Opened } else { UsageStatus::NeverOpened },
                sides,
            );
        }
        let mut seen = HashSet::new();
        for reference in entry.references().iter().filter(|it| seen.insert(&it.text)) {
            let sides = count(&|action| reference.is_used_in(action));
            let status = UsageStatus::of(sides[1], sides[0], is_forbidden(entry, &reference.text));
            add(&reference.text, status, sides);
        }
    }
    all
}

fn opens_skill(action: &str, name: &str, file: &str) -> bool {
    let by_tool = action.split_once(' ').is_some_and(|(tool, skill)| {
        ["Skill", "Task", "Agent"].contains(&tool) && skill.trim_start_matches('/') == name
    });
    by_tool || action.contains(file)
}

/// Looks at the clause alone, since one note may say "Use `pnpm test`, never `npm test`".
fn is_forbidden(entry: &Entry, subject: &str) -> bool {
    let starts = [format!("`{subject}`"), subject.into()].map(|text| entry.text.find(&text));
    let Some(start) = starts.into_iter().flatten().next() else { return false };
    let before = [". ", "; ", ", "].iter().filter_map(|mark| entry.text[..start].rfind(mark)).max();
    let lead = &entry.text[before.map_or(0, |at| at + 2)..start];
    let contrasts =
        ["not", "instead of", "rather than"].iter().any(|it| lead.trim_end().ends_with(it));
    contrasts || forbids(&format!("{lead}{subject}"))
}
